/* The pattern search: who wins a finite game, however long it takes? */
#ifndef BACKRANK_SOLVER_PATTERN_SEARCH_H
#define BACKRANK_SOLVER_PATTERN_SEARCH_H

#include "solver/budget.h"

struct pattern_result {
    bool answered; /* or else the search was halted */
    enum side winner;
    struct move move; /* one that wins, or the most stubborn that was seen */
};

/* Searches a position that the game's `look` leaves open, on all the budget's threads if it takes
 * long. A search that was halted goes on much where it stopped when it is called again. */
struct pattern_result pattern_search(struct budget *budget, const struct position *position);

#endif
