#include "base/json.h"
#include "base/progress.h"
#include "base/words.h"
#include "cli/perft_against.h"
#include "core/notation.h"

#include <inttypes.h>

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
    if (options_has(&cli->options, "json")) {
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
    struct count count = {.progress = progress_begin(cli_progress_stream())};
    struct position position;
    struct error error;
    int depth = 0;
    if (!words_int(cli->options.operands[0], 0, MAX_DEPTH, &depth, &error) ||
        !cli_position(cli, &count.game, &position, &error))
        return cli_fail(cli, &error);
    if (options_has(&cli->options, "against"))
        return perft_against(cli, count.game, &position, depth);
    for (size_t i = 0; i < COUNT_OF(bot_only); i++) {
        error_set(&error, "usage", "--%s goes with --against", bot_only[i]);
        if (options_has(&cli->options, bot_only[i]))
            return cli_fail(cli, &error);
    }
    if (depth > 0 && options_has(&cli->options, "divide"))
        divide(cli, &count, &position, depth);
    else
        count_leaves(&count, &position, depth, 0, 1);
    progress_clear(&count.progress);
    print_count(cli, NULL, count.leaves);
    return STATUS_OK;
}

static const struct option_spec options[] = {
    OPTION_POSITION,
    OPTION_SIZE,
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
    .summary = "Count the move sequences of a given length",
    .details = "It uses the search's own move generator, on one thread and with no hashing,\n"
               "and ignores draws by rule. The last line is the count alone.\n"
               "\n"
               "With --against, it finds one position where a bot's moves are wrong, names those\n"
               "that are missing or extra, and exits with 1.\n",
    .options = options,
    .run = run_perft,
};
