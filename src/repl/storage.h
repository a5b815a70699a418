/* Keeping the game and the settings on disk. Play goes on where that fails, and a home that cannot
 * be written to gets one warning in all. */
#ifndef BACKRANK_REPL_STORAGE_H
#define BACKRANK_REPL_STORAGE_H

#include "repl/prompt.h"

/* Opens the saved games and reads the settings. A script does neither. */
void storage_open(struct repl *repl);

/* Each writes only what has changed. */
void storage_save_settings(struct repl *repl);
void storage_save_game(struct repl *repl, bool urgent);

/* Saves the game, and asks whether to leave if any game would then be lost. */
bool storage_may_leave(struct repl *repl);

/* Warns that something is not being kept, unless it is for want of a folder to write to and the
 * player has heard of that. */
void storage_warn(struct repl *repl, const struct error *warning);

/* Passes on what the endgame tables have to say. */
void storage_check_tables(struct repl *repl);

#endif
