/* The course of a game, drawn in ASCII. */
#ifndef BACKRANK_VIEW_GRAPH_H
#define BACKRANK_VIEW_GRAPH_H

#include <stdbool.h>
#include <stdio.h>

struct graph_point {
    double white; /* White's chances, from 0 to 1 */
    int number;   /* of the move, for the axis */
    char mark;    /* to show below the point, or 0 */
    int weight;   /* where points share a column, the heaviest one's mark shows */
};

/* Draws 11 lines that fit a window so many columns wide, and never take 80. `count` is at least 1.
 */
void graph_draw(FILE *out, bool colour, int window, const struct graph_point *points, int count);

#endif
