/* Editing the game on the board. Each edit is whole or leaves the game as it was, and can be taken
 * back. */
#ifndef BACKRANK_SESSION_EDIT_H
#define BACKRANK_SESSION_EDIT_H

#include "session/session.h"

struct review;

/* The edits: edit.c. A text is one line of valid UTF-8, and NULL clears. */

/* Plays the main line of `moves`, a record that starts at the board's position, and adds its notes
 * and variations. Where that line ends the game's main line, its result counts too. */
bool session_add_line(struct session *session, const struct record *moves, struct error *error);

/* Of the move at the cursor. At the start, the comment is about the whole game. */
bool session_set_comment(struct session *session, const char *text, struct error *error);
bool session_set_mark(struct session *session, const char *mark, struct error *error);

/* A side's name sets its player. To name the computer's side makes it a game between people. */
bool session_set_tag(struct session *session, const char *name, const char *value,
                     struct error *error);

/* Refuses one that differs from what the rules say at the end of the main line. */
bool session_set_result(struct session *session, enum result result, struct error *error);

/* Makes the current line the main line. A result that was stated stands if it can. */
bool session_promote(struct session *session, struct error *error);

/* Removes the move at the cursor and all that follows it; in the main line, the result too. */
bool session_delete(struct session *session, struct error *error);

/* The history: history.c. Moves, results and edits are taken back in the order that they came. */

/* Begins an edit, and returns the open patch through which it changes the tree, or NULL. `name` is
 * a literal, such as "the comment". */
struct patch *session_begin_edit(struct session *session, const char *name);

/* Begins a move or a stated result likewise. Within an edit, it is part of that. */
struct patch *session_begin_play(struct session *session);

/* Ends either. What was `done` joins the history, and otherwise it leaves no trace. Returns whether
 * it has joined. */
bool session_end_change(struct session *session, bool done, struct error *error);

/* Makes the record hold what `other` holds, which has the same start. The cursor stays on its line
 * as far as that is left. With no `name` it is no edit for `undo`, and just stays. */
bool session_replace_record(struct session *session, const char *name, const struct record *other,
                            struct error *error);

/* The name of the edit that is next to take back, or to make again; NULL where a move is. */
const char *session_edit_to_undo(const struct session *session);
const char *session_edit_to_redo(const struct session *session);

/* There is such an edit. The cursor returns to where it last was in the record that comes back. */
bool session_undo_edit(struct session *session);
bool session_redo_edit(struct session *session);

/* A review in the game: mistakes.c */

/* Takes over a review of the current line, also on failure, for `session_keep_review`. */
bool session_hold_review(struct session *session, struct review *review);

/* Adds the review that is held, if any, as marks, comments and variations, as far as the game still
 * has its moves. That is an edit of its own if `undoable`, and otherwise it just stays. */
bool session_keep_review(struct session *session, bool undoable, struct error *error);

void session_drop_review(struct session *session);

/* The nearest move after the cursor, or before it, that is marked ?!, ? or ??; or NULL. From the
 * end of a variation the search goes on in the main line. */
struct node *session_next_mistake(const struct session *session);
struct node *session_previous_mistake(const struct session *session);

/* The first such move of the main line, or NULL. */
struct node *session_first_mistake(const struct session *session);

#endif
