/* Folding games into trees of variations, one for each start. */
#ifndef BACKRANK_RECORD_MERGER_H
#define BACKRANK_RECORD_MERGER_H

#include "core/key_index.h"
#include "record/record.h"

/* Leave all but `plies` zero. */
struct merger {
    int plies;            /* how deep the trees go, or 0 for whole games */
    struct record *trees; /* in the order of their first games, which give the main lines */
    size_t count, capacity;
    struct key_index starts; /* the place of each tree */
    struct key_index notes;  /* each text that a move has been given */
    struct long_note *long_notes;
    size_t long_count, long_capacity;
    struct key_index long_places;
};

/* Adds a game's moves, marks, comments and variations. Where it ends, a comment names its players,
 * occasion and result. A failure, which may have the code "limit", can leave part of the game
 * added. */
bool merger_add(struct merger *merger, const struct record *record, struct error *error);

/* Completes the trees' comments, after the last game. */
bool merger_finish(struct merger *merger);

void merger_free(struct merger *merger);

#endif
