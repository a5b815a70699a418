#include "cli/perft_against.h"

#include "arena/perft_check.h"
#include "base/json.h"
#include "base/progress.h"
#include "view/board.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    DEFAULT_SAMPLES = 100,
    MAX_SAMPLES = 1000000,
    DEFAULT_SEED = 1 /* so that whoever is mending a bot meets the same position again */
};

struct comparison {
    struct entrant entrant;
    struct bot_log log;
    struct bot *bot;
    int depth;
    int samples;
    double seconds; /* for one count, or 0 */
    uint64_t seed;
    struct progress progress;
    struct perft_difference difference;
};

static bool read_comparison(const struct cli *cli, struct comparison *comparison,
                            struct error *error)
{
    const struct options *options = &cli->options;
    const char *against = options_text(options, "against");
    if (!bot_command(against))
        return error_set(error, "usage", "--against needs " BOT_PREFIX "COMMAND, not '%s'",
                         against);
    if (options_has(options, "divide") || comparison->depth == 0)
        return error_set(error, "usage", "--against needs a depth above 0, and no --divide");
    comparison->samples = DEFAULT_SAMPLES;
    comparison->seed = options_has(options, "seed") ? cli->seed : DEFAULT_SEED;
    return entrant_parse(against, &comparison->entrant, error) &&
           bot_options_read(options, &comparison->entrant, 1, error) &&
           options_int(options, "samples", 0, MAX_SAMPLES, &comparison->samples, error) &&
           options_time(options, "timeout", &comparison->seconds, error) &&
           bot_log_open(options, &comparison->log, error);
}

static bool compare_at_depth(struct comparison *comparison, int depth, struct error *error)
{
    struct perft_difference *difference = &comparison->difference;
    struct random random = {comparison->seed};
    line_rewind(&difference->line, 0);
    for (int i = 0; i <= comparison->samples && difference->fault == PERFT_AGREES; i++) {
        progress_update(&comparison->progress, PROGRESS_UNKNOWN, "Depth %d, position %d of %d",
                        depth, i + 1, comparison->samples + 1);
        if ((i > 0 && !perft_sample(&difference->line, &random)) ||
            !perft_compare(comparison->bot, depth, comparison->seconds, difference, error))
            return false;
    }
    return true;
}

/* The shallow counts come first, since they find most faults at little cost. */
static bool compare(struct comparison *comparison, struct error *error)
{
    if (!bot_new_game(comparison->bot, &comparison->difference.line, 0, error))
        return false;
    bot_options_check(&comparison->entrant, comparison->bot);
    bool asked = true;
    for (int depth = 1; asked && depth <= comparison->depth && !comparison->difference.fault;
         depth++)
        asked = compare_at_depth(comparison, depth, error);
    progress_clear(&comparison->progress);
    return asked;
}

static void print_moves(const struct perft_difference *difference)
{
    const struct game *game = difference->line.game;
    for (int i = 0; i < difference->missing.count; i++)
        printf("%s %s%s", i == 0 ? "Missing  " : "",
               dialect_move_name(game, difference->missing.moves[i]).text,
               i == difference->missing.count - 1 ? "\n" : "");
    for (int i = 0; i < difference->extra.count; i++)
        printf("%s %s%s", i == 0 ? "Extra    " : "", difference->extra.rows[i].move,
               i == difference->extra.count - 1 ? "\n" : "");
}

static void print_difference(const struct cli *cli, const struct perft_difference *difference)
{
    const struct line *line = &difference->line;
    const struct variant usual = variant_usual(line->game);
    char ending[ERROR_MESSAGE_SIZE];
    line_describe_ending(line, ending, sizeof ending);
    board_draw(stdout, line->game, line_position(line),
               &(struct board_view){.colour = cli->colour, .small = true});
    printf("Position  %s\nIn UCI    ", position_name(line->game, line_position(line)).text);
    dialect_write_position(stdout, &usual, line);
    if (line_ending(line) == ENDING_ON_BOARD)
        printf("Over      %s\n", ending);
    print_moves(difference);
    if (difference->fault == PERFT_MOVES)
        return;
    printf("Count     'go perft %d' gives %" PRIu64 " %s%s, where %" PRIu64 " is right\n",
           difference->depth, difference->bot_leaves,
           difference->fault == PERFT_BRANCH ? "for " : "in all",
           difference->fault == PERFT_BRANCH ? dialect_move_name(line->game, difference->move).text
                                             : "",
           difference->leaves);
    if (difference->fault == PERFT_BRANCH && difference->depth > 1)
        puts("Asked after that move, it counts right. Look at how it takes moves back, or hashes.");
}

