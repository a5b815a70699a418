/* What may be said of a win that the search reports: whether it stands, and how long it takes. */
#ifndef BACKRANK_COACH_WINS_H
#define BACKRANK_COACH_WINS_H

#include "coach/evidence.h"

/* The tables ignore the limit on quiet moves. Where that limit takes the line's win or loss away,
 * this makes its score level, and where that is in doubt, a mere estimate. `best_of_all` says that
 * the line's move was chosen from all the legal ones. */
void wins_uphold(struct analyst *analyst, const struct line_step *from, bool best_of_all,
                 struct search_line *line);

/* Puts a quicker win in place of a won or lost line, where the solver finds one. */
void wins_hasten(struct analyst *analyst, const struct line_step *from, struct search_line *line);

/* The plies to the end that a decided score gives, or 0 unless no quicker win exists. A length that
 * is the shortest cannot grow as the line is played. */
int wins_length(struct analyst *analyst, const struct position *position, int score);

/* Whether the side is proven to have no win within so many of its moves. */
bool wins_ruled_out(struct analyst *analyst, const struct position *position, enum side side,
                    int moves);

#endif
