/* Retrograde analysis with lengths, of a table that is whole in memory. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_RETROGRADE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_RETROGRADE_H

#include "games/checkers/tables/work.h"

/* Fills the allocated cells of a table and its twin, whose successors are unpacked. A position with
 * a capture gets its value too, and a cell that is no position gets CELL_UNKNOWN. */
bool retrograde_solve(struct work *work, struct table *table, struct error *error);

#endif
