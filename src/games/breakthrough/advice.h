/* What the files of Breakthrough's advice share: who bears on which square. */
#ifndef BACKRANK_GAMES_BREAKTHROUGH_ADVICE_H
#define BACKRANK_GAMES_BREAKTHROUGH_ADVICE_H

#include "core/advice.h"
#include "games/breakthrough/rules.h"

/* The side's pieces that could take on these squares. */
static inline uint64_t covering(const struct position *position, enum side side, uint64_t squares)
{
    return position->pieces[side] & breakthrough_attacks(side_other(side), squares);
}

static inline uint64_t covered(const struct position *position, enum side side)
{
    return breakthrough_attacks(side, position->pieces[side]) & breakthrough_board(position);
}

static inline uint64_t own_half(const struct position *position, enum side side)
{
    uint64_t half = 0;
    for (int row = 0; row < position->ranks / 2; row++)
        half |= breakthrough_row(position, side, row);
    return half;
}

/* The side's pieces that can move onto a square, or take there once it is occupied. */
static inline uint64_t attackers(const struct position *position, enum side side, int square)
{
    const uint64_t empty = bit(square) & ~position_occupied(position);
    return covering(position, side, bit(square)) |
           (position->pieces[side] & breakthrough_ahead(side_other(side), empty));
}

/* How the side's attackers outnumber the defenders. */
static inline int surplus(const struct position *position, enum side side, int square)
{
    return bits_count(attackers(position, side, square)) -
           bits_count(covering(position, side_other(side), bit(square)));
}

static inline uint64_t middle_files(const struct position *position)
{
    return file_squares((position->files - 1) / 2) | file_squares(position->files / 2);
}

/* How many files a wing has on this board, or 0 where it is too narrow for wings. */
static inline int wing_width(const struct position *position)
{
    const int width = position->files * 3 / BOARD_WIDTH;
    return width > 1 ? width : 0;
}

static inline uint64_t wing_squares(const struct position *position, int first_file)
{
    return ((bit(wing_width(position)) - 1) << first_file) * file_squares(0);
}

/* The squares in front of the side's home row on which no guard could take an intruder. */
static inline uint64_t unguarded(const struct position *position, enum side side)
{
    const uint64_t home = breakthrough_row(position, side, 0) & breakthrough_board(position);
    return breakthrough_ahead(side, home) &
           ~breakthrough_attacks(side, home & position->pieces[side]);
}

void breakthrough_describe(struct deeds *deeds);

#endif
