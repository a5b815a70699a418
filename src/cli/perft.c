/* The commands that list and count legal moves: `moves` and `perft`. */
#include "arena/bot.h"
#include "base/json.h"
#include "base/progress.h"
#include "base/words.h"
#include "cli/bots.h"
#include "core/notation.h"
#include "view/board.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

/* `backrank moves` */

static void print_move_json(const struct game *game, const struct position *position,
                            struct move move)
{
    const struct position after = game_after(game, position, move);
    struct json json = json_begin(stdout);
    json_string(&json, "move", move_name(game, move).text);
    json_string(&json, "position", position_name(game, &after).text);
    json_end(&json);
}

static enum status run_moves(const struct cli *cli)
{
    const struct game *game = cli->line.game;
    const struct position position = *line_position(&cli->line);
    struct move_list list;
    game->rules.generate(&position, &list);
    moves_sort(game, &list);
    for (int i = 0; i < list.count; i++) {
        if (cli->json)
            print_move_json(game, &position, list.moves[i]);
        else
            puts(move_name(game, list.moves[i]).text);
    }
    return STATUS_OK;
}

const struct command moves_command = {
    .name = "moves",
    .start = START_IS_READ,
    .summary = "List the legal moves, one a line",
    .details = "With --json, each move comes with the position that it leads to.\n",
    .options = (const struct option_spec[]){OPTIONS_OF_START, OPTION_JSON, {0}},
    .run = run_moves,
};

/* `backrank perft --against` */

enum {
    DEFAULT_SAMPLES = 100,
    MAX_SAMPLES = 1000000,
    DEFAULT_SEED = 1 /* so that whoever is fixing a bot meets the same position again */
};

struct comparison {
    struct player player;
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
    return player_parse(against, &comparison->player, error) &&
           bot_options_read(options, &comparison->player, 1, error) &&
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
        if (i > 0)
            perft_sample(&difference->line, &random);
        if (!perft_compare(comparison->bot, depth, comparison->seconds, difference, error))
            return false;
    }
    return true;
}

/* The shallow counts come first, since they find most faults at little cost. */
static bool compare(struct comparison *comparison, struct error *error)
{
    if (!bot_new_game(comparison->bot, &comparison->difference.line, 0, error))
        return false;
    bot_options_check(&comparison->player, comparison->bot);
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
    if (cli->json) {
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
    comparison->bot = player_new_bot(&comparison->player, setup);
    if (compare(comparison, &error))
        return report(cli, comparison);
    player_blame(&comparison->player, &error);
    cli_error(NULL, &error);
    char *evidence = bot_is_at_fault(&error)
                         ? bot_evidence(comparison->bot, &comparison->difference.line)
                         : NULL;
    fputs(evidence ? evidence : "", stderr);
    free(evidence);
    return STATUS_FAILED;
}

/* Compares the bot's counts with Backrank's, from `start` and from positions that follow it. */
static enum status perft_against(const struct cli *cli, const struct game *game,
                                 const struct position *start, int depth)
{
    struct comparison comparison = {.depth = depth,
                                    .progress = progress_begin(cli_progress_stream())};
    struct error error;
    line_begin(&comparison.difference.line, game, start);
    const enum status status = read_comparison(cli, &comparison, &error)
                                   ? run_comparison(cli, &comparison)
                                   : cli_fail(cli, &error);
    bot_free(comparison.bot);
    line_free(&comparison.difference.line);
    return bot_log_close(cli, &comparison.log, status);
}

/* `backrank perft` */

enum {
    MAX_DEPTH = 64,
    UNWATCHED_DEPTH = 5, /* a tree this shallow is counted in one go, with no progress shown */
    WATCHED_PLIES = 4    /* how far from the root progress is tracked */
};

struct count {
    const struct game *game;
    struct progress progress;
    double done; /* the share of the tree, taking the moves of a position as equal */
    uint64_t leaves;
};

static void count_leaves(struct count *count, const struct position *position, int depth, int ply,
                         double share)
{
    struct move_list list = {0};
    if (depth > UNWATCHED_DEPTH && ply < WATCHED_PLIES)
        count->game->rules.generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(count->game, position, list.moves[i]);
        count_leaves(count, &after, depth - 1, ply + 1, share / list.count);
    }
    if (list.count == 0) {
        count->leaves += game_perft(count->game, position, depth);
        count->done += share;
        progress_update(&count->progress, count->done, "Counting");
    }
}

/* Prints the leaves below one move, or with NULL, the total. */
static void print_count(const struct cli *cli, const char *move, uint64_t leaves)
{
    if (cli->json) {
        struct json json = json_begin(stdout);
        if (move)
            json_string(&json, "move", move);
        json_count(&json, "leaves", leaves);
        json_end(&json);
    } else {
        printf("%s%s%" PRIu64 "\n", move ? move : "", move ? " " : "", leaves);
    }
}

static void divide(const struct cli *cli, struct count *count, const struct position *position,
                   int depth)
{
    struct move_list list;
    count->game->rules.generate(position, &list);
    moves_sort(count->game, &list);
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(count->game, position, list.moves[i]);
        const uint64_t before = count->leaves;
        count_leaves(count, &after, depth - 1, 1, 1.0 / list.count);
        progress_clear(&count->progress);
        print_count(cli, move_name(count->game, list.moves[i]).text, count->leaves - before);
    }
}

static enum status run_perft(const struct cli *cli)
{
    static const char *const bot_only[] = {"samples", "option", "timeout", "log"};
    struct count count = {.game = cli->line.game,
                          .progress = progress_begin(cli_progress_stream())};
    const struct position position = *line_position(&cli->line);
    struct error error;
    int depth = 0;
    if (!words_int(cli->options.operands[0], 0, MAX_DEPTH, &depth, &error))
        return cli_fail(cli, &error);
    if (options_has(&cli->options, "against"))
        return perft_against(cli, count.game, &position, depth);
    for (size_t i = 0; i < COUNT_OF(bot_only); i++)
        if (options_has(&cli->options, bot_only[i]))
            return cli_usage(cli, "--%s goes with --against", bot_only[i]);
    if (depth > 0 && options_has(&cli->options, "divide"))
        divide(cli, &count, &position, depth);
    else
        count_leaves(&count, &position, depth, 0, 1);
    progress_clear(&count.progress);
    print_count(cli, NULL, count.leaves);
    return STATUS_OK;
}

static const struct option_spec perft_options[] = {
    OPTIONS_OF_START,
    {.name = "divide", .help = "also give the count below each move"},
    {.name = "against", .value = "uci:COMMAND", .help = "compare with a bot's 'go perft'"},
    {.name = "samples", .value = "N", .help = "random positions to compare as well (100)"},
    OPTION_BOT_OPTION,
    {.name = "timeout",
     .value = "TIME",
     .help = "for one count (5s, and 1s for each 10,000 leaves)"},
    OPTION_BOT_LOG,
    OPTION_JSON,
    {0},
};

const struct command perft_command = {
    .name = "perft",
    .operands = "DEPTH",
    .min_operands = 1,
    .max_operands = 1,
    .start = START_IS_READ,
    .summary = "Count the move sequences of a given length",
    .details = "It uses the search's own move generator, on one thread and with no hashing,\n"
               "and ignores draws by rule. The last line is the count alone.\n"
               "\n"
               "With --against, it finds one position where a bot's moves are wrong, names those\n"
               "that are missing or extra, and exits with 1.\n",
    .options = perft_options,
    .run = run_perft,
};
