/* What the prompt asks while no game is chosen. No question has to be answered: any command, game
 * or first move goes past it. */
#ifndef BACKRANK_REPL_WELCOME_H
#define BACKRANK_REPL_WELCOME_H

#include "repl/prompt.h"

/* Asks the first question. That is which game to play, unless a person is here for the first time.
 */
void welcome_begin(struct repl *repl);

/* Asks the question that is open. */
void welcome_ask(struct repl *repl);

/* Takes a line as the answer to a newcomer's question and asks the next, or returns false. */
bool welcome_answer(struct repl *repl, const char *line);

/* The game that a line chooses by its number or the start of its name, or NULL. */
const struct game *welcome_game(const char *line);

#endif
