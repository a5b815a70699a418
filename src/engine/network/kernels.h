/* A kernel runs the networks on one kind of processor. All wrap round in the same way, so they
 * agree on any weights. */
#ifndef BACKRANK_ENGINE_NETWORK_KERNELS_H
#define BACKRANK_ENGINE_NETWORK_KERNELS_H

#include "engine/network.h"

#include <string.h>

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

enum {
    ROWS_AT_ONCE = 8 /* of weights, whose sums are formed together */
};

struct kernel {
    int (*single_odds)(struct evaluator *evaluator, const struct position *position, int scale);
    int (*dual_odds)(struct evaluator *evaluator, const struct position *position, int ply,
                     int scale);
    void (*dual_policy)(struct evaluator *evaluator, const struct position *position, int ply,
                        const struct move_list *list, int32_t logits[MAX_MOVES]);
};

extern const struct kernel kernel_portable;
#ifdef __x86_64__
extern const struct kernel kernel_avx2, kernel_avx512;
#endif

ALWAYS_INLINE int16_t clip_hidden(int16_t sum)
{
    const int16_t positive = (int16_t)(sum < 0 ? 0 : sum);
    return (int16_t)(positive > NETWORK_HIDDEN_ONE ? NETWORK_HIDDEN_ONE : positive);
}

/* The output of a deep or a dual network, from its weighted sums, which drop `shift` bits. */
ALWAYS_INLINE int finish_sums(const int16_t *tail, const int32_t sums[DEEP_SUMS], int shift,
                              int scale)
{
    const int32_t one = 1 << DEEP_SUM_SHIFT;
    uint32_t total = (uint32_t)tail[DEEP_OUTPUT_BIAS] << DEEP_WEIGHT_SHIFT;
    for (int i = 0; i < DEEP_SUMS; i++) {
        const int32_t sum = (sums[i] >> shift) + tail[DEEP_SUM_BIASES + i];
        const int32_t positive = sum < 0 ? 0 : sum;
        const int32_t clipped = positive > one ? one : positive;
        total += (uint32_t)sum * (uint32_t)tail[DEEP_PLAIN_WEIGHTS + i] +
                 (uint32_t)((clipped * clipped >> DEEP_SUM_SHIFT) * tail[DEEP_SQUARE_WEIGHTS + i]);
    }
    return (int)((int64_t)(int32_t)total * scale / (one << DEEP_WEIGHT_SHIFT));
}

#endif
