/* The command table, and the help that is drawn from it. */
#ifndef BACKRANK_CLI_HELP_H
#define BACKRANK_CLI_HELP_H

#include "cli/cli.h"

/* The options that every command takes. */
extern const struct option_spec common_options[];

/* The command of this name, or NULL with the error set. */
const struct command *command_find(const char *name, struct error *error);

/* Writes the help for a command, or with NULL, for the program. */
void help_write(FILE *stream, const struct command *command);

#endif
