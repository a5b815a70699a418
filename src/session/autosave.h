/* A session as text: a game in YAML, and after it the key `resume` for what a record lacks. */
#ifndef BACKRANK_SESSION_AUTOSAVE_H
#define BACKRANK_SESSION_AUTOSAVE_H

#include "session/session.h"

/* The whole text, or just its key `resume`, for the caller to free. */
char *autosave_text(const struct session *session);
char *autosave_resume_text(const struct session *session);

/* Each of these begins a session. */
bool autosave_read_file(const char *path, struct session *session, struct error *error);
bool autosave_read(const char *text, struct session *session, struct error *error);

/* Reads only the home, from the file's end, so that many files can be looked through. Its path is
 * NULL where there is none. */
struct home autosave_read_home(const char *path);

/* Whether the game is against someone who is elsewhere, likewise from the file's end. */
bool autosave_has_seat(const char *path);

/* Takes whatever settings the file holds, as those of the first release do. */
void autosave_read_old_settings(const char *path, struct settings *settings);

#endif
