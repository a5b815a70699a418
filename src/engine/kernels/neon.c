/* The kernel for 64-bit ARM. It takes the dot product instruction where the compiler may assume
 * that, as on every Mac. */
#include "engine/kernels/kernel.h"

#ifdef __AARCH64EL__
#define TARGET
#define VECTOR_BYTES 16

#include "engine/kernels/layers.h"

#include <arm_neon.h>

INLINE shorts at_least_zero(shorts values)
{
    return (shorts)vmaxq_s16((int16x8_t)values, vdupq_n_s16(0));
}

INLINE shorts at_most(shorts values, int16_t limit)
{
    return (shorts)vminq_s16((int16x8_t)values, vdupq_n_s16(limit));
}

INLINE shorts multiply_rounded(shorts left, shorts right)
{
    return (shorts)vqrdmulhq_s16((int16x8_t)left, (int16x8_t)right);
}

INLINE bytes pack(shorts low, shorts high)
{
    return (bytes)vqmovun_high_s16(vqmovun_s16((int16x8_t)low), (int16x8_t)high);
}

INLINE ints add_short_products(ints totals, shorts left, shorts right)
{
    const int32x4_t partial =
        vmlal_s16((int32x4_t)totals, vget_low_s16((int16x8_t)left), vget_low_s16((int16x8_t)right));
    return (ints)vmlal_high_s16(partial, (int16x8_t)left, (int16x8_t)right);
}

#ifdef __ARM_FEATURE_DOTPROD
#define NAME "neon-dotprod"

INLINE ints add_byte_products(ints totals, bytes neurons, bytes weights)
{
    return (ints)vdotq_s32((int32x4_t)totals, (int8x16_t)neurons, (int8x16_t)weights);
}
#else
#define NAME "neon"

/* Neurons of 7 bits keep the sum of two products within 16. */
INLINE ints add_byte_products(ints totals, bytes neurons, bytes weights)
{
    const int16x8_t low =
        vmull_s8(vget_low_s8((int8x16_t)neurons), vget_low_s8((int8x16_t)weights));
    return (ints)vpadalq_s16((int32x4_t)totals,
                             vmlal_high_s8(low, (int8x16_t)neurons, (int8x16_t)weights));
}
#endif

INLINE int32x4_t add_pairs(ints low, ints high)
{
    return vpaddq_s32((int32x4_t)low, (int32x4_t)high);
}

INLINE void add_across(const ints totals[ROWS_AT_ONCE], int32_t sums[ROWS_AT_ONCE])
{
#pragma GCC unroll 2
    for (int row = 0; row < ROWS_AT_ONCE; row += 4)
        vst1q_s32(sums + row, vpaddq_s32(add_pairs(totals[row], totals[row + 1]),
                                         add_pairs(totals[row + 2], totals[row + 3])));
}

const struct kernel kernel_neon = {NAME, single_odds, dual_odds, dual_policy};
#endif
