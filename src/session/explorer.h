/* The games that the player searches: the collection of archives, or an archive that was loaded;
 * those of them that were found, and those that reach a position. */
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

enum explorer_use {
    USE_COLLECTION,
    USE_FIND,   /* searches any archive that was loaded, or else the collection */
    USE_EXPLORE /* counts the games that were found, or else the collection, or else that archive */
};

/* Some games of a collection, to be opened one after another. */
struct selection {
    const struct collection *collection; /* NULL until they are chosen */
    struct exploration games;
    size_t opened; /* the number of the one that was opened last, from 1; or 0 */

    const struct game *game; /* where they were chosen by a position; or NULL */
    struct position position;
};

struct explorer {
    struct file_list files;
    struct file_list stored;       /* as it was last loaded or stored */
    struct collection *collection; /* of those files; NULL until they are read */

    struct file_list loaded;    /* one archive, or none */
    char *encoding;             /* of that one, or NULL */
    struct collection *archive; /* likewise */

    struct query query;
    bool narrowed;             /* the player gave that query, where otherwise it matches all */
    struct selection found;    /* by the query */
    struct selection explored; /* by the position that was asked about last */
    struct selection followed; /* by the position on the board */
};

/* Frees one from `calloc`. Accepts NULL. */
void explorer_free(struct explorer *explorer);

/* Takes up the list that is remembered from run to run, if there is one. */
bool explorer_load(struct explorer *explorer, struct error *error);

/* Has its list remembered, beside any files that another run has added since this one looked. */
bool explorer_store(struct explorer *explorer, struct error *error);

/* Reads the files and folders of a list, takes the list over in the place of its own, and forgets
 * the query. On failure nothing changes, and the error names the file. `interrupt` may be NULL. */
bool explorer_open(struct explorer *explorer, struct file_list *list, const atomic_bool *interrupt,
                   struct error *error);

/* Forgets the query, and any archive that was loaded. */
void explorer_forget(struct explorer *explorer);

/* The same, but this archive is then the loaded one. It has yet to be read. `encoding` may be NULL.
 */
bool explorer_take_archive(struct explorer *explorer, const char *path, const char *encoding,
                           struct error *error);

/* The files that a use reads, which may be none. */
const struct file_list *explorer_files(const struct explorer *explorer, enum explorer_use use);

/* Reads those files unless they are as they were, and then brings `found` and `explored` up to
 * date. It fails as `explorer_open` does. */
bool explorer_refresh(struct explorer *explorer, enum explorer_use use,
                      const atomic_bool *interrupt, struct error *error);

/* Takes a query over, and fills in `found`. The files have been read for USE_FIND. */
void explorer_find(struct explorer *explorer, struct query *query);

/* Makes `explored` or `followed` the games that reach a position, and returns whether that changed
 * it. The files have been read for USE_EXPLORE. */
bool explorer_look(struct explorer *explorer, struct selection *selection, const struct game *game,
                   const struct position *position);

/* One of a selection's games, from 0. `games.hits[index].sides` has the named player's side. */
static inline struct collected_game selection_game(const struct selection *selection, size_t index)
{
    return collection_game(selection->collection, selection->games.hits[index].game);
}

/* The name, as the first of the games with one has it, of the player whom the query named; or NULL.
 */
const char *selection_player(const struct selection *selection);

#endif
