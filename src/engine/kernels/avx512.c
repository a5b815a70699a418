/* The kernel for AVX-512 with VNNI. */
#include "engine/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512bw,avx512vnni,bmi,popcnt")))
#define REGISTER_BYTES 64
#define INTRINSIC(name) _mm512_##name

typedef __m512i reg;
typedef uint32_t ints __attribute__((vector_size(REGISTER_BYTES)));

TARGET ALWAYS_INLINE reg in_order(reg packed)
{
    return _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed);
}

TARGET ALWAYS_INLINE __m256i fold(reg numbers)
{
    return _mm256_add_epi32(_mm512_castsi512_si256(numbers), _mm512_extracti64x4_epi64(numbers, 1));
}

TARGET ALWAYS_INLINE ints add_short_products(ints totals, reg left, reg right)
{
    return (ints)_mm512_dpwssd_epi32((reg)totals, left, right);
}

TARGET ALWAYS_INLINE ints add_byte_products(ints totals, reg neurons, reg weights)
{
    return (ints)_mm512_dpbusd_epi32((reg)totals, neurons, weights);
}

#include "engine/kernels/x86.h"

const struct kernel kernel_avx512 = {single_odds, odds, policy};
#endif
