/* Running a dual network, apart from the two steps that depend on the processor. A kernel passes
 * those as constants, so that each is compiled whole. */
#ifndef BACKRANK_ENGINE_NETWORK_DUAL_VIEW_H
#define BACKRANK_ENGINE_NETWORK_DUAL_VIEW_H

#include "engine/network/kernels.h"

enum {
    USUAL_CHANGES = 2, /* of one kind in one word of features */
    ROUNDED_SHIFT = 15 /* that x86's rounding multiplication makes by itself */
};

/* Features as White sees them. */
struct feature_list {
    int count;
    uint16_t features[DUAL_INPUTS + USUAL_CHANGES];
};

/* One block of one view's sums, and how it follows from another position's. */
struct block_update {
    const int16_t *source;
    int16_t *sums;
    uint8_t *neurons;
    const int16_t *weights; /* for the first feature */
    ptrdiff_t hidden;
    unsigned view; /* turns White's features into this view's, by xor */
    const struct feature_list *added;
    const struct feature_list *removed;
};

/* Writes the block's sums and its neurons. */
typedef void activate_block(struct block_update update);

/* Writes the neurons' weighted sum for each row. */
typedef void weigh_rows(const uint8_t *neurons, ptrdiff_t hidden,
                        const int8_t *const rows[ROWS_AT_ONCE], int32_t sums[ROWS_AT_ONCE]);

ALWAYS_INLINE const int16_t *row_of(struct block_update update, const struct feature_list *list,
                                    int place)
{
    return update.weights + (list->features[place] ^ update.view) * update.hidden;
}

/* Lists the features that only the first has. It writes a few for each word whether or not they
 * count, which spares the processor a branch that it cannot predict. */
ALWAYS_INLINE void list_lacking(const uint64_t *words, const uint64_t *others,
                                struct feature_list *list)
{
    int count = 0;
#pragma GCC unroll 6
    for (int word = 0; word < DUAL_WORDS; word++) {
        uint64_t left = words[word] & ~others[word];
        uint16_t *next = list->features + count;
        count += __builtin_popcountll(left);
#pragma GCC unroll 2
        for (int i = 0; i < USUAL_CHANGES; i++, left &= left - 1)
            *next++ =
                (uint16_t)(word * BOARD_SQUARES + (left != 0 ? bits_first(left) : BOARD_SQUARES));
        while (left != 0)
            *next++ = (uint16_t)(word * BOARD_SQUARES + bits_pop(&left));
    }
    list->count = count;
}

ALWAYS_INLINE int count_changes(const struct dual_accumulator *accumulator, const uint64_t *words)
{
    int count = 0;
#pragma GCC unroll 6
    for (int word = 0; word < DUAL_WORDS; word++)
        count += __builtin_popcountll(accumulator->features[word] ^ words[word]);
    return count;
}

/* Brings the ply's accumulator to the position, from what it held or from that of the ply before,
 * whichever is nearer. Returns the neurons. */
ALWAYS_INLINE const uint8_t *activate(activate_block *step, struct evaluator *evaluator,
                                      const struct position *position, int ply)
{
    uint64_t words[DUAL_WORDS];
    evaluator->game->dual_features(position, words);
    struct dual_accumulator *own = &evaluator->plies[(unsigned)ply % DUAL_PLIES];
    const struct dual_accumulator *parent = &evaluator->plies[(unsigned)(ply - 1) % DUAL_PLIES];
    const int changes = count_changes(own, words);
    if (changes == 0 && own->mover == position->turn)
        return own->neurons;
    const struct dual_accumulator *source = count_changes(parent, words) < changes ? parent : own;
    struct feature_list added;
    struct feature_list removed;
    list_lacking(words, source->features, &added);
    list_lacking(source->features, words, &removed);
#pragma GCC unroll 6
    for (int word = 0; word < DUAL_WORDS; word++)
        own->features[word] = words[word];
    own->mover = position->turn;

    const ptrdiff_t hidden = evaluator->network->shape.hidden;
    const int16_t *weights = evaluator->network->values;
    const unsigned black_view = BOARD_SQUARES + (unsigned)evaluator->game->black_view;
    for (ptrdiff_t side = 0; side < SIDES; side++) {
        uint8_t *neurons = own->neurons + (side ^ position->turn) * hidden / 2;
        for (ptrdiff_t start = 0; start < hidden; start += DUAL_BLOCK)
            step((struct block_update){source->sums + side * hidden + start,
                                       own->sums + side * hidden + start, neurons + start / 2,
                                       weights + start, hidden, (unsigned)side * black_view, &added,
                                       &removed});
    }
    return own->neurons;
}

ALWAYS_INLINE int dual_odds(activate_block *step, weigh_rows *weigh, struct evaluator *evaluator,
                            const struct position *position, int ply, int scale)
{
    const struct network *network = evaluator->network;
    const ptrdiff_t hidden = network->shape.hidden;
    const uint8_t *neurons = activate(step, evaluator, position, ply);
    int32_t sums[DEEP_SUMS];
    for (int first = 0; first < DEEP_SUMS; first += ROWS_AT_ONCE) {
        const int8_t *rows[ROWS_AT_ONCE];
#pragma GCC unroll 8
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            rows[i] = network->bytes + (first + i) * hidden;
        weigh(neurons, hidden, rows, sums + first);
    }
    return finish_sums(network->values + (DUAL_INPUTS + 1) * hidden, sums, DUAL_SUM_SHIFT, scale);
}

ALWAYS_INLINE void dual_policy(activate_block *step, weigh_rows *weigh, struct evaluator *evaluator,
                               const struct position *position, int ply,
                               const struct move_list *list, int32_t logits[MAX_MOVES])
{
    const struct network *network = evaluator->network;
    const ptrdiff_t hidden = network->shape.hidden;
    const int8_t *weights = network->bytes + network_policy_rows(network->shape);
    const int16_t *biases = network->values + network_policy_biases(network->shape);
    const uint8_t *neurons = activate(step, evaluator, position, ply);
    uint8_t numbers[MAX_MOVES + ROWS_AT_ONCE];
    evaluator->game->number_moves(position, list, numbers);
    memset(numbers + list->count, 0, ROWS_AT_ONCE);
    for (int first = 0; first < list->count; first += ROWS_AT_ONCE) {
        const int8_t *rows[ROWS_AT_ONCE];
#pragma GCC unroll 8
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            rows[i] = weights + numbers[first + i] * hidden;
        weigh(neurons, hidden, rows, logits + first);
#pragma GCC unroll 8
        for (int i = first; i < first + ROWS_AT_ONCE; i++)
            logits[i] = (logits[i] >> DUAL_POLICY_SHIFT) + biases[numbers[i]];
    }
}

#endif
