/* A position's value and length in one byte, ordered so that the mover prefers the higher. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_CELL_H
#define BACKRANK_GAMES_CHECKERS_TABLES_CELL_H

#include "core/endgames.h"

/* A loss always takes an even number of plies and a win an odd one, so each step is two plies. */
enum {
    CELL_UNKNOWN = 0,
    CELL_LOSS = 1, /* lost now; each cell above it loses two plies later */
    CELL_DRAW = 128,
    CELL_WIN = 255, /* wins in one ply; each cell below it wins two plies later */
    CELL_COUNT = 256,
    MAX_CELL_PLIES = 253
};

/* The cell of a decided position that lasts so many plies. */
static inline uint8_t cell_lasting(int plies)
{
    return (uint8_t)(plies % 2 == 0 ? CELL_LOSS + plies / 2 : CELL_WIN - plies / 2);
}

/* What a move to a position with this cell is worth to the side that makes it. */
static inline uint8_t cell_before(uint8_t cell)
{
    return (uint8_t)(CELL_COUNT - cell + (cell > CELL_DRAW));
}

static inline uint8_t cell_better(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/* The cell as a table with no lengths holds it. */
static inline uint8_t cell_uncounted(uint8_t cell)
{
    if (cell > CELL_DRAW)
        return CELL_WIN;
    return cell == CELL_DRAW || cell == CELL_UNKNOWN ? cell : CELL_LOSS;
}

static inline struct exact_value cell_value(uint8_t cell)
{
    if (cell > CELL_DRAW)
        return (struct exact_value){VALUE_WIN, 2 * (CELL_WIN - cell) + 1};
    if (cell == CELL_DRAW || cell == CELL_UNKNOWN)
        return (struct exact_value){cell == CELL_DRAW ? VALUE_DRAW : VALUE_UNKNOWN, PLIES_UNKNOWN};
    return (struct exact_value){VALUE_LOSS, 2 * (cell - CELL_LOSS)};
}

#endif
