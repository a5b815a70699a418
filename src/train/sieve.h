/* Quick tests of the board alone, which rule most positions out for a theme that is rare. */
#ifndef BACKRANK_TRAIN_SIEVE_H
#define BACKRANK_TRAIN_SIEVE_H

#include "core/advice.h"

/* Whether a position, in which the game goes on, is worth a search. */
typedef bool sieve(const struct game *game, const struct position *position);

/* NULL where the theme has none in this game. */
sieve *sieve_for(const struct game *game, enum theme theme);

#endif
