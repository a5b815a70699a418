/* The autosave of the game in play, and the earlier games that were kept. A game that has a home
 * has one autosave, its working copy, which all programs share. A game that cannot be written waits
 * in memory until it can. */
#ifndef BACKRANK_SESSION_SAVED_GAMES_H
#define BACKRANK_SESSION_SAVED_GAMES_H

#include "session/session.h"

#include <time.h>

struct saved_games;

/* Saved games in memory alone, or NULL with the error set. */
struct saved_games *saved_games_new(void);

/* From now on they are kept in the saved state. After a failure, each save tries again. */
bool saved_games_use_disk(struct saved_games *games, struct error *error);

/* Accepts NULL. */
void saved_games_free(struct saved_games *games);

/* Writes any games that wait in memory, and the game in play if it has changed. That first takes in
 * what another program has added to its working copy. Unless it is `urgent`, a large game is not
 * written for a mere step in it. */
bool saved_games_save(struct saved_games *games, struct session *session, bool urgent,
                      struct error *error);

/* How many kept games wait in memory, with something that no file has. */
int saved_games_at_risk(const struct saved_games *games);

/* Where a game that comes into play was kept. A zeroed one is for a game that was not. */
struct saved_ticket {
    int slot;          /* on disk, or 0 */
    const char *text;  /* in memory, or NULL */
    bool locked;       /* no other program has that slot */
    struct stat file;  /* of the slot, where there is no need to write it until the game changes */
    bool only_looking; /* it is not saved, nor made the game to resume, until its record changes */
};

/* Keeps the game that is `leaving`, unless it is blank, and from now on saves the one `arriving`.
 */
void saved_games_switch(struct saved_games *games, struct session *leaving,
                        const struct session *arriving, struct saved_ticket ticket);

enum resumption {
    RESUMED_NOTHING, /* no game was saved */
    RESUMED_GAME,
    RESUMED_COPY, /* another program has the game open, so this one goes on in a copy */
    RESUME_FAILED /* the error says why, and where the game now lies */
};

/* These begin a session, and give its ticket for `saved_games_switch`: on the game that was saved
 * last, on the kept game with this number, and on the working copy of a game from a file. */
enum resumption saved_games_fetch_last(struct saved_games *games, struct session *session,
                                       struct saved_ticket *ticket, struct error *error);
bool saved_games_fetch(struct saved_games *games, int number, struct session *session,
                       struct saved_ticket *ticket, struct error *error);
bool saved_games_fetch_copy(struct saved_games *games, const struct session *original,
                            struct session *session, struct saved_ticket *ticket);

/* The game in play has replaced a whole file, which is then no other game's home. */
void saved_games_disown(struct saved_games *games, const char *path);

/* Takes whatever settings the game that was saved last holds, as the first release kept them. */
void saved_games_read_old_settings(const struct saved_games *games, struct settings *settings);

/* Is shown a kept game, with its number from 1. Returns whether to go on. */
typedef bool saved_games_visitor(int number, const struct session *session, time_t played,
                                 void *context);

/* Goes through the kept games, the latest first. */
void saved_games_browse(struct saved_games *games, saved_games_visitor *visit, void *context);

/* How many of the games on disk, besides the one in play, have a seat and pass the test. It reads
 * no others, and so is quick. */
int saved_games_count_seated(const struct saved_games *games,
                             bool (*test)(const struct session *session));

#endif
