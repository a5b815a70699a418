/* Scenarios: steps that are run on a position, and what is expected after them. */
#ifndef BACKRANK_PRACTICE_SCENARIO_H
#define BACKRANK_PRACTICE_SCENARIO_H

#include "practice/puzzle.h"

/* Runs a legal scenario up to its first step that is misspelt or does not hold. Its moves are
 * added to the reading's record, with a comment for each other step, so that the record can be
 * stepped through afterwards. What is played after an `undo` becomes a variation. */
bool scenario_run(struct analyst *analyst, struct reading *reading, struct failure *failure);

/* Writes a scenario that plays the line's moves and expects what is so after them. */
void scenario_write(FILE *stream, const char *name, const struct line *line);

#endif
