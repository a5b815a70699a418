/* A second opinion on a proof in a finite game. It asks the solver what it claims, and judges that
 * by the rules alone. */
#ifndef BACKRANK_SOLVER_CHECK_H
#define BACKRANK_SOLVER_CHECK_H

#include "solver/solver.h"

struct check_plan {
    int random_games; /* of the proven strategy against random moves, */
    int expert_games; /* and against the expert */
    size_t patterns;  /* the most to hold against minimax */
    uint64_t seed;
    int threads;             /* for the solver, where it must find part of its proof again */
    const atomic_bool *stop; /* or NULL */
};

struct check_tally {
    int games;        /* that the strategy won */
    size_t sampled;   /* patterns */
    size_t confirmed; /* of those; the rest were too deep for minimax */
    int longest;      /* the plies of the longest win that was confirmed */
};

/* Checks the proof that `solver_solve` has just made. Fails with the code "wrong-proof" and the
 * position that shows it, or with "interrupted" or "no-memory". */
bool check_proof(struct solver *solver, const struct game *game, const struct position *position,
                 enum side winner, const struct check_plan *plan, struct check_tally *tally,
                 struct error *error);

/* Makes a position into a random one on the same board that fits the pattern and is not over.
 * Returns false where a few tries found none. */
bool check_fit_pattern(const struct game *game, const struct pattern *pattern,
                       struct random *random, struct position *position);

#endif
