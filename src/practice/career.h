/* The player's results against the computer, the rating that they give, and the mistakes that
 * reviews found in the player's games. */
#ifndef BACKRANK_PRACTICE_CAREER_H
#define BACKRANK_PRACTICE_CAREER_H

#include "core/game.h"

/* Mistakes */

/* Where several fit, the first counts. */
enum lapse_kind {
    LAPSE_SHOT,
    LAPSE_LOST_PIECE,
    LAPSE_LOST_GAME,
    LAPSE_MISSED_WIN,
    LAPSE_MISSED_GAIN,
    LAPSE_POSITIONAL
};

enum {
    LAPSE_KINDS = LAPSE_POSITIONAL + 1
};

/* The kinds as files and JSON have them. */
#define LAPSE_KIND_CHOICES "shot|lost-piece|lost-game|missed-win|missed-gain|positional"

/* A mistake or a blunder that a review found, in a form that can be kept and posed again. */
struct lapse {
    const struct game *game;
    struct position position;
    struct move played;
    struct move better;
    enum lapse_kind kind;
    bool mended; /* the player has since found a good move there, unaided */
};

bool lapses_share_position(const struct lapse *a, const struct lapse *b);

/* "leaving a piece to be taken". */
const char *lapse_kind_phrase(enum lapse_kind kind);

/* What to ask oneself so as to avoid it, as whole sentences that give no move away. */
const char *lapse_kind_advice(enum lapse_kind kind);

/* The career */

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

/* The rating: rating.c. It is the rung of the ladder against which the player can expect an even
 * score. */

enum {
    RATING_STEPS = 4, /* to a rung */
    RATING_POINTS = (TOP_RUNG + 1) * RATING_STEPS + 1
};

/* How likely each strength is, from a rung below the ladder to one above it. */
struct rating {
    double weights[RATING_POINTS];
};

/* That of someone who has yet to play. */
struct rating rating_of_newcomer(void);

void rating_add(struct rating *rating, int rung, enum fortune fortune);

/* From LOWEST_RUNG to TOP_RUNG. */
double rating_value(const struct rating *rating);

/* The rung for `level auto`. It heeds the games that are not rated too, so that someone who always
 * takes hints or moves back also comes to an even score. */
int rating_fitting_rung(const struct career *career, const struct game *game);

#endif
