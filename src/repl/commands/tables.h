/* Larger endgame tables at the prompt: the offer, the build in the background, and the answer. */
#ifndef BACKRANK_REPL_COMMANDS_TABLES_H
#define BACKRANK_REPL_COMMANDS_TABLES_H

#include "repl/prompt.h"

/* What tables are wanted for. */
struct table_need {
    int pieces;
    const char *gain; /* what they would do, as in "settle it" */
    /* Is called once they are there, with the position that was on the board, which may since have
     * changed. Returns whether to call it once more, when their lengths are there. May be NULL. */
    bool (*answer)(struct repl *repl, const struct position *asked, bool again);
};

/* The pieces of the tables that are not built and would settle the board's position; or 0. */
int tables_wanted(struct repl *repl);

/* Tells a person what those tables cost and how to have them, or that they are on their way. Does
 * nothing in a script, or where they are there or `need.pieces` is 0. */
void tables_offer(struct repl *repl, struct table_need need);

/* Stops any build, which keeps what it has finished. */
void tables_close(struct repl *repl);

#endif
