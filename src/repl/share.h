/* Playing a friend who is elsewhere: through a shared file, or by lines in a chat. */
#ifndef BACKRANK_REPL_SHARE_H
#define BACKRANK_REPL_SHARE_H

#include "repl/prompt.h"

/* Looks at the file of a game that is shared or watched. */
extern const struct task sharing_task;

/* If the game or its file has changed, brings each up to date with the other and tells the news.
 * The game is saved first, so that the friend never sees a move that could be lost. */
void sharing_update(struct repl *repl);

/* The command to run in the place of this one, which is the same unless the game is shared. */
const struct prompt_command *sharing_command(const struct repl *repl,
                                             const struct prompt_command *command);

/* Offers a pasted game to those that the player has. It is `taken` where it goes on with one of
 * them, or the player will not have it; otherwise it is a game of its own. */
bool sharing_take_line(struct repl *repl, const struct record *pasted, bool *taken,
                       struct error *error);

/* Says how many of the kept games wait for the player, if any do. */
void sharing_tell_of_waiting(struct repl *repl);

#endif
