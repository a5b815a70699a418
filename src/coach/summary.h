/* What reviews add up to: the verdict on a game, and its worst moments. */
#ifndef BACKRANK_COACH_SUMMARY_H
#define BACKRANK_COACH_SUMMARY_H

#include "coach/review.h"
#include "record/document.h"

enum {
    WORST_MOMENTS = 3
};

/* Both speak to the computer's opponent, or where it does not play, of both sides. */

/* Two short lines, which give no better move away. The game has a move. */
struct sentence review_verdict(const struct review *review, enum result result,
                               struct computer computer);

/* Finds the plies of the worst faults, in different positions and in the order of the game, and
 * returns how many there are. Each side that has a fault to show gets at least one. */
int review_worst_moments(const struct review *review, struct computer computer,
                         int plies[WORST_MOMENTS]);

#endif
