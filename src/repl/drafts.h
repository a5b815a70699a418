/* Drafts of scenarios and puzzles, written from the board to be edited further. */
#ifndef BACKRANK_REPL_DRAFTS_H
#define BACKRANK_REPL_DRAFTS_H

#include "repl/prompt.h"

/* Write the line up to the cursor as a scenario, and the position there as a puzzle. */
bool draft_scenario(const struct call *call, const struct destination *destination,
                    struct receipt *receipt);
bool draft_puzzle(const struct call *call, const struct destination *destination,
                  struct receipt *receipt);

#endif
