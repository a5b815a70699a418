/* What a build will take, and whether the machine has it. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_ESTIMATE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_ESTIMATE_H

#include "games/checkers/tables/work.h"

/* The bytes that a build could have. */
struct room {
    uint64_t memory;
    uint64_t disk;
};

/* What is free now, for the tablebase's folder. */
struct room room_now(const struct tablebase *tablebase);

/* About how many nanoseconds one core takes to build a cell of the table. */
uint64_t estimate_cell_time(const struct table *table);

/* Fails where there is no room for the tables that are missing, by their place. Otherwise it tells
 * the job's owner what to expect, and says how many bytes of slices to keep in memory. */
bool estimate_build(const struct work *work, const bool missing[TABLE_COUNT], struct room room,
                    uint64_t *store_limit, struct error *error);

#endif
