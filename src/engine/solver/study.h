/* Narrowing down what one position is worth, trial by trial. */
#ifndef SOLVER_STUDY_H
#define SOLVER_STUDY_H

#include "trial.h"

struct study {
    struct inquiry *inquiry;
    struct position position;
    struct bounds bounds;
    int horizon;      /* the furthest that a trial needed */
    bool has_move;    /* whether a trial has found one */
    struct move move; /* that makes good the least that the position is worth to the mover */
};

struct study study_begin(struct inquiry *inquiry, const struct position *position);

/* Whether it is known if the side can win. */
bool study_knows(const struct study *study, enum side side);

/* Works until it is known, for each side that is wanted, if it can win, or the limits run out. */
void study_decide(struct study *study, const bool wanted[SIDES]);

/* Looks for the side's wins from the shortest up, until it has the shortest, or knows that there is
 * none worth `target`, or the limits run out. */
void study_count_up(struct study *study, enum side side, int target);

/* Spends up to so many nodes on the length of a win that is proven. */
void study_shorten(struct study *study, enum side winner, uint64_t nodes);

#endif
