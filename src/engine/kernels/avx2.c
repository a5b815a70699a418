/* The kernel for AVX2. */
#include "engine/kernels/kernel.h"

#ifdef __x86_64__
#define TARGET __attribute__((target("avx2,bmi,popcnt")))
#define VECTOR_BYTES 32
#define REGISTER __m256i
#define INTRINSIC(name) _mm256_##name

#include "engine/kernels/x86.h"

/* The instruction interleaves the two. */
INLINE bytes pack(shorts low, shorts high)
{
    return (bytes)_mm256_permute4x64_epi64(_mm256_packus_epi16((__m256i)low, (__m256i)high),
                                           _MM_SHUFFLE(3, 1, 2, 0));
}

INLINE __m256i fold(ints totals)
{
    return (__m256i)totals;
}

const struct kernel kernel_avx2 = {"avx2", single_odds, dual_odds, dual_policy};
#endif
