/* A coach on a small, fixed number of nodes, for one position. */
#ifndef TESTS_COACH_FIXTURE_H
#define TESTS_COACH_FIXTURE_H

#include "../support/games.h"
#include "../support/support.h"

#include "coach/coach.h"

#define SHOT "B:W19,20,29,30,31:B1,4,8,11,12"        /* 11-16 20x11 8x15x24 */
#define BEFORE_SHOT "W:W19,24,29,30,31:B1,4,8,11,12" /* 24-20 allows it */

struct fixture {
    struct line line;
    struct endgames *tables;
    struct analyst coach;
};

/* Sets up a position, or a game's start, with `moves` played. */
struct fixture fixture_open(const char *position, const char *moves);

void fixture_close(struct fixture *fixture);

/* A legal move at the end of the fixture's line. */
struct move fixture_move(const struct fixture *fixture, const char *text);

#endif
