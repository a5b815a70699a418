/* The slices that a build has in memory. Any other is read from its file when it is asked for, so
 * the memory that the store is allowed decides only how long the build takes. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_STORE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_STORE_H

#include "games/checkers/tables/slice.h"
#include "games/checkers/tables/work.h"

struct slice_slot {
    value_word *_Atomic values; /* NULL while the slice is not in memory */
    atomic_uint used;           /* the round in which it was last asked for */
};

struct slice_store {
    struct work *work;
    struct slice_slot *slots[TABLE_COUNT]; /* by the number of the table's slice */
    uint64_t limit;                        /* of `bytes` between rounds */
    _Atomic uint64_t bytes;
    unsigned round;
    atomic_bool failed;
    struct error error; /* of the first failure */
};

/* Makes room for all tables of the job's size. Free the store even after a failure. */
bool store_make(struct slice_store *store, struct work *work, uint64_t limit, struct error *error);

/* Accepts a zeroed store. */
void store_free(struct slice_store *store);

/* Ends a round, during which any threads may use the store and nothing leaves it. Drops the slices
 * that have been unused for longest, down to the limit. Fails if anything in the round did. */
bool store_end_round(struct slice_store *store, struct error *error);

/* Takes over the values of a slice. */
void store_add(struct slice_store *store, const struct slice *slice);

/* Notes that memory ran out. Returns false. */
bool store_starve(struct slice_store *store);

/* Whether nothing has failed, and the job has not been told to stop. */
bool store_goes_on(const struct slice_store *store);

/* The values of a solved slice that is not in memory, or NULL on failure. */
value_word *store_load(struct slice_store *store, const struct band *rows,
                       const struct band *lanes);

static inline struct slice_slot *store_slot(const struct slice_store *store,
                                            const struct band *rows, const struct band *lanes)
{
    struct tablebase *tablebase = store->work->tablebase;
    const struct table *table = tablebase_table(tablebase, lanes->force, rows->force);
    return &store->slots[table - tablebase->tables][table_slice_number(table, rows, lanes)];
}

/* What it is worth to have moved to an army, against each of a band's. NULL on failure. */
static inline const value_word *store_row(struct slice_store *store, struct army_place row,
                                          const struct band *lanes)
{
    struct slice_slot *slot = store_slot(store, row.band, lanes);
    value_word *values = atomic_load_explicit(&slot->values, memory_order_acquire);
    if (!values && !(values = store_load(store, row.band, lanes)))
        return NULL;
    if (atomic_load_explicit(&slot->used, memory_order_relaxed) != store->round)
        atomic_store_explicit(&slot->used, store->round, memory_order_relaxed);
    return slice_row(&(struct slice){row.band, lanes, values}, row.index);
}

static inline struct army store_army(const struct slice_store *store, const struct band *band,
                                     uint32_t index)
{
    assert(index < band->armies);
    const struct set_list *lists = store->work->lists.of_size;
    return (struct army){
        lists[band->force.men].squares[SIDE_WHITE][band->men[index / band->king_sets]],
        lists[band->force.kings].squares[SIDE_WHITE][index % band->king_sets]};
}

static inline struct army_place store_place(const struct slice_store *store, struct army army)
{
    return army_place(&store->work->tablebase->bandings, army);
}

#endif
