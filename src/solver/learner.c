/* One hidden layer of rectified neurons, trained by TD(lambda). A value is from -1 to 1 for the
 * side to move, and fades with each ply, so that a quick win is worth more than a slow one.
 *
 * No expression both multiplies and adds, since a compiler may fuse those on one machine and not on
 * another, and a search with a budget of nodes must be the same on all. */
#include "solver/learner.h"

#include "core/proof.h"

#include <math.h>
#include <string.h>

static const float LEARNING_RATE = 0.03F;
static const float FADING = 0.96F;
static const float LAMBDA = 0.6F;
static const float FIRST_INPUT = 0.15F; /* the weights' reach before any training */
static const float FIRST_OUTPUT = 0.2F;
static const float EXPLORING_NOISE = 3; /* the reach of the noise on an exploring move's output */
static const float GUESS_UNIT = 400;    /* a guess for an output of 1 */
static const float MAX_OUTPUT = 100;

enum {
    LANES = 8,
    MAX_GAME_PLIES = 250,
    EXPLORING_ODDS = 3, /* one move in so many explores */
    NOISE_STEPS = 1000
};

static float noise(struct random *random, float reach)
{
    const int step = (int)random_below(random, 2 * NOISE_STEPS + 1) - NOISE_STEPS;
    return (float)step / NOISE_STEPS * reach;
}

void learner_begin(struct learner *learner, struct random *random)
{
    struct knowledge *knowledge = &learner->knowledge;
    for (int i = 0; i < LEARNER_NEURONS; i++) {
        for (int row = 0; row < ROW_OF_BIASES; row++)
            knowledge->weights[row][i] = noise(random, FIRST_INPUT);
        knowledge->weights[ROW_OF_BIASES][i] = 0;
        knowledge->weights[ROW_OF_OUTPUTS][i] = i % 2 ? FIRST_OUTPUT : -FIRST_OUTPUT;
    }
}

static inline void add_row(float *restrict sums, const float *restrict row)
{
#pragma GCC unroll 16
    for (int i = 0; i < LEARNER_NEURONS; i++)
        sums[i] += row[i];
}

static inline void subtract_row(float *restrict sums, const float *restrict row)
{
#pragma GCC unroll 16
    for (int i = 0; i < LEARNER_NEURONS; i++)
        sums[i] -= row[i];
}

/* Brings the sums up to date with a position. */
static void follow(const struct learner *learner, const struct position *position,
                   struct learner_sums *sums)
{
    uint64_t pieces[SIDES];
    learner->game->proof->patterns->mover_view(position, pieces);
    for (int side = 0; side < SIDES; side++) {
        for (uint64_t added = pieces[side] & ~sums->pieces[side]; added;)
            add_row(sums->sums,
                    learner->knowledge.weights[side * BOARD_SQUARES + bits_pop(&added)]);
        for (uint64_t gone = sums->pieces[side] & ~pieces[side]; gone;)
            subtract_row(sums->sums,
                         learner->knowledge.weights[side * BOARD_SQUARES + bits_pop(&gone)]);
        sums->pieces[side] = pieces[side];
    }
}

static void sum_up(const struct learner *learner, const struct position *position,
                   struct learner_sums *sums)
{
    memcpy(sums->sums, learner->knowledge.weights[ROW_OF_BIASES], sizeof sums->sums);
    memset(sums->pieces, 0, sizeof sums->pieces);
    follow(learner, position, sums);
}

void learner_prepare(const struct learner *learner, const struct position *position,
                     struct learner_sums *sums)
{
    struct position passed = *position;
    passed.turn = (uint8_t)side_other(position->turn);
    sum_up(learner, &passed, sums);
}

/* Without a branch, so that the loops are vectorised. */
static inline float rectified(float sum)
{
    return (sum + fabsf(sum)) / 2;
}

