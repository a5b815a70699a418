/* The strategy that the coach teaches, and the words that it uses. */
#ifndef BACKRANK_COACH_TIPS_H
#define BACKRANK_COACH_TIPS_H

#include "view/renderer.h"

/* The name of the game's tip at `index`, from 0, or NULL past the last, which explains the words.
 */
const char *tips_name(const struct game *game, int index);

/* Prints the game's tips, each with a small board, or with a `name`, the one whose name begins so.
 * Refuses a name that fits none, and lists those there are. */
bool tips_print(const struct surface *page, const struct game *game, const char *name,
                struct error *error);

/* All the names, as "centre, shot and words". */
struct sentence tips_list(const struct game *game);

#endif
