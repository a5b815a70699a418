/* Turning what is known of a position into its principal variation. */
#ifndef BACKRANK_SOLVER_VARIATION_H
#define BACKRANK_SOLVER_VARIATION_H

#include "solver/narrowing.h"

enum {
    VARIATION_NODES = 200000 /* that a line may take, at the least */
};

/* Writes the play by which the side gets its proven win or draw. */
void variation_success(const struct narrowing *narrowing, enum side side, struct proof_line *line);

/* Writes the play that keeps the side from a target that has a length and is out of its reach. */
void variation_failure(const struct narrowing *narrowing, enum side side, int target,
                       struct proof_line *line);

/* Adds a move to the line and plays it. Returns whether both the line and the game can go on. */
bool variation_move(const struct game *game, struct position *position, struct move move,
                    struct proof_line *line);

/* Whether the mover, in a game that is not over, has no choice but to capture. */
bool variation_must_capture(const struct move_list *moves);

#endif
