/* The board of the fixed display, at any size. */
#ifndef BACKRANK_VIEW_TILES_H
#define BACKRANK_VIEW_TILES_H

#include "view/layout.h"

void tiles_paint_board(struct canvas *canvas, const struct screen_layout *layout,
                       const struct scene *scene, const struct surface *surface);

/* Paints one rank that spells the program's name. */
void tiles_paint_name(struct canvas *canvas, const struct screen_layout *layout);

#endif
