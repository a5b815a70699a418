/* What the tests of the tables and the solver share. */
#ifndef TESTS_EXACT_COMMON_H
#define TESTS_EXACT_COMMON_H

#include "../support/games.h"
#include "../support/support.h"

#include "base/random.h"
#include "core/notation.h"
#include "games/games.h"
#include "solver/solver.h"

#define FIRST_POSITION "W:WK19,K23:B12,K28"

const struct game *checkers(void);

/* A position of either game. */
struct position position_from(const char *text);

/* The default tables, from a cache that all tests share and none may change. */
struct endgames *shared_tables(void);

/* Puts a copy of those into the test's own cache, and returns the folder. */
const char *copy_shared_tables(void);

/* A valid position that is not over, with so many pieces a side on a board of this size. */
struct position random_position(const struct game *game, int files, int ranks, int white, int black,
                                struct random *random);

/* The position at the end of a line, every move of which must be legal. */
struct position position_after(const struct game *game, struct position position,
                               const struct proof_line *line);

/* The moves of a line, parted by spaces. */
const char *line_text(const struct game *game, const struct proof_line *line);

/* Whether the side wins within so many plies, by plain minimax. */
bool wins_within(const struct game *game, const struct position *position, enum side side,
                 int plies);

struct solver *new_solver(const struct game *game, struct endgames *tables);

#endif
