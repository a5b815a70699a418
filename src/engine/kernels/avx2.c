/* The kernel for AVX2. */
#include "engine/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,popcnt")))
#define REGISTER_BYTES 32
#define INTRINSIC(name) _mm256_##name

typedef __m256i reg;
typedef uint32_t ints __attribute__((vector_size(REGISTER_BYTES)));

TARGET ALWAYS_INLINE reg in_order(reg packed)
{
    return _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
}

TARGET ALWAYS_INLINE __m256i fold(reg numbers)
{
    return numbers;
}

TARGET ALWAYS_INLINE ints add_short_products(ints totals, reg left, reg right)
{
    return totals + (ints)_mm256_madd_epi16(left, right);
}

/* Neurons of 7 bits keep the sum of two products within 16. */
TARGET ALWAYS_INLINE ints add_byte_products(ints totals, reg neurons, reg weights)
{
    return add_short_products(totals, _mm256_maddubs_epi16(neurons, weights), _mm256_set1_epi16(1));
}

#include "engine/kernels/x86.h"

const struct kernel kernel_avx2 = {single_odds, odds, policy};
#endif
