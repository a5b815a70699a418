/* A model's weights, and how they move. */
#include "base/machine.h"
#include "base/memory.h"
#include "train/gradient.h"
#include "train/roles.h"

#include <assert.h>

enum {
    ARRAYS = 9,
    STRIDE = 16 /* divides the size of a model */
};

/* Of the rate, for what a weight learns apart from its twins. */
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
                            .black_view = game->evaluation->black_view,
                            .vectors = machine_has_vectors()};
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

double model_learn(struct model *model, const struct example *examples, size_t count)
{
    return model->shape.kind == NETWORK_DUAL ? dual_view_learn(model, examples, count)
                                             : single_view_learn(model, examples, count);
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
    const float own = own_shares[model->shape.kind];
    const float *joint = model->joint_step;
    const float *limits = model->limits;
    const uint32_t *twins = model->twins;
    for (size_t start = 0, count = model->size; start < count; start += STRIDE) {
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
