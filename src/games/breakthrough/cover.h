/* How often a side's pieces attack or defend each square of the full board. */
#ifndef BACKRANK_GAMES_BREAKTHROUGH_COVER_H
#define BACKRANK_GAMES_BREAKTHROUGH_COVER_H

#include "games/breakthrough/breakthrough.h"

struct cover {
    uint64_t once; /* at least */
    uint64_t twice;
};

static inline struct cover cover_of(const struct position *position, enum side side)
{
    const uint64_t ahead = breakthrough_ahead(side, position->pieces[side]);
    const uint64_t left = (ahead & ~file_squares(0)) >> 1;
    const uint64_t right = (ahead & ~file_squares(BOARD_WIDTH - 1)) << 1;
    return (struct cover){left | right, left & right};
}

static inline int cover_count(struct cover cover, int square)
{
    return bits_has(cover.once, square) + bits_has(cover.twice, square);
}

/* The squares that the first side covers more often than the second. */
static inline uint64_t cover_outnumbers(struct cover first, struct cover second)
{
    return (first.once & ~second.once) | (first.twice & ~second.twice);
}

#endif
