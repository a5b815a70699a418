/* `puzzle mine`: the positions in which the player went wrong, posed again. */
#ifndef BACKRANK_REPL_MENDING_H
#define BACKRANK_REPL_MENDING_H

#include "repl/repl.h"

#define MENDING_WORD "mine"

/* Poses the next of them, while the game in play waits: of this game, or for NULL of any. */
bool repl_pose_lapse(struct repl *repl, const struct game *game, struct error *error);

/* Whether one is on the board. */
bool repl_is_mending(const struct repl *repl);

#endif
