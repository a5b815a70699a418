/* The player's collection of archives, and the games in it that reach the position explored last.
 */
#ifndef BACKRANK_SESSION_EXPLORER_H
#define BACKRANK_SESSION_EXPLORER_H

#include "record/archive/archive.h"

enum {
    COLLECTION_FORMAT = 1
};

/* A zeroed list is empty. It owns its paths. */
struct file_list {
    char **paths;
    size_t count, capacity;
};

/* Adds a file by its full path, which still leads to it from another folder. */
bool file_list_add(struct file_list *list, const char *path, struct error *error);

void file_list_free(struct file_list *list);

struct explorer {
    struct file_list files;
    struct file_list stored;       /* as it was last loaded or stored */
    struct collection *collection; /* of those files; NULL until they are read */

    const struct game *game; /* of the position explored last, or NULL */
    struct position position;
    struct exploration found; /* for that position */
    size_t opened;            /* the number of the hit that was opened last, from 1; or 0 */
};

/* Frees one from `calloc`. Accepts NULL. */
void explorer_free(struct explorer *explorer);

/* Takes up the list that is remembered from run to run, if there is one. */
bool explorer_load(struct explorer *explorer, struct error *error);

/* Has its list remembered, beside any files that another run has added since this one looked. */
bool explorer_store(struct explorer *explorer, struct error *error);

/* Reads the files of a list, and takes the list over in the place of its own. On failure nothing
 * changes, and the error names the file. `interrupt` may be NULL. */
bool explorer_open(struct explorer *explorer, struct file_list *list, const atomic_bool *interrupt,
                   struct error *error);

/* Whether its files have yet to be read, or have changed since. */
bool explorer_must_read(const struct explorer *explorer);

/* Finds the games that reach a position. The files have been read. */
void explorer_look(struct explorer *explorer, const struct game *game, struct position position);

#endif
