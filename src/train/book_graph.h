/* An opening book while it is grown or checked: its positions, which their moves join into a graph,
 * and the searches that value them.
 *
 * A position stores the score of its best move out of the book, and its other moves take their
 * values from the positions that they lead to. So a new position takes two searches at most: its
 * own, and one of its parent's remaining moves. A position and its mirror image are one. */
#ifndef BACKRANK_TRAIN_BOOK_GRAPH_H
#define BACKRANK_TRAIN_BOOK_GRAPH_H

#include "base/machine.h"
#include "base/memory.h"
#include "opening/book.h"
#include "opening/catalogue.h"

enum outside {
    OUTSIDE_UNKNOWN, /* a search is due */
    OUTSIDE_FOUND,
    OUTSIDE_NONE /* every move leads to a node */
};

/* Scores are for the side to move. */
struct book_node {
    struct position position;
    enum outside outside;
    struct move outside_move; /* the best that leads to no node */
    int outside_score;
    int value; /* as of the last `book_graph_back_up` */
};

/* Set the game, and leave the rest zero. The first node is the start, and every other is a move
 * away from an earlier one. */
struct book_graph {
    const struct game *game;
    struct book_node *nodes;
    int count;
    size_t capacity;
    struct key_index index;
    int *order; /* as of the last back-up: every node, each after those that it leads to */
};

/* A node's legal moves, and where each leads. */
struct book_links {
    struct move_list list;
    uint64_t keys[MAX_MOVES];
    int nodes[MAX_MOVES]; /* or NO_PLACE */
};

/* A position from which the best line has to be long. */
struct book_root {
    struct position position;
    int ply;
};

void book_graph_free(struct book_graph *graph);

/* The position's node, or NO_PLACE. */
int book_graph_find(const struct book_graph *graph, const struct position *position);

void book_graph_links(const struct book_graph *graph, int node, struct book_links *links);

/* Whether a book may hold the position: the game goes on, and cannot come round to it again.
 * Only a king's move can be taken back, so play goes in no circle until both sides have one. */
bool book_graph_admits(const struct book_graph *graph, const struct position *position);

/* Adds a position unless it is there or is not admitted, and likewise any forced moves from it. */
void book_graph_add(struct book_graph *graph, struct position position);

/* Whether a search is due: the node is new, or its outside move now leads to a node. */
bool book_graph_is_stale(const struct book_graph *graph, int node);

/* Works out the values and the order. No node is stale. */
void book_graph_back_up(struct book_graph *graph);

/* Fills an empty graph with a stored book's positions, or refuses it as "bad-book". */
bool book_graph_load(struct book_graph *graph, const struct book *book, struct error *error);

/* Stores a graph that is backed up, and was made by searches of so many nodes. */
bool book_graph_save(const struct book_graph *graph, uint64_t nodes, const char *path,
                     struct error *error);

/* Opens the book in a file, whose content goes into `bytes` for the caller to free. */
bool book_read(struct book *book, const struct game *game, const char *path, struct buffer *bytes,
               struct error *error);

/* Lists the ballots of the deck, or in a game that has none, the first moves. Returns how many. */
int book_roots(const struct catalogue *catalogue, struct book_root roots[MAX_KNOWN_OPENINGS]);

/* ---- Searches, on an engine for each thread ---- */

/* Each engine keeps its transposition table from one search to the next. */
struct book_searchers {
    const struct game *game;
    uint64_t nodes; /* for each search */
    int count;
    struct engine *engines[MAX_PARALLEL_THREADS];
    struct endgames *tables;
};

/* Even after a failure, call `book_searchers_free`. */
bool book_searchers_begin(struct book_searchers *searchers, const struct game *game, int threads,
                          uint64_t nodes, struct error *error);

void book_searchers_free(struct book_searchers *searchers);

/* The best line, among `only` unless that is NULL. There is a move. */
struct search_line book_search(struct book_searchers *searchers, int thread,
                               const struct position *position, const struct move_list *only);

#endif
