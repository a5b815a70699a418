/* The primitives that are alike at every width of x86's registers. A kernel that includes this has
 * defined what layers.h needs, REGISTER as the intrinsics' type, and INTRINSIC to name one. */
#ifndef BACKRANK_ENGINE_KERNELS_X86_H
#define BACKRANK_ENGINE_KERNELS_X86_H

#include "engine/kernels/layers.h"

#include <immintrin.h>

INLINE shorts at_least_zero(shorts values)
{
    return (shorts)INTRINSIC(max_epi16)((REGISTER)values, (REGISTER){0});
}

INLINE shorts at_most(shorts values, int16_t limit)
{
    return (shorts)INTRINSIC(min_epi16)((REGISTER)values, INTRINSIC(set1_epi16)(limit));
}

INLINE shorts multiply_rounded(shorts left, shorts right)
{
    return (shorts)INTRINSIC(mulhrs_epi16)((REGISTER)left, (REGISTER)right);
}

#if VECTOR_BYTES < 64
INLINE ints add_short_products(ints totals, shorts left, shorts right)
{
    return totals + (ints)INTRINSIC(madd_epi16)((REGISTER)left, (REGISTER)right);
}

/* Neurons of 7 bits keep the sum of two products within 16. */
INLINE ints add_byte_products(ints totals, bytes neurons, bytes weights)
{
    const REGISTER pairs = INTRINSIC(maddubs_epi16)((REGISTER)neurons, (REGISTER)weights);
    return add_short_products(totals, (shorts)pairs, (shorts)INTRINSIC(set1_epi16)(1));
}
#endif

#if VECTOR_BYTES > 16
/* Adds a vector up to eight elements. */
INLINE __m256i fold(ints totals);

INLINE __m256i add_across_halves(const ints totals[4])
{
    return _mm256_hadd_epi32(_mm256_hadd_epi32(fold(totals[0]), fold(totals[1])),
                             _mm256_hadd_epi32(fold(totals[2]), fold(totals[3])));
}

INLINE void add_across(const ints totals[ROWS_AT_ONCE], int32_t sums[ROWS_AT_ONCE])
{
    const __m256i low = add_across_halves(totals);
    const __m256i high = add_across_halves(totals + 4);
    _mm256_storeu_si256((__m256i *)sums,
                        _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20),
                                         _mm256_permute2x128_si256(low, high, 0x31)));
}
#endif

#endif
