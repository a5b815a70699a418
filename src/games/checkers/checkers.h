/* What the files of checkers share: the board as bitboards, and the parts of its table.
 *
 * A diagonal step is a shift by 7 or 9. One that leaves the side of the board wraps onto a light
 * square, so masking with the dark squares is the only edge test needed. */
#ifndef BACKRANK_GAMES_CHECKERS_CHECKERS_H
#define BACKRANK_GAMES_CHECKERS_CHECKERS_H

#include "core/game.h"

#include <assert.h>
#include <stdlib.h>

#define CHECKERS_DARK UINT64_C(0xaa55aa55aa55aa55)

enum {
    CHECKERS_SQUARES = 32,
    CHECKERS_MOST_PIECES = 12
};

/* The row on which the side's men are crowned. */
static inline uint64_t checkers_crowning_row(enum side side)
{
    return rank_squares(side == SIDE_WHITE ? BOARD_WIDTH - 1 : 0);
}

static inline uint64_t checkers_empty(const struct position *position)
{
    return CHECKERS_DARK & ~position_occupied(position);
}

/* The side's pieces that may move toward rank 8. */
static inline uint64_t checkers_rising(const struct position *position, enum side side)
{
    return position->pieces[side] & (side == SIDE_WHITE ? UINT64_MAX : position->kings);
}

/* The side's pieces that may move toward rank 1. */
static inline uint64_t checkers_falling(const struct position *position, enum side side)
{
    return position->pieces[side] & (side == SIDE_BLACK ? UINT64_MAX : position->kings);
}

/* Those of the pieces that can leap over one of `prey`. */
static inline uint64_t checkers_leapers(uint64_t rising, uint64_t falling, uint64_t prey,
                                        uint64_t empty)
{
    const uint64_t up = (empty >> 7 & prey) >> 7 | (empty >> 9 & prey) >> 9;
    const uint64_t down = (empty << 7 & prey) << 7 | (empty << 9 & prey) << 9;
    return (rising & up) | (falling & down);
}

/* The side's pieces that could capture if it were their turn. */
static inline uint64_t checkers_jumpers(const struct position *position, enum side side)
{
    return checkers_leapers(checkers_rising(position, side), checkers_falling(position, side),
                            position->pieces[side_other(side)], checkers_empty(position));
}

/* The side's pieces that have an empty square to step to. */
static inline uint64_t checkers_steppers(const struct position *position, enum side side)
{
    const uint64_t empty = checkers_empty(position);
    return (checkers_rising(position, side) & (empty >> 7 | empty >> 9)) |
           (checkers_falling(position, side) & (empty << 7 | empty << 9));
}

/* The steps that a king needs from one square to another, on an empty board. */
static inline int checkers_distance(int from, int to)
{
    const int files = abs(square_file(from) - square_file(to));
    const int ranks = abs(square_rank(from) - square_rank(to));
    return files > ranks ? files : ranks;
}

/* The first of `squares` that is nearest to `from`. */
static inline int checkers_nearest(uint64_t squares, int from)
{
    assert(squares != 0);
    int nearest = 0;
    for (int least = BOARD_WIDTH; squares != 0;) {
        const int square = bits_pop(&squares);
        const int steps = checkers_distance(from, square);
        if (steps < least) {
            least = steps;
            nearest = square;
        }
    }
    return nearest;
}

/* `struct game_rules` says what these promise. */
void checkers_generate(const struct position *position, struct move_list *list);
bool checkers_allows_step(const struct position *position, struct move move);
void checkers_play(const struct position *before, struct move move, struct position *after);
enum result checkers_outcome(const struct position *position, const char **why);
bool checkers_reversible(const struct position *before, struct move move);
bool checkers_validate(const struct position *position, struct error *error);
bool checkers_start_sized(int files, int ranks, struct position *position, struct error *error);
void checkers_mirror(const struct position *position, struct position *twin);

/* The number, from 1 to 32, of a dark square. */
static inline int checkers_number(int square)
{
    return (BOARD_WIDTH - 1 - square_rank(square)) * 4 + square_file(square) / 2 + 1;
}

/* The square with a number from 1 to 32. */
static inline int checkers_square(int number)
{
    const int rank = BOARD_WIDTH - 1 - (number - 1) / 4;
    return square_at((number - 1) % 4 * 2 + rank % 2, rank);
}

#define CHECKERS_START                                                                             \
    {                                                                                              \
        .pieces = {UINT64_C(0x000000000055aa55), UINT64_C(0xaa55aa0000000000)},                    \
        .turn = SIDE_BLACK, .files = BOARD_WIDTH, .ranks = BOARD_WIDTH                             \
    }

/* `struct game_notation` says what these promise. */
size_t checkers_read_square(const struct position *position, const char *text, size_t length,
                            int *square);
void checkers_write_square(int square, char text[SQUARE_TEXT_SIZE]);
void checkers_refuse(const struct position *position, const struct route *route,
                     struct error *error);

bool checkers_resembles_position(const char *text);
bool checkers_read_position(const char *text, struct position *position, struct error *error);
void checkers_write_position(const struct position *position, char text[POSITION_TEXT_SIZE]);

extern const struct game_evaluation checkers_evaluation;
extern const struct game_proof checkers_proof;
extern const struct game_endgames checkers_endgames;
extern const struct game_advice checkers_advice;
extern const struct game_theory checkers_theory;

#endif
