/* The levels: what a request comes to, once its level is taken into account. */
#ifndef BACKRANK_ENGINE_LEVEL_PLAY_H
#define BACKRANK_ENGINE_LEVEL_PLAY_H

#include "base/random.h"
#include "engine/time_management.h"

struct search_limits {
    int depth;
    uint64_t nodes; /* 0 for no limit */
    struct time_limits time;
    int threads;
    int lines; /* MultiPV */
    bool uses_network;
    int oversight;        /* as in `struct rung` */
    int noise;            /* each root move gains a random score below this */
    bool hasty;           /* whether it judges its moves without looking at any reply */
    struct random random; /* for the noise */
};

struct search_limits level_limits(const struct line *line, const struct search_request *request);

/* Takes out the moves that do not occur to the level. A few are left, and any that wins at once. */
void level_overlook(const struct line *line, struct search_limits *limits, struct move_list *moves);

#endif
