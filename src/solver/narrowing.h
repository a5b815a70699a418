/* Narrowing down what one position is worth, by one proof search after another. */
#ifndef BACKRANK_SOLVER_NARROWING_H
#define BACKRANK_SOLVER_NARROWING_H

#include "solver/proof_search.h"

struct narrowing {
    struct budget *budget;
    struct position position;
    struct bounds bounds;
    int horizon;      /* the furthest that a proof search needed */
    bool has_move;    /* whether a proof search has found one */
    struct move move; /* that makes good the least that the position is worth to the mover */
};

struct narrowing narrowing_begin(struct budget *budget, const struct position *position);

/* Whether it is known if the side can win. */
bool narrowing_knows(const struct narrowing *narrowing, enum side side);

/* Works until it is known, for each side that is wanted, if it can win, or the limits run out. */
void narrowing_decide(struct narrowing *narrowing, const bool wanted[SIDES]);

/* Looks for the side's wins from the shortest up, until it has the shortest, or knows that there is
 * none worth `target`, or the limits run out. */
void narrowing_count_up(struct narrowing *narrowing, enum side side, int target);

/* Spends up to so many nodes on the length of a win that is proven. */
void narrowing_shorten(struct narrowing *narrowing, enum side winner, uint64_t nodes);

#endif
