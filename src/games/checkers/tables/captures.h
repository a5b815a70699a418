/* The positions of a slice that have a capture to make, whose values lie in smaller tables. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_CAPTURES_H
#define BACKRANK_GAMES_CHECKERS_TABLES_CAPTURES_H

#include "games/checkers/tables/store.h"

/* Allocates a slice's values, fills in those positions, marks the quiet ones, and counts both kinds
 * into `positions`. Free the values even after a failure, of which the store knows the cause. */
bool captures_resolve(struct slice_store *store, struct slice *slice, uint64_t *positions);

#endif
