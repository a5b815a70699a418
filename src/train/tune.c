/* Tuning the search by SPSA: two players whose margins are shifted at random in opposite ways play
 * a pair of games, and the margins move toward the winner's.
 *
 * The openings are random, since balanced ones are mostly drawn in checkers. A node limit does
 * not charge a margin for the time that it costs, so confirm the result in a timed match. */
#include "base/machine.h"
#include "base/words.h"
#include "engine/engine.h"
#include "engine/network.h"
#include "train/train.h"

#include <math.h>
#include <string.h>

enum {
    PLAYERS = 2,
    HASH_MEGABYTES = 2,
    OPENING_PLIES = 8, /* random ones, so that many openings are unbalanced */
    DECISIVE_ODDS = 3, /* a game ends when both players see odds of e to this power */
    REPORTS = 10
};

/* How far a won pair moves a margin, in its own steps: at first, and in the end. */
static const double first_rate = 0.12;
static const double last_rate = 0.02;

/* clang-format off */
#define MARGIN(member, step, least) {#member, offsetof(struct search_tuning, member), step, least}
/* clang-format on */

/* A margin that is 0 stays so, since its device is off. */
static const struct margin {
    const char *name;
    size_t offset;
    double step; /* a change that should be worth a few Elo */
    int least;
} margins[] = {
    MARGIN(aspiration, 5, 2),         MARGIN(capture_gain, 35, 1),
    MARGIN(reverse_futility, 8, 1),   MARGIN(razoring, 20, 1),
    MARGIN(probcut_margin, 15, 1),    MARGIN(futility, 14, 1),
    MARGIN(late_moves, 1.5, 1),       MARGIN(threat_doubt, 2, 1),
    MARGIN(threat_margin, 12, 1),     MARGIN(singular_margin, 8, 1),
    MARGIN(reduction_base, 80, -512), MARGIN(reduction_slope, 5, 1),
    MARGIN(forcing_relief, 120, 1),   MARGIN(cut_node_reduction, 90, 1),
    MARGIN(lag_reduction, 3, 1),      MARGIN(lead_reduction, 6, 1),
    MARGIN(history_per_part, 18, 8),  MARGIN(policy_weight, 9, 1),
    MARGIN(policy_pruning, 25, -512), MARGIN(policy_pruning_slope, 15, 1),
    MARGIN(killer_merit, 12, 1),      MARGIN(pv_relief, 120, 1),
};

enum {
    MARGINS = COUNT_OF(margins)
};

/* What all the threads share. `lock` guards the members after it. */
struct tuner {
    const struct train_task *task;
    struct network *network;
    struct search_tuning start;
    struct search_request request;
    uint64_t pairs;
    pthread_mutex_t lock;
    double values[MARGINS];
    uint64_t played;
    bool failed;
    struct error *error;
};

/* The engine takes its margins from the game, so each player has a copy of that. */
struct contender {
    struct game game;
    struct game_evaluation evaluation;
    struct engine *engine;
};

static int *margin_in(struct search_tuning *tuning, int index)
{
    return (int *)((char *)tuning + margins[index].offset);
}

/* The present margins, each shifted by so many of its steps. */
static struct search_tuning shifted(const struct tuner *tuner, const int *shifts, int sign)
{
    struct search_tuning tuning = tuner->start;
    for (int i = 0; i < MARGINS; i++)
        if (*margin_in(&tuning, i) != 0)
            *margin_in(&tuning, i) = (int)lrint(
                fmax(tuner->values[i] + sign * shifts[i] * margins[i].step, margins[i].least));
    return tuning;
}

/* Plays on with this player to move. Returns 1 if player 0 wins, -1 if it loses, and else 0. */
static int play_out(const struct tuner *tuner, struct contender *players, int mover,
                    struct line *line)
{
    const int decisive = DECISIVE_ODDS * line->game->evaluation->odds_scale;
    for (int i = 0; i < PLAYERS; i++)
        engine_clear(players[i].engine);
    for (int last = 0; line_ending(line) == ENDING_NONE; mover = !mover) {
        struct search_result result;
        line->game = &players[mover].game;
        engine_search(players[mover].engine, line, &tuner->request, &result);
        const int score = mover == 0 ? result.lines[0].score : -result.lines[0].score;
        const int verdict = (score > decisive) - (score < -decisive);
        if (verdict != 0 && verdict == last)
            return verdict;
        last = verdict;
        line_play(line, result.lines[0].moves[0]);
    }
    if (line_result(line) == RESULT_DRAW)
        return 0;
    return mover == 0 ? -1 : 1;
}

