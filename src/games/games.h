/* The list of games. */
#ifndef BACKRANK_GAMES_GAMES_H
#define BACKRANK_GAMES_GAMES_H

#include "base/words.h"
#include "core/game.h"

enum {
    GAME_COUNT = 2
};

/* The game at `index`, from 0 to GAME_COUNT - 1. */
const struct game *games_at(int index);

/* The game with this name or alias in any letter case, or NULL. */
const struct game *games_find(const char *name);

/* The game whose positions look like `text`, or NULL. */
const struct game *games_for_position(const char *text);

/* Offers each game's name as what a mistyped word may have meant. */
void games_offer(struct nearest *nearest);

/* Ends a message with the games to choose from, each name between `before` and `after`. */
void games_append_names(struct error *error, const char *before, const char *after);

#endif
