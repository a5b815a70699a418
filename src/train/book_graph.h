/* An opening book while it is grown: its positions, which their moves join into a graph. */
#ifndef BACKRANK_TRAIN_BOOK_GRAPH_H
#define BACKRANK_TRAIN_BOOK_GRAPH_H

#include "base/buffer.h"
#include "core/key_index.h"
#include "opening/book_file.h"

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

void book_graph_free(struct book_graph *graph);

/* The position's node, or NO_PLACE. */
int book_graph_find(const struct book_graph *graph, const struct position *position);

void book_graph_links(const struct book_graph *graph, int node, struct book_links *links);

/* Whether a book may hold the position: the game goes on, and cannot come round to it again. */
bool book_graph_admits(const struct book_graph *graph, const struct position *position);

/* Adds a position unless it is there or is not admitted, and likewise any forced moves from it. */
bool book_graph_add(struct book_graph *graph, struct position position, struct error *error);

/* Whether a search is due: the node is new, or its outside move now leads to a node. */
bool book_graph_is_stale(const struct book_graph *graph, int node);

/* Works out the values and the order. No node is stale. */
bool book_graph_back_up(struct book_graph *graph, struct error *error);

/* Fills an empty graph with a stored book's positions, or refuses it as "bad-book". */
bool book_graph_load(struct book_graph *graph, const struct book *book, struct error *error);

/* Stores a graph that is backed up, and was made by searches of so many nodes. */
bool book_graph_save(const struct book_graph *graph, uint64_t nodes, const char *path,
                     struct error *error);

/* Opens the book in a file, whose content goes into `bytes` for the caller to free. */
bool book_read(struct book *book, const struct game *game, const char *path, struct buffer *bytes,
               struct error *error);

#endif
