/* The opening book as a player meets it: its moves, and the computer's choice among them. */
#ifndef BACKRANK_OPENING_BOOK_H
#define BACKRANK_OPENING_BOOK_H

#include "engine/engine.h"
#include "opening/book_file.h"

struct book_move {
    struct move move;
    int score; /* for the side that plays it */
};

struct book_moves {
    int count;
    struct book_move moves[MAX_MOVES]; /* the best first */
};

/* Lists the moves that the book recommends: the best, and those that it has followed up and found
 * not much worse. There are none where the position is not in it. */
void book_list(const struct book *book, const struct position *position, struct book_moves *list);

/* The move's place in the list, or -1. */
int book_moves_find(const struct book_moves *list, struct move move);

/* Whether the book has a move here for this level. It serves hard and those above. */
bool book_serves(const struct book *book, const struct line *line, enum level level);

/* Stands in for `engine_search` where the book serves, and the request is for one line among all
 * moves. The request's seed chooses among those that are about equally good. */
bool book_answer(const struct book *book, const struct line *line,
                 const struct search_request *request, struct search_result *result);

/* The ply of the move with which a game left the book for good. It is 0 where the game was never in
 * the book, and one more than its length where it is still there. */
int book_exit_ply(const struct book *book, const struct line *line);

#endif
