/* The engine plays itself, and each quiet position is labelled with how its game went on. */
#include "samples.h"
#include "train.h"

#include "backrank/engine.h"
#include "backrank/network.h"
#include "backrank/parallel.h"
#include "backrank/progress.h"
#include "backrank/random.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    HASH_MEGABYTES = 1,
    MOST_OPENING_PLIES = 12, /* a game begins with 1 to this many random moves */
    STRAY_ODDS = 40,         /* and later one move in this many is random */
    MOST_PLIES = 300,
    MOST_QUIET_PLIES = 24, /* a longer shuffle teaches nothing new */
    HOPELESS_ODDS = 5,     /* a game stops at odds of e to this power, or in the tables */
    PLAY_OUT_ODDS = 6      /* except one in this many, so that lopsided positions are learned too */
};

/* A label is the position's own search, mixed with this share of the next position's label. That
 * sees further than the search, with far less noise than the game's result. */
static const double hindsight = 0.85;

/* What all the threads share. `lock` guards the members after it. */
struct selfplay {
    const struct task *task;
    struct search_request request;
    struct network *network; /* NULL for the built-in one */
    struct endgames *tables;
    int table_pieces;
    uint64_t wanted;
    uint64_t held_at_start;
    pthread_mutex_t lock;
    FILE *stream;
    uint64_t held;
    struct progress progress;
    bool failed;
    struct error *error;
};

struct turn {
    struct position position;
    double chances; /* by the search */
    bool quiet;     /* whether an evaluation without search makes sense */
    bool strayed;   /* whether the move was random, so that what followed says nothing */
};

/* One thread's game. */
struct table {
    const struct selfplay *selfplay;
    struct engine *engine;
    struct random random;
    struct line line;
    struct search_result result;
    bool playing_out;
    int turn_count;
    struct turn turns[MOST_PLIES + 1];
    struct error error;
};

static bool play_random(struct table *table)
{
    struct move_list legal;
    table->line.game->rules.generate(line_position(&table->line), &legal);
    return legal.count == 0 ||
           line_play(&table->line, legal.moves[random_below(&table->random, (uint32_t)legal.count)],
                     &table->error);
}

/* Searches the last position and notes the outcome. Returns whether the game should go on. */
static bool take_turn(struct table *table)
{
    const struct line *line = &table->line;
    const struct game *game = line->game;
    struct turn *turn = &table->turns[table->turn_count++];
    *turn = (struct turn){.position = *line_position(line)};
    if (line_ending(line) != ENDING_NONE) {
        turn->chances = line_result(line) == RESULT_DRAW ? 0.5 : 0;
        return false;
    }
    engine_search(table->engine, line, &table->selfplay->request, &table->result);
    const struct search_line *best = &table->result.lines[0];
    turn->chances = score_chances(game, best->score);
    turn->quiet = best->moves[0].captures == 0 &&
                  game->evaluation->assess(&turn->position).tension != TENSION_FORCED;
    turn->strayed = random_below(&table->random, STRAY_ODDS) == 0;
    const bool settled =
        abs(best->score) >= HOPELESS_ODDS * game->evaluation->odds_scale ||
        bits_count(position_occupied(&turn->position)) <= table->selfplay->table_pieces;
    return (!settled || table->playing_out) && line_quiet_plies(line) < MOST_QUIET_PLIES &&
           table->turn_count <= MOST_PLIES;
}

static bool play_game(struct table *table)
{
    const struct game *game = table->selfplay->task->game;
    bool sound = line_begin(&table->line, game, &game->rules.start, &table->error);
    for (uint32_t left = 1 + random_below(&table->random, MOST_OPENING_PLIES); sound && left > 0;
         left--)
        sound = play_random(table);
    table->turn_count = 0;
    table->playing_out = random_below(&table->random, PLAY_OUT_ODDS) == 0;
    while (sound && take_turn(table))
        sound = table->turns[table->turn_count - 1].strayed
                    ? play_random(table)
                    : line_play(&table->line, table->result.lines[0].moves[0], &table->error);
    return sound;
}

static size_t label_game(const struct table *table, struct sample *samples)
{
    size_t count = 0;
    double label = 0;
    for (int i = table->turn_count - 1; i >= 0; i--) {
        const struct turn *turn = &table->turns[i];
        const double share = turn->strayed || i == table->turn_count - 1 ? 0 : hindsight;
        label = share * (1 - label) + (1 - share) * turn->chances;
        if (turn->quiet)
            samples[count++] = sample_make(&turn->position, label);
    }
    return count;
}

