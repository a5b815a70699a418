/* How a game and its review come into the player's career. */
#ifndef BACKRANK_SESSION_CONDUCT_H
#define BACKRANK_SESSION_CONDUCT_H

#include "engine/level.h"

struct midend;
struct review;
struct session;

/* What a game's result will count for. It only ever falls. */
enum worth {
    WORTH_RATED,
    WORTH_UNRATED,
    WORTH_NOTHING /* it has had a result before */
};

#define WORTH_CHOICES "rated|unrated|nothing"

/* A zeroed one is that of a new game. */
struct conduct {
    enum worth worth;
    int plies;  /* of the main line, as play last left it */
    bool ended; /* play has brought it to a result, which has yet to be entered */
};

/* Notes that the player has had help, or that the opponent has changed. */
void session_forgo_rating(struct session *session);

/* A game is rated only while it has been played here, move by move from the usual start, with no
 * move taken back or tried in a variation. */
enum worth session_worth(const struct session *session);

/* Enters the game in play in the career, if it has just ended for the first time, against one of
 * the levels. Returns whether it did. */
bool midend_enter_result(struct midend *midend);

/* Enters the player's mistakes, where the review is of their game against the computer. Returns how
 * many it has. */
int midend_enter_review(struct midend *midend, const struct review *review);

/* The level for a new game: that of the settings, or for LEVEL_AUTO the one that fits. */
enum level midend_level_for(struct midend *midend, const struct game *game);

#endif
