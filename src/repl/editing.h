/* What the commands that edit a game, or read its notes, have in common. */
#ifndef BACKRANK_REPL_EDITING_H
#define BACKRANK_REPL_EDITING_H

#include "repl/prompt.h"
#include "session/edit.h"

/* Refuses unless the game in play is on the board, and adds any review that waits to its notes. */
bool editing_begin(const struct call *call);

/* `history all`. */
bool editing_show_all(const struct call *call);

#endif
