/* What the x86 kernels share, for one width of register. avx2.c and avx512.c include this, having
 * defined TARGET, REGISTER_BYTES and INTRINSIC, the types `reg` and `ints`, and these functions:
 *
 * - `in_order` undoes the interleaving of packed halves.
 * - `fold` adds a register up to eight numbers.
 * - `add_short_products` and `add_byte_products` add to each 32-bit total the products of the two
 *   or four elements in its place.
 *
 * Running sums have vector types of their own element size. With `reg` gcc would copy each to
 * another register in every round of its loop. */
#include "engine/network/kernels.h"

typedef uint16_t shorts __attribute__((vector_size(REGISTER_BYTES), may_alias));

TARGET ALWAYS_INLINE reg clip_register(shorts sums)
{
    return INTRINSIC(min_epi16)(INTRINSIC(max_epi16)((reg)sums, (reg){0}),
                                INTRINSIC(set1_epi16)(NETWORK_HIDDEN_ONE));
}

/* Writes the total of each register's numbers. */
TARGET ALWAYS_INLINE void total_registers(const ints totals[ROWS_AT_ONCE],
                                          int32_t sums[ROWS_AT_ONCE])
{
    __m256i rows[ROWS_AT_ONCE];
#pragma GCC unroll 8
    for (int row = 0; row < ROWS_AT_ONCE; row++)
        rows[row] = fold((reg)totals[row]);
    const __m256i low =
        _mm256_hadd_epi32(_mm256_hadd_epi32(rows[0], rows[1]), _mm256_hadd_epi32(rows[2], rows[3]));
    const __m256i high =
        _mm256_hadd_epi32(_mm256_hadd_epi32(rows[4], rows[5]), _mm256_hadd_epi32(rows[6], rows[7]));
    _mm256_storeu_si256((__m256i *)sums,
                        _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20),
                                         _mm256_permute2x128_si256(low, high, 0x31)));
}