static void add_difference(struct json *json, const struct perft_difference *difference)
{
    const struct line *line = &difference->line;
    json_string(json, "position", position_name(line->game, line_position(line)).text);
    json_open_array(json, "moves");
    for (int ply = 1; ply <= line->plies; ply++)
        json_string(json, NULL, dialect_move_name(line->game, line->steps[ply].move).text);
    json_close_array(json);
    json_open_array(json, "missing");
    for (int i = 0; i < difference->missing.count; i++)
        json_string(json, NULL, dialect_move_name(line->game, difference->missing.moves[i]).text);
    json_close_array(json);
    json_open_array(json, "extra");
    for (int i = 0; i < difference->extra.count; i++)
        json_string(json, NULL, difference->extra.rows[i].move);
    json_close_array(json);
    if (difference->fault == PERFT_BRANCH)
        json_string(json, "move", dialect_move_name(line->game, difference->move).text);
    json_count(json, "leaves", difference->leaves);
    json_count(json, "bot_leaves", difference->bot_leaves);
}

static enum status report(const struct cli *cli, const struct comparison *comparison)
{
    const struct perft_difference *difference = &comparison->difference;
    const bool agrees = difference->fault == PERFT_AGREES;
    assert(!agrees || difference->depth == comparison->depth);
    if (options_has(&cli->options, "json")) {
        struct json json = json_begin(stdout);
        json_bool(&json, "agrees", agrees);
        json_integer(&json, "depth", difference->depth);
        if (!agrees)
            add_difference(&json, difference);
        json_end(&json);
    } else if (agrees) {
        printf("The bot agrees to depth %d in %d position%s.\n", comparison->depth,
               comparison->samples + 1, words_plural((uint64_t)comparison->samples + 1));
    } else {
        printf("The bot differs here, with %s to move.\n",
               side_title(line_position(&difference->line)->turn));
        print_difference(cli, difference);
    }
    return agrees ? STATUS_OK : STATUS_BAD_INPUT;
}

static enum status run_comparison(const struct cli *cli, struct comparison *comparison)
{
    const struct bot_setup setup = {.timeout = BOT_USUAL_TIMEOUT,
                                    .log = comparison->log.stream ? &comparison->log : NULL,
                                    .stop = cli_catch_interrupt()};
    struct error error;
    comparison->bot = entrant_new_bot(&comparison->entrant, setup);
    if (!comparison->bot)
        return cli_fail(cli, &error);
    if (compare(comparison, &error))
        return report(cli, comparison);
    entrant_blame(&comparison->entrant, &error);
    cli_error(NULL, &error);
    char *evidence = bot_is_at_fault(&error)
                         ? bot_evidence(comparison->bot, &comparison->difference.line)
                         : NULL;
    fputs(evidence ? evidence : "", stderr);
    free(evidence);
    return STATUS_FAILED;
}

enum status perft_against(const struct cli *cli, const struct game *game,
                          const struct position *start, int depth)
{
    struct comparison comparison = {.depth = depth,
                                    .progress = progress_begin(cli_progress_stream())};
    struct error error;
    const enum status status = read_comparison(cli, &comparison, &error) &&
                                       line_begin(&comparison.difference.line, game, start)
                                   ? run_comparison(cli, &comparison)
                                   : cli_fail(cli, &error);
    bot_free(comparison.bot);
    line_free(&comparison.difference.line);
    return bot_log_close(cli, &comparison.log, status);
}
