/* Vectors of floats for the gradients. A build for a processor with AVX-512 gets wider ones. */
#ifndef BACKRANK_TRAIN_LANES_H
#define BACKRANK_TRAIN_LANES_H

#include <math.h>
#include <stdint.h>

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

#ifdef __x86_64__
#define VECTORS __attribute__((target("avx2,fma,bmi,popcnt")))
#else
#define VECTORS
#endif

enum {
#ifdef __AVX512F__
    LANES = 16
#else
    LANES = 8
#endif
};

typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), may_alias));
typedef int32_t lane_masks __attribute__((vector_size(LANES * sizeof(float))));
typedef float quarter __attribute__((vector_size(4 * sizeof(float)), may_alias));

/* Macros, since a function cannot pass these vectors in the same way with and without AVX. */
#define WHERE(condition, values) ((lanes)((lane_masks)(values) & (condition)))
#define CLIP(values)                                                                               \
    (WHERE(((values) > 0) & ((values) < 1), values) + WHERE((values) >= 1, (lanes){0} + 1))

ALWAYS_INLINE float lanes_total(const lanes *values)
{
    const quarter *parts = (const quarter *)values;
    quarter sum = parts[0];
#pragma GCC unroll 4
    for (int i = 1; i < LANES / 4; i++)
        sum += parts[i];
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

#endif
