/* The ideas that a line of best play shows. Puzzles are labelled with them, and hints name them. */
#ifndef BACKRANK_PRACTICE_THEME_H
#define BACKRANK_PRACTICE_THEME_H

#include "core/advice.h"

/* The set of themes, as `bit(theme)`, that legal moves from `start` show; perhaps none. Whether
 * they are good moves is the caller's concern. `bits_first` gives the set's main theme. */
uint64_t themes_of_line(const struct game *game, const struct position *start,
                        const struct move *moves, int length);

/* The squares of the wing that a move lands on, if one defender at most faces it there while an
 * army stands elsewhere; or else none. */
uint64_t theme_thin_wing(const struct position *position, struct move move);

/* The word that files and options use, such as "shot". */
const char *theme_name(enum theme theme);

/* Reads a theme's name in any letter case. */
bool theme_parse(const char *text, enum theme *theme);

/* The idea as a sentence of advice that holds the theme's name and gives no move away. */
const char *theme_phrase(enum theme theme);

#endif
