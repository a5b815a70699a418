/* What the engine's tests share. */
#ifndef TESTS_ENGINE_COMMON_H
#define TESTS_ENGINE_COMMON_H

#include "../support/games.h"
#include "../support/support.h"

#include "base/random.h"
#include "core/notation.h"
#include "engine/engine.h"
#include "games/games.h"

/* A line from a position, or from the start of the game of that name, through these moves. */
struct line line_of(const char *position, const char *moves);

/* Plays a random legal move, and returns false if there is none. */
bool wander(const struct game *game, struct position *position, struct random *random);

/* The result of a new engine's search. It holds until the next call. */
const struct search_result *search(const struct line *line, struct search_request request);

const char *best_move(const struct line *line, struct search_request request);

/* By plain minimax, the plies to the end with best play, negative for a loss, if that is within
 * `depth`; otherwise 0. The game is not over. */
int plain_win_in(const struct game *game, const struct position *position, int depth);

#endif
