/* Telling the games whose main line, from the same start, is that of an earlier one. */
#ifndef BACKRANK_RECORD_DUPLICATES_H
#define BACKRANK_RECORD_DUPLICATES_H

#include "base/buffer.h"
#include "core/key_index.h"
#include "record/reader.h"

/* Where a game was read. */
struct sighting {
    const char *path; /* holds until the next game is noted */
    size_t number, line;
};

struct repeat {
    bool found;            /* the rest is set only if so */
    struct sighting first; /* the first game with these moves */
    bool adds_nothing;     /* one earlier game also has every name, tag, note and variation of it */
};

/* The games so far, as hashes. A zeroed one has seen none. */
struct duplicates {
    struct seen_game *games;
    size_t count, capacity;
    struct key_index firsts; /* by the hash of some moves, the first game with them */
    uint64_t *facts;
    size_t fact_count, fact_capacity;
    struct key_index wholes; /* by the hash of all that it has, a game whose moves recur */
    struct key_index shared; /* by the hash of such moves and a fact, its place in `holders` */
    struct holders *holders;
    size_t holders_count, holders_capacity;
    struct buffer paths;
    size_t last_path;
};

/* Notes a legal game, and tells whether it repeats one. A game that has neither a move nor a start
 * of its own repeats only one that is the same in all else. `adds_nothing` needs readings that have
 * their trees. */
bool duplicates_note(struct duplicates *duplicates, const char *path, const struct reading *reading,
                     struct repeat *repeat);

void duplicates_free(struct duplicates *duplicates);

#endif
