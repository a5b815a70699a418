/* What a line turns out to be: a command, the choice of a game, or a move. */
#ifndef BACKRANK_REPL_DISPATCH_H
#define BACKRANK_REPL_DISPATCH_H

#include "repl/prompt.h"

/* Does what one line says, and leaves the outcome on the screen to be shown. */
bool dispatch_line(struct repl *repl, const char *line, struct error *error);

/* Whether the lines of a paste belong together, as a game's do, and go to `dispatch_line` as one.
 */
bool dispatch_takes_whole(const struct repl *repl, const char *lines);

#endif
