/* A position of the pattern search with its moves: which are refuted, and which comes next. */
#ifndef BACKRANK_SOLVER_FORK_H
#define BACKRANK_SOLVER_FORK_H

#include "solver/budget.h"

/* A move that has not been refuted yet. */
struct branch {
    struct position position; /* after it */
    struct move move;
    uint64_t hash;                /* of that position */
    struct proof_numbers numbers; /* likewise */
};

struct fork {
    const struct position *position;
    int ply;
    int moves; /* that there were, less those that lose to a threat */
    int count;
    int refutation_count;
    struct move move; /* that wins, or the most stubborn so far */
    int longest;      /* the plies of that move's refutation */
    struct branch branches[MAX_MOVES];
    struct pattern refutations[MAX_MOVES];
};

/* The branch to search next, and the numbers of the fork. */
struct fork_choice {
    int index;
    uint64_t runner_up; /* the work that the next best way to win would take */
    struct proof_numbers numbers;
};

/* Lists the moves, and returns how many are legal. `threats` are the other side's. */
int fork_grow(struct fork *fork, const struct game *game, const struct pattern threats[],
              int threat_count);

/* How many of its `moves` are known to lose, once the branches have their numbers. */
int fork_refuted(const struct fork *fork);

/* Takes in the pattern of a branch, and returns whether it wins. If not, every branch that fits the
 * pattern is dropped, and the others may change places. */
bool fork_settle(struct fork *fork, int index, const struct pattern *pattern);

/* Gives each branch its numbers, from what is known or else by a guess. `evaluator` is NULL unless
 * the budget has a guide; the numbers then only rank the moves, and `killer` ranks higher. */
void fork_number(struct fork *fork, const struct budget *budget, struct evaluator *evaluator,
                 struct move killer);

/* `busy` is NULL, or the solver's: then a branch that a thread is inside looks harder than it is.
 */
struct fork_choice fork_choose(const struct fork *fork, const _Atomic uint64_t busy[BUSY_SLOTS],
                               bool guided);

#endif
