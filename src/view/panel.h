/* What stands around the board of the fixed display: players, clocks, analysis, moves, status. */
#ifndef BACKRANK_VIEW_PANEL_H
#define BACKRANK_VIEW_PANEL_H

#include "view/canvas.h"

struct panel {
    struct canvas *canvas;
    struct area area;
    const struct scene *scene;
    bool unicode;
    bool clickable;
    int *first_move_row; /* that the list showed last; it scrolls only when it must */
};

/* An area of STRIP_ROWS gets the gist, and with one row more the buttons too. */
void panel_paint(const struct panel *panel);

/* Leaves out what matters least, where the row is too short. */
void panel_paint_status(const struct panel *panel, struct area area);

#endif
