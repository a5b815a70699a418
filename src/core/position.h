/* Sides, squares, positions and moves: the small values that every game is made of. */
#ifndef BACKRANK_CORE_POSITION_H
#define BACKRANK_CORE_POSITION_H

#include "base/bits.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum side {
    SIDE_WHITE,
    SIDE_BLACK
};

enum result {
    RESULT_UNFINISHED,
    RESULT_WHITE,
    RESULT_BLACK,
    RESULT_DRAW
};

/* In every game a square is rank * 8 + file, with a1 as 0 and White at the bottom. A smaller board
 * sits in the a1 corner. A set of squares is a uint64_t. */
enum {
    SIDES = 2,
    BOARD_WIDTH = 8,
    BOARD_SQUARES = 64,
    MAX_MOVES = 128,      /* legal moves in one position */
    MAX_MOVE_SQUARES = 13 /* the first square and every landing */
};

struct position {
    uint64_t pieces[SIDES]; /* the squares of each side, kings included */
    uint64_t kings;         /* the squares of both sides' kings */
    uint8_t turn;           /* enum side */
    uint8_t files;          /* the board's width */
    uint8_t ranks;          /* the board's height */
};

struct move {
    uint8_t from;
    uint8_t to;
    uint8_t captures; /* how many pieces it takes */
    uint8_t jumps;    /* how many leaps over a piece; 0 for a move to a neighbouring square */
    uint32_t path;    /* two bits a leap, the first lowest; see `jump_step` */
};

struct move_list {
    int count;
    struct move moves[MAX_MOVES];
};

static inline enum side side_other(enum side side)
{
    return side == SIDE_WHITE ? SIDE_BLACK : SIDE_WHITE;
}

static inline enum result result_win_for(enum side side)
{
    return side == SIDE_WHITE ? RESULT_WHITE : RESULT_BLACK;
}

static inline int square_at(int file, int rank)
{
    return rank * BOARD_WIDTH + file;
}

static inline int square_file(int square)
{
    return square % BOARD_WIDTH;
}

static inline int square_rank(int square)
{
    return square / BOARD_WIDTH;
}

/* The squares of one rank, counted from 0. */
static inline uint64_t rank_squares(int rank)
{
    return UINT64_C(0xff) << (rank * BOARD_WIDTH);
}

/* The squares of one file, counted from 0. */
static inline uint64_t file_squares(int file)
{
    return UINT64_C(0x0101010101010101) << file;
}

/* The diagonal step, as a difference of squares, that the lowest two bits of `path` stand for. */
static inline int jump_step(uint32_t path)
{
    static const int8_t steps[] = {7, 9, -9, -7};
    return steps[path & 3];
}

static inline bool move_equal(struct move a, struct move b)
{
    return a.from == b.from && a.to == b.to && a.jumps == b.jumps && a.path == b.path;
}

static inline uint64_t position_occupied(const struct position *position)
{
    return position->pieces[SIDE_WHITE] | position->pieces[SIDE_BLACK];
}

static inline bool position_is_small(const struct position *position)
{
    return position->files != BOARD_WIDTH || position->ranks != BOARD_WIDTH;
}

static inline bool position_equal(const struct position *a, const struct position *b)
{
    return a->pieces[SIDE_WHITE] == b->pieces[SIDE_WHITE] &&
           a->pieces[SIDE_BLACK] == b->pieces[SIDE_BLACK] && a->kings == b->kings &&
           a->turn == b->turn && a->files == b->files && a->ranks == b->ranks;
}

/* The same pieces with the other side to move, which shows what that side threatens. */
static inline struct position position_passed(const struct position *position)
{
    struct position passed = *position;
    passed.turn = (uint8_t)side_other(position->turn);
    return passed;
}

/* The same pieces with this side to move. */
static inline struct position position_for(const struct position *position, enum side side)
{
    return position->turn == side ? *position : position_passed(position);
}

/* The side whose piece stands on a square that is not empty. */
static inline enum side position_owner(const struct position *position, int square)
{
    return bits_has(position->pieces[SIDE_WHITE], square) ? SIDE_WHITE : SIDE_BLACK;
}

/* The pieces of `side` less those of the other. */
static inline int position_lead(const struct position *position, enum side side)
{
    return bits_count(position->pieces[side]) - bits_count(position->pieces[side_other(side)]);
}

/* The rows that a square lies ahead of the side's own first row. */
static inline int rows_advanced(const struct position *position, enum side side, int square)
{
    return side == SIDE_WHITE ? square_rank(square) : position->ranks - 1 - square_rank(square);
}

/* A hash of the pieces and the turn, the same on every machine. */
static inline uint64_t position_hash(const struct position *position)
{
    return bits_mix(position->pieces[SIDE_WHITE] + UINT64_C(0x9e3779b97f4a7c15)) ^
           bits_mix(~position->pieces[SIDE_BLACK]) * 3 ^
           bits_mix(position->kings + UINT64_C(0x632be59bd9b4e019) * (position->turn + 1U));
}

/* Writes the move's first square and each landing, and returns how many there are. */
int move_squares(struct move move, uint8_t squares[MAX_MOVE_SQUARES]);

/* Reads a letter and a digit, such as e2, that name a square of the position's board. Returns the
 * bytes it took: 2, or 0 if there is no such square at the start of `text`. */
size_t square_read_algebraic(const struct position *position, const char *text, size_t length,
                             int *square);

/* The move's place in the list, or -1. */
int move_list_find(const struct move_list *list, struct move move);

/* "white" or "black". */
const char *side_name(enum side side);

/* "White" or "Black". */
const char *side_title(enum side side);

/* "white", "black", "draw" or "unfinished". */
const char *result_name(enum result result);

/* Reads a result's name in any letter case. */
bool result_parse(const char *text, enum result *result);

/* ---- Finding positions again ----
 *
 * A hash table from keys, such as those of positions, to places in some array. */

enum {
    NO_PLACE = -1
};

/* A zeroed one is empty. The keys are hashes already. */
struct key_index {
    struct key_slot *slots;
    size_t size; /* 0 or a power of two */
    size_t count;
};

/* A key that tells the sizes of board apart too. */
static inline uint64_t position_key(const struct position *position)
{
    return position_hash(position) + (uint64_t)square_at(position->files, position->ranks);
}

/* The key's place, or NO_PLACE. */
int key_index_find(const struct key_index *index, uint64_t key);

/* Adds a key that is not there. */
void key_index_add(struct key_index *index, uint64_t key, int place);

void key_index_free(struct key_index *index);

#endif
