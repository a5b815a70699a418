/* Where everything stands in the fixed display. That depends on the window and the kind of board
 * alone, so nothing moves during a game. */
#ifndef BACKRANK_VIEW_LAYOUT_H
#define BACKRANK_VIEW_LAYOUT_H

#include "view/canvas.h"

enum {
    FRAME_COLUMNS = 2, /* on either side of the squares */
    STRIP_ROWS = 2,    /* of a panel that finds no room beside the board */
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

/* `position` gives the board's size, and is NULL where there is none. */
struct screen_layout layout_window(int rows, int columns, const struct position *position);

#endif
