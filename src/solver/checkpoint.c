#include "solver/checkpoint.h"

#include <stdlib.h>

struct checkpoint *checkpoint_new(const struct game *game, const struct position *position,
                                  struct error *error)
{
    struct checkpoint *checkpoint = calloc(1, sizeof *checkpoint);
    if (!checkpoint || pthread_mutex_init(&checkpoint->mutex, NULL) != 0) {
        free(checkpoint);
        error_no_memory(error);
        return NULL;
    }
    checkpoint->game = game;
    checkpoint->root = *position;
    return checkpoint;
}

void checkpoint_free(struct checkpoint *checkpoint)
{
    if (checkpoint)
        pthread_mutex_destroy(&checkpoint->mutex);
    free(checkpoint);
}

/* Bounds add up. Of the other kinds the newer replaces the older, but numbers never a pattern. */
static void update(struct fact *old, const struct fact *fact)
{
    const uint8_t effort = old->effort > fact->effort ? old->effort : fact->effort;
    if (fact->kind == FACT_BOUNDS)
        bounds_merge(&old->bounds, &fact->bounds);
    else if (fact->kind == FACT_PATTERN || old->kind == FACT_NUMBERS)
        *old = *fact;
    old->effort = effort;
}

void checkpoint_add(struct checkpoint *checkpoint, const struct fact *fact)
{
    const size_t first = position_hash(&fact->position) % (FACT_SLOTS / FACT_WAYS) * FACT_WAYS;
    struct fact *cheapest = &checkpoint->facts[first];
    struct fact *same = NULL;
    pthread_mutex_lock(&checkpoint->mutex);
    for (struct fact *old = cheapest; old < &checkpoint->facts[first + FACT_WAYS]; old++) {
        if (position_equal(&old->position, &fact->position) &&
            (old->kind == FACT_BOUNDS) == (fact->kind == FACT_BOUNDS))
            same = old;
        cheapest = old->effort < cheapest->effort ? old : cheapest;
    }
    checkpoint->count += !same && cheapest->effort == 0;
    if (same)
        update(same, fact);
    else if (fact->effort >= cheapest->effort)
        *cheapest = *fact;
    pthread_mutex_unlock(&checkpoint->mutex);
}

void checkpoint_each(const struct checkpoint *checkpoint,
                     void (*take)(const struct fact *fact, void *context), void *context)
{
    for (size_t i = 0; checkpoint->count > 0 && i < FACT_SLOTS; i++)
        if (checkpoint->facts[i].effort > 0)
            take(&checkpoint->facts[i], context);
}
