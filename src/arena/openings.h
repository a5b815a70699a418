/* Where the games of a match begin. */
#ifndef BACKRANK_ARENA_OPENINGS_H
#define BACKRANK_ARENA_OPENINGS_H

#include "core/line.h"

/* Zeroed, it is empty. All the lines are of one game, and none is finished. */
struct openings {
    struct line *lines;
    int count;
    size_t capacity;
};

/* Adds the main line of every game in a file. `encoding` and `game` are NULL where the file is to
 * tell. */
bool openings_read(struct openings *openings, const char *path, const char *encoding,
                   const struct game *game, struct error *error);

/* Adds the game's deck of ballots, in order. Fails with "usage" where it has none. */
bool openings_deal(struct openings *openings, const struct game *game, struct error *error);

/* Adds `count` lines of random moves from `start`, which differ while that is easily had. Fails
 * with "bad-position" where it finds no line that leaves the game going. */
bool openings_invent(struct openings *openings, const struct game *game,
                     const struct position *start, int plies, int count, uint64_t seed,
                     struct error *error);

void openings_shuffle(struct openings *openings, uint64_t seed);

void openings_free(struct openings *openings);

#endif
