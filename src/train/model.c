#include "model.h"

#include "backrank/machine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BIAS_ROW = NETWORK_INPUTS,
    FIRST_OUTPUT_ROW = NETWORK_INPUTS + 1,
    ROWS = FIRST_OUTPUT_ROW + NETWORK_BUCKETS, /* the output biases come after these */
    ARRAYS = 4,
    LANES = 8,
    GROUP = NETWORK_BLOCK / LANES
};

/* So that 32 weights and a bias fit in the 16 bits of an accumulator. */
static const float input_limit = 3.8F;
static const float weight_decay = 0.02F;

typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), may_alias));
typedef int32_t lane_masks __attribute__((vector_size(LANES * sizeof(float))));

/* What 1.0 is as an integer, for the weight at this place. */
static float unit(const struct model *model, size_t index)
{
    return index < (size_t)FIRST_OUTPUT_ROW * (size_t)model->hidden ? NETWORK_HIDDEN_ONE
                                                                    : NETWORK_OUTPUT_ONE;
}

bool model_open(struct model *model, const struct network *network, struct error *error)
{
    const size_t size = (size_t)ROWS * (size_t)network->hidden + NETWORK_BUCKETS;
    float *arrays = aligned_alloc(sizeof(lanes), ARRAYS * size * sizeof *arrays);
    if (arrays == NULL)
        return error_no_memory(error);
    memset(arrays, 0, ARRAYS * size * sizeof *arrays);
    *model = (struct model){.hidden = network->hidden,
                            .size = size,
                            .weights = arrays,
                            .gradient = arrays + size,
                            .momentum = arrays + 2 * size,
                            .magnitude = arrays + 3 * size,
                            .vectors = machine_has_vectors()};
    for (size_t i = 0; i < size; i++)
        model->weights[i] = (float)network->inputs[i] / unit(model, i);
    return true;
}

void model_close(struct model *model)
{
    free(model->weights);
}

void model_scramble(struct model *model, struct random *random)
{
    const size_t hidden = (size_t)model->hidden;
    for (size_t i = 0; i < ROWS * hidden; i++) {
        if (i / hidden == BIAS_ROW)
            model->weights[i] = 0.2F;
        else if (i / hidden > FIRST_OUTPUT_ROW) /* the buckets start alike */
            model->weights[i] = model->weights[i - hidden];
        else
            model->weights[i] = (float)(random_fraction(random) - 0.5) * 0.2F;
    }
}

/* Sums the rows, and clips each sum to the range from 0 to 1. */
__attribute__((always_inline)) static inline void activate(const lanes *weights, const int *rows,
                                                           int row_count, int width, lanes *clipped)
{
    const lanes one = (lanes){0} + 1;
    for (int start = 0; start < width; start += GROUP) {
        lanes sums[GROUP] = {{0}};
        for (int row = 0; row < row_count; row++) {
            const lanes *source = weights + rows[row] + start;
#pragma GCC unroll 8
            for (int i = 0; i < GROUP; i++)
                sums[i] += source[i];
        }
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++) {
            const lane_masks above = sums[i] > 1;
            clipped[start + i] =
                (lanes)(((lane_masks)sums[i] & (sums[i] > 0) & ~above) | ((lane_masks)one & above));
        }
    }
}

/* The loss is the cross-entropy, whose slope at the output is the guess less the truth. */
__attribute__((always_inline)) static inline float
learn(struct model *model, const uint64_t features[FEATURE_WORDS], float chances)
{
    const int width = model->hidden / LANES;
    const int bucket = network_bucket(features);
    const int output_row = (FIRST_OUTPUT_ROW + bucket) * width;
    const int output_bias = ROWS * model->hidden + bucket;
    const lanes *weights = (const lanes *)model->weights;
    lanes *gradient = (lanes *)model->gradient;

    int rows[NETWORK_INPUTS + 1] = {BIAS_ROW * width};
    int row_count = 1;
    for (int word = 0; word < FEATURE_WORDS; word++)
        for (uint64_t left = features[word]; left != 0;)
            rows[row_count++] = (64 * word + bits_pop(&left)) * width;

    lanes clipped[NETWORK_MAX_HIDDEN / LANES];
    activate(weights, rows, row_count, width, clipped);
    lanes total = {0};
    for (int i = 0; i < width; i++)
        total += clipped[i] * clipped[i] * weights[output_row + i];
    float odds = model->weights[output_bias];
    for (int lane = 0; lane < LANES; lane++)
        odds += total[lane];
    const float guess = 1 / (1 + expf(-odds));

    const float miss = guess - chances;
    model->gradient[output_bias] += miss;
    for (int start = 0; start < width; start += GROUP) {
        lanes slopes[GROUP];
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++) {
            const lanes value = clipped[start + i];
            const lanes slope = 2 * miss * value * weights[output_row + start + i];
            gradient[output_row + start + i] += miss * value * value;
            slopes[i] = (lanes)((lane_masks)slope & (value < 1));
        }
        for (int row = 0; row < row_count; row++) {
            lanes *target = gradient + rows[row] + start;
#pragma GCC unroll 8
            for (int i = 0; i < GROUP; i++)
                target[i] += slopes[i];
        }
    }
    return guess;
}

#ifdef __x86_64__
__attribute__((target("avx2,fma")))
#endif
static float
learn_with_vectors(struct model *model, const uint64_t features[FEATURE_WORDS], float chances)
{
    return learn(model, features, chances);
}

float model_learn(struct model *model, const uint64_t features[FEATURE_WORDS], float chances)
{
    return model->vectors ? learn_with_vectors(model, features, chances)
                          : learn(model, features, chances);
}

/* AdamW, with each weight kept within what its integer form can hold. */
void model_step(struct model *model, float rate)
{
    const float settled = 1 - powf(0.999F, (float)++model->steps);
    const size_t hidden = (size_t)model->hidden;
    for (size_t i = 0; i < model->size; i++) {
        const bool output = i >= FIRST_OUTPUT_ROW * hidden && i < ROWS * hidden;
        const float limit = output ? (float)NETWORK_OUTPUT_LIMIT / NETWORK_OUTPUT_ONE : input_limit;
        /* The tiny term keeps an unused weight's means from sinking into slow subnormals. */
        const float gradient = model->gradient[i] + 1e-12F;
        model->gradient[i] = 0;
        model->momentum[i] += 0.1F * (gradient - model->momentum[i]);
        model->magnitude[i] += 0.001F * (gradient * gradient - model->magnitude[i]);
        const float direction = model->momentum[i] / (sqrtf(model->magnitude[i] / settled) + 1e-4F);
        const float weight =
            model->weights[i] - rate * (direction + weight_decay * model->weights[i]);
        model->weights[i] = weight > limit ? limit : weight < -limit ? -limit : weight;
    }
}

void model_export(const struct model *model, struct network *network)
{
    for (size_t i = 0; i < model->size; i++)
        network->inputs[i] = (int16_t)lrintf(model->weights[i] * unit(model, i));
}
