/* Move numbers as evidence: one that is not due tells of a missing move, or of a slip. */
#ifndef BACKRANK_RECORD_NUMBERING_H
#define BACKRANK_RECORD_NUMBERING_H

#include "record/draft.h"

/* A move's number is half of its ply plus an offset, rounded down. Files differ in the offset: they
 * count from 0, from 1 or from midway, and a problem's first pair may begin with either side. */
struct offsets {
    int low, high;
};

/* What the numbers so far in one line of play allow for the next. */
struct numbering {
    struct offsets due;
    struct offsets former;     /* before the last wrong number, which may have been a slip */
    int last_number, last_ply; /* NO_NUMBER and 0 before the first */
    bool counts_plies;         /* every move so far had a number of its own */
};

/* For a line whose first number may be any, or else must be that of a game's first move. */
struct numbering numbering_begin(bool any);

/* The rare half of `numbering_check`. */
void numbering_weigh(struct numbering *numbering, struct draft *draft, const struct token *move,
                     int plies);

/* Warns of a move whose number is not due after so many plies; a strict reading fails. */
static inline void numbering_check(struct numbering *numbering, struct draft *draft,
                                   const struct token *move, int plies)
{
    const int offset = 2 * move->number - plies;
    if (numbering->counts_plies || numbering->former.low != offset ||
        numbering->due.low != offset || numbering->due.high != offset)
        numbering_weigh(numbering, draft, move, plies);
}

#endif
