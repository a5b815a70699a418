/* The kernel for any processor, whose primitives the compiler works out. */
#define TARGET
#define VECTOR_BYTES 16

#include "engine/kernels/layers.h"

typedef int16_t signed_shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t signed_ints __attribute__((vector_size(VECTOR_BYTES)));

INLINE shorts at_least_zero(shorts values)
{
    return values & (shorts)((signed_shorts)values > 0);
}

INLINE shorts at_most(shorts values, int16_t limit)
{
    const shorts above = (shorts)((signed_shorts)values > limit);
    return (values & ~above) | ((uint16_t)limit & above);
}

INLINE shorts multiply_rounded(shorts left, shorts right)
{
    for (int i = 0; i < LANES; i++)
        left[i] = (uint16_t)(((int16_t)left[i] * (int16_t)right[i] + (1 << (ROUNDED_SHIFT - 1))) >>
                             ROUNDED_SHIFT);
    return left;
}

INLINE bytes pack(shorts low, shorts high)
{
    const shorts both[] = {at_least_zero(low), at_least_zero(high)};
    uint16_t elements[2 * LANES];
    memcpy(elements, both, sizeof elements);
    bytes packed;
    for (int i = 0; i < 2 * LANES; i++)
        packed[i] = (uint8_t)elements[i];
    return packed;
}

/* The low and the high half of each element, with its sign. */
INLINE signed_ints low_shorts(shorts values)
{
    return (signed_ints)((ints)values << 16) >> 16;
}

INLINE signed_ints high_shorts(shorts values)
{
    return (signed_ints)values >> 16;
}

INLINE ints add_short_products(ints totals, shorts left, shorts right)
{
#ifdef __SSE2__
    /* Every x86-64 has this instruction, and not all have one for the product of two ints. */
    return totals + (ints)__builtin_ia32_pmaddwd128((signed_shorts)left, (signed_shorts)right);
#else
    return totals + (ints)(low_shorts(left) * low_shorts(right)) +
           (ints)(high_shorts(left) * high_shorts(right));
#endif
}

/* Neurons of 7 bits keep the sum of two products within 16. */
INLINE ints add_byte_products(ints totals, bytes neurons, bytes weights)
{
    const shorts low = (shorts)((signed_shorts)((shorts)weights << 8) >> 8);
    const shorts high = (shorts)((signed_shorts)weights >> 8);
    const shorts pairs = ((shorts)neurons & UINT8_MAX) * low + ((shorts)neurons >> 8) * high;
    return totals + (ints)(low_shorts(pairs) + high_shorts(pairs));
}

INLINE void add_across(const ints totals[ROWS_AT_ONCE], int32_t sums[ROWS_AT_ONCE])
{
#pragma GCC unroll 8
    for (int row = 0; row < ROWS_AT_ONCE; row++)
        sums[row] = (int32_t)(totals[row][0] + totals[row][1] + totals[row][2] + totals[row][3]);
}

const struct kernel kernel_portable = {"portable", single_odds, dual_odds, dual_policy};
