/* The captions that several commands and activities have in common. */
#ifndef BACKRANK_REPL_NARRATION_H
#define BACKRANK_REPL_NARRATION_H

#include "repl/prompt.h"

/* Plays a legal move on the board and says so, with how the game ends if it does. */
bool narrate_move(struct repl *repl, struct move move, bool by_computer, struct error *error);

/* Says what can be done next, if the game is over. */
void narrate_ending(struct repl *repl);

/* Gives the move at the cursor, with its comments and the variations that follow. */
void narrate_notes(struct repl *repl);

/* Tells a newcomer how to move, unless the record goes on from here. */
void narrate_how_to_move(struct repl *repl);

/* Where the record goes on, tells a person how to step through it, and has Enter do that. */
void narrate_how_to_step(struct repl *repl);

/* The name of a game's file and whether it lacks anything, cut to fit: "club.pdn 2, unsaved". */
struct sentence narrate_home(const struct session *session, int columns);

#endif
