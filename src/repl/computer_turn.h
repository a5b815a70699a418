/* What the player sees while the computer, or a bot in its seat, thinks. */
#ifndef BACKRANK_REPL_COMPUTER_TURN_H
#define BACKRANK_REPL_COMPUTER_TURN_H

#include "repl/prompt.h"

/* Saves the game and has a move chosen, unless the game is lost on time meanwhile. Where a bot
 * gives none the game waits: the evidence is shown, and the error says how to go on. */
bool computer_turn_think(struct repl *repl, struct search_line *choice, struct error *error);

/* After its move, to which it gave this score: Backrank makes any offer to a person, and ponders.
 */
bool computer_turn_end(struct repl *repl, int score, struct error *error);

#endif
