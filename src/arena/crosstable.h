/* The results of a match or a tournament, and the ratings that they give. */
#ifndef BACKRANK_ARENA_CROSSTABLE_H
#define BACKRANK_ARENA_CROSSTABLE_H

#include "arena/schedule.h"
#include "arena/standings.h"
#include "opening/key_index.h"

#include <stdint.h>

/* It comes out the same in whatever order the games are added. Zeroed, it may be freed. */
struct crosstable {
    struct schedule schedule;
    int games;
    struct standings *pairings; /* all the games of each, for the lower of its entrants */
    /* The same without any pair that repeats another, or a lone game that does. Players who always
     * choose alike would otherwise seem ever better known, so all statistics rest on these. */
    struct standings *evidence;
    int *forfeits; /* by entrant */
    bool *played;  /* by number, as `entries` is */
    struct crosstable_entry *entries;
    struct key_index seen; /* from the key of a game or a pair to the number of its first example */
};

bool crosstable_begin(struct crosstable *table, const struct schedule *schedule);

/* Adds a game that it does not have, with what the first of its entrants scored. `moves` is a hash
 * that tells it from other games. Fails only when memory runs out. */
bool crosstable_add(struct crosstable *table, const struct fixture *fixture, int half_points,
                    bool forfeited, uint64_t moves);

/* One entrant's games against another, with no count of pairs. */
struct standings crosstable_between(const struct crosstable *table, int entrant, int opponent);

/* How many of an entrant's games count as evidence. */
int crosstable_distinct_games(const struct crosstable *table, int entrant);

/* Writes each entrant's Elo above the average entrant, with its 95% interval. */
bool crosstable_ratings(const struct crosstable *table, struct interval ratings[]);

void crosstable_free(struct crosstable *table);

#endif
