/* A slice: the values of the positions in which each side's army is from one band.
 *
 * A row is an army of the side that has just moved, and a lane, which is one bit of the row's
 * words, an army of the side to move. So what a move is worth against every army of a band is one
 * row, and a word of positions is worked on at once. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_SLICE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_SLICE_H

#include "games/checkers/tables/band.h"
#include "games/checkers/tables/cell.h"

/* The values of 64 positions for the side that has just moved, as two planes of bits. The better
 * of two is their bitwise or. A lane that is no position has neither bit, as a loss has. */
typedef uint64_t value_word __attribute__((vector_size(16)));

enum plane {
    PLANE_WON,
    PLANE_SAFE /* won or drawn */
};

static inline value_word both_planes(uint64_t lanes)
{
    return (value_word){lanes, lanes};
}

/* The same values for the other side. */
static inline value_word values_opposite(value_word values)
{
    return ~(value_word){values[PLANE_SAFE], values[PLANE_WON]};
}

/* "Won but not safe" marks the quiet positions, those with no capture to make, while their values
 * are still to come. */
static inline value_word values_marked(uint64_t lanes)
{
    return (value_word){lanes, 0};
}

static inline uint64_t marked_lanes(value_word values)
{
    return values[PLANE_WON] & ~values[PLANE_SAFE];
}

/* One lane as a cell, which is for the side to move. */
static inline uint8_t values_cell(value_word values, int lane)
{
    if (bits_has(values[PLANE_WON], lane))
        return CELL_LOSS;
    return bits_has(values[PLANE_SAFE], lane) ? CELL_DRAW : CELL_WIN;
}

struct slice {
    const struct band *rows;
    const struct band *lanes;
    value_word *values; /* row after row */
};

static inline size_t slice_words(const struct slice *slice)
{
    return (size_t)slice->rows->armies * slice->lanes->words;
}

static inline value_word *slice_row(const struct slice *slice, uint32_t row)
{
    return slice->values + (size_t)row * slice->lanes->words;
}

/* Flips bits of a slice that were worked out the other way round. `flips` has a row for each of the
 * `count` lanes from `first`, which begins a word, and in it a lane for each of the slice's rows.
 * Unless `changed` is NULL, it gets a bit set for each row that changed. */
void slice_flip_across(const struct slice *slice, uint32_t first, uint32_t count,
                       const value_word flips[], uint64_t changed[]);

#endif
