/* What is known of a game's openings: their names, the ballots and the book. */
#ifndef BACKRANK_CORE_THEORY_H
#define BACKRANK_CORE_THEORY_H

#include "base/embed.h"

#include <stdbool.h>

/* Here and in a ballot, the moves are from the usual start, with a space between them. */
struct opening_name {
    const char *name;
    const char *moves;
};

/* An opening that tournaments draw by lot. Its number is its place in the list, from 1. */
struct ballot {
    const char *moves;
    bool barred; /* it loses, and so is not in the deck */
};

struct game_theory {
    const struct opening_name *names;
    int name_count;
    const struct ballot *ballots;
    int ballot_count;

    struct embedded_file book; /* see opening/book_file.h */
    int book_positions;        /* the fewest that it is to hold */
    int book_plies;  /* and how far its best line runs from each ballot, or else each first move */
    int book_margin; /* the score within which early moves count as about equally good */
    int book_ply_cost; /* the loss of score that counts as much as a ply, when the book is grown */
};

#endif
