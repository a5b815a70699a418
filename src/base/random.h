/* Random numbers that are the same on every machine for the same seed. */
#ifndef BACKRANK_BASE_RANDOM_H
#define BACKRANK_BASE_RANDOM_H

#include <stdint.h>

/* Any state is valid: seed it with `struct random random = {seed};`. */
struct random {
    uint64_t state;
};

uint64_t random_next(struct random *random);

/* A number from 0 to `bound` - 1. `bound` is above 0. */
uint32_t random_below(struct random *random, uint32_t bound);

/* A number from 0 up to, but not including, 1. */
double random_fraction(struct random *random);

/* A seed that differs from run to run. */
uint64_t random_fresh_seed(void);

#endif
