/* The files that an operand stands for: itself, or those in and below a folder. */
#ifndef BACKRANK_CLI_WALK_H
#define BACKRANK_CLI_WALK_H

#include "base/error.h"

struct folder_walk {
    /* Whether a file in a folder is wanted, by its name. */
    bool (*wants)(const char *name);

    /* Is given each file, and returns whether to go on. */
    bool (*visit)(const char *path, void *context);

    /* Is told of a folder that cannot be read, with the code "cannot-read". The walk goes on. */
    void (*complain)(const char *folder, const struct error *error, void *context);
    void *context;
};

/* Visits the operand, or if it is a folder, the files that are wanted, in the order of their names.
 * Hidden ones are left out, and so is one that standard output is being written to. Returns false
 * where it was a folder that had nothing to visit or complain of. */
bool walk_operand(const struct folder_walk *walk, const char *operand);

#endif
