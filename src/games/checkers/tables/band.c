#include "games/checkers/tables/band.h"

#include <stdlib.h>

enum {
    RANK_PLACES = BOARD_WIDTH / 2,
    MAX_ADVANCE = MAX_GROUP * (BOARD_WIDTH - 2)
};

/* Writes the sum of the ranks of each set of so many men, by its number. */
static void list_advances(int men, uint32_t count, uint8_t advances[])
{
    uint64_t set = bit(men) - 1;
    for (uint32_t number = 0; number < count && set; number++) {
        for (uint64_t left = set; left;)
            advances[number] += (uint8_t)(bits_pop(&left) / RANK_PLACES);
        /* Gosper's hack: the next larger word with as many bits. */
        const uint64_t carried = set + (set & -set);
        set = carried | (set ^ carried) >> (bits_first(set) + 2);
    }
}

/* A counting sort, the most advanced first. */
static void sort_by_advance(const uint8_t advances[], uint32_t count, uint32_t sorted[])
{
    uint32_t starts[MAX_ADVANCE + 2] = {0};
    for (uint32_t number = 0; number < count; number++)
        starts[MAX_ADVANCE - advances[number] + 1]++;
    for (int i = 1; i <= MAX_ADVANCE; i++)
        starts[i] += starts[i - 1];
    for (uint32_t number = 0; number < count; number++)
        sorted[starts[MAX_ADVANCE - advances[number]]++] = number;
}

/* The sets of men that the next band takes. One that is half full ends with its advance, since
 * bands of a single advance can be solved side by side. */
static uint32_t band_length(const uint32_t men[], uint32_t count, const uint8_t advances[],
                            uint32_t most)
{
    uint32_t length = 1;
    while (length < count && length < most &&
           (2 * length < most || advances[men[length]] == advances[men[length - 1]]))
        length++;
    return length;
}

static void cut_bands(struct banding *banding, struct force force, const uint8_t advances[],
                      uint32_t band_armies)
{
    const uint32_t count = binomials[force.men][MAN_SQUARES];
    const uint32_t king_sets = binomials[force.kings][CHECKERS_SQUARES];
    for (uint32_t first = 0; first < count; banding->count++) {
        const uint32_t *men = banding->men + first;
        const uint32_t length = band_length(men, count - first, advances, band_armies / king_sets);
        struct band *band = &banding->bands[banding->count];
        *band = (struct band){.force = force,
                              .number = banding->count,
                              .men = men,
                              .men_sets = length,
                              .king_sets = king_sets,
                              .armies = length * king_sets,
                              .words = (length * king_sets + WORD_LANES - 1) / WORD_LANES};
        if (first > 0)
            band->level = band[-1].level + (advances[band[-1].men[0]] != advances[men[length - 1]]);
        for (uint32_t i = 0; i < length; i++)
            banding->places[men[i]] = (struct army_place){band, i * king_sets};
        first += length;
    }
}

static void banding_free(struct banding *banding)
{
    free(banding->bands);
    free(banding->men);
    free(banding->places);
    *banding = (struct banding){0};
}

const struct banding *bandings_make(struct bandings *bandings, struct force force)
{
    assert(force.men + force.kings <= MAX_GROUP);
    struct banding *banding = &bandings->of[force.men][force.kings];
    if (banding->bands)
        return banding;
    const uint32_t count = binomials[force.men][MAN_SQUARES];
    uint8_t *advances = calloc(count, 1);
    /* Room for a band a set: the pages that are not needed are never touched. */
    banding->bands = calloc(count, sizeof *banding->bands);
    banding->men = calloc(count, sizeof *banding->men);
    banding->places = calloc(count, sizeof *banding->places);
    if (advances && banding->bands && banding->men && banding->places) {
        list_advances(force.men, count, advances);
        sort_by_advance(advances, count, banding->men);
        cut_bands(banding, force, advances, bandings->band_armies);
    } else {
        banding_free(banding);
    }
    free(advances);
    return banding->bands ? banding : NULL;
}

void bandings_free(struct bandings *bandings)
{
    for (int men = 0; men <= MAX_GROUP; men++)
        for (int kings = 0; kings <= MAX_GROUP; kings++)
            banding_free(&bandings->of[men][kings]);
}
