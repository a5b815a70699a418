/* The race patterns that a search has found. One is filed under several views of the position
 * where it was found, and any position that looks the same in one of them will meet it. */
#ifndef BACKRANK_SOLVER_PATTERN_TABLE_H
#define BACKRANK_SOLVER_PATTERN_TABLE_H

#include "core/pattern.h"

/* The game's views keep the patterns that were last of use. The last level is a view of the whole
 * board, and keeps those that took the most effort. */
enum {
    WHOLE_VIEW = PATTERN_VIEWS,
    PATTERN_LEVELS
};

struct pattern_bucket;

struct pattern_table {
    struct pattern_bucket *buckets; /* one level after another */
    uint64_t level_room;            /* the buckets that a level has */
    uint64_t level_size;            /* and those in use: that number halved some times */
    uint32_t generation;            /* buckets of any other are empty */
    struct pattern_filing filings[SIDES];
};

bool pattern_table_init(struct pattern_table *table, size_t bytes);

/* Accepts a zeroed table. */
void pattern_table_free(struct pattern_table *table);

/* Empties the table in no time, for positions on the same board as this one. */
void pattern_table_begin(struct pattern_table *table, const struct game_patterns *game,
                         const struct position *position);

/* Takes as much memory into use as a search of so many nodes can fill. Memory is slow to clear and
 * to reach, so a table begins small. No other thread may be using it. */
void pattern_table_grow(struct pattern_table *table, uint64_t nodes);

/* Looks for a pattern that fits, first among the wins of `favourite`. Any thread may read and write
 * at any time, and passes over a bucket that another is using. */
bool pattern_table_read(const struct pattern_table *table, const struct position *position,
                        enum side favourite, struct pattern *pattern);

/* Files a pattern that fits the position. With an effort above 0 it also goes in the last level. */
void pattern_table_write(const struct pattern_table *table, const struct position *position,
                         const struct pattern *pattern, int effort);

#endif
