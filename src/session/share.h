/* A game against a friend who is elsewhere. Both programs write its file, which is all that passes
 * between them. Each keeps its own copy, and takes from the file only what the friend may do. */
#ifndef BACKRANK_SESSION_SHARE_H
#define BACKRANK_SESSION_SHARE_H

#include "session/saved_games.h"

/* Taking a seat. `side` is the one that was asked for, or SIDE_TO_MOVE. */

/* Begins `shared` as a copy of an unfinished game with the player on their side, and writes it to a
 * new file, which is open to whoever may write in its folder. `path` has no link in it. */
bool share_begin(struct session *shared, const struct session *game, const char *path, int side,
                 const struct settings *settings, struct error *error);

/* Seats the player in a game that has been loaded: where they sat before, or else in a free seat.
 * Where there is neither, the session stays as it is, to watch. */
bool share_join(struct session *session, int side, const struct settings *settings,
                struct error *error);

/* Who on this machine can write a file, by the permissions of it and of the folders above it. */
enum writers {
    WRITERS_OWNER,
    WRITERS_GROUP,
    WRITERS_ALL
};

enum writers share_writers(const char *path);

/* Keeping up with the file. A failure names the file and its fault, and changes nothing. */

/* Whether the game is one that others are playing in its file. */
bool share_is_watched(const struct session *session);

/* The file's digest, which is quick to take; or another number while it cannot be read, or cannot
 * be written and should be. */
uint64_t share_glance(const struct session *session);

/* Takes in what the friend has done, and writes the file if it lacks any of the play or, until the
 * game is over, a new note. `*restored` tells that it had lost something which it once had. A game
 * that is only watched is never written. Once the moves or the result of a finished game have been
 * edited, this gives up the seat instead. */
bool share_exchange(struct session *session, bool *restored, struct error *error);

/* Writes the player's copy over whatever the file holds. */
bool share_overwrite(struct session *session, struct error *error);

/* Takes the file's version without judging it, as an edit that can be undone. */
bool share_revert(struct session *session, struct error *error);

/* What a game with any kind of seat waits for from the player, in a word or two; or NULL. It reads
 * the file of a shared one, and changes nothing. */
const char *share_awaits(const struct session *session);

/* How many of the kept games wait for something. */
int share_count_waiting(const struct saved_games *games);

/* Offers, in a shared game that goes on. They reach the file with the next exchange. */

/* Whether that side has made the offer, and the other can still accept it. */
bool share_has_offered(const struct record *record, enum side side, enum offer offer);

bool share_offer(struct session *session, enum offer offer, struct error *error);

/* Accepts one that the friend has made. */
void share_accept(struct session *session, enum offer offer);

/* Adds the tags that ours lacks. */
void share_add_tags(struct record *ours, const struct record *theirs);

/* How many plies two main lines from one start have in common. */
int share_common_plies(const struct record *a, const struct record *b);

#endif
