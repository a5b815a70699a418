/* A game's moves in HTML, with their marks, comments and variations. */
#ifndef BACKRANK_VIEW_MOVES_H
#define BACKRANK_VIEW_MOVES_H

#include "record/record.h"

#include <stdio.h>

/* Each move carries the position after it, and the place of the move before it among the game's
 * moves, from 1, for the page's script. */
void moves_write_html(FILE *stream, const struct record *record, enum side bottom);

#endif
