/* How well the player knows each position that a drill has asked, kept in drills.yaml. Time is
 * counted in answers, so a missed position waits for the player however long they stay away. */
#ifndef BACKRANK_SESSION_DRILL_PROGRESS_H
#define BACKRANK_SESSION_DRILL_PROGRESS_H

#include "core/game.h"
#include "core/key_index.h"

enum {
    DRILL_PROGRESS_FORMAT = 1,
    NEVER_DUE = -1
};

struct drill_card {
    const struct game *game;
    struct position position;
    int right; /* answers in a row */
    int due;   /* the count of all answers at which a missed position comes back, or NEVER_DUE */
};

/* A zeroed one is empty. */
struct drill_progress {
    int answers;
    struct drill_card *cards;
    int count;
    size_t capacity;
    struct key_index index;
};

/* Replaces the progress with what is saved. A failure's message names the file. */
bool drill_progress_load(struct drill_progress *progress, struct error *error);

void drill_progress_free(struct drill_progress *progress);

/* The position's card, or NULL where it has never been asked. */
const struct drill_card *drill_progress_find(const struct drill_progress *progress,
                                             const struct position *position);

/* Counts an answer. A missed position is due at once, and then twice more at longer intervals. */
bool drill_progress_note(struct drill_progress *progress, const struct game *game,
                         const struct position *position, bool right);

/* `drill_progress_note` on the progress as it is now saved. Returns whether that was saved again.
 * Even then `*warning` may be set; but not twice to the same message, so it starts zeroed. */
bool drill_progress_store(struct drill_progress *progress, const struct game *game,
                          const struct position *position, bool right, struct error *warning);

#endif
