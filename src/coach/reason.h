/* Why a move is good. */
#ifndef BACKRANK_COACH_REASON_H
#define BACKRANK_COACH_REASON_H

#include "coach/evidence.h"

/* Fills in the reason for `reason->best`, a line from the step. A quiet move's reason is one that
 * the move `rival` lacks, unless that is NULL. */
void reason_find(struct analyst *analyst, const struct line_step *from, const struct move *rival,
                 struct reason *reason);

/* The same, but it looks only for a win or a gain. */
void reason_find_blow(struct analyst *analyst, const struct line_step *from, struct reason *reason);

/* Adds "wins a man: 22x15." for a reason that has an effect. */
void reason_add_effect(struct sentence *words, const struct reason *reason);

/* Adds ", which wins a man: 22x15." to words that end with the reason's move, or where there is
 * no simple reason, the line alone. */
void reason_add_clause(struct sentence *words, const struct reason *reason);

#endif
