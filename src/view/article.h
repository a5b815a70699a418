/* One game on a page: its heading, its board, its graph and its moves. */
#ifndef BACKRANK_VIEW_ARTICLE_H
#define BACKRANK_VIEW_ARTICLE_H

#include "record/record.h"

#include <stdio.h>

/* The page has defined the pieces and the board. */
bool article_write(FILE *stream, const struct record *record, enum side bottom);

#endif
