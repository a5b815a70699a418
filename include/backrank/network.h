/* The learned evaluation: 128 binary features, one hidden layer and one output, in integers.
 *
 * A hidden neuron is its bias plus its weights for the features that are set, clipped to the range
 * from 0 to 1 and squared. The output, a weighted sum of these, is the logarithm of the odds that
 * the side to move wins. The number of pieces picks one of several sets of output weights. */
#ifndef BACKRANK_NETWORK_H
#define BACKRANK_NETWORK_H

#include "backrank/game.h"

#include <stdio.h>

enum {
    NETWORK_INPUTS = 128,
    NETWORK_BLOCK = 64, /* the hidden layer's size is a multiple of this */
    NETWORK_MAX_HIDDEN = 512,
    NETWORK_BUCKETS = 8,
    NETWORK_HIDDEN_ONE = 255,  /* 1.0 in the hidden layer */
    NETWORK_OUTPUT_ONE = 256,  /* 1.0 in an output weight */
    NETWORK_OUTPUT_LIMIT = 127 /* keeps a neuron times its weight within 16 bits */
};

struct network {
    int hidden;             /* the number of neurons */
    int16_t *inputs;        /* a row of `hidden` weights for each feature; owns all the values */
    int16_t *biases;        /* one row */
    int16_t *outputs;       /* a row for each bucket */
    int16_t *output_biases; /* one for each bucket, in units of 1 / NETWORK_OUTPUT_ONE */
    bool vectors;           /* whether to evaluate with AVX2 */
};

/* The hidden sums of the last position that was evaluated, from which the next one's follow by
 * the few features that differ. */
struct accumulator {
    _Alignas(64) int16_t sums[NETWORK_MAX_HIDDEN];
    uint64_t features[FEATURE_WORDS];
};

static inline int network_bucket(const uint64_t features[FEATURE_WORDS])
{
    return (bits_count(features[0]) + bits_count(features[1]) - 1) / 4 & (NETWORK_BUCKETS - 1);
}

/* A network of zeros. Like the next two, it returns NULL with the error set on failure. */
struct network *network_new(int hidden, struct error *error);

/* Reads the bytes of a weights file. */
struct network *network_decode(const unsigned char *bytes, size_t size, struct error *error);

/* Reads a weights file. */
struct network *network_load(const char *path, struct error *error);

/* Writes a weights file. The caller checks the stream. */
void network_write(const struct network *network, FILE *stream);

/* Accepts NULL. */
void network_free(struct network *network);

/* Sets the accumulator to the empty board. */
void accumulator_reset(struct accumulator *accumulator, const struct network *network);

/* Brings the accumulator to these features, and returns the log odds times `scale`. The result is
 * the same with and without vectors. */
int network_evaluate(const struct network *network, struct accumulator *accumulator,
                     const uint64_t features[FEATURE_WORDS], int scale);

#endif
