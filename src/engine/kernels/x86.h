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
#include "engine/kernels/kernel.h"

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

/* Running a shallow or a deep network. */

enum {
    LANES = REGISTER_BYTES / sizeof(int16_t),
    REGISTERS = 8 /* that hold sums at a time */
};

/* Updates the `width` registers' worth of sums from register `start` on, and clips them. */
TARGET ALWAYS_INLINE void update_registers(const struct update *update, int start, const int width,
                                           reg *clipped)
{
    shorts block[REGISTERS];
    shorts *stored = (shorts *)update->sums + start;
#pragma GCC unroll 8
    for (int i = 0; i < width; i++)
        block[i] = stored[i];
    for (int row = 0; row < update->added_count; row++) {
        const shorts *weights = (const shorts *)update->added[row] + start;
#pragma GCC unroll 8
        for (int i = 0; i < width; i++)
            block[i] += weights[i];
    }
    for (int row = 0; row < update->removed_count; row++) {
        const shorts *weights = (const shorts *)update->removed[row] + start;
#pragma GCC unroll 8
        for (int i = 0; i < width; i++)
            block[i] -= weights[i];
    }
#pragma GCC unroll 8
    for (int i = 0; i < width; i++) {
        stored[i] = block[i];
        clipped[i] = clip_register(block[i]);
    }
}

TARGET ALWAYS_INLINE int32_t weigh_shallow(const reg *clipped, const reg *weights, int width)
{
    ints total = {0};
#pragma GCC unroll 4
    for (int i = 0; i < width; i++)
        total +=
            (ints)INTRINSIC(madd_epi16)(INTRINSIC(mullo_epi16)(clipped[i], weights[i]), clipped[i]);
    const __m256i folded = fold((reg)total);
    __m128i half =
        _mm_add_epi32(_mm256_castsi256_si128(folded), _mm256_extracti128_si256(folded, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 1)));
}

TARGET ALWAYS_INLINE void weigh_deep(const reg *clipped, const reg *weights, ptrdiff_t width,
                                     int32_t sums[ROWS_AT_ONCE])
{
    ints totals[ROWS_AT_ONCE] = {{0}};
    for (ptrdiff_t i = 0; i < width; i++) {
        const reg square = INTRINSIC(srli_epi16)(INTRINSIC(mullo_epi16)(clipped[i], clipped[i]),
                                                 DEEP_SQUARE_SHIFT);
#pragma GCC unroll 8
        for (ptrdiff_t row = 0; row < ROWS_AT_ONCE; row++)
            totals[row] = add_short_products(totals[row], square, weights[row * width + i]);
    }
    total_registers(totals, sums);
}

TARGET static int single_odds(struct evaluator *evaluator, const struct position *position,
                              int scale)
{
    struct forward_pass pass;
    begin_pass(&pass, evaluator, position);
    const int width = pass.hidden / LANES;
    reg clipped[NETWORK_MAX_HIDDEN / LANES];
    int start = 0;
    for (; start + REGISTERS <= width; start += REGISTERS)
        update_registers(&pass.update, start, REGISTERS, clipped + start);
    for (; start < width; start += NETWORK_BLOCK / LANES)
        update_registers(&pass.update, start, NETWORK_BLOCK / LANES, clipped + start);

    const reg *weights = (const reg *)pass.outputs;
    if (evaluator->network->shape.kind == NETWORK_SHALLOW)
        return finish_shallow(&pass, weigh_shallow(clipped, weights, width), scale);
    int32_t sums[DEEP_SUMS];
    for (ptrdiff_t row = 0; row < DEEP_SUMS; row += ROWS_AT_ONCE)
        weigh_deep(clipped, weights + row * width, width, sums + row);
    return finish_sums(pass.tail, sums, DEEP_WEIGHT_SHIFT, scale);
}

/* Running a dual network. */

enum {
    BLOCK_REGISTERS = DUAL_BLOCK * sizeof(int16_t) / REGISTER_BYTES,
    HALF = BLOCK_REGISTERS / 2
};

TARGET ALWAYS_INLINE reg product_of(shorts left, shorts right)
{
    const reg one = INTRINSIC(set1_epi16)(NETWORK_HIDDEN_ONE);
    /* Packing turns a negative product into 0. */
    return INTRINSIC(mulhrs_epi16)(
        INTRINSIC(slli_epi16)(clip_register(left), ROUNDED_SHIFT - DUAL_PRODUCT_SHIFT),
        INTRINSIC(min_epi16)((reg)right, one));
}

TARGET ALWAYS_INLINE void activate_registers(struct block_update update)
{
    shorts sums[BLOCK_REGISTERS];
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_REGISTERS; i++)
        sums[i] = ((const shorts *)update.source)[i];
    for (int place = 0; place < update.added->count; place++) {
        const shorts *row = (const shorts *)row_of(update, update.added, place);
#pragma GCC unroll 8
        for (int i = 0; i < BLOCK_REGISTERS; i++)
            sums[i] += row[i];
    }
    for (int place = 0; place < update.removed->count; place++) {
        const shorts *row = (const shorts *)row_of(update, update.removed, place);
#pragma GCC unroll 8
        for (int i = 0; i < BLOCK_REGISTERS; i++)
            sums[i] -= row[i];
    }
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_REGISTERS; i++)
        ((shorts *)update.sums)[i] = sums[i];
#pragma GCC unroll 2
    for (int i = 0; i < HALF; i += 2)
        ((reg *)update.neurons)[i / 2] = in_order(INTRINSIC(packus_epi16)(
            product_of(sums[i], sums[HALF + i]), product_of(sums[i + 1], sums[HALF + i + 1])));
}

TARGET ALWAYS_INLINE void weigh_registers(const uint8_t *neurons, ptrdiff_t hidden,
                                          const int8_t *const rows[ROWS_AT_ONCE],
                                          int32_t sums[ROWS_AT_ONCE])
{
    ints totals[ROWS_AT_ONCE] = {{0}};
    for (ptrdiff_t i = 0; i < hidden; i += REGISTER_BYTES) {
        const reg some = *(const reg *)(neurons + i);
#pragma GCC unroll 8
        for (int row = 0; row < ROWS_AT_ONCE; row++)
            totals[row] = add_byte_products(totals[row], some, *(const reg *)(rows[row] + i));
    }
    total_registers(totals, sums);
}

TARGET static int odds(struct evaluator *evaluator, const struct position *position, int ply,
                       int scale)
{
    return dual_odds(activate_registers, weigh_registers, evaluator, position, ply, scale);
}

TARGET static void policy(struct evaluator *evaluator, const struct position *position, int ply,
                          const struct move_list *list, int32_t logits[MAX_MOVES])
{
    dual_policy(activate_registers, weigh_registers, evaluator, position, ply, list, logits);
}
