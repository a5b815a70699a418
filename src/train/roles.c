#include "train/roles.h"

#include <stdlib.h>

enum {
    FIELD_FILES = 2, /* to each side, that a dual network's hidden value sees at first */
    FIELD_RANKS = 1
};

/* So that 32 weights and a bias fit in the 16 bits of an accumulator. A dual network has more
 * features, but nothing like that many large weights. */
static const float input_limit = 3.8F;
static const float tail_limit = 7.9F;

static struct weight_role tail_role(int in_tail, int twin)
{
    const float weight_one = 1 << DEEP_WEIGHT_SHIFT;
    const float sum_one = 1 << DEEP_SUM_SHIFT;
    if (in_tail < DEEP_PLAIN_WEIGHTS)
        return (struct weight_role){sum_one, tail_limit, 0.3F, 0, twin};
    if (in_tail < DEEP_OUTPUT_BIAS)
        return (struct weight_role){weight_one, tail_limit, 0,
                                    in_tail < DEEP_SQUARE_WEIGHTS ? 0.5F : 2, twin};
    return (struct weight_role){sum_one, tail_limit, 0, 0, twin};
}

/* A deep network's twins are in its other branches. */
static struct weight_role single_view_role(struct network_shape shape, int place)
{
    const int branch = network_branch_size(shape);
    const int twin = place % branch;
    const int row = twin / shape.hidden;
    if (row < NETWORK_INPUTS)
        return (struct weight_role){NETWORK_HIDDEN_ONE, input_limit, 0, 0.2F, twin};
    if (row == NETWORK_INPUTS)
        return (struct weight_role){NETWORK_HIDDEN_ONE, input_limit, 0.2F, 0, twin};
    if (shape.kind == NETWORK_SHALLOW && row <= NETWORK_INPUTS + SHALLOW_SETS)
        return (struct weight_role){SHALLOW_ONE, (float)SHALLOW_LIMIT / SHALLOW_ONE, 0, 0.2F,
                                    place - (row - NETWORK_INPUTS - 1) * shape.hidden};
    if (shape.kind == NETWORK_SHALLOW)
        return (struct weight_role){SHALLOW_ONE, input_limit, 0, 0, twin};
    if (twin >= branch - DEEP_TAIL)
        return tail_role(twin - (branch - DEEP_TAIL), twin);
    const float square_one =
        (float)(NETWORK_HIDDEN_ONE * NETWORK_HIDDEN_ONE) / (1 << DEEP_SQUARE_SHIFT);
    return (struct weight_role){(1 << (DEEP_WEIGHT_SHIFT + DEEP_SUM_SHIFT)) / square_one,
                                tail_limit, 0, 0.2F, twin};
}

/* A dual network's hidden values and neurons each stand on a file. A weight between one and a
 * square is the twin of those that lie alike on other files, much as in a convolution. */
static int leftmost_twin(int place, int hidden, int square, int column)
{
    const int square_on = square_file(square % BOARD_SQUARES);
    const int column_on = column % BOARD_WIDTH;
    return place - (square_on < column_on ? square_on : column_on) * (hidden + 1);
}

static struct weight_role dual_input_role(int hidden, int place)
{
    const int feature = place / hidden;
    const int column = place % hidden;
    if (feature == DUAL_INPUTS)
        return (struct weight_role){NETWORK_HIDDEN_ONE, input_limit, 0.3F, 0,
                                    place - column % BOARD_WIDTH};
    const int square = feature % BOARD_SQUARES;
    const int home = column % BOARD_SQUARES;
    const bool near = abs(square_file(square) - square_file(home)) <= FIELD_FILES &&
                      abs(square_rank(square) - square_rank(home)) <= FIELD_RANKS;
    return (struct weight_role){NETWORK_HIDDEN_ONE, input_limit, 0, near ? 0.6F : 0.02F,
                                leftmost_twin(place, hidden, feature, column)};
}

static struct weight_role dual_role(struct network_shape shape, int place)
{
    const int tail = (DUAL_INPUTS + 1) * shape.hidden;
    const int in_bytes = place - (int)network_value_count(shape);
    if (place < tail)
        return dual_input_role(shape.hidden, place);
    if (place < network_policy_biases(shape))
        return tail_role(place - tail, place);
    if (in_bytes < 0)
        return (struct weight_role){POLICY_ONE, tail_limit, 0, 0, place};
    const float neuron_one =
        (float)(NETWORK_HIDDEN_ONE * NETWORK_HIDDEN_ONE) / (1 << DUAL_PRODUCT_SHIFT);
    const int move = in_bytes / shape.hidden - DEEP_SUMS;
    if (move < 0) {
        const float unit = (1 << (DEEP_SUM_SHIFT + DUAL_SUM_SHIFT)) / neuron_one;
        return (struct weight_role){unit, INT8_MAX / unit, 0, 0.2F, place};
    }
    const float unit = (POLICY_ONE << DUAL_POLICY_SHIFT) / neuron_one;
    return (struct weight_role){unit, INT8_MAX / unit, 0, 0,
                                leftmost_twin(place, shape.hidden, move, in_bytes)};
}

struct weight_role weight_role(struct network_shape shape, int place)
{
    return shape.kind == NETWORK_DUAL ? dual_role(shape, place) : single_view_role(shape, place);
}
