/* What each rung of the ladder of levels comes to in one game. */
#ifndef BACKRANK_CORE_LADDER_H
#define BACKRANK_CORE_LADDER_H

#include <stdint.h>

enum {
    LOWEST_RUNG = 1,
    TOP_RUNG = 20 /* the expert */
};

/* How the computer plays on a rung below the top. A weak one errs by what it overlooks: its noise,
 * but for that of the easy level, is less than a piece. */
struct rung {
    uint32_t nodes;
    int noise;     /* in hundredths of the odds scale */
    int haste;     /* for each legal move, the chance in 1,000 that it looks at no reply */
    int oversight; /* the chance in 100 that a move of its own does not occur to it */
};

struct game_ladder {
    int easy, medium, hard;      /* where those levels stand; the rungs above use the network */
    struct rung rungs[TOP_RUNG]; /* by number */
};

#endif
