/* Reads the coach's words as a player would, and holds each phrase to the board and to the moves
 * that are quoted. It knows the rules, the tables and the engine, and none of the coach's code. */
#ifndef BACKRANK_TRAIN_WORDING_H
#define BACKRANK_TRAIN_WORDING_H

#include "train/phrases.h"

/* A zeroed one has counted nothing. */
struct wording_tally {
    int texts;
    int contradicted;      /* texts with a phrase that is untrue or unknown */
    int uses[MAX_PHRASES]; /* of each kind of phrase */
};

/* Checks a hint at the end of the line, or with a `move`, what is said against that move there.
 * Prints what is contradicted. Returns whether what is said against the move names a cost that its
 * line shows. The analyst's nodes are for the claims that only a search can check. */
bool wording_check(struct analyst *analyst, const struct line *line, const struct move *move,
                   const char *words, struct wording_tally *tally);

void wording_tally_add(struct wording_tally *sum, const struct wording_tally *more);

/* Prints how many kinds of phrase were checked, or with `list` each one, and what was contradicted.
 */
void wording_tally_print(const struct wording_tally *tally, bool list);

#endif
