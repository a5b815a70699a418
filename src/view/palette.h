/* The colours of the board, and the signs that stand for them where there are none. */
#ifndef BACKRANK_VIEW_PALETTE_H
#define BACKRANK_VIEW_PALETTE_H

#include "view/board.h"

/* Numbers in the terminal's palette of 256. Those above 15 look the same under every theme. */
enum {
    INK_BLACK = 16,
    INK_WHITE = 231,
    INK_CROWN_ON_BLACK = 220,
    INK_CROWN_ON_WHITE = 124,
    PAPER_DARK = 137,
    PAPER_LIGHT = 180
};

struct mark_look {
    char left;     /* of a piece, and alone on an empty square */
    char right;    /* of a piece */
    uint8_t paper; /* the square's colour */
    const char *meaning;
};

extern const struct mark_look mark_looks[BOARD_MARKS];

/* What one square shows. */
struct tile {
    int square;
    bool dark;
    bool used; /* a piece may stand here */
    bool occupied;
    bool king;
    enum side side;
    const struct mark_look *mark; /* or NULL */
    uint8_t paper;
};

/* The square in a column and a row of the board, counted from its top left corner. */
struct tile tile_at(const struct game *game, const struct position *position, enum side bottom,
                    const uint64_t marks[BOARD_MARKS], int column, int row);

/* A piece in three columns. */
const char *piece_shape(enum side side, bool king, bool unicode);

#endif
