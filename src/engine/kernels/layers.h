/* The networks' layers, written once in the compiler's vector types.
 *
 * A kernel defines VECTOR_BYTES, and TARGET as the attribute that turns its instructions on. It
 * then includes this, and defines the primitives that are declared below. */
#ifndef BACKRANK_ENGINE_KERNELS_LAYERS_H
#define BACKRANK_ENGINE_KERNELS_LAYERS_H

#include "engine/kernels/kernel.h"

#include <string.h>

#define INLINE TARGET __attribute__((always_inline)) static inline

/* The elements are unsigned so that sums wrap round. The primitives take them as signed. */
typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint16_t shorts __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t ints __attribute__((vector_size(VECTOR_BYTES)));

enum {
    LANES = VECTOR_BYTES / sizeof(int16_t),
    ROWS_AT_ONCE = 8,  /* of weights, whose sums are formed together */
    ROUNDED_SHIFT = 15 /* the bits that `multiply_rounded` drops */
};

/* ---- The primitives ---- */

INLINE shorts at_least_zero(shorts values);
INLINE shorts at_most(shorts values, int16_t limit);

/* Each product, rounded to the nearest multiple of 2 to the ROUNDED_SHIFT and divided by that. No
 * element of `left` is negative. */
INLINE shorts multiply_rounded(shorts left, shorts right);

/* The elements of both in order, with 0 for a negative one. None is above 127. */
INLINE bytes pack(shorts low, shorts high);

/* These add the product of each pair of elements to any one of the totals. A neuron has 7 bits. */
INLINE ints add_short_products(ints totals, shorts left, shorts right);
INLINE ints add_byte_products(ints totals, bytes neurons, bytes weights);

/* Writes the sum of each vector's elements. */
INLINE void add_across(const ints totals[ROWS_AT_ONCE], int32_t sums[ROWS_AT_ONCE]);

/* ---- The hidden layer ---- */

enum {
    USUAL_CHANGES = 2, /* of one kind in one word of features */
    MOST_HELD = 16     /* vectors of sums that stay in registers at a time */
};

struct feature_list {
    int count;
    uint16_t features[DUAL_INPUTS + USUAL_CHANGES];
};

/* The features that one position has and another lacks, and the reverse. */
struct changes {
    struct feature_list added;
    struct feature_list removed;
};

/* How one view's sums follow from another position's. */
struct update {
    const shorts *source;
    shorts *sums;
    const shorts *weights; /* a row for each feature */
    ptrdiff_t width;       /* of a row, in vectors */
    unsigned view;         /* turns a listed feature into this view's, by xor */
    const struct changes *changes;
};

/* Lists the features that only the first has. It writes a few for each word whether or not they
 * count, which spares the processor a branch that it cannot predict. */
INLINE void list_lacking(const uint64_t *words, const uint64_t *others, const int word_count,
                         struct feature_list *list)
{
    int count = 0;
#pragma GCC unroll 6
    for (int word = 0; word < word_count; word++) {
        uint64_t left = words[word] & ~others[word];
        uint16_t *next = list->features + count;
        count += __builtin_popcountll(left);
#pragma GCC unroll 2
        for (int i = 0; i < USUAL_CHANGES; i++, left &= left - 1)
            *next++ = (uint16_t)(word * BOARD_SQUARES + bits_first(left | bit(BOARD_SQUARES - 1)));
        while (left != 0)
            *next++ = (uint16_t)(word * BOARD_SQUARES + bits_pop(&left));
    }
    list->count = count;
}

INLINE void list_changes(const uint64_t *words, const uint64_t *old, const int word_count,
                         struct changes *changes)
{
    list_lacking(words, old, word_count, &changes->added);
    list_lacking(old, words, word_count, &changes->removed);
}

INLINE const shorts *row_of(struct update update, const struct feature_list *list, int place)
{
    return update.weights + (list->features[place] ^ update.view) * update.width;
}

