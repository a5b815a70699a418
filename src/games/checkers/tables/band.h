/* How a sliced table numbers each side's pieces.
 *
 * One side's men and kings are an army, on the board as its owner sees it. The armies of a force
 * are cut into bands, the most advanced men first, so that a king's step stays within its band and
 * a man's never leads to a later one. A band has every set of kings for each of its sets of men,
 * even those that overlap them. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_BAND_H
#define BACKRANK_GAMES_CHECKERS_TABLES_BAND_H

#include "games/checkers/tables/index.h"

enum {
    BAND_ARMIES = 2048, /* at most, unless one set of men has more */
    WORD_LANES = 64
};

struct army {
    uint64_t men;
    uint64_t kings;
};

struct band {
    struct force force;
    uint32_t number;     /* among the force's bands */
    const uint32_t *men; /* the numbers of its sets of men */
    uint32_t men_sets;
    uint32_t king_sets;
    uint32_t armies;
    uint32_t words; /* that hold a bit for each army */
    int level;      /* a move that leaves the band, and does not crown, leads to a lower one */
};

struct army_place {
    const struct band *band;
    uint32_t index;
};

/* The bands of one force. */
struct banding {
    struct band *bands; /* NULL until they are made */
    uint32_t count;
    uint32_t *men;             /* every set's number, in the order of the bands */
    struct army_place *places; /* by the number of the men: their first army */
};

struct bandings {
    uint32_t band_armies;
    struct banding of[MAX_GROUP + 1][MAX_GROUP + 1]; /* by men and kings */
};

/* Makes the force's bands unless they are there. NULL when memory ran out. */
const struct banding *bandings_make(struct bandings *bandings, struct force force);

void bandings_free(struct bandings *bandings);

/* The place of an army whose force has its bands. */
static inline struct army_place army_place(const struct bandings *bandings, struct army army)
{
    const struct set_number men = set_number(army.men, SIDE_WHITE);
    const struct set_number kings = set_number(army.kings, SIDE_WHITE);
    assert(bandings->of[men.size][kings.size].places);
    struct army_place place = bandings->of[men.size][kings.size].places[men.number];
    place.index += kings.number;
    return place;
}

#endif
