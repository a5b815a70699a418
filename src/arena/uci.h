/* The engine's side of UCI, in Fairy-Stockfish's dialect. */
#ifndef BACKRANK_ARENA_UCI_H
#define BACKRANK_ARENA_UCI_H

#include "core/game.h"

#include <stdio.h>

/* Answers commands until `quit` or the end of the input, where a bounded search is finished first.
 * `game` and `seed` hold until options change them. Bad input is reported in an `info string`;
 * it fails only for want of memory. */
bool uci_serve(FILE *in, FILE *out, const struct game *game, uint64_t seed, struct error *error);

#endif
