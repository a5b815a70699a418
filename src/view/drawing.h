/* A position in SVG. Its pieces and its empty board are defined once, and then used. */
#ifndef BACKRANK_VIEW_DRAWING_H
#define BACKRANK_VIEW_DRAWING_H

#include "core/game.h"

#include <stdio.h>

struct drawing {
    const struct game *game;
    struct position position;
    uint64_t trail;   /* the squares that the last move passed */
    enum side bottom; /* whose home is nearest */
};

/* The squares that a move starts from and lands on. */
uint64_t drawing_trail(struct move move);

/* Each writes what belongs in `<defs>`: the four pieces, or the drawing's empty board. */
void drawing_define_pieces(FILE *stream);
void drawing_define_board(FILE *stream, const struct drawing *drawing);

/* Writes an `<svg>` for a page that has those definitions. */
void drawing_write_inline(FILE *stream, const struct drawing *drawing);

/* Writes a whole file, with a title for those who cannot see it and a caption of one short line. */
void drawing_write_file(FILE *stream, const struct drawing *drawing, const char *title,
                        const char *caption);

/* Writes the attributes from which the page's script draws the same: a letter for each square,
 * which names its piece's definition, and the trail. */
void drawing_write_data(FILE *stream, const struct drawing *drawing);

#endif
