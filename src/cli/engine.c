/* The commands that run the search on its own: `engine` and `bench`. */
#include "engine/engine.h"
#include "arena/uci.h"
#include "base/json.h"
#include "base/machine.h"
#include "base/progress.h"
#include "base/random.h"
#include "cli/cli.h"
#include "engine/network.h"
#include "games/games.h"

#include <inttypes.h>

/* `backrank engine` */

static enum status run_engine(const struct cli *cli)
{
    const struct game *game = cli->game ? cli->game : games_at(0);
    struct error error;
    return uci_serve(stdin, stdout, game, cli->seed, &error) ? STATUS_OK : cli_fail(cli, &error);
}

const struct command engine_command = {
    .name = "engine",
    .summary = "Speak UCI on standard input and output",
    .details = "The dialect is Fairy-Stockfish's. The option UCI_Variant chooses the game, and\n"
               "the command 'uci' lists the other options.\n",
    .run = run_engine,
};

/* `backrank bench` */

enum {
    DEFAULT_DEPTH = 11,
    POSITIONS = 8,     /* of each game */
    PLIES_BETWEEN = 4, /* from one position to the next */
    WALK_SEED = 2000
};

struct tally {
    uint64_t nodes;
    double seconds;
};

/* Plays on by seeded random moves that offer the fewest captures. The positions then depend on the
 * rules alone, and any game has some. */
static void walk(const struct game *game, struct position *position, struct random *random)
{
    for (int ply = 0; ply < PLIES_BETWEEN; ply++) {
        struct move_list list;
        game->rules.generate(position, &list);
        const int first = (int)random_below(random, MAX_MOVES);
        struct position chosen = *position;
        int fewest_threats = INT_MAX;
        for (int i = 0; i < list.count; i++) {
            const struct position after =
                game_after(game, position, list.moves[(first + i) % list.count]);
            struct move_list replies;
            game->rules.generate(&after, &replies);
            int threats = replies.count == 0 ? MAX_MOVES : 0;
            for (int k = 0; k < replies.count; k++)
                threats += replies.moves[k].captures;
            if (threats < fewest_threats) {
                fewest_threats = threats;
                chosen = after;
            }
        }
        *position = chosen;
    }
}

static bool bench_game(const struct game *game, const struct search_request *request,
                       struct tally *tally, struct error *error)
{
    struct engine *engine = engine_new(game, DEFAULT_HASH_MEGABYTES, error);
    if (!engine)
        return false;
    struct progress progress = progress_begin(cli_progress_stream());
    struct position position = game->rules.start;
    struct random random = {WALK_SEED};
    struct line line = {0};
    for (int done = 0; done < POSITIONS; done++) {
        line_begin(&line, game, &position);
        progress_update(&progress, (double)done / POSITIONS, "%s", game->title);
        struct search_result result;
        engine_clear(engine);
        engine_search(engine, &line, request, &result);
        tally->nodes += result.nodes;
        tally->seconds += result.seconds;
        walk(game, &position, &random);
    }
    progress_clear(&progress);
    line_free(&line);
    engine_free(engine);
    return true;
}

static void print_tally(const struct cli *cli, const char *name, struct tally tally)
{
    const double speed = (double)tally.nodes / tally.seconds;
    if (!cli->json) {
        printf("%-13s%10" PRIu64 " nodes %7.2f s %10.0f nodes/s\n", name, tally.nodes,
               tally.seconds, speed);
        return;
    }
    struct json json = json_begin(stdout);
    json_string(&json, "game", name);
    json_count(&json, "nodes", tally.nodes);
    json_real(&json, "seconds", tally.seconds, 6);
    json_real(&json, "nodes_per_second", speed, 0);
    json_bool(&json, "vectorised", machine_vectors() != VECTORS_NONE);
    json_string(&json, "kernel", network_kernel_name());
    json_end(&json);
}

static enum status run_bench(const struct cli *cli)
{
    struct search_request request = {.level = LEVEL_EXPERT,
                                     .depth = DEFAULT_DEPTH,
                                     .classic = options_has(&cli->options, "classic")};
    struct error error;
    if (!options_int(&cli->options, "depth", 1, MAX_SEARCH_DEPTH, &request.depth, &error))
        return cli_fail(cli, &error);
    struct tally total = {0};
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game *game = games_at(i);
        struct tally tally = {0};
        if (cli->game && cli->game != game)
            continue;
        if (!bench_game(game, &request, &tally, &error))
            return cli_fail(cli, &error);
        print_tally(cli, game->name, tally);
        total.nodes += tally.nodes;
        total.seconds += tally.seconds;
    }
    if (!cli->game)
        print_tally(cli, "total", total);
    return STATUS_OK;
}

static const struct option_spec bench_options[] = {
    {.name = "depth", .value = "N", .help = "search each position this deep (11)"},
    {.name = "classic", .help = "use the classic evaluation, not the network"},
    OPTION_JSON,
    {0},
};

const struct command bench_command = {
    .name = "bench",
    .summary = "Run a fixed search, and print its node count and speed",
    .details = "It searches on one thread with no endgame tables, so the count is the same on\n"
               "every machine. BACKRANK_PORTABLE=1 turns the vector instructions off.\n",
    .options = bench_options,
    .run = run_bench,
};
