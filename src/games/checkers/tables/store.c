#include "games/checkers/tables/store.h"

#include "games/checkers/tables/captures.h"

#include <stdlib.h>

bool store_make(struct slice_store *store, struct work *work, uint64_t limit, struct error *error)
{
    *store = (struct slice_store){.work = work, .limit = limit};
    for (int i = 0; i < TABLE_COUNT; i++) {
        struct table *table = &work->tablebase->tables[i];
        if (layout_pieces(&table->layout) > work->job->pieces)
            continue;
        if (!table_find_bands(table, &work->tablebase->bandings) ||
            !(store->slots[i] = calloc(table_slices(table), sizeof(struct slice_slot))))
            return error_no_memory(error);
    }
    return true;
}

/* Drops the slices that were last used before a round, until no more than `limit` bytes are left.
 * Returns the earliest round in which one that it kept was used. */
static unsigned drop_before(struct slice_store *store, unsigned round, uint64_t limit)
{
    unsigned earliest = store->round;
    for (int i = 0; i < TABLE_COUNT; i++) {
        const struct table *table = &store->work->tablebase->tables[i];
        for (uint32_t number = 0; store->slots[i] && number < table_slices(table); number++) {
            struct slice_slot *slot = &store->slots[i][number];
            if (!slot->values)
                continue;
            if (slot->used >= round || store->bytes <= limit) {
                earliest = slot->used < earliest ? slot->used : earliest;
                continue;
            }
            const struct slice slice = table_slice(table, number);
            store->bytes -= slice_words(&slice) * sizeof(value_word);
            free(atomic_exchange(&slot->values, NULL));
        }
    }
    return earliest;
}

void store_free(struct slice_store *store)
{
    if (store->work)
        drop_before(store, store->round + 1, 0);
    for (int i = 0; i < TABLE_COUNT; i++)
        free(store->slots[i]);
}

bool store_end_round(struct slice_store *store, struct error *error)
{
    for (unsigned earliest = 0; store->bytes > store->limit;)
        earliest = drop_before(store, earliest + 1, store->limit);
    store->round++;
    if (store->failed)
        *error = store->error;
    return !store->failed && work_goes_on(store->work, error);
}

void store_add(struct slice_store *store, const struct slice *slice)
{
    struct slice_slot *slot = store_slot(store, slice->rows, slice->lanes);
    value_word *none = NULL;
    slot->used = store->round;
    /* Two threads may have loaded it at once. */
    if (atomic_compare_exchange_strong(&slot->values, &none, slice->values))
        store->bytes += slice_words(slice) * sizeof(value_word);
    else
        free(slice->values);
}

bool store_starve(struct slice_store *store)
{
    if (!atomic_exchange(&store->failed, true))
        error_no_memory(&store->error);
    return false;
}

bool store_goes_on(const struct slice_store *store)
{
    return !store->failed && !work_is_stopped(store->work);
}

static bool blame(struct slice_store *store, const struct table *table)
{
    if (!atomic_exchange(&store->failed, true))
        tablebase_blame(store->work->tablebase, table, &store->error);
    return false;
}

static void fill_marked(value_word *values, value_word stored)
{
    *values ^= (*values ^ stored) & marked_lanes(*values);
}

static bool read_runs(struct slice_store *store, const struct table *table,
                      const struct slice *slice)
{
    ZSTD_DCtx *unpacker = ZSTD_createDCtx();
    if (!unpacker)
        return store_starve(store);
    const uint32_t number = table_slice_number(table, slice->rows, slice->lanes);
    const size_t words = slice_words(slice);
    bool sound = true;
    for (size_t first = 0; sound && first < words; first += BLOCK_WORDS) {
        union block stored;
        sound = table_read_block(table, slice_block(number, first), unpacker, &stored);
        for (size_t i = 0; sound && i < BLOCK_WORDS && first + i < words; i++)
            fill_marked(&slice->values[first + i], stored.values[i]);
    }
    ZSTD_freeDCtx(unpacker);
    return sound || blame(store, table);
}

static value_word values_of_cells(const uint8_t cells[WORD_LANES])
{
    uint64_t won = 0;
    uint64_t safe = 0;
    for (int lane = 0; lane < WORD_LANES; lane++) {
        won |= (uint64_t)(cells[lane] < CELL_DRAW) << lane;
        safe |= (uint64_t)(cells[lane] <= CELL_DRAW) << lane;
    }
    return (value_word){won, safe};
}

/* The same from a table that has a cell for each position. */
static bool read_cells(struct slice_store *store, const struct table *table,
                       const struct slice *slice)
{
    const struct band *rows = slice->rows;
    const struct band *lanes = slice->lanes;
    uint8_t *cells = calloc(lanes->words, WORD_LANES);
    if (!cells)
        return store_starve(store);
    bool sound = true;
    for (uint32_t row = 0; sound && row < rows->armies; row++) {
        for (uint32_t set = 0; sound && set < lanes->men_sets; set++) {
            const uint32_t index =
                layout_index(&table->layout, lanes->men[set], rows->men[row / rows->king_sets],
                             row % rows->king_sets, 0);
            sound = block_cache_copy(store->work->tablebase->cache, table, index, lanes->king_sets,
                                     cells + (size_t)set * lanes->king_sets);
        }
        for (size_t word = 0; word < lanes->words; word++)
            fill_marked(&slice_row(slice, row)[word], values_of_cells(cells + word * WORD_LANES));
    }
    free(cells);
    return sound || blame(store, table);
}

value_word *store_load(struct slice_store *store, const struct band *rows, const struct band *lanes)
{
    const struct table *table = tablebase_table(store->work->tablebase, lanes->force, rows->force);
    struct slice slice = {rows, lanes, NULL};
    uint64_t positions;
    /* A file holds only the quiet positions. The rest may have smaller slices loaded in turn. */
    if (!captures_resolve(store, &slice, &positions) ||
        !(table->sliced ? read_runs : read_cells)(store, table, &slice)) {
        free(slice.values);
        return NULL;
    }
    store_add(store, &slice);
    return store_slot(store, rows, lanes)->values;
}
