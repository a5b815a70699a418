/* A kernel runs the networks on one kind of processor. Each is layers.h, compiled with that
 * processor's few primitives. All wrap round in the same way, so they agree on any weights. */
#ifndef BACKRANK_ENGINE_KERNELS_KERNEL_H
#define BACKRANK_ENGINE_KERNELS_KERNEL_H

#include "engine/network.h"

struct kernel {
    const char *name;
    int (*single_odds)(struct evaluator *evaluator, const struct position *position, int scale);
    int (*dual_odds)(struct evaluator *evaluator, const struct position *position, int ply,
                     int scale);
    void (*dual_policy)(struct evaluator *evaluator, const struct position *position, int ply,
                        const struct move_list *list, int32_t logits[MAX_MOVES]);
};

extern const struct kernel kernel_portable;
#ifdef __x86_64__
extern const struct kernel kernel_ssse3, kernel_avx2, kernel_avx512;
#elif defined(__AARCH64EL__)
extern const struct kernel kernel_neon;
#endif

#endif
