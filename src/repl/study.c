/* Asking the engine about the position. */
#include "prompt.h"

#include "backrank/analysis.h"
#include "backrank/words.h"

enum {
    LINES_SHOWN = 3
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

static bool run_analyze(struct repl *repl, const struct arguments *arguments, struct error *error)
{
    const struct session *session = repl->session;
    double seconds = session->preferences.seconds;
    if (arguments->count > 0 && !words_time(arguments->words[0], &seconds, error))
        return false;
    struct engine *engine = adviser_engine(&repl->adviser, session_game(session), error);
    if (!engine)
        return false;
    struct watch watch = {repl_progress(repl), session_game(session)};
    struct search_request request = adviser_request(&repl->adviser, seconds);
    request.lines = LINES_SHOWN;
    request.report = show_depth;
    request.context = &watch;
    struct search_result result;
    engine_search(engine, &session->line, &request, &result);
    progress_clear(&watch.progress);
    analysis_print(repl->options.out, repl->options.colour, &session->line, &result);
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "analyze",
     .alias = "analyse",
     .operands = "[TIME]",
     .most = 1,
     .help = "Shows the best three moves, each with its score and the play that would follow.",
     .run = run_analyze},
    {0},
};

const struct command_group study_commands = {"Study", commands};
