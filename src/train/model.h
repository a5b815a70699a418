/* The network of network.h in floating point, with what it takes to learn. */
#ifndef TRAIN_MODEL_H
#define TRAIN_MODEL_H

#include "backrank/network.h"
#include "backrank/random.h"

struct model {
    int hidden;
    size_t size;      /* of each array below, which are laid out as a `struct network`'s values */
    float *weights;   /* owns all the arrays */
    float *gradient;  /* summed since the last step */
    float *momentum;  /* Adam's running mean of the gradient */
    float *magnitude; /* and of its square */
    int steps;
    bool vectors;
};

/* A model with the network's size and weights. */
bool model_open(struct model *model, const struct network *network, struct error *error);
void model_close(struct model *model);

/* Replaces the weights with small random ones, to learn from nothing. */
void model_scramble(struct model *model, struct random *random);

/* Adds one example's gradient, and returns the model's guess at its chances. */
float model_learn(struct model *model, const uint64_t features[FEATURE_WORDS], float chances);

/* Moves the weights against the gradient, and clears it. */
void model_step(struct model *model, float rate);

/* Rounds the weights into a network of the same size. */
void model_export(const struct model *model, struct network *network);

#endif
