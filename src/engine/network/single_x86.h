/* Running a shallow or a deep network on x86. It builds on x86.h. */
#include "engine/network/single_view.h"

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
