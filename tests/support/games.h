/* Positions and lines of play from text. These fail the test where the text is refused. */
#ifndef BACKRANK_TESTS_GAMES_H
#define BACKRANK_TESTS_GAMES_H

#include "core/line.h"

/* A line with no moves, from a position of either game or from the start of a game that is named.
 * The caller frees it. */
struct line line_from(const char *text);

/* Plays moves that are parted by spaces, also after a draw by rule. */
void line_add(struct line *line, const char *moves);

#endif
