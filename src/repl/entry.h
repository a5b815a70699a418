/* Entering a move, whole or square by square. Once it is legal and complete, the activity has it.
 */
#ifndef BACKRANK_REPL_ENTRY_H
#define BACKRANK_REPL_ENTRY_H

#include "repl/prompt.h"

/* Takes a text as a move, or as one square. */
bool entry_take_text(struct repl *repl, const char *text, struct error *error);

/* Picks up the piece on a square, or lands the piece in hand there. */
bool entry_take_square(struct repl *repl, int square, struct error *error);

/* The same for a click, which also puts down a piece that has not moved. */
bool entry_take_click(struct repl *repl, int square, struct error *error);

/* Puts any piece in hand back. */
void entry_drop_piece(struct repl *repl);

#endif
