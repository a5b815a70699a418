/* The kernel for AVX-512 with VNNI. */
#include "engine/kernels/kernel.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx512bw,avx512vnni,bmi,popcnt")))
#define VECTOR_BYTES 64
#define REGISTER __m512i
#define INTRINSIC(name) _mm512_##name

#include "engine/kernels/x86.h"

/* The instruction interleaves the two. */
INLINE bytes pack(shorts low, shorts high)
{
    return (bytes)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                           _mm512_packus_epi16((__m512i)low, (__m512i)high));
}

INLINE ints add_short_products(ints totals, shorts left, shorts right)
{
    return (ints)_mm512_dpwssd_epi32((__m512i)totals, (__m512i)left, (__m512i)right);
}

INLINE ints add_byte_products(ints totals, bytes neurons, bytes weights)
{
    return (ints)_mm512_dpbusd_epi32((__m512i)totals, (__m512i)neurons, (__m512i)weights);
}

INLINE __m256i fold(ints totals)
{
    return _mm256_add_epi32(_mm512_castsi512_si256((__m512i)totals),
                            _mm512_extracti64x4_epi64((__m512i)totals, 1));
}

const struct kernel kernel_avx512 = {"avx512", single_odds, dual_odds, dual_policy};
#endif
