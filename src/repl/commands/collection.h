/* What `load`, `find` and `explore` share: the games that are searched, and their lists. */
#ifndef BACKRANK_REPL_COMMANDS_COLLECTION_H
#define BACKRANK_REPL_COMMANDS_COLLECTION_H

#include "repl/prompt.h"
#include "session/explorer.h"

enum {
    GAMES_LISTED = 15 /* as text, unless all are asked for */
};

/* collection.c */

/* The explorer, with the games for this use read as they now are; or NULL with the error set. */
struct explorer *repl_explorer(struct repl *repl, enum explorer_use use, struct error *error);

/* Begins the prompt's list with the games that are found or explored, which it then follows. */
struct list *repl_list_games(struct repl *repl, enum explorer_use use);

/* Has `find` search an archive from which a game was just loaded, and lists its games. */
void repl_list_archive(struct repl *repl, const struct game_source *source);

/* The same without the list, and only in the place of another archive. */
void repl_note_archive(struct repl *repl, const struct game_source *source);

/* files.c */

/* Opens the one of those games that a word stands for: a number, `next` or `back`. */
bool call_open_listed(const struct call *call, enum explorer_use use, const char *word);

#endif
