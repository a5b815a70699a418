/* Pieces for the fixed display: solid in colour, and outlined or hatched without. */
#ifndef BACKRANK_VIEW_PIECES_H
#define BACKRANK_VIEW_PIECES_H

#include "view/canvas.h"
#include "view/palette.h"

/* Paints a square's piece over its area, which is more than one row high. Returns the part of its
 * middle row that the piece covers. One that hides its square's `number` bears it. */
struct area piece_paint(struct canvas *canvas, struct area area, const struct tile *tile,
                        bool unicode, const char *number);

/* Paints a piece in two columns of one row. In colour it bears any `number`. */
void piece_paint_flat(struct brush *brush, const struct tile *tile, bool unicode,
                      const char *number);

/* Paints a man in three columns, to stand for its side in a text. */
void piece_paint_badge(struct brush *brush, enum side side, bool unicode);

#endif
