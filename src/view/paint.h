/* Painting the board and its pieces on the fixed display's canvas. */
#ifndef BACKRANK_VIEW_PAINT_H
#define BACKRANK_VIEW_PAINT_H

#include "view/canvas.h"

/* Where everything stands in the fixed display. That depends on the window and the kind of board
 * alone, so nothing moves during a game. */

enum {
    FRAME_COLUMNS = 2, /* on either side of the squares */
    STRIP_ROWS = 2,    /* of a panel that finds no room beside the board, without its buttons */
    WIDEST_TEXT = 100
};

/* A part for which there is no room has no rows. */
struct screen_layout {
    int tile_rows; /* of one square */
    int tile_columns;
    struct area board; /* with the sides and the bottom of its frame, whose top is the row above */
    struct area panel;
    struct area status;
    struct area messages;
    struct area long_captions; /* for more than `messages` holds, with the board in sight */
    struct area long_replies;  /* likewise, where the board may be covered */
    struct area prompt;
};

/* The board of the fixed display, at any size. */

void tiles_paint_board(struct canvas *canvas, const struct screen_layout *layout,
                       const struct scene *scene, const struct surface *surface);

/* Paints one rank that spells the program's name. */
void tiles_paint_name(struct canvas *canvas, const struct screen_layout *layout);

/* Paints plain pieces on the left of that rank and round ones on its right, as the answers no and
 * yes. */
void tiles_paint_samples(struct canvas *canvas, const struct screen_layout *layout);

/* Paints a man in three columns, to stand for its side in a text. */
void piece_paint_badge(struct brush *brush, enum side side, bool unicode);

#endif
