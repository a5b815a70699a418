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

/* Goes on with the game that a pasted one continues, or else brings it into play as a game of its
 * own, which leaves `pasted` zeroed. It asks where the two differ. */
bool sharing_take_line(struct repl *repl, struct record *pasted, struct error *error);

/* Says how many of the kept games wait for the player, if any do. */
void sharing_tell_of_waiting(struct repl *repl);

#endif
