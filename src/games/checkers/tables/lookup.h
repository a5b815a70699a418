/* The value of a position. A table holds nothing for one with a capture to make: its captures are
 * played out instead, which leads to smaller tables. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_LOOKUP_H
#define BACKRANK_GAMES_CHECKERS_TABLES_LOOKUP_H

#include "games/checkers/tables/tablebase.h"

/* The cell of a position whose table, and all that it leads to, are in the tablebase. It is
 * CELL_UNKNOWN where a file turns out to be damaged. Its length means nothing where
 * a table with no lengths had a say. */
uint8_t lookup_cell(struct tablebase *tablebase, const struct position *position);

/* The same for any position at all. */
struct exact_value lookup_value(struct tablebase *tablebase, const struct position *position);

#endif
