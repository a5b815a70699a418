/* Where a position lies in a table of cells.
 *
 * Each side's men and kings are a group. A group is numbered among the sets of its size, on the
 * board as its owner sees it, so one table serves both colours. Groups are numbered independently:
 * the cells where they overlap are wasted, but a move changes only one number. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_INDEX_H
#define BACKRANK_GAMES_CHECKERS_TABLES_INDEX_H

#include "core/endgames.h"
#include "games/checkers/rules.h"

#include <assert.h>

enum {
    MAX_TABLE_PIECES = 7,
    MAX_GROUP = MAX_TABLE_PIECES - 1,
    MAX_COUNTED_GROUP = 4, /* in a table with lengths */
    MAN_SQUARES = 28,
    KING_DIRECTIONS = 4
};

/* The digits of a cell's index, the most significant first. */
enum group {
    MOVER_MEN,
    OTHER_MEN,
    OTHER_KINGS,
    MOVER_KINGS,
    GROUPS
};

/* The shape of one table. */
struct table_layout {
    int pieces[GROUPS];
    uint32_t sets[GROUPS]; /* how many ways there are to place the group */
    uint64_t cells;
};

/* `binomials[k][n]` is the number of ways to choose k of n. */
extern const uint32_t binomials[MAX_GROUP + 1][CHECKERS_SQUARES + 1];

struct set_number {
    uint32_t number;
    int size;
};

/* Numbers a set of at most MAX_GROUP squares. Sets that men can stand on come first. */
static inline struct set_number set_number(uint64_t squares, enum side owner)
{
    struct set_number set = {0, 0};
    while (squares) {
        const int square = owner == SIDE_WHITE ? bits_first(squares) : bits_last(squares);
        const int seen = owner == SIDE_WHITE ? square : BOARD_SQUARES - 1 - square;
        set.number += binomials[++set.size][seen >> 1];
        squares ^= owner == SIDE_WHITE ? squares & -squares : bit(square);
    }
    return set;
}

static inline uint32_t layout_index(const struct table_layout *layout, uint32_t mover_men,
                                    uint32_t other_men, uint32_t other_kings, uint32_t mover_kings)
{
    assert(layout->cells <= UINT32_MAX);
    const uint32_t men = mover_men * layout->sets[OTHER_MEN] + other_men;
    return (men * layout->sets[OTHER_KINGS] + other_kings) * layout->sets[MOVER_KINGS] +
           mover_kings;
}

struct table_layout layout_of(struct force mover, struct force other);

int layout_pieces(const struct table_layout *layout);

/* Every set of one size, by its number. */
struct set_list {
    uint64_t *squares[SIDES]; /* as each side would own it */
    /* These two only up to MAX_COUNTED_GROUP: */
    uint32_t *first_step; /* where its steps begin in `steps`; the next set's end them */
    uint32_t *steps;      /* the numbers of the sets that one king's step leads to */
};

struct set_lists {
    struct set_list of_size[MAX_GROUP + 1];
};

/* Lists the sets that tables of up to `pieces` need. Free the lists even after a failure. */
bool set_lists_make(struct set_lists *lists, int pieces, struct error *error);

void set_lists_free(struct set_lists *lists);

/* Visits a table's cells in order, as positions with White to move. */
struct index_walk {
    const struct table_layout *layout;
    const uint64_t *squares[GROUPS];
    uint32_t numbers[GROUPS];
};

struct index_walk walk_from(const struct table_layout *layout, const struct set_lists *lists,
                            uint32_t index);

/* Writes the next cell's position, and returns false where its groups overlap. */
static inline bool walk_next(struct index_walk *walk, struct position *position)
{
    uint64_t at[GROUPS];
    for (int group = 0; group < GROUPS; group++)
        at[group] = walk->squares[group][walk->numbers[group]];
    for (int group = GROUPS - 1; group >= 0; group--) {
        if (++walk->numbers[group] < walk->layout->sets[group])
            break;
        walk->numbers[group] = 0;
    }
    const uint64_t men = at[MOVER_MEN] | at[OTHER_MEN];
    *position = (struct position){
        .pieces = {at[MOVER_MEN] | at[MOVER_KINGS], at[OTHER_MEN] | at[OTHER_KINGS]},
        .kings = at[MOVER_KINGS] | at[OTHER_KINGS],
        .turn = SIDE_WHITE,
        .files = BOARD_WIDTH,
        .ranks = BOARD_WIDTH};
    return !(position->pieces[SIDE_WHITE] & position->pieces[SIDE_BLACK]) &&
           !(men & position->kings);
}

/* The squares one diagonal step up the board from these. */
static inline uint64_t steps_up(uint64_t squares)
{
    return (squares << 7 | squares << 9) & CHECKERS_DARK;
}

/* The same in any direction. */
static inline uint64_t steps_around(uint64_t squares)
{
    return steps_up(squares) | ((squares >> 7 | squares >> 9) & CHECKERS_DARK);
}

#endif
