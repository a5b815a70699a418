/* The solver's search: can one side force a position to be worth so much? */
#ifndef SOLVER_TRIAL_H
#define SOLVER_TRIAL_H

#include "inquiry.h"

enum {
    NO_HORIZON = MAX_HORIZON + 1
};

struct trial {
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

struct finding {
    enum answer answer;
    int worth;        /* to the prover: at least this with a yes, at most this with a no */
    struct move move; /* the mover's best, or most stubborn */
};

/* Searches a position whose game is not over, on all the inquiry's threads if it takes long. What
 * it finds also goes into the hash table. */
struct finding trial_run(struct inquiry *inquiry, const struct position *position,
                         struct trial trial);

#endif
