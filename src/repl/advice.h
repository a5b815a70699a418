/* The coach's part in play: a hint with its reason, and a warning before a bad move. */
#ifndef BACKRANK_REPL_ADVICE_H
#define BACKRANK_REPL_ADVICE_H

#include "repl/prompt.h"

/* Suggests a move on the board, says why, and marks it. */
bool advice_hint(struct repl *repl, struct error *error);

/* With the coach on, warns of a bad move and asks whether it is `kept`. Any other move is. */
bool advice_vet_move(struct repl *repl, struct move move, bool *kept, struct error *error);

#endif
