/* The player's results against the computer, and the mistakes that reviews found in their games. */
#ifndef BACKRANK_SESSION_CAREER_H
#define BACKRANK_SESSION_CAREER_H

#include "coach/lapse.h"

enum {
    CAREER_FORMAT = 1
};

/* Each is the player's half points. */
enum fortune {
    FORTUNE_LOSS,
    FORTUNE_DRAW,
    FORTUNE_WIN
};

/* A finished game. */
struct encounter {
    const struct game *game;
    int rung; /* the computer's */
    enum fortune fortune;
    bool rated;
};

/* A zeroed one is a newcomer's, and lasts for one run. The earliest of each list is first. */
struct career {
    struct encounter *encounters;
    size_t encounter_count, encounter_capacity;
    struct lapse *lapses;
    size_t lapse_count, lapse_capacity;
    bool lasting;           /* it is kept in the saved state */
    struct career *unsaved; /* what is not there yet, since it could not be written; or NULL */
    struct error fault; /* has a code where there is a fault to tell of, for the teller to clear */
};

void career_free(struct career *career);

/* Reads a lasting career afresh, since another run may have added to it. */
void career_refresh(struct career *career);

/* Tries again to write what is unsaved, if anything is. */
void career_store(struct career *career);

/* Each of these three changes a lasting career on disk too. */

void career_add_encounter(struct career *career, struct encounter encounter);

/* Adds those whose position is not there yet. */
void career_add_lapses(struct career *career, struct lapse *lapses, size_t count);

/* Notes that the player has found a better move in the lapse's position. */
void career_mend_lapse(struct career *career, const struct lapse *lapse);

#endif
