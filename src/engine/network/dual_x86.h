/* Running a dual network on x86. It builds on x86.h. */
#include "engine/network/dual_view.h"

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
