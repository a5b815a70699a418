/* A model's guess at an example, and how each weight bears on its error. The loss is the
 * cross-entropy, whose slope at the output is the guess less the truth. */
#ifndef BACKRANK_TRAIN_GRADIENT_H
#define BACKRANK_TRAIN_GRADIENT_H

#include "train/lanes.h"
#include "train/model.h"

#include <string.h>

/* `model_learn` for a shallow or a deep network, and for a dual one. */
double single_view_learn(struct model *model, const struct example *examples, size_t count);
double dual_view_learn(struct model *model, const struct example *examples, size_t count);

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

#endif
