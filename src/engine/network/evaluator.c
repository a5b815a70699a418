/* Evaluating positions: the accumulators' start, and the choice of kernel. */
#include "engine/network/kernels.h"

#include <assert.h>

static const struct kernel *const kernels[] = {
    [KERNEL_PORTABLE] = &kernel_portable,
#ifdef __x86_64__
    [KERNEL_AVX2] = &kernel_avx2,
    [KERNEL_AVX512] = &kernel_avx512,
#endif
};

/* This and the next set the accumulators to the empty board. */
static void single_view_reset(struct evaluator *evaluator)
{
    const struct network *network = evaluator->network;
    const ptrdiff_t hidden = network->shape.hidden;
    for (struct accumulator *view = evaluator->views; view < evaluator->views + SIDES; view++) {
        for (ptrdiff_t branch = 0; branch < network_branches(network->shape); branch++)
            memcpy(view->sums + branch * hidden,
                   network->values + branch * network_branch_size(network->shape) +
                       NETWORK_INPUTS * hidden,
                   (size_t)hidden * sizeof(int16_t));
        memset(view->features, 0, sizeof view->features);
    }
}

static void dual_view_reset(struct evaluator *evaluator)
{
    const ptrdiff_t hidden = evaluator->network->shape.hidden;
    for (int ply = 0; ply < DUAL_PLIES; ply++) {
        struct dual_accumulator *accumulator = &evaluator->plies[ply];
        for (ptrdiff_t side = 0; side < SIDES; side++)
            memcpy(accumulator->sums + side * hidden,
                   evaluator->network->values + DUAL_INPUTS * hidden,
                   (size_t)hidden * sizeof(int16_t));
        memset(accumulator->features, 0, sizeof accumulator->features);
        accumulator->mover = -1;
    }
}

void evaluator_begin(struct evaluator *evaluator, const struct network *network,
                     const struct game *game)
{
    evaluator->network = network;
    evaluator->game = game->evaluation;
    (network->shape.kind == NETWORK_DUAL ? dual_view_reset : single_view_reset)(evaluator);
}

int evaluator_odds(struct evaluator *evaluator, const struct position *position, int ply, int scale)
{
    const struct kernel *kernel = kernels[evaluator->network->kernel];
    return evaluator->network->shape.kind == NETWORK_DUAL
               ? kernel->dual_odds(evaluator, position, ply, scale)
               : kernel->single_odds(evaluator, position, scale);
}

void evaluator_policy(struct evaluator *evaluator, const struct position *position, int ply,
                      const struct move_list *list, int32_t logits[MAX_MOVES])
{
    assert(network_has_policy(evaluator->network));
    kernels[evaluator->network->kernel]->dual_policy(evaluator, position, ply, list, logits);
}
