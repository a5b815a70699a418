/* A small network that learns one board from scratch, by playing against itself while the solver
 * waits. It orders the moves where the built-in network does not fit, and decides nothing. */
#ifndef BACKRANK_SOLVER_LEARNER_H
#define BACKRANK_SOLVER_LEARNER_H

#include "base/random.h"
#include "core/game.h"

enum {
    LEARNER_NEURONS = 64,
    /* The rows of weights: those of the mover's pieces and then the other side's, on each square as
     * the mover sees it, and two more. */
    ROW_OF_BIASES = SIDES * BOARD_SQUARES,
    ROW_OF_OUTPUTS,
    LEARNER_ROWS
};

struct knowledge {
    int phases; /* of training that are finished; the solver counts them */
    float weights[LEARNER_ROWS][LEARNER_NEURONS];
};

struct learner {
    const struct game *game;
    struct knowledge knowledge;
};

/* The hidden sums of one position, from which those of a similar one follow quickly. */
struct learner_sums {
    float sums[LEARNER_NEURONS];
    uint64_t pieces[SIDES];
};

/* Gives the weights small random values. */
void learner_begin(struct learner *learner, struct random *random);

/* Plays one game from a position that `look` leaves open, and learns from it. `pace` should fall
 * from 1 to 0 in the course of a phase of training. Returns the nodes that it took. */
int learner_play(struct learner *learner, const struct position *start, float pace,
                 struct random *random);

/* Prepares to guess at the positions that follow this one. */
void learner_prepare(const struct learner *learner, const struct position *position,
                     struct learner_sums *sums);

/* Like the game's `guess`, and in much the same unit. The same on every machine. */
int learner_guess(const struct learner *learner, const struct learner_sums *before,
                  const struct position *position);

#endif