static float output(const struct learner *learner, const float sums[LEARNER_NEURONS])
{
    const float *outputs = learner->knowledge.weights[ROW_OF_OUTPUTS];
    float lanes[LANES] = {0};
    for (int first = 0; first < LEARNER_NEURONS; first += LANES) {
        for (int i = 0; i < LANES; i++) {
            const float product = rectified(sums[first + i]) * outputs[first + i];
            lanes[i] += product;
        }
    }
    float total = 0;
    for (int i = 0; i < LANES; i++)
        total += lanes[i];
    return total;
}

static float output_after(const struct learner *learner, const struct learner_sums *before,
                          const struct position *position)
{
    struct learner_sums sums = *before;
    follow(learner, position, &sums);
    return output(learner, sums.sums);
}

int learner_guess(const struct learner *learner, const struct learner_sums *before,
                  const struct position *position)
{
    const float guess = output_after(learner, before, position);
    return (int)(GUESS_UNIT * (fabsf(guess) < MAX_OUTPUT ? guess : 0));
}

static float value_of(float sum)
{
    const float square = sum * sum;
    return sum / sqrtf(1 + square);
}

/* Takes one step toward giving the position this value. */
static void learn(struct learner *learner, const struct position *position, float value, float rate)
{
    struct learner_sums sums;
    sum_up(learner, position, &sums);
    const float step = rate * (value - value_of(output(learner, sums.sums)));
    float *outputs = learner->knowledge.weights[ROW_OF_OUTPUTS];
    float steps[LEARNER_NEURONS];
    for (int i = 0; i < LEARNER_NEURONS; i++) {
        const float change = step * rectified(sums.sums[i]);
        steps[i] = (float)(sums.sums[i] > 0) * step * outputs[i];
        outputs[i] += change;
    }
    add_row(learner->knowledge.weights[ROW_OF_BIASES], steps);
    for (int side = 0; side < SIDES; side++)
        for (uint64_t pieces = sums.pieces[side]; pieces;)
            add_row(learner->knowledge.weights[side * BOARD_SQUARES + bits_pop(&pieces)], steps);
}

/* A position of a game, and the move that was made there. */
struct game_step {
    struct position position;
    int moves;
    float best;    /* the value of the best move */
    bool explored; /* whether another was played */
};

/* Fills in the step and writes the next position. Returns false where the game is decided. */
static bool take_step(const struct learner *learner, struct game_step *step, struct position *next,
                      struct random *random)
{
    const struct game *game = learner->game;
    struct move_list list;
    struct learner_sums before;
    game->proof->moves(&step->position, &list);
    step->moves = list.count;
    learner_prepare(learner, &step->position, &before);
    const bool exploring = random_below(random, EXPLORING_ODDS) == 0;
    int open = 0;
    float best = 0;
    float chosen = 0;
    float greatest_appeal = 0;
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(game, &step->position, list.moves[i]);
        const enum value value = game->proof->look(&after).value;
        if (value == VALUE_LOSS) {
            step->best = 1;
            return false;
        }
        if (value == VALUE_WIN)
            continue;
        const float sum = -output_after(learner, &before, &after);
        const float appeal = exploring ? sum + noise(random, EXPLORING_NOISE) : sum;
        best = open == 0 || sum > best ? sum : best;
        if (open++ == 0 || appeal > greatest_appeal) {
            greatest_appeal = appeal;
            chosen = sum;
            *next = after;
        }
    }
    step->best = open > 0 ? value_of(best) : -1;
    step->explored = chosen < best;
    return open > 0;
}

int learner_play(struct learner *learner, const struct position *start, float pace,
                 struct random *random)
{
    struct game_step steps[MAX_GAME_PLIES + 1];
    int last = 0;
    steps[0].position = *start;
    while (take_step(learner, &steps[last], &steps[last + 1].position, random))
        last++;
    int nodes = 0;
    float value = 0;
    for (int ply = last; ply >= 0; ply--) {
        const float trust = ply == last || steps[ply].explored ? 0 : LAMBDA;
        const float surprise = trust * (value + steps[ply].best);
        value = FADING * (steps[ply].best - surprise);
        learn(learner, &steps[ply].position, value, LEARNING_RATE * pace);
        nodes += steps[ply].moves;
    }
    return nodes;
}