static void report(const struct tuner *tuner)
{
    struct search_tuning tuning = shifted(tuner, (const int[MARGINS]){0}, 0);
    (void)printf("%llu pairs:", (unsigned long long)tuner->played);
    for (int i = 0; i < MARGINS; i++)
        if (*margin_in(&tuning, i) != 0)
            (void)printf(" .%s = %d,", margins[i].name, *margin_in(&tuning, i));
    (void)putchar('\n');
    (void)fflush(stdout);
}

static void learn(struct tuner *tuner, const int *shifts, int lead)
{
    const double done = (double)tuner->played / (double)tuner->pairs;
    const double rate = first_rate + (last_rate - first_rate) * done;
    for (int i = 0; i < MARGINS; i++)
        tuner->values[i] =
            fmax(tuner->values[i] + rate * lead / PLAYERS * shifts[i] * margins[i].step,
                 margins[i].least);
    tuner->played++;
    if (tuner->played * REPORTS % tuner->pairs < REPORTS)
        report(tuner);
}

static void play_pair(struct tuner *tuner, struct contender *players, struct random *random)
{
    int shifts[MARGINS];
    for (int i = 0; i < MARGINS; i++)
        shifts[i] = random_below(random, 2) == 0 ? -1 : 1;
    pthread_mutex_lock(&tuner->lock);
    for (int i = 0; i < PLAYERS; i++)
        players[i].evaluation.network_tuning = shifted(tuner, shifts, 1 - 2 * i);
    pthread_mutex_unlock(&tuner->lock);

    struct line line = {0};
    line_begin(&line, tuner->task->game, &tuner->task->game->rules.start);
    line_play_random(&line, OPENING_PLIES, &(struct random){random_next(random)});
    const int opening = line.plies;
    int lead = 0;
    for (int first = 0; first < PLAYERS; first++) {
        line_rewind(&line, opening);
        lead += play_out(tuner, players, first, &line);
    }
    line_free(&line);
    pthread_mutex_lock(&tuner->lock);
    learn(tuner, shifts, lead);
    pthread_mutex_unlock(&tuner->lock);
}

static void play_pairs(void *context, size_t index, int thread)
{
    (void)thread;
    struct tuner *tuner = context;
    struct random random = {bits_mix(bits_mix(tuner->task->seed) + index)};
    struct contender players[PLAYERS] = {0};
    struct error error;
    bool sound = true;
    for (struct contender *player = players; sound && player < players + PLAYERS; player++) {
        player->game = *tuner->task->game;
        player->evaluation = *player->game.evaluation;
        player->game.evaluation = &player->evaluation;
        player->engine = engine_new(&player->game, HASH_MEGABYTES, &error);
        sound = player->engine != NULL;
        if (sound)
            engine_use_network(player->engine, tuner->network);
    }
    for (uint64_t pair = index; sound && pair < tuner->pairs;
         pair += (uint64_t)tuner->task->threads)
        play_pair(tuner, players, &random);
    for (int i = 0; i < PLAYERS; i++)
        engine_free(players[i].engine);
    pthread_mutex_lock(&tuner->lock);
    if (!sound)
        *tuner->error = error;
    tuner->failed |= !sound;
    pthread_mutex_unlock(&tuner->lock);
}

static bool run(const struct train_task *task, struct error *error)
{
    const char *weights = options_text(&task->options, "weights");
    struct tuner tuner = {.task = task,
                          .request = {.level = LEVEL_EXPERT, .nodes = 5000},
                          .pairs = 10000,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .error = error};
    if (!options_count(&task->options, "nodes", 1, UINT32_MAX, &tuner.request.nodes, error) ||
        !options_count(&task->options, "pairs", 1, UINT32_MAX, &tuner.pairs, error))
        return false;
    tuner.network =
        weights != NULL ? network_load(weights, error) : network_built_in(task->game, error);
    if (tuner.network == NULL || !network_suits(tuner.network, task->game, error)) {
        network_free(tuner.network);
        return false;
    }
    tuner.start = *network_tuning(tuner.network, task->game);
    for (int i = 0; i < MARGINS; i++)
        tuner.values[i] = *margin_in(&tuner.start, i);
    parallel_each(task->threads, (size_t)task->threads, play_pairs, &tuner);
    network_free(tuner.network);
    return !tuner.failed;
}

const struct task_command tune_command = {
    .name = "tune",
    .operands = "",
    .summary = "Tunes the search's margins by self-play, and prints them for evaluation.c",
    .options =
        (const struct option_spec[]){
            {.name = "pairs", .value = "N", .help = "of games (10k)"},
            {.name = "nodes", .value = "N", .help = "for a move (5k)"},
            {.name = "weights", .value = "FILE", .help = "play with these, not the built-in ones"},
            {0},
        },
    .run = run,
};
