/* Every group of commands. Only the loop names this list; all others find it in `repl.groups`. */
#ifndef BACKRANK_REPL_GROUPS_H
#define BACKRANK_REPL_GROUPS_H

#include "repl/prompt.h"

extern const struct command_group *const command_groups[];

/* Ends with NULL. */
extern const struct task *const prompt_tasks[];

#endif
