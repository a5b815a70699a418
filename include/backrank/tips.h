/* The strategy that the coach teaches, and the words that it uses. */
#ifndef BACKRANK_TIPS_H
#define BACKRANK_TIPS_H

#include "backrank/game.h"

#include <stdio.h>

/* Prints the game's tips, each with a small board, or with a `name`, the one whose name begins so.
 * Refuses a name that fits none, and lists those there are. */
bool tips_print(FILE *out, bool colour, const struct game *game, const char *name,
                struct error *error);

#endif
