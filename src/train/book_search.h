/* The searches that make and check an opening book, on an engine for each thread. */
#ifndef BACKRANK_TRAIN_BOOK_SEARCH_H
#define BACKRANK_TRAIN_BOOK_SEARCH_H

#include "base/parallel.h"
#include "engine/engine.h"

/* Each engine keeps its transposition table from one search to the next. */
struct book_searchers {
    uint64_t nodes; /* for each search */
    int count;
    struct engine *engines[MAX_PARALLEL_THREADS];
    struct line lines[MAX_PARALLEL_THREADS];
};

/* Even after a failure, call `book_searchers_free`. */
bool book_searchers_begin(struct book_searchers *searchers, const struct game *game, int threads,
                          uint64_t nodes, struct error *error);

void book_searchers_free(struct book_searchers *searchers);

/* The best line, among `only` unless that is NULL. There is a move. */
struct search_line book_search(struct book_searchers *searchers, int thread,
                               const struct position *position, const struct move_list *only);

#endif
