/* The main lines of whole archives in memory, to ask what was played from a position. */
#ifndef BACKRANK_RECORD_COLLECTION_H
#define BACKRANK_RECORD_COLLECTION_H

#include "record/archive.h"
#include "record/reader.h"

#include <stdatomic.h>

struct collection;

/* An empty collection. */
struct collection *collection_new(void);

/* Accepts NULL. */
void collection_free(struct collection *collection);

/* Adds a file's legal games, unless it has that file already. `options` may be NULL, and so may
 * `interrupt`, which once set makes it fail with the code "interrupted". After a failure the
 * collection is only fit to be freed. */
bool collection_add(struct collection *collection, const char *path,
                    const struct reader_options *options, const atomic_bool *interrupt,
                    struct error *error);

struct collection_size {
    size_t files;
    size_t games;
    size_t left_out; /* games with a fault */
};

struct collection_size collection_size(const struct collection *collection);

/* Whether any of its files has been written or removed since it was added. */
bool collection_is_stale(const struct collection *collection);

/* A game that reaches a position. */
struct hit {
    uint32_t game; /* for `collection_game` */
    int ply;       /* at which it first does */
};

/* A zeroed one is empty. */
struct exploration {
    struct sequels sequels; /* as `find --position` counts them */
    struct hit *hits;       /* in the order of the files */
    size_t count, capacity;
};

/* Finds the games that reach a position by any order of moves. `exploration` is zeroed or was
 * filled before, whose memory is then reused. */
bool collection_explore(const struct collection *collection, const struct game *game,
                        const struct position *position, struct exploration *exploration);

void exploration_free(struct exploration *exploration);

/* What lists a game, and where to read it. Its texts are the collection's, and "" where unknown. */
struct collected_game {
    const char *path;              /* as it was added */
    size_t number;                 /* in that file, from 1 */
    struct reader_options options; /* that go straight to it, while the file is unchanged */
    const char *players[SIDES];
    const char *event;
    int year; /* or 0 */
    enum result result;
    int plies;
    const struct move *moves; /* so the one that follows a hit is `moves[ply]`, below `plies` */
};

struct collected_game collection_game(const struct collection *collection, uint32_t game);

#endif
