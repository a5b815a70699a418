/* What the files of Breakthrough share: the board as bitboards, and the parts of its table. */
#ifndef BACKRANK_GAMES_BREAKTHROUGH_BREAKTHROUGH_H
#define BACKRANK_GAMES_BREAKTHROUGH_BREAKTHROUGH_H

#include "core/game.h"

enum {
    BREAKTHROUGH_MIN_FILES = 2,
    BREAKTHROUGH_MIN_RANKS = 4,
    BREAKTHROUGH_HOME_ROWS = 2
};

/* Every square of the position's board. */
static inline uint64_t breakthrough_board(const struct position *position)
{
    return (bit(position->files) - 1) * file_squares(0) >>
           (BOARD_WIDTH - position->ranks) * BOARD_WIDTH;
}

/* The row that is `row` steps from the side's home row. */
static inline uint64_t breakthrough_row(const struct position *position, enum side side, int row)
{
    return rank_squares(side == SIDE_WHITE ? row : position->ranks - 1 - row);
}

/* The squares straight ahead of these. */
static inline uint64_t breakthrough_ahead(enum side side, uint64_t squares)
{
    return side == SIDE_WHITE ? squares << BOARD_WIDTH : squares >> BOARD_WIDTH;
}

/* The squares to the left and right of these. On a small board, some may lie beyond it. */
static inline uint64_t breakthrough_beside(uint64_t squares)
{
    return (squares & ~file_squares(0)) >> 1 | (squares & ~file_squares(BOARD_WIDTH - 1)) << 1;
}

/* The squares that the side's pieces on `squares` attack, or defend. */
static inline uint64_t breakthrough_attacks(enum side side, uint64_t squares)
{
    return breakthrough_beside(breakthrough_ahead(side, squares));
}

/* The squares that the side's pieces on `squares` can move to. */
static inline uint64_t breakthrough_reach(const struct position *position, enum side side,
                                          uint64_t squares)
{
    const uint64_t ahead = breakthrough_ahead(side, squares);
    return ((ahead & ~position_occupied(position)) |
            (breakthrough_beside(ahead) & ~position->pieces[side])) &
           breakthrough_board(position);
}

/* Whether a piece stands on its far row or a side has none. */
static inline bool breakthrough_is_over(const struct position *position)
{
    const uint64_t white = position->pieces[SIDE_WHITE];
    const uint64_t black = position->pieces[SIDE_BLACK];
    return white == 0 || black == 0 ||
           (white >> (position->ranks - 1) * BOARD_WIDTH | (black & rank_squares(0))) != 0;
}

/* Lists the moves that land on `targets`, squares of the board, in a game that is not over. */
void breakthrough_generate_onto(const struct position *position, uint64_t targets,
                                struct move_list *list);

/* `struct game_rules` says what these promise. */
void breakthrough_generate(const struct position *position, struct move_list *list);
void breakthrough_play(const struct position *before, struct move move, struct position *after);
enum result breakthrough_outcome(const struct position *position, const char **why);
bool breakthrough_reversible(const struct position *before, struct move move);
bool breakthrough_validate(const struct position *position, struct error *error);
bool breakthrough_start_sized(int files, int ranks, struct position *position, struct error *error);
void breakthrough_mirror(const struct position *position, struct position *twin);

/* `struct game_notation` says what these promise. */
void breakthrough_write_square(int square, char text[SQUARE_TEXT_SIZE]);
bool breakthrough_resembles_position(const char *text);
bool breakthrough_read_position(const char *text, struct position *position, struct error *error);
void breakthrough_write_position(const struct position *position, char text[POSITION_TEXT_SIZE]);
void breakthrough_refuse(const struct position *position, const struct route *route,
                         struct error *error);

extern const struct game_evaluation breakthrough_evaluation;
extern const struct game_proof breakthrough_proof;
extern const struct game_advice breakthrough_advice;

#endif
