/* Games for people who have no Backrank: a web page, or the diagram of one position. */
#ifndef BACKRANK_VIEW_PUBLISH_H
#define BACKRANK_VIEW_PUBLISH_H

#include "games/games.h"
#include "practice/puzzle.h"
#include "record/write/replacement.h"

#include <stdio.h>

enum medium {
    MEDIUM_NONE,
    MEDIUM_HTML,
    MEDIUM_SVG
};

/* What a name's ending asks for, in any letter case: .html or .htm, .svg, or neither. */
enum medium medium_of_ending(const char *path);

/* Replaces the file, whose name has a medium, with the game's page or with the diagram of the
 * position after `node`. `bottom` is the side at the foot of the board. Backrank reads neither
 * back, so this does not count as saving the game. */
bool publish_save(const char *path, const struct record *record, const struct node *node,
                  enum side bottom, struct receipt *receipt, struct error *error);

/* One web page of games and puzzles, which needs nothing from elsewhere. The stream's owner notices
 * a failure to write. */

/* Set `stream`, and leave the rest zero. */
struct web_page {
    FILE *stream;
    size_t games, puzzles;       /* so far */
    bool in_sheet;               /* the last of them was a puzzle */
    uint64_t boards[GAME_COUNT]; /* the sizes that have been defined, each as its last square */
    struct buffer answers;       /* to the puzzles, as the items of a list */
    struct analyst analyst;      /* that works them out, with tables of its own */
};

/* Adds a game, with `bottom` at the foot of its board. */
void web_page_add_game(struct web_page *page, const struct record *record, enum side bottom);

/* Adds a puzzle's diagram, and takes the puzzle over. Its answer is its solution as far as that is
 * sound, and otherwise is worked out, which may take a second or two. */
bool web_page_add_puzzle(struct web_page *page, struct puzzle *puzzle, struct error *error);

/* Writes the answers and the page's end, unless nothing was added, and frees its memory. */
void web_page_finish(struct web_page *page);

#endif
