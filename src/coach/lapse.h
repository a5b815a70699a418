/* A mistake or a blunder that a review found, in a form that can be kept and posed again. */
#ifndef BACKRANK_COACH_LAPSE_H
#define BACKRANK_COACH_LAPSE_H

#include "core/game.h"

struct review;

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

struct lapse {
    const struct game *game;
    struct position position;
    struct move played;
    struct move better;
    enum lapse_kind kind;
    bool mended; /* the player has since found a good move there, unaided */
};

/* Fills in the lapse, if this ply of the review is one. */
bool lapse_from_review(const struct review *review, int ply, struct lapse *lapse);

bool lapses_share_position(const struct lapse *a, const struct lapse *b);

/* "leaving a piece to be taken". */
const char *lapse_kind_phrase(enum lapse_kind kind);

/* What to ask oneself so as to avoid it, as whole sentences that give no move away. */
const char *lapse_kind_advice(enum lapse_kind kind);

#endif
