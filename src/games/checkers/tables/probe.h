/* The tablebase: all the checkers tables, where they are kept, and the value of a position. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_PROBE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_PROBE_H

#include "games/checkers/tables/file.h"

#include <pthread.h>

enum {
    DEFAULT_TABLE_PIECES = 4,
    COUNTED_TABLE_PIECES = 5,
    MAX_CELL_PIECES = 6, /* the most in any table with lengths */
    /* The ways to share out so many pieces among four groups, less those that leave a side none. */
    TABLE_COUNT = (MAX_TABLE_PIECES + 1) * (MAX_TABLE_PIECES + 2) *
                      ((MAX_TABLE_PIECES + 3) * (MAX_TABLE_PIECES + 4) - 24) / 24 +
                  1
};

enum warning_state {
    WARNING_NONE,
    WARNING_WAITING,
    WARNING_GIVEN
};

struct tablebase {
    struct endgames handle;
    /* By pieces and then by men, so that captures and crownings lead to earlier tables. */
    struct table tables[TABLE_COUNT];
    /* Places in `tables`, by the mover's men and kings and then the other side's. */
    uint16_t places[MAX_GROUP + 1][MAX_GROUP + 1][MAX_GROUP + 1][MAX_GROUP + 1];
    atomic_int pieces; /* every table up to here is there; only these may be probed */
    bool has_folder;
    char folder[FILE_PATH_SIZE];
    struct error folder_error; /* why there is no folder */
    struct block_cache *cache;
    struct bandings bandings;

    pthread_mutex_t warning_lock;
    enum warning_state warning_state;
    struct error warning;

    pthread_mutex_t opener_lock;
    pthread_t opener; /* loads or builds the default tables */
    bool opening;     /* whether `opener` is still to be joined */
    atomic_bool closing;
};

/* A tablebase with no table in it yet, or NULL when memory ran out. A NULL folder is the user's
 * cache. */
struct tablebase *tablebase_new(const struct game *game, const char *folder);

void tablebase_free(struct tablebase *tablebase);

static inline struct table *tablebase_table(struct tablebase *tablebase, struct force mover,
                                            struct force other)
{
    assert(mover.men + mover.kings <= MAX_GROUP && other.men + other.kings <= MAX_GROUP);
    return &tablebase->tables[tablebase->places[mover.men][mover.kings][other.men][other.kings]];
}

/* The table of the same pieces with the other side to move. */
static inline struct table *tablebase_twin(struct tablebase *tablebase, const struct table *table)
{
    return tablebase_table(tablebase, table->summary.other, table->summary.mover);
}

/* Whether the table is one of those that are kept unpacked in memory. */
static inline bool table_is_resident(const struct table *table)
{
    return table->counted && layout_pieces(&table->layout) <= DEFAULT_TABLE_PIECES;
}

/* Fails, with the reason, where there is nowhere to keep the tables. */
bool tablebase_has_folder(const struct tablebase *tablebase, struct error *error);

/* Maps a table's file afresh. */
enum table_state tablebase_map(struct tablebase *tablebase, struct table *table);

/* The same, but where the lengths are not built it makes do with a file of the values alone. */
enum table_state tablebase_map_either(struct tablebase *tablebase, struct table *table);

/* Maps a table's file afresh if it is there and intact. */
bool tablebase_is_stored(struct tablebase *tablebase, struct table *table);

/* Writes a table's file, whole or not at all. */
bool tablebase_write(struct tablebase *tablebase, const struct table *table, struct image image,
                     struct error *error);

/* Keeps a warning for the user, unless there has been one. Any thread may call it. */
void tablebase_warn(struct tablebase *tablebase, const struct error *warning);

bool tablebase_take_warning(struct tablebase *tablebase, struct error *warning);

/* Says that a table's file is damaged, and what to do. Returns false. */
bool tablebase_damaged(const struct tablebase *tablebase, const struct table *table,
                       struct error *error);

/* ---- Probing ----
 *
 * A table holds nothing for a position with a capture to make. Its captures are played out
 * instead, which leads to smaller tables. */

/* The cell of a position whose table, and all that it leads to, are in the tablebase. It is
 * CELL_UNKNOWN where a file turns out to be damaged. Its length means nothing where
 * a table with no lengths had a say. */
uint8_t lookup_cell(struct tablebase *tablebase, const struct position *position);

/* The same for any position at all. */
struct exact_value lookup_value(struct tablebase *tablebase, const struct position *position);

/* Copies cells of a table with lengths that follow each other, or returns false where a block is
 * damaged. */
bool block_cache_copy(struct block_cache *cache, const struct table *table, uint32_t index,
                      uint32_t count, uint8_t cells[]);

#endif
