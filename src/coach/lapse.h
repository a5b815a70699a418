/* The mistakes of a review. */
#ifndef BACKRANK_COACH_LAPSE_H
#define BACKRANK_COACH_LAPSE_H

#include "practice/career.h"

struct review;

/* Fills in the lapse, if this ply of the review is one. */
bool lapse_from_review(const struct review *review, int ply, struct lapse *lapse);

#endif
