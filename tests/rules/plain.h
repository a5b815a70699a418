/* Both games' rules once more, square by square and sharing no code with the product, to hold the
 * bitboards against. */
#ifndef BACKRANK_TESTS_PLAIN_H
#define BACKRANK_TESTS_PLAIN_H

#include "core/position.h"

struct plain_move {
    int count;
    uint8_t squares[MAX_MOVE_SQUARES];
    int captures;
    struct position after;
};

struct plain_list {
    int count;
    struct plain_move moves[MAX_MOVES];
};

/* Each lists the legal moves and returns the result, which is unfinished where there are any. */
enum result plain_breakthrough(const struct position *position, struct plain_list *list);
enum result plain_checkers(const struct position *position, struct plain_list *list);

#endif
