/* A kernel runs the networks on one kind of processor. All wrap round in the same way, so they
 * agree on any weights. */
#ifndef BACKRANK_ENGINE_KERNELS_KERNEL_H
#define BACKRANK_ENGINE_KERNELS_KERNEL_H

#include "engine/network.h"

#include <string.h>

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

enum {
    ROWS_AT_ONCE = 8 /* of weights, whose sums are formed together */
};

struct kernel {
    int (*single_odds)(struct evaluator *evaluator, const struct position *position, int scale);
    int (*dual_odds)(struct evaluator *evaluator, const struct position *position, int ply,
                     int scale);
    void (*dual_policy)(struct evaluator *evaluator, const struct position *position, int ply,
                        const struct move_list *list, int32_t logits[MAX_MOVES]);
};

extern const struct kernel kernel_portable;
#ifdef __x86_64__
extern const struct kernel kernel_avx2, kernel_avx512;
#endif

ALWAYS_INLINE int16_t clip_hidden(int16_t sum)
{
    const int16_t positive = (int16_t)(sum < 0 ? 0 : sum);
    return (int16_t)(positive > NETWORK_HIDDEN_ONE ? NETWORK_HIDDEN_ONE : positive);
}

/* The output of a deep or a dual network, from its weighted sums, which drop `shift` bits. */
ALWAYS_INLINE int finish_sums(const int16_t *tail, const int32_t sums[DEEP_SUMS], int shift,
                              int scale)
{
    const int32_t one = 1 << DEEP_SUM_SHIFT;
    uint32_t total = (uint32_t)tail[DEEP_OUTPUT_BIAS] << DEEP_WEIGHT_SHIFT;
    for (int i = 0; i < DEEP_SUMS; i++) {
        const int32_t sum = (sums[i] >> shift) + tail[DEEP_SUM_BIASES + i];
        const int32_t positive = sum < 0 ? 0 : sum;
        const int32_t clipped = positive > one ? one : positive;
        total += (uint32_t)sum * (uint32_t)tail[DEEP_PLAIN_WEIGHTS + i] +
                 (uint32_t)((clipped * clipped >> DEEP_SUM_SHIFT) * tail[DEEP_SQUARE_WEIGHTS + i]);
    }
    return (int)((int64_t)(int32_t)total * scale / (one << DEEP_WEIGHT_SHIFT));
}

/* ---- Shallow and deep networks ----
 * What the kernels share in running a shallow or a deep network, which see the board from the
 * mover's side alone. */

/* The rows of weights that turn an accumulator's sums into those of another position. */
struct update {
    int16_t *sums;
    int added_count;
    int removed_count;
    const int16_t *added[NETWORK_INPUTS];
    const int16_t *removed[NETWORK_INPUTS];
};

/* One evaluation. */
struct forward_pass {
    int hidden;
    const int16_t *outputs;
    const int16_t *tail;
    struct update update;
};

ALWAYS_INLINE int list_rows(const int16_t *inputs, ptrdiff_t hidden, uint64_t low, uint64_t high,
                            const int16_t **rows)
{
    int count = 0;
    while (low != 0)
        rows[count++] = inputs + bits_pop(&low) * hidden;
    while (high != 0)
        rows[count++] = inputs + (64 + bits_pop(&high)) * hidden;
    return count;
}

ALWAYS_INLINE void begin_update(struct update *update, const struct network *network,
                                struct network_part part, struct accumulator *accumulator,
                                const uint64_t features[FEATURE_WORDS])
{
    const ptrdiff_t hidden = network->shape.hidden;
    const int16_t *inputs = network->values + part.inputs;
    uint64_t *old = accumulator->features[part.branch];
    update->sums = accumulator->sums + part.branch * hidden;
    update->added_count =
        list_rows(inputs, hidden, features[0] & ~old[0], features[1] & ~old[1], update->added);
    update->removed_count =
        list_rows(inputs, hidden, old[0] & ~features[0], old[1] & ~features[1], update->removed);
    old[0] = features[0];
    old[1] = features[1];
}

ALWAYS_INLINE void begin_pass(struct forward_pass *pass, struct evaluator *evaluator,
                              const struct position *position)
{
    const struct network *network = evaluator->network;
    uint64_t features[FEATURE_WORDS];
    evaluator->game->features(position, features);
    const struct network_part part = network_part(network->shape, features);
    pass->hidden = network->shape.hidden;
    pass->outputs = network->values + part.outputs;
    pass->tail = network->values + part.tail;
    begin_update(&pass->update, network, part, &evaluator->views[position->turn], features);
}

ALWAYS_INLINE int finish_shallow(const struct forward_pass *pass, int32_t sum, int scale)
{
    const int64_t square = (int64_t)NETWORK_HIDDEN_ONE * NETWORK_HIDDEN_ONE;
    return (int)((sum + *pass->tail * square) * scale / (square * SHALLOW_ONE));
}

/* ---- Dual networks ----
 * Running a dual network, apart from the two steps that depend on the processor. A kernel passes
 * those as constants, so that each is compiled whole. */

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
