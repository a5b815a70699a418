/* The ideas that a line of best play shows. Puzzles are labelled with them, and hints name them. */
#ifndef BACKRANK_THEME_H
#define BACKRANK_THEME_H

#include "backrank/game.h"

/* The most telling first. Each is about the side that plays the line's first move. */
enum theme {
    THEME_SHOT,      /* compulsory captures take its pieces, and it takes more */
    THEME_BLOCK,     /* the line ends with enemy pieces that cannot move */
    THEME_SACRIFICE, /* the first move offers a piece that the captures do not win back */
    THEME_EXCHANGE,  /* the first move starts a trade that loses nothing */
    THEME_TEMPO,     /* the first move threatens nothing, yet every reply loses a piece */
    THEME_RUNNER,    /* within three moves it has a piece that nothing can stop */
    THEME_CROWNING,  /* within three moves it crowns a man */
    THEME_ENDGAME    /* few pieces are left */
};

enum {
    THEME_COUNT = 8
};

/* The set of themes, as `bit(theme)`, that legal moves from `start` show; perhaps none. Whether
 * they are good moves is the caller's concern. `bits_first` gives the set's main theme. */
uint64_t themes_of_line(const struct game *game, const struct position *start,
                        const struct move *moves, int length);

/* The word that files and options use, such as "shot". */
const char *theme_name(enum theme theme);

/* Reads a theme's name in any letter case. */
bool theme_parse(const char *text, enum theme *theme);

/* The idea as a sentence of advice that holds the theme's name and gives no move away. */
const char *theme_phrase(enum theme theme);

#endif
