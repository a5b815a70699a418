/* Whether a position makes a good puzzle. */
#ifndef BACKRANK_TRAIN_CANDIDATE_H
#define BACKRANK_TRAIN_CANDIDATE_H

#include "practice/puzzle.h"

/* Adds a puzzle with all but a name, if the position has a proven goal that one move alone reaches,
 * that move is clearly the best and not forced, and the solution shows one of the themes `wanted`.
 * It changes the analyst's budgets, and fails only when memory runs out. */
bool candidate_try(struct analyst *analyst, const struct position *position, uint64_t wanted,
                   struct puzzle_set *finds, struct error *error);

#endif
