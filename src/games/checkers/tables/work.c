#include "games/checkers/tables/work.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "games/checkers/tables/cell.h"

enum {
    UNPACK_BLOCKS = 256 /* that a thread takes at a time */
};

struct unpacking {
    const struct table *table;
    union block *blocks;
    atomic_bool damaged;
    atomic_bool starved;
};

bool work_begin(struct work *work, struct tablebase *tablebase, const struct table_job *job,
                struct error *error)
{
    *work = (struct work){
        .tablebase = tablebase, .job = job, .threads = parallel_threads(job->threads), .weight = 1};
    if (job->pieces < 2 || job->pieces > MAX_TABLE_PIECES)
        return error_set(error, "usage", "the tables hold from 2 to %d pieces, not %d",
                         MAX_TABLE_PIECES, job->pieces);
    return set_lists_make(&work->lists, job->pieces, error);
}

static void drop_cells(struct table *table)
{
    if (!table_is_resident(table)) {
        large_free(table->cells);
        table->cells = NULL;
    }
}

void work_end(struct work *work)
{
    set_lists_free(&work->lists);
    work_drop_cells(work);
}

void work_drop_cells(struct work *work)
{
    for (int i = 0; i < TABLE_COUNT; i++)
        drop_cells(&work->tablebase->tables[i]);
}

bool work_is_stopped(const struct work *work)
{
    return work->job->stop && atomic_load_explicit(work->job->stop, memory_order_relaxed);
}

bool work_goes_on(const struct work *work, struct error *error)
{
    return !work_is_stopped(work) || error_set(error, "stopped", "stopped before the end");
}

void work_advance(struct work *work, uint64_t cells, int thread)
{
    const uint64_t share = cells * work->weight;
    const uint64_t done = atomic_fetch_add(&work->done, share) + share;
    if (thread == 0 && work->job->report)
        work->job->report(done, work->total, work->job->context);
}

void work_skip(struct work *work, uint64_t cells)
{
    work->total -= cells * work->weight;
}

static void unpack_blocks(void *context, size_t item, int thread)
{
    (void)thread;
    struct unpacking *unpacking = context;
    ZSTD_DCtx *unpacker = ZSTD_createDCtx();
    if (!unpacker) {
        unpacking->starved = true;
        return;
    }
    const uint32_t count = table_blocks(unpacking->table);
    const uint32_t first = (uint32_t)item * UNPACK_BLOCKS;
    for (uint32_t block = first; block < count && block < first + UNPACK_BLOCKS; block++)
        if (!table_read_block(unpacking->table, block, unpacker, &unpacking->blocks[block]))
            unpacking->damaged = true;
    ZSTD_freeDCtx(unpacker);
}

bool work_unpack(struct work *work, struct table *table, struct error *error)
{
    if (table->cells || table->sliced)
        return true;
    struct unpacking unpacking = {.table = table,
                                  .blocks = large_alloc(table_blocks(table) * sizeof(union block))};
    if (!unpacking.blocks)
        return error_no_memory(error);
    parallel_each(work->threads, (table_blocks(table) + UNPACK_BLOCKS - 1) / UNPACK_BLOCKS,
                  unpack_blocks, &unpacking);
    if (unpacking.damaged || unpacking.starved) {
        large_free(unpacking.blocks);
        return unpacking.damaged ? tablebase_blame(work->tablebase, table, error)
                                 : error_no_memory(error);
    }
    table->cells = (uint8_t *)unpacking.blocks;
    return true;
}

/* The table after the mover crowns a man, or NULL where it has none. */
static const struct table *after_crowning(struct tablebase *tablebase, const struct table *table)
{
    const struct force mover = table->summary.mover;
    if (mover.men == 0)
        return NULL;
    return tablebase_table(tablebase, table->summary.other,
                           (struct force){mover.men - 1, mover.kings + 1});
}

bool work_unpack_successors(struct work *work, const struct table *table, struct error *error)
{
    struct tablebase *tablebase = work->tablebase;
    const struct table *crowned = after_crowning(tablebase, table);
    const struct table *twin_crowned = after_crowning(tablebase, tablebase_twin(tablebase, table));
    bool needed[TABLE_COUNT];
    for (int i = 0; i < TABLE_COUNT; i++) {
        struct table *other = &tablebase->tables[i];
        needed[i] = other == crowned || other == twin_crowned ||
                    layout_pieces(&other->layout) < layout_pieces(&table->layout);
        if (!needed[i] && layout_pieces(&other->layout) == MAX_CELL_PIECES)
            drop_cells(other);
    }
    for (int i = 0; i < TABLE_COUNT; i++)
        if (needed[i] && !work_unpack(work, &tablebase->tables[i], error))
            return false;
    return true;
}

void summary_add(struct table_summary *summary, uint8_t cell, uint64_t count)
{
    const struct exact_value found = cell_value(cell);
    summary->wins += found.value == VALUE_WIN ? count : 0;
    summary->draws += found.value == VALUE_DRAW ? count : 0;
    summary->losses += found.value == VALUE_LOSS ? count : 0;
    if (count > 0 && found.plies > summary->longest)
        summary->longest = found.plies;
}
