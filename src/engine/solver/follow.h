/* Turning what a study found into a line of play. */
#ifndef SOLVER_FOLLOW_H
#define SOLVER_FOLLOW_H

#include "study.h"

enum {
    FOLLOW_NODES = 200000 /* that a line may take, at the least */
};

/* Writes the play by which the side gets its proven win or draw. */
void follow_success(const struct study *study, enum side side, struct proof_line *line);

/* Writes the play that keeps the side from a target that has a length and is out of its reach. */
void follow_failure(const struct study *study, enum side side, int target, struct proof_line *line);

/* Adds a move to the line and plays it. Returns whether both the line and the game can go on. */
bool follow_move(const struct game *game, struct position *position, struct move move,
                 struct proof_line *line);

/* Whether the mover, in a game that is not over, has no choice but to capture. */
bool follow_must_capture(const struct move_list *moves);

#endif
