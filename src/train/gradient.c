/* A model's guess at an example, and how each weight bears on its error. The loss is the cross-
 * entropy, whose slope at the output is the guess less the truth. */
#include "train/model.h"

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* ---- Vectors of floats ----
 * A build for a processor with AVX-512 gets wider ones. */

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

#ifdef __x86_64__
#define VECTORS __attribute__((target("avx2,fma,bmi,popcnt")))
#else
#define VECTORS
#endif

enum {
#ifdef __AVX512F__
    LANES = 16
#else
    LANES = 8
#endif
};

typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), may_alias));
typedef int32_t lane_masks __attribute__((vector_size(LANES * sizeof(float))));
typedef float quarter __attribute__((vector_size(4 * sizeof(float)), may_alias));

/* Macros, since a function cannot pass these vectors in the same way with and without AVX. */
#define WHERE(condition, values) ((lanes)((lane_masks)(values) & (condition)))
#define CLIP(values)                                                                               \
    (WHERE(((values) > 0) & ((values) < 1), values) + WHERE((values) >= 1, (lanes){0} + 1))

ALWAYS_INLINE float lanes_total(const lanes *values)
{
    const quarter *parts = (const quarter *)values;
    quarter sum = parts[0];
#pragma GCC unroll 4
    for (int i = 1; i < LANES / 4; i++)
        sum += parts[i];
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

/* ---- From the sums to the output ---- */

ALWAYS_INLINE float miss_of(float odds, float chances)
{
    return 1 / (1 + expf(-odds)) - chances;
}

/* Learns from the weighted sums to the output. It replaces each sum by the slope there, and returns
 * the guess less the truth. */
ALWAYS_INLINE float learn_tail(const float *restrict tail, float *restrict tail_gradient,
                               float sums[DEEP_SUMS], float chances)
{
    const lanes *weights = (const lanes *)tail;
    lanes *gradient = (lanes *)tail_gradient;
    lanes plain[DEEP_SUMS / LANES];
    lanes clipped[DEEP_SUMS / LANES];
    memcpy(plain, sums, sizeof plain);
    lanes total = {0};
    for (int i = 0; i < DEEP_SUMS / LANES; i++) {
        plain[i] += weights[DEEP_SUM_BIASES / LANES + i];
        clipped[i] = CLIP(plain[i]);
        total += plain[i] * weights[DEEP_PLAIN_WEIGHTS / LANES + i] +
                 clipped[i] * clipped[i] * weights[DEEP_SQUARE_WEIGHTS / LANES + i];
    }
    const float miss = miss_of(tail[DEEP_OUTPUT_BIAS] + lanes_total(&total), chances);

    tail_gradient[DEEP_OUTPUT_BIAS] += miss;
    lanes slopes[DEEP_SUMS / LANES];
    for (int i = 0; i < DEEP_SUMS / LANES; i++) {
        const lanes bend = 2 * clipped[i] * weights[DEEP_SQUARE_WEIGHTS / LANES + i];
        slopes[i] = miss * (weights[DEEP_PLAIN_WEIGHTS / LANES + i] + WHERE(clipped[i] < 1, bend));
        gradient[DEEP_SUM_BIASES / LANES + i] += slopes[i];
        gradient[DEEP_PLAIN_WEIGHTS / LANES + i] += miss * plain[i];
        gradient[DEEP_SQUARE_WEIGHTS / LANES + i] += miss * clipped[i] * clipped[i];
    }
    memcpy(sums, slopes, sizeof slopes);
    return miss;
}

/* ---- Shallow and deep networks ---- */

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
ALWAYS_INLINE double single_view_learn(struct model *model, const struct example *examples,
                                       size_t count)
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

/* ---- Dual networks ----
 * The gradient of a dual network. It takes a run of examples at once, which mostly follow each
 * other in one game. So the hidden sums are updated by the few features that change, as in play,
 * and a row of the gradient is written once for the whole run. */

enum {
    DUAL_GROUP = DUAL_BLOCK / LANES < 8 ? DUAL_BLOCK / LANES : 8, /* vectors kept in registers */
    PAIR = NETWORK_BLOCK / LANES, /* from one hidden value to the one that it is multiplied by */
    OUTPUTS = DEEP_SUMS + POLICY_MOVES, /* rows of weights for the neurons */
    MOST_TERMS = DUAL_INPUTS + 1
};

/* The policy's loss counts this much beside the value's. More would cost the value accuracy. */
static const float policy_weight = 0.07F;

/* A linear combination of rows. */
struct terms {
    int count;
    int rows[MOST_TERMS];
    float factors[MOST_TERMS];
};

/* The examples that bear on one row of output weights. */
struct row_terms {
    int count;
    int examples[MODEL_RUN];
    float factors[MODEL_RUN];
};

/* The width counts vectors, and each array below has rows of that width with no gaps. */
struct example_run {
    lanes sums[MODEL_RUN * SIDES * MOST_WIDTH]; /* and later the slopes there */
    lanes neurons[MODEL_RUN * MOST_WIDTH];
    struct terms changes[MODEL_RUN]; /* of the features, as White sees them */
    struct row_terms outputs[OUTPUTS];
    struct model *model;
    ptrdiff_t width;
    int views[SIDES]; /* turn White's features into a side's, by xor */
};

/* Writes `start`, or nothing if that is NULL, plus a combination of the rows of `matrix`. */
ALWAYS_INLINE void combine(lanes *result, const lanes *start, const lanes *matrix, ptrdiff_t width,
                           int count, const int *rows, int view, const float *factors)
{
    for (ptrdiff_t first = 0; first < width; first += DUAL_GROUP) {
        lanes totals[DUAL_GROUP];
#pragma GCC unroll 8
        for (int i = 0; i < DUAL_GROUP; i++)
            totals[i] = start != NULL ? start[first + i] : (lanes){0};
        for (int term = 0; term < count; term++) {
            const lanes *row = matrix + (rows[term] ^ view) * width + first;
#pragma GCC unroll 8
            for (int i = 0; i < DUAL_GROUP; i++)
                totals[i] += factors[term] * row[i];
        }
#pragma GCC unroll 8
        for (int i = 0; i < DUAL_GROUP; i++)
            result[first + i] = totals[i];
    }
}

/* Writes the neurons' weighted sum for each row. */
ALWAYS_INLINE void weigh_rows(const lanes *neurons, const lanes *matrix, ptrdiff_t width,
                              struct terms *terms)
{
    enum {
        AT_ONCE = 4
    };
    memset(terms->rows + terms->count, 0, AT_ONCE * sizeof *terms->rows);
    for (int first = 0; first < terms->count; first += AT_ONCE) {
        lanes totals[AT_ONCE] = {{0}};
        for (ptrdiff_t i = 0; i < width; i++) {
#pragma GCC unroll 4
            for (int k = 0; k < AT_ONCE; k++)
                totals[k] += neurons[i] * matrix[terms->rows[first + k] * width + i];
        }
#pragma GCC unroll 4
        for (int k = 0; k < AT_ONCE; k++)
            terms->factors[first + k] = lanes_total(&totals[k]);
    }
}

ALWAYS_INLINE void list_changes(const uint64_t *before, const uint64_t *after,
                                struct terms *changes)
{
    changes->count = 0;
    for (int word = 0; word < DUAL_WORDS; word++) {
        for (uint64_t left = before[word] ^ after[word]; left != 0; changes->count++) {
            const int square = bits_pop(&left);
            changes->rows[changes->count] = word * BOARD_SQUARES + square;
            changes->factors[changes->count] = (float)(2 * bits_has(after[word], square) - 1);
        }
    }
}

/* Where a side's half of an example's neurons begins. */
ALWAYS_INLINE ptrdiff_t half_of(const struct example_run *run, const struct example *example,
                                int side)
{
    return side == example->turn ? 0 : run->width / 2;
}

ALWAYS_INLINE void activate_views(struct example_run *run, const struct example *example, int index)
{
    static const uint64_t empty[DUAL_WORDS];
    const ptrdiff_t width = run->width;
    const lanes *weights = (const lanes *)run->model->weights;
    struct terms *changes = &run->changes[index];
    list_changes(index > 0 ? example[-1].features : empty, example->features, changes);
    for (int side = 0; side < SIDES; side++) {
        lanes *sums = run->sums + (index * SIDES + side) * width;
        combine(sums, index > 0 ? sums - SIDES * width : weights + DUAL_INPUTS * width, weights,
                width, changes->count, changes->rows, run->views[side], changes->factors);
        lanes *neurons = run->neurons + index * width + half_of(run, example, side);
        for (ptrdiff_t start = 0; start < width / 2; start += PAIR, sums += 2 * PAIR)
            for (int i = 0; i < PAIR; i++)
                neurons[start + i] = CLIP(sums[i]) * CLIP(sums[PAIR + i]);
    }
}

/* Replaces the moves' weighted sums by the slopes of the softmax's cross-entropy. */
ALWAYS_INLINE void learn_policy(struct model *model, const struct example *example, float *sums)
{
    const int biases = network_policy_biases(model->shape);
    float highest = -INFINITY;
    for (int i = 0; i < example->move_count; i++) {
        sums[i] += model->weights[biases + example->moves[i]];
        highest = sums[i] > highest ? sums[i] : highest;
    }
    float total = 0;
    for (int i = 0; i < example->move_count; i++)
        total += sums[i] = expf(sums[i] - highest);
    for (int i = 0; i < example->move_count; i++) {
        sums[i] = policy_weight * (sums[i] / total - (float)(i == example->best));
        model->gradient[biases + example->moves[i]] += sums[i];
    }
}

/* Writes the slopes at the example's neurons, and returns the guess less the truth. */
ALWAYS_INLINE float learn_outputs(struct example_run *run, const struct example *example, int index,
                                  lanes *slopes)
{
    struct model *model = run->model;
    const lanes *weights = (const lanes *)(model->weights + network_value_count(model->shape));
    struct terms terms;
    terms.count = DEEP_SUMS + example->move_count;
    for (int i = 0; i < terms.count; i++)
        terms.rows[i] = i < DEEP_SUMS ? i : DEEP_SUMS + example->moves[i - DEEP_SUMS];
    weigh_rows(run->neurons + index * run->width, weights, run->width, &terms);

    const int tail = (DUAL_INPUTS + 1) * model->shape.hidden;
    const float miss =
        learn_tail(model->weights + tail, model->gradient + tail, terms.factors, example->chances);
    learn_policy(model, example, terms.factors + DEEP_SUMS);
    combine(slopes, NULL, weights, run->width, terms.count, terms.rows, 0, terms.factors);
    for (int i = 0; i < terms.count; i++) {
        struct row_terms *row = &run->outputs[terms.rows[i]];
        if (row->count == 0 || row->examples[row->count - 1] != index) {
            row->examples[row->count] = index;
            row->factors[row->count++] = 0;
        }
        row->factors[row->count - 1] += terms.factors[i];
    }
    return miss;
}

/* A change of a feature bears on this example and on all later ones. `later` adds their slopes up.
 */
ALWAYS_INLINE void learn_view(struct example_run *run, int index, int side, const lanes *slopes,
                              lanes *restrict later)
{
    const ptrdiff_t width = run->width;
    const lanes *sums = run->sums + (index * SIDES + side) * width;
    for (ptrdiff_t start = 0; start < width; start += 2 * PAIR) {
        for (ptrdiff_t i = start; i != start + PAIR; i++, slopes++) {
            const lanes left = CLIP(sums[i]);
            const lanes right = CLIP(sums[PAIR + i]);
            later[i] += WHERE(left == sums[i], *slopes * right);
            later[PAIR + i] += WHERE(right == sums[PAIR + i], *slopes * left);
        }
    }
    const struct terms *changes = &run->changes[index];
    for (int term = 0; term < changes->count; term++) {
        lanes *row =
            (lanes *)run->model->gradient + (changes->rows[term] ^ run->views[side]) * width;
        const float sign = changes->factors[term];
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < width; i++)
            row[i] += sign * later[i];
    }
}

