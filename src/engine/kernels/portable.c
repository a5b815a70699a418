/* The kernel in portable C. Its inner loops have a fixed length and no aliases, so that compilers
 * vectorise them. */
#include "engine/kernels/kernel.h"

/* Updates the block of sums that begins at `start`, and clips it. */
ALWAYS_INLINE void update_block(const struct update *update, int start,
                                int16_t block[NETWORK_BLOCK])
{
    memcpy(block, update->sums + start, NETWORK_BLOCK * sizeof *block);
    for (int row = 0; row < update->added_count; row++) {
        const int16_t *weights = update->added[row] + start;
#pragma GCC unroll 8
        for (int i = 0; i < NETWORK_BLOCK; i++)
            block[i] = (int16_t)(block[i] + weights[i]);
    }
    for (int row = 0; row < update->removed_count; row++) {
        const int16_t *weights = update->removed[row] + start;
#pragma GCC unroll 8
        for (int i = 0; i < NETWORK_BLOCK; i++)
            block[i] = (int16_t)(block[i] - weights[i]);
    }
    memcpy(update->sums + start, block, NETWORK_BLOCK * sizeof *block);
    for (int i = 0; i < NETWORK_BLOCK; i++)
        block[i] = clip_hidden(block[i]);
}

static int run_shallow(const struct forward_pass *pass, int scale)
{
    uint32_t sum = 0;
    for (int start = 0; start < pass->hidden; start += NETWORK_BLOCK) {
        int16_t block[NETWORK_BLOCK];
        update_block(&pass->update, start, block);
        const int16_t *weights = pass->outputs + start;
        for (int i = 0; i < NETWORK_BLOCK; i++)
            sum += (uint32_t)((int16_t)(block[i] * weights[i]) * block[i]);
    }
    return finish_shallow(pass, (int32_t)sum, scale);
}

static int run_deep(const struct forward_pass *pass, int scale)
{
    int32_t sums[DEEP_SUMS] = {0};
    for (int start = 0; start < pass->hidden; start += NETWORK_BLOCK) {
        int16_t block[NETWORK_BLOCK];
        update_block(&pass->update, start, block);
        for (int i = 0; i < NETWORK_BLOCK; i++)
            block[i] = (int16_t)((uint16_t)(block[i] * block[i]) >> DEEP_SQUARE_SHIFT);
        for (ptrdiff_t row = 0; row < DEEP_SUMS; row++) {
            const int16_t *weights = pass->outputs + row * pass->hidden + start;
            uint32_t sum = (uint32_t)sums[row];
            for (int i = 0; i < NETWORK_BLOCK; i++)
                sum += (uint32_t)(block[i] * weights[i]);
            sums[row] = (int32_t)sum;
        }
    }
    return finish_sums(pass->tail, sums, DEEP_WEIGHT_SHIFT, scale);
}

static int single_odds(struct evaluator *evaluator, const struct position *position, int scale)
{
    struct forward_pass pass;
    begin_pass(&pass, evaluator, position);
    return evaluator->network->shape.kind == NETWORK_DEEP ? run_deep(&pass, scale)
                                                          : run_shallow(&pass, scale);
}

ALWAYS_INLINE void add_rows(struct block_update update, const struct feature_list *list,
                            const int sign, int16_t sums[DUAL_BLOCK])
{
    for (int place = 0; place < list->count; place++) {
        const int16_t *row = row_of(update, list, place);
#pragma GCC unroll 8
        for (int i = 0; i < DUAL_BLOCK; i++)
            sums[i] = (int16_t)(sums[i] + sign * row[i]);
    }
}

ALWAYS_INLINE void activate_portable(struct block_update update)
{
    int16_t sums[DUAL_BLOCK];
    memcpy(sums, update.source, sizeof sums);
    add_rows(update, update.added, 1, sums);
    add_rows(update, update.removed, -1, sums);
    memcpy(update.sums, sums, sizeof sums);
    for (int i = 0; i < NETWORK_BLOCK; i++) {
        const int product = clip_hidden(sums[i]) * clip_hidden(sums[NETWORK_BLOCK + i]);
        update.neurons[i] =
            (uint8_t)((uint16_t)(product + (1 << (DUAL_PRODUCT_SHIFT - 1))) >> DUAL_PRODUCT_SHIFT);
    }
}

ALWAYS_INLINE void weigh_portable(const uint8_t *neurons, ptrdiff_t hidden,
                                  const int8_t *const rows[ROWS_AT_ONCE],
                                  int32_t sums[ROWS_AT_ONCE])
{
    for (int row = 0; row < ROWS_AT_ONCE; row++) {
        int32_t sum = 0;
        for (ptrdiff_t start = 0; start < hidden; start += DUAL_BLOCK)
            for (int i = 0; i < DUAL_BLOCK; i++)
                sum += (int16_t)(neurons[start + i] * rows[row][start + i]);
        sums[row] = sum;
    }
}

static int odds_portable(struct evaluator *evaluator, const struct position *position, int ply,
                         int scale)
{
    return dual_odds(activate_portable, weigh_portable, evaluator, position, ply, scale);
}

static void policy_portable(struct evaluator *evaluator, const struct position *position, int ply,
                            const struct move_list *list, int32_t logits[MAX_MOVES])
{
    dual_policy(activate_portable, weigh_portable, evaluator, position, ply, list, logits);
}

const struct kernel kernel_portable = {single_odds, odds_portable, policy_portable};
