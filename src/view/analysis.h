/* A search's findings, worded for a person. */
#ifndef BACKRANK_VIEW_ANALYSIS_H
#define BACKRANK_VIEW_ANALYSIS_H

#include "engine/engine.h"

#include <stdio.h>

/* Prints a heading and one row for each of the best lines, cut to fit the screen. `line` is what
 * was searched; where it has no move left, this says how the game ended. */
void analysis_print(FILE *out, bool colour, const struct line *line,
                    const struct search_result *result);

#endif
