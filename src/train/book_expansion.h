/* Where an opening book grows next. But for planting, the graph has just been backed up. */
#ifndef BACKRANK_TRAIN_BOOK_EXPANSION_H
#define BACKRANK_TRAIN_BOOK_EXPANSION_H

#include "opening/catalogue.h"
#include "train/book_graph.h"

/* A position from which the best line has to be long. */
struct book_root {
    struct position position;
    int ply;
};

/* Lists the ballots of the deck, or in a game that has none, the first moves. Returns how many. */
int book_roots(const struct catalogue *catalogue, struct book_root roots[MAX_KNOWN_OPENINGS]);

/* Adds what every book holds: the start, each first move, and each named opening and ballot. */
bool book_plant(struct book_graph *graph, const struct catalogue *catalogue, struct error *error);

/* Adds a move to each root's best line that ends before this ply, and by drop-out expansion about
 * `leaves` positions more. */
bool book_expand(struct book_graph *graph, const struct catalogue *catalogue, int plies, int leaves,
                 struct error *error);

#endif
