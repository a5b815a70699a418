/* The gradient of a shallow or a deep network. */
#include "train/gradient.h"

enum {
    GROUP = NETWORK_BLOCK / LANES, /* the vectors that stay in registers at a time */
    MOST_WIDTH = NETWORK_MAX_HIDDEN / LANES
};

/* One example on its way through the model. Places and the width count vectors. */
struct backward_pass {
    const lanes *weights;
    lanes *gradient;
    int width;
    int outputs; /* the place of the first row of output weights */
    int row_count;
    int rows[NETWORK_INPUTS + 1]; /* the places of the biases and of the features that are set */
    lanes clipped[MOST_WIDTH];
    lanes squares[MOST_WIDTH];
    lanes slopes[MOST_WIDTH]; /* of the loss, at the hidden sums */
};

/* Sums the rows, and clips each sum to the range from 0 to 1. */
ALWAYS_INLINE void activate(struct backward_pass *pass)
{
    for (int start = 0; start < pass->width; start += GROUP) {
        lanes sums[GROUP] = {{0}};
        for (int row = 0; row < pass->row_count; row++) {
            const lanes *source = pass->weights + pass->rows[row] + start;
#pragma GCC unroll 8
            for (int i = 0; i < GROUP; i++)
                sums[i] += source[i];
        }
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++) {
            const lanes clipped = CLIP(sums[i]);
            pass->clipped[start + i] = clipped;
            pass->squares[start + i] = clipped * clipped;
        }
    }
}

/* Writes the weighted sums of the neurons for `count` output rows, from row `first` on. */
ALWAYS_INLINE void weigh(const struct backward_pass *pass, int first, const int count, float *sums)
{
    const ptrdiff_t width = pass->width;
    const lanes *weights = pass->weights + pass->outputs + first * width;
    lanes totals[GROUP] = {{0}};
    for (int i = 0; i < width; i++) {
#pragma GCC unroll 8
        for (int row = 0; row < count; row++)
            totals[row] += pass->squares[i] * weights[row * width + i];
    }
#pragma GCC unroll 8
    for (int row = 0; row < count; row++)
        sums[first + row] = lanes_total(&totals[row]);
}

/* Carries the slopes at `count` weighted sums back to their weights and to the hidden sums. */
ALWAYS_INLINE void blame_neurons(struct backward_pass *pass, const float *slopes, const int count)
{
    enum {
        HALF = GROUP / 2
    };
    for (int start = 0; start < pass->width; start += HALF) {
        lanes totals[HALF] = {{0}};
        lanes squares[HALF];
#pragma GCC unroll 4
        for (int i = 0; i < HALF; i++)
            squares[i] = pass->squares[start + i];
        const ptrdiff_t width = pass->width;
        const lanes *weights = pass->weights + pass->outputs + start;
        lanes *gradient = pass->gradient + pass->outputs + start;
        for (int row = 0; row < count; row++, weights += width, gradient += width) {
            const float slope = slopes[row];
#pragma GCC unroll 4
            for (int i = 0; i < HALF; i++) {
                totals[i] += slope * weights[i];
                gradient[i] += slope * squares[i];
            }
        }
#pragma GCC unroll 4
        for (int i = 0; i < HALF; i++) {
            const lanes value = pass->clipped[start + i];
            pass->slopes[start + i] = WHERE(value < 1, 2 * value * totals[i]);
        }
    }
}

ALWAYS_INLINE void blame_inputs(const struct backward_pass *pass)
{
    for (int start = 0; start < pass->width; start += GROUP) {
        lanes slopes[GROUP];
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++)
            slopes[i] = pass->slopes[start + i];
        for (int row = 0; row < pass->row_count; row++) {
            lanes *target = pass->gradient + pass->rows[row] + start;
#pragma GCC unroll 8
            for (int i = 0; i < GROUP; i++)
                target[i] += slopes[i];
        }
    }
}

ALWAYS_INLINE float learn_shallow(struct backward_pass *pass, const float *tail,
                                  float *tail_gradient, float chances)
{
    float sum = 0;
    weigh(pass, 0, 1, &sum);
    const float miss = miss_of(sum + *tail, chances);
    *tail_gradient += miss;
    blame_neurons(pass, &miss, 1);
    return miss;
}

ALWAYS_INLINE float learn_deep(struct backward_pass *pass, const float *restrict tail,
                               float *restrict tail_gradient, float chances)
{
    float sums[DEEP_SUMS];
    for (int first = 0; first < DEEP_SUMS; first += GROUP)
        weigh(pass, first, GROUP, sums);
    const float miss = learn_tail(tail, tail_gradient, sums, chances);
    blame_neurons(pass, sums, DEEP_SUMS);
    return miss;
}

/* Returns the guess less the truth. */
ALWAYS_INLINE float learn(struct model *model, const struct example *example)
{
    const struct network_part part = network_part(model->shape, example->features);
    struct backward_pass pass;
    pass.weights = (const lanes *)model->weights;
    pass.gradient = (lanes *)model->gradient;
    pass.width = model->shape.hidden / LANES;
    pass.outputs = part.outputs / LANES;
    pass.rows[0] = part.inputs / LANES + NETWORK_INPUTS * pass.width;
    pass.row_count = 1;
    for (int word = 0; word < FEATURE_WORDS; word++)
        for (uint64_t left = example->features[word]; left != 0;)
            pass.rows[pass.row_count++] =
                part.inputs / LANES + (64 * word + bits_pop(&left)) * pass.width;

    activate(&pass);
    const float *tail = model->weights + part.tail;
    float *tail_gradient = model->gradient + part.tail;
    const float miss = model->shape.kind == NETWORK_DEEP
                           ? learn_deep(&pass, tail, tail_gradient, example->chances)
                           : learn_shallow(&pass, tail, tail_gradient, example->chances);
    blame_inputs(&pass);
    return miss;
}

/* A branch at a time, so that its weights stay in the cache. */
ALWAYS_INLINE double learn_all(struct model *model, const struct example *examples, size_t count)
{
    double error = 0;
    for (int branch = 0; branch < network_branches(model->shape); branch++) {
        for (size_t i = 0; i < count; i++) {
            const float miss = examples[i].branch == branch ? learn(model, &examples[i]) : 0;
            error += miss * miss;
        }
    }
    return error;
}

VECTORS static double learn_with_vectors(struct model *model, const struct example *examples,
                                         size_t count)
{
    return learn_all(model, examples, count);
}

double single_view_learn(struct model *model, const struct example *examples, size_t count)
{
    return model->vectors ? learn_with_vectors(model, examples, count)
                          : learn_all(model, examples, count);
}
