/* The puzzles of a queue that pass a filter, with those that are solved marked. */
#ifndef BACKRANK_VIEW_PUZZLE_LIST_H
#define BACKRANK_VIEW_PUZZLE_LIST_H

#include "practice/puzzle_queue.h"

/* Prints a table, and leaves the goals and themes out where the columns are too few. */
void puzzle_listing_print(FILE *out, int columns, const struct puzzle_queue *queue,
                          const struct puzzle_filter *filter);

/* Prints an object a puzzle. */
void puzzle_listing_print_json(FILE *out, const struct puzzle_queue *queue,
                               const struct puzzle_filter *filter);

#endif
