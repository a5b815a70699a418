/* The proof search: can one side force a position to be worth so much? */
#ifndef BACKRANK_SOLVER_PROOF_SEARCH_H
#define BACKRANK_SOLVER_PROOF_SEARCH_H

#include "solver/budget.h"

enum {
    NO_HORIZON = MAX_HORIZON + 1
};

struct proof_goal {
    enum side prover;
    int target; /* the worth to reach, a draw at least */
    /* The plies to look ahead, not counting captures. NO_HORIZON suits a finite game, and a target
     * that has a length. */
    int horizon;
};

enum answer {
    ANSWER_YES,
    ANSWER_NO,
    ANSWER_BEYOND, /* there is no proof within the horizon */
    ANSWER_HALTED
};

struct proof_result {
    enum answer answer;
    int worth;        /* to the prover: at least this with a yes, at most this with a no */
    struct move move; /* the mover's best, or most stubborn */
};

/* Searches a position whose game is not over, on all the budget's threads if it takes long. What
 * it finds also goes into the hash table. */
struct proof_result proof_search(struct budget *budget, const struct position *position,
                                 struct proof_goal goal);

#endif
