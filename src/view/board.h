/* The board, drawn in ASCII. Colour adds to the drawing and never carries a meaning alone. */
#ifndef BACKRANK_VIEW_BOARD_H
#define BACKRANK_VIEW_BOARD_H

#include "core/game.h"
#include "view/palette.h"

#include <stdio.h>

/* Why a square stands out. Where a square has several marks, the last in this list shows. */
enum board_mark {
    BOARD_TRAIL,    /* the last move passed here */
    BOARD_TAKEN,    /* the last move took a piece here */
    BOARD_MOVABLE,  /* this piece can move */
    BOARD_NOTED,    /* the text speaks of this square */
    BOARD_STEP,     /* the selected piece can step here */
    BOARD_CAPTURE,  /* the selected piece captures here */
    BOARD_SELECTED, /* the piece in hand */
    BOARD_MARKS
};

/* A zeroed view is a plain board with White at the bottom and nothing marked. */
struct board_view {
    bool colour;
    bool small;                  /* one line a rank, where the usual board takes two */
    bool unicode;                /* pieces are round */
    bool unnumbered;             /* the squares bear no names */
    bool bare_frame;             /* it has no letters, where the squares bear numbers */
    enum side bottom;            /* whose home is nearest */
    uint64_t marks[BOARD_MARKS]; /* the squares that bear each mark */
    const char *beside;          /* lines to print to the right of the board, or NULL */
};

/* Draws at most 18 lines of 52 columns, or 9 of 35 when small, not counting the text beside. Text
 * that is longer than the board runs on below it. */
void board_draw(FILE *out, const struct game *game, const struct position *position,
                const struct board_view *view);

/* The squares that a move starts from and lands on. */
uint64_t board_trail(struct move move);

/* Marks `move` as the one just played from the position `before`. */
void board_mark_played(uint64_t marks[BOARD_MARKS], const struct game *game,
                       const struct position *before, struct move move);

/* Marks a legal move as one on offer: its piece, and where it goes. */
void board_mark_offered(uint64_t marks[BOARD_MARKS], struct move move);

/* Prints a line for each kind of mark in the view, which says what it means. */
void board_print_legend(FILE *out, const struct board_view *view);

/* Prints a man of this side as the board shows it, three columns wide. */
void board_print_piece(FILE *out, enum side side, const struct board_view *view);

/* The tints of the marks, and the signs that stand for them where there is no colour. */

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
