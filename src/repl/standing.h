/* Keeping the player's career up to date, and what is said of that. */
#ifndef BACKRANK_REPL_STANDING_H
#define BACKRANK_REPL_STANDING_H

#include "repl/prompt.h"

/* After each line and before the game is saved: notes any help, and enters a game that has ended.
 */
void standing_update(struct repl *repl);

/* Tells someone who has no settings or results yet of `level auto`, as a game begins. */
void standing_offer_auto(struct repl *repl);

/* Warns, once, that the career is not being kept, if that is so. */
void standing_check_career(struct repl *repl);

#endif
