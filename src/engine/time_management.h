/* Time management: how much of a game clock one move may take. */
#ifndef BACKRANK_ENGINE_TIME_MANAGEMENT_H
#define BACKRANK_ENGINE_TIME_MANAGEMENT_H

#include "engine/engine.h"

/* In seconds, with 0 for no limit. */
struct time_limits {
    double soft; /* no new depth is begun after this */
    double hard; /* the search is cut off here */
};

struct time_limits time_allot(const struct search_request *request);

#endif
