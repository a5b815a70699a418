/* The tablebase: all the checkers tables, and where they are kept. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_TABLEBASE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_TABLEBASE_H

#include "base/file.h"
#include "games/checkers/tables/cache.h"

#include <pthread.h>

enum {
    DEFAULT_TABLE_PIECES = 4,
    COUNTED_TABLE_PIECES = 5,
    MAX_CELL_PIECES = 6, /* up to here, a table with no lengths may be in either format */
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
    struct error homeless; /* why there is no folder */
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
 * cache.
 */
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

/* The path of a file among the tables. */
bool tablebase_path(const struct tablebase *tablebase, const char *name, char path[FILE_PATH_SIZE],
                    struct error *error);

/* Maps a table's file afresh, in whichever format it is there. */
enum table_state tablebase_map(struct tablebase *tablebase, struct table *table);

/* Maps a table's file afresh if it is there and intact. */
bool tablebase_is_stored(struct tablebase *tablebase, struct table *table);

/* Writes a table's file, whole or not at all. */
bool tablebase_write(struct tablebase *tablebase, const struct table *table, struct image image,
                     struct error *error);

/* Keeps a warning for the user, unless there has been one. Any thread may call it. */
void tablebase_warn(struct tablebase *tablebase, const struct error *warning);

bool tablebase_take_warning(struct tablebase *tablebase, struct error *warning);

/* Says that a table's file is damaged, and what to do. Returns false. */
bool tablebase_blame(const struct tablebase *tablebase, const struct table *table,
                     struct error *error);

#endif
