/* The phrases in which the coach gives its evidence. */
#ifndef BACKRANK_COACH_PHRASE_H
#define BACKRANK_COACH_PHRASE_H

#include "coach/evidence.h"

/* Adds the line's moves from the one at `first` up to `end`, or on to where its captures stop. */
void phrase_line(struct sentence *words, const struct game *game, const struct search_line *line,
                 int first, int end);

/* Adds "wins by force within 3 moves", or "wins by force" for 0 plies, as `wins_length` gives. */
void phrase_win(struct sentence *words, int plies);

/* Adds "wins a man", "gives one man and takes two" or "takes two men for one", or just after a
 * loss, "takes back a man". */
void phrase_gain(struct sentence *words, const char *noun, const struct gain *gain, int just_lost);

/* Adds "11-16, which gives one man and takes two: 20x11 8x15x24", or "d7xc8, which wins the game".
 */
void phrase_blow(struct sentence *words, const struct game *game, const struct position *start,
                 const struct blow *blow);

/* Adds "repetition or the 40-move rule". */
void phrase_draw_rules(struct sentence *words, const struct game *game);

#endif
