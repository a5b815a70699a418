/* Building a table with no lengths, and its twin, slice by slice. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_SLICED_H
#define BACKRANK_GAMES_CHECKERS_TABLES_SLICED_H

#include "games/checkers/tables/store.h"

/* Solves the slices that an earlier build did not, and maps the finished files. Every table that a
 * capture or a crowning leads to is mapped. */
bool sliced_build(struct slice_store *store, struct table *table, struct error *error);

#endif
