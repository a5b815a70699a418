/* Games that begin with a ballot. The record's tags say which it is, and which game of the pair. */
#ifndef BACKRANK_SESSION_BALLOT_H
#define BACKRANK_SESSION_BALLOT_H

#include "session/midend.h"

/* Begins a session with a ballot's moves played, as `ballot_draw` chooses it. */
bool session_begin_ballot(struct session *session, struct midend *midend, const struct game *game,
                          const char *text, struct error *error);

/* Begins a session with the ballot of the game in play, and its players on the other sides. */
bool session_begin_return(struct session *session, struct midend *midend, struct error *error);

/* The number of the ballot that the game was begun with and still has, or 0. */
int session_ballot(const struct session *session);

/* Whether it is the first game of such a pair. */
bool session_awaits_return(const struct session *session);

#endif
