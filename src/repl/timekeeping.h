/* Tells the game's clocks the time. They stand still while Backrank is suspended, while the game is
 * set aside, and on the computer's turn unless it is thinking. */
#ifndef BACKRANK_REPL_TIMEKEEPING_H
#define BACKRANK_REPL_TIMEKEEPING_H

#include "repl/prompt.h"

extern const struct task timekeeping_task;

/* Brings the clocks up to date, says so if a flag has fallen, and runs a person's if it is their
 * turn. */
void timekeeping_update(struct repl *repl);

/* The same while the computer thinks, which runs the clock of whichever side it moves for. */
void timekeeping_update_thinking(struct repl *repl);

#endif
