/* The moves of the current line in the fixed display, each of which can be clicked. The cost
 * depends on the room, and not on the length of the game. */
#ifndef BACKRANK_VIEW_MOVE_LIST_H
#define BACKRANK_VIEW_MOVE_LIST_H

#include "view/canvas.h"

/* Paints a move of each side to a row, in as many columns as fit. `*first_row` is kept as it is
 * unless the move on the board would be out of sight. */
void move_list_paint(struct canvas *canvas, struct area area, const struct scene *scene,
                     int *first_row);

/* Paints the moves around the one on the board in a single row. */
void move_list_paint_row(struct brush brush, const struct scene *scene);

#endif
