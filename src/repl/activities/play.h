/* The activity that every other returns to: a game against the computer or a friend. */
#ifndef BACKRANK_REPL_ACTIVITIES_PLAY_H
#define BACKRANK_REPL_ACTIVITIES_PLAY_H

#include "repl/prompt.h"

extern const struct activity play_activity;

/* Has the computer play the side to move, in a game that goes on. */
bool play_computer_move(struct repl *repl, struct error *error);

/* Has the computer move if it is its turn. */
bool play_computer_reply(struct repl *repl, struct error *error);

#endif
