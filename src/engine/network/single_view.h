/* What the kernels share in running a shallow or a deep network, which see the board from the
 * mover's side alone. */
#ifndef BACKRANK_ENGINE_NETWORK_SINGLE_VIEW_H
#define BACKRANK_ENGINE_NETWORK_SINGLE_VIEW_H

#include "engine/network/kernels.h"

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

#endif
