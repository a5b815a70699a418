/* The kernel for an x86-64 without AVX2. */
#include "engine/kernels/kernel.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("ssse3,popcnt")))
#define VECTOR_BYTES 16
#define REGISTER __m128i
#define INTRINSIC(name) _mm_##name

#include "engine/kernels/x86.h"

INLINE bytes pack(shorts low, shorts high)
{
    return (bytes)_mm_packus_epi16((__m128i)low, (__m128i)high);
}

INLINE __m128i add_pairs(ints low, ints high)
{
    return _mm_hadd_epi32((__m128i)low, (__m128i)high);
}

INLINE void add_across(const ints totals[ROWS_AT_ONCE], int32_t sums[ROWS_AT_ONCE])
{
#pragma GCC unroll 2
    for (int row = 0; row < ROWS_AT_ONCE; row += 4)
        _mm_storeu_si128((__m128i *)(sums + row),
                         _mm_hadd_epi32(add_pairs(totals[row], totals[row + 1]),
                                        add_pairs(totals[row + 2], totals[row + 3])));
}

const struct kernel kernel_ssse3 = {"ssse3", single_odds, dual_odds, dual_policy};
#endif
