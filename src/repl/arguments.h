/* A line, split into words as a shell would: with quotes, backslashes and a final # comment. */
#ifndef BACKRANK_REPL_ARGUMENTS_H
#define BACKRANK_REPL_ARGUMENTS_H

#include "base/error.h"

enum {
    LINE_SIZE = 4096,
    MAX_OPERANDS = 64
};

/* It points into itself, and so is not to be moved. */
struct arguments {
    const char *name; /* the first word; empty on a blank line */
    int count;        /* of the words after it */
    const char *words[MAX_OPERANDS];
    char line[LINE_SIZE]; /* as typed, less the comment and the spaces at either end */
    const char *rest;     /* `line` after the first word */
    char storage[LINE_SIZE];
};

/* The first `operands` words after the name may be a number such as #36, which is then no comment.
 */
bool arguments_split(const char *line, int operands, struct arguments *arguments,
                     struct error *error);

#endif
