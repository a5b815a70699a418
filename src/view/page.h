/* One web page of games and puzzles, which needs nothing from elsewhere. The stream's owner notices
 * a failure to write. */
#ifndef BACKRANK_VIEW_PAGE_H
#define BACKRANK_VIEW_PAGE_H

#include "games/games.h"
#include "practice/puzzle.h"

#include <stdio.h>

/* Set `stream`, and leave the rest zero. */
struct web_page {
    FILE *stream;
    size_t games, puzzles;       /* so far */
    bool in_sheet;               /* the last of them was a puzzle */
    uint64_t boards[GAME_COUNT]; /* the sizes that have been defined, each as its last square */
    struct puzzle_set answers;   /* the puzzles that have a solution, numbered as on the page */
};

/* Adds a game, with `bottom` at the foot of its board. */
bool web_page_add_game(struct web_page *page, const struct record *record, enum side bottom);

/* Adds a puzzle's diagram, and takes the puzzle over, also on failure. */
bool web_page_add_puzzle(struct web_page *page, struct puzzle *puzzle);

/* Writes the answers and the page's end, unless nothing was added, and frees its memory. */
void web_page_finish(struct web_page *page);

#endif