/* Stores a game, or with `sound` false, its error. Returns whether more games are wanted. */
static bool hand_in(struct selfplay *selfplay, struct table *table, bool sound)
{
    struct sample samples[MOST_PLIES + 1];
    const size_t count = sound ? label_game(table, samples) : 0;
    pthread_mutex_lock(&selfplay->lock);
    if (fwrite(samples, sizeof *samples, count, selfplay->stream) != count ||
        fflush(selfplay->stream) != 0)
        sound = error_set(&table->error, "cannot-write", "Cannot write the samples: %s.",
                          strerror(errno));
    if (!sound) {
        selfplay->failed = true;
        *selfplay->error = table->error;
    }
    selfplay->held += count;
    progress_update(&selfplay->progress,
                    (double)(selfplay->held - selfplay->held_at_start) /
                        (double)(selfplay->wanted - selfplay->held_at_start),
                    "Playing");
    const bool more = !selfplay->failed && selfplay->held < selfplay->wanted;
    pthread_mutex_unlock(&selfplay->lock);
    return more;
}

static void play_games(void *context, size_t index, int thread)
{
    (void)thread;
    struct selfplay *selfplay = context;
    /* The count in the seed keeps a resumed run from playing the same games again. */
    struct table table = {
        .selfplay = selfplay,
        .random = {bits_mix(bits_mix(selfplay->task->seed + index) + selfplay->held_at_start)}};
    table.engine = engine_new(selfplay->task->game, HASH_MEGABYTES, &table.error);
    if (table.engine != NULL) {
        engine_use_network(table.engine, selfplay->network);
        engine_use_endgames(table.engine, selfplay->tables, selfplay->table_pieces);
    }
    bool more = true;
    while (more)
        more = hand_in(selfplay, &table, table.engine != NULL && play_game(&table));
    engine_free(table.engine);
    line_free(&table.line);
}

static bool fill_file(struct selfplay *selfplay, const char *path, struct error *error)
{
    selfplay->stream = samples_extend(path, &selfplay->held, error);
    if (selfplay->stream == NULL)
        return false;
    selfplay->held_at_start = selfplay->held;
    selfplay->tables = endgames_open_ready(selfplay->task->game);
    if (selfplay->table_pieces > endgames_pieces(selfplay->tables))
        selfplay->table_pieces = endgames_pieces(selfplay->tables);
    const int threads = selfplay->task->threads;
    if (selfplay->held < selfplay->wanted)
        parallel_each(threads, (size_t)threads, play_games, selfplay);
    progress_clear(&selfplay->progress);
    endgames_close(selfplay->tables);
    (void)fclose(selfplay->stream);
    return !selfplay->failed;
}

static bool run(const struct task *task, struct error *error)
{
    const struct options *options = &task->options;
    const char *weights = options_text(options, "weights");
    struct selfplay selfplay = {
        .task = task,
        .request = {.level = LEVEL_EXPERT,
                    .nodes = 500,
                    .classic = options_has(options, "classic")},
        .table_pieces = 4,
        .wanted = 1000000,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .progress = progress_begin(isatty(STDERR_FILENO) ? stderr : NULL),
        .error = error,
    };
    if (!options_count(options, "nodes", 1, UINT32_MAX, &selfplay.request.nodes, error) ||
        !options_count(options, "positions", 1, UINT64_MAX, &selfplay.wanted, error) ||
        !options_int(options, "endgame-pieces", 0, BOARD_SQUARES, &selfplay.table_pieces, error))
        return false;
    if (options->operand_count != 1)
        return error_set(error, "usage", "Name one file for the samples.");
    if (weights != NULL) {
        selfplay.network = network_load(weights, error);
        if (selfplay.network == NULL)
            return false;
    }
    const bool filled = fill_file(&selfplay, options->operands[0], error);
    network_free(selfplay.network);
    return filled;
}

const struct task_command selfplay_command = {
    .name = "selfplay",
    .operands = "FILE",
    .summary = "Plays games and adds their positions to FILE. Run it again to resume",
    .options =
        (const struct option_spec[]){
            {.name = "positions", .value = "N", .help = "until FILE holds this many (1M)"},
            {.name = "nodes", .value = "N", .help = "to search for each move (500)"},
            {.name = "weights", .value = "FILE", .help = "play with these, not the built-in ones"},
            {.name = "classic", .help = "play with the classic evaluation"},
            {.name = "endgame-pieces", .value = "N", .help = "the largest table to use (4)"},
            {0},
        },
    .run = run,
};
