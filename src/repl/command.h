/* Finding a command among the prompt's rows, and reading its operands. */
#ifndef BACKRANK_REPL_COMMAND_H
#define BACKRANK_REPL_COMMAND_H

#include "base/file.h"
#include "repl/prompt.h"

enum {
    /* As a row's `most`: the rest of the line is one text, in which quotes and # mean nothing. The
     * call has it as `rest`, and no words. */
    FREE_TEXT = -1
};

/* The command with this name or alias in any letter case, or NULL. */
const struct prompt_command *prompt_command_find(const struct repl *repl, const char *name);

/* Refuses a word that is no command, and suggests the nearest. Returns false. */
bool prompt_command_unknown(const struct repl *repl, const char *word, struct error *error);

/* Refuses the operands by showing the command's usage. Returns false. */
bool call_refuse_usage(const struct call *call);

/* Reads the one operand as on or off. */
bool call_read_switch(const struct call *call, bool *on);

/* Reads the first operand as a time, if there is one. */
bool call_read_time(const struct call *call, double *seconds);

/* Reads a word as a game's name. */
bool call_read_game(const struct call *call, const char *word, const struct game **game);

/* Reads a word as a file's name, expanding a leading tilde as a shell would have. */
bool call_read_path(const struct call *call, const char *word, char path[FILE_PATH_SIZE]);

#endif
