/* The two halves of judging a move, for a caller that does its own searching. */
#ifndef BACKRANK_COACH_JUDGE_H
#define BACKRANK_COACH_JUDGE_H

#include "coach/evidence.h"

/* Begins a judgement, from the line of the move played and the best other line, which may be
 * empty. */
void judgement_grade(struct judgement *judgement, const struct game *game,
                     const struct search_line *played, const struct search_line *other);

/* Words the better move and the reply, where the move from this step is faulty or costs a piece. */
void judgement_find_reasons(struct analyst *analyst, const struct line_step *from,
                            struct judgement *judgement);

#endif
