/* The autosave of the game in play, and the earlier games that were kept. A game that cannot be
 * kept on disk is kept in memory. */
#ifndef BACKRANK_SHELF_H
#define BACKRANK_SHELF_H

#include "backrank/session.h"

#include <time.h>

struct shelf;

/* A shelf in memory alone, or NULL with the error set. */
struct shelf *shelf_new(struct error *error);

/* From now on the shelf uses the saved state. On failure it stays in memory. */
bool shelf_use_disk(struct shelf *shelf, struct error *error);

/* Accepts NULL. */
void shelf_free(struct shelf *shelf);

/* Saves the game in play, unless nothing changed since it was last saved. */
bool shelf_save(struct shelf *shelf, const struct session *session, struct error *error);

/* Keeps the game in play, unless it is blank. What is saved next is another game. */
bool shelf_keep(struct shelf *shelf, const struct session *session, struct error *error);

/* Leaves the game in play unsaved for as long as its record stays as it is now. */
bool shelf_hold_off(struct shelf *shelf, const struct session *session, struct error *error);

enum resumption {
    RESUMED_NOTHING, /* no game was saved */
    RESUMED_GAME,
    RESUMED_COPY,   /* another program has the game open, so this one goes on in a copy */
    RESUMED_DAMAGED /* the last game cannot be read; the error says why, and where it now lies */
};

/* Begins a session on the game that was saved last, which becomes the game in play. */
enum resumption shelf_resume(struct shelf *shelf, struct session *session, struct error *error);

/* The preferences that were saved last, or else the default ones. */
struct preferences shelf_preferences(struct shelf *shelf);

/* Is shown a kept game, with its number from 1. Returns whether to go on. */
typedef bool shelf_visitor(int number, const struct session *session, time_t played, void *context);

/* Goes through the kept games, the latest first. */
void shelf_browse(struct shelf *shelf, shelf_visitor *visit, void *context);

/* Keeps the game in `session`, and puts the kept game with this number in its place. */
bool shelf_exchange(struct shelf *shelf, int number, struct session *session, struct error *error);

#endif
