/* Offers to draw and to resign. One stands until the game changes. */
#ifndef BACKRANK_SESSION_OFFERS_H
#define BACKRANK_SESSION_OFFERS_H

#include "session/midend.h"

enum draw_answer {
    DRAW_PENDING, /* a friend has yet to answer */
    DRAW_AGREED,
    DRAW_TOO_EARLY, /* the computer finds the game level, with play left in it */
    DRAW_DECLINED   /* it stands better */
};

/* Offers a draw on the board, or accepts one that is on offer. */
bool midend_offer_draw(struct midend *midend, enum draw_answer *answer, struct error *error);

/* Lets the computer make an offer after its move, to which it gave this score. `*news` is the
 * result that it offers, if it has not offered that before in this game, or RESULT_UNFINISHED. */
bool midend_consider_offer(struct midend *midend, int score, enum result *news,
                           struct error *error);

/* Ends the game with the result that is on offer. */
bool session_accept_offer(struct session *session, struct error *error);

#endif
