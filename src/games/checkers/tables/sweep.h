/* Solving the quiet positions of a slice and its twin, a word at a time. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_SWEEP_H
#define BACKRANK_GAMES_CHECKERS_TABLES_SWEEP_H

#include "games/checkers/tables/store.h"

/* Gives values to the marked positions of two slices, each of which has the other's rows as its
 * lanes. Every other slice that a move leads to is solved. On failure the store knows why. */
bool sweep_solve(struct slice_store *store, const struct slice slices[SIDES]);

#endif
