/* The moves that a player means to know: a part of the book, or a file of variations. A position
 * stands in it once, however many orders of moves lead there. */
#ifndef BACKRANK_OPENING_REPERTOIRE_H
#define BACKRANK_OPENING_REPERTOIRE_H

#include "core/position.h"
#include "opening/catalogue.h"
#include "record/record.h"

enum {
    REPERTOIRE_BOOK_PLIES = 12 /* how far the book is followed beyond an opening */
};

/* A position, and the first way to it that was found. Places are in the arrays, or NO_PLACE. */
struct repertoire_node {
    struct position position;
    int parent;
    struct move arrival; /* from the parent */
    int first_branch;
    bool is_root; /* lines begin here */
};

struct branch {
    struct move move;
    int from;
    char *comment; /* the first that a record has on it, or NULL */
    int next;      /* of the same node */
    bool is_bad;   /* the player's, and marked as a mistake */
};

/* Set the game and the player's side, and leave the rest zero. */
struct repertoire {
    const struct game *game;
    enum side side;
    struct repertoire_node *nodes;
    int node_count;
    size_t node_capacity;
    struct branch *branches;
    int branch_count;
    size_t branch_capacity;
    struct key_index index;
};

void repertoire_free(struct repertoire *repertoire);

/* Adds the built-in book's moves from an opening on. */
void repertoire_add_book(struct repertoire *repertoire, const struct known_opening *opening);

/* Adds a record's moves with all their variations. `repertoire_drop_mistakes` follows the last. */
void repertoire_add_record(struct repertoire *repertoire, const struct record *record);

/* Takes out each move of the player's that any record marks as a mistake, and all that only it
 * leads to. */
void repertoire_drop_mistakes(struct repertoire *repertoire);

/* The position's node, or NO_PLACE. */
int repertoire_find(const struct repertoire *repertoire, const struct position *position);

/* Lists the moves that it has in a position, which may be none, in the order of their source. */
void repertoire_moves(const struct repertoire *repertoire, const struct position *position,
                      struct move_list *list);

/* What the records say of a move in a position, even of a mistake; or NULL. */
const char *repertoire_comment(const struct repertoire *repertoire, const struct position *position,
                               struct move move);

/* Whether the player has a move to find in this position. */
bool repertoire_asks(const struct repertoire *repertoire, const struct position *position);

/* Makes `line`, which is zeroed or was begun before, the way to a node. */
void repertoire_line(const struct repertoire *repertoire, int node, struct line *line);

#endif
