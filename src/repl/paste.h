/* Games that are pasted or typed whole. */
#ifndef BACKRANK_REPL_PASTE_H
#define BACKRANK_REPL_PASTE_H

#include "repl/prompt.h"

/* Takes up a text in PDN as the game in play, at its end. */
bool paste_game(struct repl *repl, const char *text, struct error *error);

#endif
