/* What each weight of a network is for, and what follows from that for training. */
#ifndef BACKRANK_TRAIN_ROLES_H
#define BACKRANK_TRAIN_ROLES_H

#include "engine/network.h"

struct weight_role {
    float unit;   /* 1.0 as an integer */
    float limit;  /* of the size */
    float centre; /* of the random values to begin with */
    float spread;
    int twin; /* the place of the first weight that this one should be much like, or its own */
};

/* `place` counts a network's values and then its bytes. */
struct weight_role weight_role(struct network_shape shape, int place);

#endif
