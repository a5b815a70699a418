/* Ways to show a pupil why a move at the end of a line is wrong. Each fills in the marking's words
 * and refutation, or returns false where it has nothing to show. */
#ifndef BACKRANK_PRACTICE_REFUTATION_H
#define BACKRANK_PRACTICE_REFUTATION_H

#include "practice/attempt.h"
#include "practice/tutor.h"

/* By the teacher's own moves. `objection` may be NULL. */
bool refute_by_objection(const struct objection *objection, const struct line *line,
                         struct move move, struct marking *marking);

/* By the game or the pieces that it loses at short range. */
bool refute_by_loss(struct analyst *analyst, const struct line *line, struct move move,
                    struct marking *marking);

/* By the goal that it misses. A ruling that has no refutation is given the expert level's. */
void refute_by_ruling(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                      struct move move, struct ruling *ruling, struct marking *marking);

#endif
