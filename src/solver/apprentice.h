/* A small network that learns one board from scratch, by playing against itself while the solver
 * waits. It orders the moves where the built-in network does not fit, and decides nothing. */
#ifndef BACKRANK_SOLVER_APPRENTICE_H
#define BACKRANK_SOLVER_APPRENTICE_H

#include "base/random.h"
#include "core/game.h"

enum {
    APPRENTICE_NEURONS = 64,
    /* The rows of weights: those of the mover's pieces and then the other side's, on each square as
     * the mover sees it, and two more. */
    ROW_OF_BIASES = SIDES * BOARD_SQUARES,
    ROW_OF_OUTPUTS,
    APPRENTICE_ROWS
};

struct knowledge {
    int lessons; /* that are finished; the solver counts them */
    float weights[APPRENTICE_ROWS][APPRENTICE_NEURONS];
};

struct apprentice {
    const struct game *game;
    struct knowledge knowledge;
};

/* The hidden sums of one position, from which those of a similar one follow quickly. */
struct apprentice_sums {
    float sums[APPRENTICE_NEURONS];
    uint64_t pieces[SIDES];
};

/* Gives the weights small random values. */
void apprentice_begin(struct apprentice *apprentice, struct random *random);

/* Plays one game from a position that `look` leaves open, and learns from it. `haste` should fall
 * from 1 to 0 in the course of a lesson. Returns the nodes that it took. */
int apprentice_play(struct apprentice *apprentice, const struct position *start, float haste,
                    struct random *random);

/* Prepares to guess at the positions that follow this one. */
void apprentice_prepare(const struct apprentice *apprentice, const struct position *position,
                        struct apprentice_sums *sums);

/* Like the game's `guess`, and in much the same unit. The same on every machine. */
int apprentice_guess(const struct apprentice *apprentice, const struct apprentice_sums *before,
                     const struct position *position);

#endif
