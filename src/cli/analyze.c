#include "base/json.h"
#include "base/machine.h"
#include "base/progress.h"
#include "cli/cli.h"
#include "core/notation.h"
#include "view/analysis.h"

#define DEFAULT_SECONDS 1.0
#define BRIEF_SECONDS 3.0

enum {
    BRIEF_NODES = 10 * 1000 * 1000,
    LONG_HASH_MEGABYTES = 128
};

struct search_watcher {
    const struct game *game;
    struct progress progress;
    double seconds; /* 0 for no limit */
};

static void show_progress(const struct search_result *result, void *context)
{
    struct search_watcher *watcher = context;
    const struct search_line *best = &result->lines[0];
    if (result->line_count > 0)
        progress_update(
            &watcher->progress,
            watcher->seconds > 0 ? result->seconds / watcher->seconds : PROGRESS_UNKNOWN,
            "Depth %d: %s %s", result->depth, move_name(watcher->game, best->moves[0]).text,
            score_name(watcher->game, best->score).text);
}

static bool read_request(const struct cli *cli, struct search_request *request, struct error *error)
{
    const struct options *options = &cli->options;
    /* A search that is not timed is expected to repeat exactly, which takes one thread. */
    const bool counted = options_has(options, "depth") || options_has(options, "nodes");
    *request = (struct search_request){.level = LEVEL_EXPERT,
                                       .seconds = counted ? 0 : DEFAULT_SECONDS,
                                       .threads = counted ? 1 : machine_cores(),
                                       .lines = 1};
    return options_time(options, "time", &request->seconds, error) &&
           options_int(options, "depth", 1, MAX_SEARCH_DEPTH, &request->depth, error) &&
           options_count(options, "nodes", 1, INT64_MAX, &request->nodes, error) &&
           options_int(options, "lines", 1, MAX_SEARCH_LINES, &request->lines, error) &&
           options_int(options, "threads", 1, MAX_SEARCH_THREADS, &request->threads, error);
}

static void add_score(struct json *json, const struct game *game, const struct search_line *line)
{
    json_string(json, "move", move_name(game, line->moves[0]).text);
    json_integer(json, "score", line->score);
    if (score_win_in(line->score) != 0)
        json_integer(json, "win_in", score_win_in(line->score));
    json_real(json, "chances", score_chances(game, line->score), 3);
}

static void print_json(const struct line *line, const struct search_result *result)
{
    struct json json = json_begin(stdout);
    if (result->line_count > 0) {
        add_score(&json, line->game, &result->lines[0]);
    } else {
        const bool won = line_result(line) == result_win_for(line_position(line)->turn);
        json_null(&json, "move");
        json_integer(&json, "score", won ? SCORE_WIN : -SCORE_WIN);
        json_integer(&json, "win_in", 0);
    }
    json_integer(&json, "depth", result->depth);
    json_count(&json, "nodes", result->nodes);
    json_real(&json, "seconds", result->seconds, 6);
    json_open_array(&json, "lines");
    for (int i = 0; i < result->line_count; i++) {
        json_open_object(&json, NULL);
        add_score(&json, line->game, &result->lines[i]);
        json_open_array(&json, "moves");
        for (int ply = 0; ply < result->lines[i].length; ply++)
            json_string(&json, NULL, move_name(line->game, result->lines[i].moves[ply]).text);
        json_close_array(&json);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_end(&json);
}

/* Tables that have yet to be built are worth the wait only where the search will reach them. */
static struct endgames *open_tables(const struct line *line)
{
    struct endgames *tables = endgames_open(line->game);
    const int pieces = bits_count(position_occupied(line_position(line)));
    if (tables && pieces <= 2 * line->game->endgames->default_pieces)
        endgames_wait(tables);
    return tables;
}

static void analyze(const struct cli *cli, struct engine *engine, const struct line *line,
                    struct search_request *request)
{
    struct endgames *tables = open_tables(line);
    engine_use_endgames(engine, tables, BOARD_SQUARES);
    struct search_watcher watcher = {line->game, progress_begin(cli_progress_stream()),
                                     request->seconds};
    request->stop = cli_catch_interrupt();
    request->report = show_progress;
    request->context = &watcher;
    struct search_result result;
    engine_search(engine, line, request, &result);
    progress_clear(&watcher.progress);
    cli_close_endgames(tables);
    if (options_has(&cli->options, "json"))
        print_json(line, &result);
    else
        analysis_print(stdout, cli->colour, line, &result);
}

/* Touching a large table for the first time would cost a brief search much of its time. */
static size_t hash_megabytes(const struct search_request *request)
{
    const bool lengthy = request->seconds > BRIEF_SECONDS || request->nodes > BRIEF_NODES;
    return lengthy ? LONG_HASH_MEGABYTES : DEFAULT_HASH_MEGABYTES;
}

static enum status run_analyze(const struct cli *cli)
{
    const struct game *game;
    struct position position;
    struct search_request request;
    struct error error;
    if (!read_request(cli, &request, &error) || !cli_position(cli, &game, &position, &error))
        return cli_fail(cli, &error);
    struct line line = {0};
    struct engine *engine = engine_new(game, hash_megabytes(&request), &error);
    const bool ready = engine && line_begin(&line, game, &position);
    if (ready)
        analyze(cli, engine, &line, &request);
    line_free(&line);
    engine_free(engine);
    return ready ? STATUS_OK : cli_fail(cli, &error);
}

static const struct option_spec options[] = {
    OPTION_POSITION,
    OPTION_SIZE,
    {.name = "time", .value = "TIME", .help = "search this long (1s, if nothing else limits it)"},
    {.name = "depth", .value = "N", .help = "search this many plies deep"},
    {.name = "nodes", .value = "N", .help = "search this many positions"},
    {.name = "lines", .value = "N", .help = "show the N best moves (1)"},
    {.name = "threads", .value = "N", .help = "every core, or 1 with --depth or --nodes"},
    OPTION_JSON,
    {0},
};

const struct command analyze_command = {
    .name = "analyze",
    .summary = "Find the best moves in a position, with their scores",
    .details = "A score is in pieces for the side to move, with the share of the point that it\n"
               "can expect. Ctrl-C ends the search and prints what it has found.\n",
    .options = options,
    .run = run_analyze,
};
