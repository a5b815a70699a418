/* An opening's name and the book's moves, for a person or a script. */
#ifndef BACKRANK_VIEW_OPENING_H
#define BACKRANK_VIEW_OPENING_H

#include "base/json.h"
#include "view/renderer.h"

/* The opening of a game and where it left the book. It is empty where there is nothing to say. */
struct sentence opening_summary(const struct line *line);

/* Prints the opening, and the book's moves at the end of the line or else where it left the book.
 */
void opening_print(const struct surface *surface, const struct line *line);

/* The same in a few lines of prose, with each move marked as one to type. */
struct sentence opening_describe(const struct line *line);

/* Adds the name under this key, and `ballot`; each is null where there is none. */
void opening_add_title(struct json *json, const char *key, const struct line *line);

/* Adds `left_book`: the ply that did, or null. */
void opening_add_exit(struct json *json, const struct line *line);

#endif
