/* The network of network.h in floating point, with what it takes to learn. */
#ifndef BACKRANK_TRAIN_MODEL_H
#define BACKRANK_TRAIN_MODEL_H

#include "base/random.h"
#include "engine/network.h"

enum {
    MODEL_RUN = 16 /* examples from one game that a dual network learns from at once */
};

/* Adam's memory of the gradient. */
struct moments {
    float *mean;
    float *square;
};

/* Weights that should be much alike are twins, such as those of a deep network's branches. Each
 * mostly takes the step that all its twins would take as one, and so learns from their examples. */
struct model {
    struct network_shape shape;
    size_t size;          /* of each array */
    float *weights;       /* laid out as a network's values and then its bytes; owns the arrays */
    float *gradient;      /* summed since the last step */
    struct moments own;   /* of each weight */
    struct moments joint; /* of the gradient summed over twins, at the first of them */
    float *joint_step;
    float *limits;
    uint32_t *twins; /* the place of each weight's first twin */
    size_t frozen;   /* so many weights at the start do not move; 0 unless the caller sets it */
    float own_share; /* of the rate, for what a weight learns apart from its twins */
    int black_view;  /* the game's */
    int steps;
    bool vectors;
};

struct example {
    uint64_t features[DUAL_WORDS]; /* of the kind that the network takes */
    float chances;
    uint8_t branch; /* as `network_part` gives it */
    uint8_t turn;
    uint8_t move_count;       /* 0 where the policy is not to learn */
    uint8_t best;             /* a place in `moves` */
    uint8_t moves[MAX_MOVES]; /* the legal ones, by their numbers in the policy */
};

/* A model with the network's shape and weights. */
bool model_open(struct model *model, const struct game *game, const struct network *network,
                struct error *error);
void model_close(struct model *model);

/* Replaces the weights with small random ones, to learn from nothing. */
void model_scramble(struct model *model, struct random *random);

/* Adds the examples' gradient, and returns the sum of their squared errors. A dual network takes
 * whole runs. */
double model_learn(struct model *model, const struct example *examples, size_t count);

/* Moves the weights against the gradient, and clears it. */
void model_step(struct model *model, float rate);

/* Rounds the weights into a network of the same shape. */
void model_export(const struct model *model, struct network *network);

#endif