ALWAYS_INLINE double learn_run(struct example_run *run, const struct example *examples, int count)
{
    const ptrdiff_t width = run->width;
    for (int index = 0; index < count; index++)
        activate_views(run, &examples[index], index);

    double error = 0;
    lanes later[SIDES * MOST_WIDTH];
    memset(later, 0, (size_t)(SIDES * width) * sizeof *later);
    for (int index = count - 1; index >= 0; index--) {
        lanes slopes[MOST_WIDTH];
        const float miss = learn_outputs(run, &examples[index], index, slopes);
        error += miss * miss;
        for (int side = 0; side < SIDES; side++)
            learn_view(run, index, side, slopes + half_of(run, &examples[index], side),
                       later + side * width);
    }

    lanes *gradient = (lanes *)run->model->gradient + DUAL_INPUTS * width;
    for (ptrdiff_t i = 0; i < width; i++)
        gradient[i] += later[i] + later[width + i];
    gradient = (lanes *)(run->model->gradient + network_value_count(run->model->shape));
    for (struct row_terms *row = run->outputs; row < run->outputs + OUTPUTS;
         row++, gradient += width) {
        if (row->count > 0)
            combine(gradient, gradient, run->neurons, width, row->count, row->examples, 0,
                    row->factors);
        row->count = 0;
    }
    return error;
}

ALWAYS_INLINE double dual_view_learn(struct model *model, const struct example *examples,
                                     size_t count)
{
    assert(count % MODEL_RUN == 0);
    struct example_run run = {.model = model,
                              .width = model->shape.hidden / LANES,
                              .views = {0, BOARD_SQUARES + model->black_view}};
    double error = 0;
    for (size_t done = 0; done < count; done += MODEL_RUN)
        error += learn_run(&run, examples + done, MODEL_RUN);
    return error;
}

/* ---- All of the above is compiled twice: with and without vector instructions ---- */

ALWAYS_INLINE double learn_all(struct model *model, const struct example *examples, size_t count)
{
    return model->shape.kind == NETWORK_DUAL ? dual_view_learn(model, examples, count)
                                             : single_view_learn(model, examples, count);
}

VECTORS static double learn_with_vectors(struct model *model, const struct example *examples,
                                         size_t count)
{
    return learn_all(model, examples, count);
}

double model_learn(struct model *model, const struct example *examples, size_t count)
{
    return model->vectors ? learn_with_vectors(model, examples, count)
                          : learn_all(model, examples, count);
}
