/* Asking the engine and the solver about the position. */
#include "base/machine.h"
#include "base/words.h"
#include "repl/command.h"
#include "repl/display.h"
#include "view/analysis.h"
#include "view/solution.h"

enum {
    LINES_SHOWN = 3,
    SOLVE_SECONDS = 10,
    SOLVE_MEGABYTES = 32
};

struct watch {
    struct progress progress;
    const struct game *game;
};

static void show_depth(const struct search_result *result, void *context)
{
    struct watch *watch = context;
    progress_update(&watch->progress, PROGRESS_UNKNOWN, "Depth %d: %s. Ctrl-C stops.",
                    result->depth, move_name(watch->game, result->lines[0].moves[0]).text);
}

static bool run_analyze(const struct call *call)
{
    const struct line *line = &call->board->line;
    double seconds = call->midend->settings.seconds;
    if (!call_read_time(call, &seconds))
        return false;
    struct analyst *analyst = midend_expert(call->midend, seconds, call->error);
    if (!analyst)
        return false;
    struct watch watch = {display_progress(call->repl), line->game};
    struct search_request request = analyst_request(analyst);
    request.lines = LINES_SHOWN;
    request.report = show_depth;
    request.context = &watch;
    struct search_result result;
    engine_search(analyst->engine, line, &request, &result);
    progress_clear(&watch.progress);
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    analysis_print(page.out, page.colour, line, &result);
    return true;
}

static void show_nodes(uint64_t nodes, void *progress)
{
    progress_update(progress, PROGRESS_UNKNOWN, "Solving: %s nodes. Ctrl-C stops.",
                    words_count_name(nodes).text);
}

static bool run_solve(const struct call *call)
{
    const struct game *game = session_game(call->board);
    const struct position *position = session_position(call->board);
    struct analyst_limits limits = {.threads = machine_cores(),
                                    .proof_seconds = SOLVE_SECONDS,
                                    .proof_megabytes = SOLVE_MEGABYTES,
                                    .proof_tables = true};
    if (!call_read_time(call, &limits.proof_seconds))
        return false;
    struct analyst *analyst = midend_analyst(call->midend, game, limits, call->error);
    if (!analyst)
        return false;
    struct progress progress = display_progress(call->repl);
    struct solver_limits watched = analyst_await_solver(analyst);
    watched.report = show_nodes;
    watched.context = &progress;
    struct solution solution;
    solver_solve(analyst->solver, position, &watched, &solution);
    progress_clear(&progress);
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    solution_print(page.out, page.colour, game, position, &solution);
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "analyze",
     .alias = "analyse",
     .operands = "[TIME]",
     .most = 1,
     .help = "Shows the best three moves, each with its score and the play that would follow.",
     .helps = true,
     .run = run_analyze},
    {.name = "solve",
     .operands = "[TIME]",
     .most = 1,
     .help = "Tries to prove who wins, for 10 seconds or the time that you give, and shows the "
             "line. It ignores the game's history and the 40-move rule.",
     .helps = true,
     .run = run_solve},
    {0},
};

const struct command_group study_commands = {"Study", commands};
