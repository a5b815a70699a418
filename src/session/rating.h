/* A rating on the ladder's scale: the rung against which the player can expect an even score. */
#ifndef BACKRANK_SESSION_RATING_H
#define BACKRANK_SESSION_RATING_H

#include "core/ladder.h"
#include "session/career.h"

enum {
    RATING_STEPS = 4, /* to a rung */
    RATING_POINTS = (TOP_RUNG + 1) * RATING_STEPS + 1
};

/* How likely each strength is, from a rung below the ladder to one above it. */
struct rating {
    double weights[RATING_POINTS];
};

/* That of someone who has yet to play. */
struct rating rating_of_newcomer(void);

void rating_add(struct rating *rating, int rung, enum fortune fortune);

/* From LOWEST_RUNG to TOP_RUNG. */
double rating_value(const struct rating *rating);

/* The rung for `level auto`. It heeds the games that are not rated too, so that someone who always
 * takes hints or moves back also comes to an even score. */
int rating_fitting_rung(const struct career *career, const struct game *game);

#endif
