/* A model's weights, and how they move. */
#include "train/model.h"

#include "base/machine.h"
#include "base/memory.h"
#include "engine/network.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- What each weight is for, and what follows from that for training ---- */

struct weight_role {
    float unit;   /* 1.0 as an integer */
    float limit;  /* of the size */
    float centre; /* of the random values to begin with */
    float spread;
    int twin; /* the place of the first weight that this one should be much like, or its own */
};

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

/* `place` counts a network's values and then its bytes. */
static struct weight_role weight_role(struct network_shape shape, int place)
{
    return shape.kind == NETWORK_DUAL ? dual_role(shape, place) : single_view_role(shape, place);
}

/* ---- The model ---- */

enum {
    ARRAYS = 9,
    STRIDE = 16 /* divides the size of a model */
};

static const float own_shares[NETWORK_KINDS] = {
    [NETWORK_SHALLOW] = 0.5F, [NETWORK_DEEP] = 0.1F, [NETWORK_DUAL] = 0.3F};
static const float weight_decay = 0.02F;

bool model_open(struct model *model, const struct game *game, const struct network *network,
                struct error *error)
{
    const size_t values = network_value_count(network->shape);
    const size_t count = values + network_byte_count(network->shape);
    const size_t size = (count + STRIDE - 1) / STRIDE * STRIDE;
    float *arrays = large_alloc(ARRAYS * size * sizeof *arrays);
    if (arrays == NULL)
        return error_no_memory(error);
    *model = (struct model){.shape = network->shape,
                            .size = size,
                            .weights = arrays,
                            .gradient = arrays + size,
                            .own = {arrays + 2 * size, arrays + 3 * size},
                            .joint = {arrays + 4 * size, arrays + 5 * size},
                            .joint_step = arrays + 6 * size,
                            .limits = arrays + 7 * size,
                            .twins = (uint32_t *)(arrays + 8 * size),
                            .own_share = own_shares[network->shape.kind],
                            .black_view = game->evaluation->black_view,
                            .vectors = machine_vectors() >= VECTORS_AVX2};
    for (size_t i = 0; i < count; i++) {
        const struct weight_role role = weight_role(model->shape, (int)i);
        assert(role.twin >= 0 && (size_t)role.twin <= i);
        model->weights[i] =
            (float)(i < values ? network->values[i] : network->bytes[i - values]) / role.unit;
        model->limits[i] = role.limit;
        model->twins[i] = (uint32_t)role.twin;
    }
    return true;
}

void model_close(struct model *model)
{
    large_free(model->weights);
}

void model_scramble(struct model *model, struct random *random)
{
    const size_t count = network_value_count(model->shape) + network_byte_count(model->shape);
    for (size_t i = 0; i < count; i++) {
        const struct weight_role role = weight_role(model->shape, (int)i);
        model->weights[i] =
            model->twins[i] < i
                ? model->weights[model->twins[i]]
                : role.centre + (float)(random_fraction(random) - 0.5) * role.spread;
    }
}

void model_export(const struct model *model, struct network *network)
{
    const size_t values = network_value_count(model->shape);
    for (size_t i = 0; i < values + network_byte_count(model->shape); i++) {
        const long rounded = lrintf(model->weights[i] * weight_role(model->shape, (int)i).unit);
        if (i < values)
            network->values[i] = (int16_t)rounded;
        else
            network->bytes[i - values] = (int8_t)rounded;
    }
}

/* Adam: turns each gradient into a step of about 1, or less where the gradients have disagreed.
 * Here and below a fixed inner loop with no aliases lets compilers vectorise. */
static void steady(float *restrict gradient, float *restrict mean, float *restrict square,
                   size_t count, float unsettled)
{
    for (size_t start = 0; start < count; start += STRIDE) {
        for (size_t i = start; i != start + STRIDE; i++) {
            /* The tiny term keeps an unused weight's moments from sinking into slow subnormals. */
            const float slope = gradient[i] + 1e-12F;
            mean[i] += 0.1F * (slope - mean[i]);
            square[i] += 0.001F * (slope * slope - square[i]);
            gradient[i] = mean[i] / (sqrtf(square[i] * unsettled) + 1e-4F);
        }
    }
}

/* Moves the weights by their own steps, which it clears, and by the joint ones. */
static void move(const struct model *model, float *restrict weights, float *restrict steps,
                 float rate)
{
    const float own = model->own_share;
    const float *joint = model->joint_step;
    const float *limits = model->limits;
    const uint32_t *twins = model->twins;
    assert(model->frozen % STRIDE == 0);
    memset(steps, 0, model->frozen * sizeof *steps);
    for (size_t start = model->frozen, count = model->size; start < count; start += STRIDE) {
        for (size_t i = start; i != start + STRIDE; i++) {
            const float weight =
                weights[i] - rate * (own * steps[i] + joint[twins[i]] + weight_decay * weights[i]);
            const float capped = weight < limits[i] ? weight : limits[i];
            weights[i] = capped > -limits[i] ? capped : -limits[i];
            steps[i] = 0;
        }
    }
}

/* AdamW. */
void model_step(struct model *model, float rate)
{
    const float unsettled = 1 / (1 - powf(0.999F, (float)++model->steps));
    memset(model->joint_step, 0, model->size * sizeof *model->joint_step);
    for (size_t i = 0; i < model->size; i++)
        model->joint_step[model->twins[i]] += model->gradient[i];
    steady(model->joint_step, model->joint.mean, model->joint.square, model->size, unsettled);
    steady(model->gradient, model->own.mean, model->own.square, model->size, unsettled);
    move(model, model->weights, model->gradient, rate);
}
