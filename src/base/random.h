/* Random numbers that are the same on every machine for the same seed. */
#ifndef BACKRANK_BASE_RANDOM_H
#define BACKRANK_BASE_RANDOM_H

#include "base/bits.h"

#include <assert.h>
#include <time.h>
#include <unistd.h>

/* Any state is valid: seed it with `struct random random = {seed};`. */
struct random {
    uint64_t state;
};

/* SplitMix64: a counter, scrambled. */
static inline uint64_t random_next(struct random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return bits_mix(random->state);
}

/* A number from 0 to `bound` - 1. `bound` is above 0. */
static inline uint32_t random_below(struct random *random, uint32_t bound)
{
    assert(bound > 0);
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

/* A number from 0 up to, but not including, 1. */
static inline double random_fraction(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* A seed that differs from run to run. */
static inline uint64_t random_fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return bits_mix((uint64_t)now.tv_sec << 32 ^ (uint64_t)now.tv_nsec) ^ (uint64_t)getpid();
}

#endif
