/* Live analysis: the best lines beside the board. */
#ifndef BACKRANK_REPL_COMMANDS_ANALYSIS_H
#define BACKRANK_REPL_COMMANDS_ANALYSIS_H

#include "repl/prompt.h"

/* A script never waits at a prompt, so it thinks here for each board that it is about to show. */
bool analysis_serve_script(struct repl *repl, struct error *error);

#endif
