/* The solver's findings, worded for a person. */
#ifndef BACKRANK_VIEW_SOLUTION_H
#define BACKRANK_VIEW_SOLUTION_H

#include "solver/solver.h"

#include <stdio.h>

/* Prints the value of `position` and the line that shows it, or what might settle it. */
void solution_print(FILE *out, bool colour, const struct game *game,
                    const struct position *position, const struct solution *solution);

#endif