/* Updates `count` vectors of sums from `start` on, and leaves a copy in `held`. */
INLINE void update_sums(struct update update, ptrdiff_t start, const int count,
                        shorts held[MOST_HELD])
{
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        held[i] = update.source[start + i];
    for (int place = 0; place < update.changes->added.count; place++) {
        const shorts *row = row_of(update, &update.changes->added, place) + start;
#pragma GCC unroll 16
        for (int i = 0; i < count; i++)
            held[i] += row[i];
    }
    for (int place = 0; place < update.changes->removed.count; place++) {
        const shorts *row = row_of(update, &update.changes->removed, place) + start;
#pragma GCC unroll 16
        for (int i = 0; i < count; i++)
            held[i] -= row[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        update.sums[start + i] = held[i];
}

INLINE shorts clip(shorts sums)
{
    return at_most(at_least_zero(sums), NETWORK_HIDDEN_ONE);
}

/* ---- The output ---- */

/* That of a deep or a dual network, from its weighted sums, which drop `shift` bits. */
INLINE int finish_sums(const int16_t *tail, const int32_t sums[DEEP_SUMS], int shift, int scale)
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

/* ---- Shallow and deep networks, which see the board from the mover's side alone ---- */

enum {
    SINGLE_HELD = 8
};

INLINE void activate_single(struct update update, ptrdiff_t start, const int count, shorts *clipped)
{
    shorts held[MOST_HELD];
    update_sums(update, start, count, held);
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        clipped[start + i] = clip(held[i]);
}

INLINE int shallow_output(const shorts *clipped, const shorts *weights, ptrdiff_t width,
                          int16_t bias, int scale)
{
    ints totals = {0};
    for (ptrdiff_t i = 0; i < width; i++)
        totals = add_short_products(totals, clipped[i] * weights[i], clipped[i]);
    uint32_t sum = 0;
    for (int lane = 0; lane < LANES / 2; lane++)
        sum += totals[lane];
    const int64_t square = (int64_t)NETWORK_HIDDEN_ONE * NETWORK_HIDDEN_ONE;
    return (int)(((int32_t)sum + bias * square) * scale / (square * SHALLOW_ONE));
}

/* Writes the weighted sum of the squares for each of the rows that begin at `weights`. */
INLINE void weigh_squares(const shorts *clipped, const shorts *weights, ptrdiff_t width,
                          int32_t sums[ROWS_AT_ONCE])
{
    ints totals[ROWS_AT_ONCE] = {{0}};
    for (ptrdiff_t i = 0; i < width; i++) {
        const shorts square = clipped[i] * clipped[i] >> DEEP_SQUARE_SHIFT;
#pragma GCC unroll 8
        for (ptrdiff_t row = 0; row < ROWS_AT_ONCE; row++)
            totals[row] = add_short_products(totals[row], square, weights[row * width + i]);
    }
    add_across(totals, sums);
}

TARGET static int single_odds(struct evaluator *evaluator, const struct position *position,
                              int scale)
{
    const struct network *network = evaluator->network;
    uint64_t words[FEATURE_WORDS];
    evaluator->game->features(position, words);
    const struct network_part part = network_part(network->shape, words);
    struct accumulator *accumulator = &evaluator->views[position->turn];
    struct changes changes;
    list_changes(words, accumulator->features[part.branch], FEATURE_WORDS, &changes);

    const ptrdiff_t width = (unsigned)network->shape.hidden / LANES;
    shorts *stored = (shorts *)accumulator->sums + part.branch * width;
    const struct update update = {stored, stored, (const shorts *)(network->values + part.inputs),
                                  width,  0,      &changes};
    shorts clipped[NETWORK_MAX_HIDDEN / LANES];
    ptrdiff_t start = 0;
    for (; start + SINGLE_HELD <= width; start += SINGLE_HELD)
        activate_single(update, start, SINGLE_HELD, clipped);
    for (; start < width; start += NETWORK_BLOCK / LANES)
        activate_single(update, start, NETWORK_BLOCK / LANES, clipped);
    memcpy(accumulator->features[part.branch], words, sizeof words);

    const shorts *weights = (const shorts *)(network->values + part.outputs);
    const int16_t *tail = network->values + part.tail;
    if (network->shape.kind == NETWORK_SHALLOW)
        return shallow_output(clipped, weights, width, *tail, scale);
    int32_t sums[DEEP_SUMS];
    for (ptrdiff_t row = 0; row < DEEP_SUMS; row += ROWS_AT_ONCE)
        weigh_squares(clipped, weights + row * width, width, sums + row);
    return finish_sums(tail, sums, DEEP_WEIGHT_SHIFT, scale);
}

/* ---- Dual networks ---- */

enum {
    BLOCK = DUAL_BLOCK / LANES, /* in vectors */
    HALF_BLOCK = BLOCK / 2,
    DUAL_HELD = 2 * BLOCK <= MOST_HELD ? 2 * BLOCK : BLOCK
};

/* The right is not clipped from below, since packing turns a negative product into 0. */
INLINE shorts neurons_of(shorts left, shorts right)
{
    return multiply_rounded(clip(left) << (ROUNDED_SHIFT - DUAL_PRODUCT_SHIFT),
                            at_most(right, NETWORK_HIDDEN_ONE));
}

/* Writes the sums and the neurons of the whole blocks in `count` vectors from `start` on. */
INLINE void activate_blocks(struct update update, ptrdiff_t start, const int count, bytes *neurons)
{
    shorts held[MOST_HELD];
    update_sums(update, start, count, held);
    neurons += start / 4;
#pragma GCC unroll 4
    for (int block = 0; block < count; block += BLOCK) {
#pragma GCC unroll 4
        for (int i = block; i < block + HALF_BLOCK; i += 2)
            *neurons++ = pack(neurons_of(held[i], held[HALF_BLOCK + i]),
                              neurons_of(held[i + 1], held[HALF_BLOCK + i + 1]));
    }
}

INLINE int count_changes(const struct dual_accumulator *accumulator, const uint64_t *words)
{
    int count = 0;
#pragma GCC unroll 6
    for (int word = 0; word < DUAL_WORDS; word++)
        count += __builtin_popcountll(accumulator->features[word] ^ words[word]);
    return count;
}

/* Brings the ply's accumulator to the position, from what it held or from that of the ply before,
 * whichever is nearer. Returns the neurons. */
INLINE const bytes *activate_dual(struct evaluator *evaluator, const struct position *position,
                                  int ply)
{
    uint64_t words[DUAL_WORDS];
    evaluator->game->dual_features(position, words);
    struct dual_accumulator *own = &evaluator->plies[(unsigned)ply % DUAL_PLIES];
    const struct dual_accumulator *parent = &evaluator->plies[(unsigned)(ply - 1) % DUAL_PLIES];
    bytes *neurons = (bytes *)own->neurons;
    const int distance = count_changes(own, words);
    if (distance == 0 && own->mover == position->turn)
        return neurons;
    const struct dual_accumulator *source = count_changes(parent, words) < distance ? parent : own;
    struct changes changes;
    list_changes(words, source->features, DUAL_WORDS, &changes);
    const ptrdiff_t mover = own->mover = position->turn;

    const ptrdiff_t width = (unsigned)evaluator->network->shape.hidden / LANES;
    const shorts *weights = (const shorts *)evaluator->network->values;
    const unsigned black_view = BOARD_SQUARES + (unsigned)evaluator->game->black_view;
    for (ptrdiff_t side = 0; side < SIDES; side++) {
        const struct update update = {(const shorts *)source->sums + side * width,
                                      (shorts *)own->sums + side * width,
                                      weights,
                                      width,
                                      (unsigned)side * black_view,
                                      &changes};
        bytes *half = neurons + (side ^ mover) * (width / 4);
        ptrdiff_t start = 0;
        for (; start + DUAL_HELD <= width; start += DUAL_HELD)
            activate_blocks(update, start, DUAL_HELD, half);
        for (; DUAL_HELD > BLOCK && start < width; start += BLOCK)
            activate_blocks(update, start, BLOCK, half);
    }
    memcpy(own->features, words, sizeof words);
    return neurons;
}

/* Writes the neurons' weighted sum for each row. */
INLINE void weigh_neurons(const bytes *neurons, ptrdiff_t hidden,
                          const int8_t *const rows[ROWS_AT_ONCE], int32_t sums[ROWS_AT_ONCE])
{
    ints totals[ROWS_AT_ONCE] = {{0}};
    for (ptrdiff_t i = 0; i < hidden; i += VECTOR_BYTES) {
        const bytes some = *(const bytes *)((const uint8_t *)neurons + i);
#pragma GCC unroll 8
        for (int row = 0; row < ROWS_AT_ONCE; row++)
            totals[row] = add_byte_products(totals[row], some, *(const bytes *)(rows[row] + i));
    }
    add_across(totals, sums);
}

TARGET static int dual_odds(struct evaluator *evaluator, const struct position *position, int ply,
                            int scale)
{
    const struct network *network = evaluator->network;
    const ptrdiff_t hidden = network->shape.hidden;
    const bytes *neurons = activate_dual(evaluator, position, ply);
    int32_t sums[DEEP_SUMS];
    for (int first = 0; first < DEEP_SUMS; first += ROWS_AT_ONCE) {
        const int8_t *rows[ROWS_AT_ONCE];
#pragma GCC unroll 8
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            rows[i] = network->bytes + (first + i) * hidden;
        weigh_neurons(neurons, hidden, rows, sums + first);
    }
    return finish_sums(network->values + (DUAL_INPUTS + 1) * hidden, sums, DUAL_SUM_SHIFT, scale);
}

TARGET static void dual_policy(struct evaluator *evaluator, const struct position *position,
                               int ply, const struct move_list *list, int32_t logits[MAX_MOVES])
{
    const struct network *network = evaluator->network;
    const ptrdiff_t hidden = network->shape.hidden;
    const int8_t *weights = network->bytes + network_policy_rows(network->shape);
    const int16_t *biases = network->values + network_policy_biases(network->shape);
    const bytes *neurons = activate_dual(evaluator, position, ply);
    uint8_t numbers[MAX_MOVES + ROWS_AT_ONCE];
    evaluator->game->number_moves(position, list, numbers);
    memset(numbers + list->count, 0, ROWS_AT_ONCE);
    for (int first = 0; first < list->count; first += ROWS_AT_ONCE) {
        const int8_t *rows[ROWS_AT_ONCE];
#pragma GCC unroll 8
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            rows[i] = weights + numbers[first + i] * hidden;
        weigh_neurons(neurons, hidden, rows, logits + first);
#pragma GCC unroll 8
        for (int i = first; i < first + ROWS_AT_ONCE; i++)
            logits[i] = (logits[i] >> DUAL_POLICY_SHIFT) + biases[numbers[i]];
    }
}

#endif
