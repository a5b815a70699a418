#include "games/checkers/tables/build.h"

#include "base/memory.h"
#include "games/checkers/tables/estimate.h"
#include "games/checkers/tables/pack.h"
#include "games/checkers/tables/retrograde.h"
#include "games/checkers/tables/sliced.h"

#include <stdlib.h>

struct table_builder {
    struct work work;
    bool must_store; /* whether a file that cannot be written is a failure, or only a warning */
    struct table *firsts[TABLE_COUNT]; /* one of each table and its twin, in the order of work */
    int count;
    bool missing[TABLE_COUNT]; /* by the place in the tablebase */
    uint64_t store_limit;
    struct slice_store store; /* made when first needed */
};

static bool store(struct table_builder *builder, struct table *table, struct error *error)
{
    struct tablebase *tablebase = builder->work.tablebase;
    struct image image;
    if (!pack_table(&builder->work, table, &image, error))
        return false;
    const bool written = tablebase_write(tablebase, table, image, error);
    free(image.bytes);
    if (written)
        return tablebase_map(tablebase, table) == TABLE_SOUND ||
               tablebase_blame(tablebase, table, error);
    if (builder->must_store)
        return false;
    struct error warning;
    error_set(&warning, "no-cache", "the endgame tables will not be kept: %s", error->message);
    tablebase_warn(tablebase, &warning);
    return true;
}

static bool allocate(struct table *table, struct error *error)
{
    if (!table->cells)
        table->cells = large_alloc(table->layout.cells);
    return table->cells || error_no_memory(error);
}

static bool build_counted(struct table_builder *builder, struct table *table, struct table *twin,
                          struct error *error)
{
    return work_unpack_successors(&builder->work, table, error) && allocate(table, error) &&
           allocate(twin, error) && retrograde_solve(&builder->work, table, error) &&
           store(builder, table, error) && (twin == table || store(builder, twin, error));
}

static bool build_sliced(struct table_builder *builder, struct table *table, struct error *error)
{
    work_drop_cells(&builder->work);
    return (builder->store.work ||
            store_make(&builder->store, &builder->work, builder->store_limit, error)) &&
           sliced_build(&builder->store, table, error);
}

static bool build_pair(struct table_builder *builder, struct table *table, struct table *twin,
                       struct error *error)
{
    /* Until it is whole again, nothing may probe it. */
    struct tablebase *tablebase = builder->work.tablebase;
    if (atomic_load(&tablebase->pieces) >= layout_pieces(&table->layout))
        atomic_store(&tablebase->pieces, layout_pieces(&table->layout) - 1);
    return table->counted ? build_counted(builder, table, twin, error)
                          : build_sliced(builder, table, error);
}

static bool pair_is_stored(struct tablebase *tablebase, struct table *table)
{
    struct table *twin = tablebase_twin(tablebase, table);
    return tablebase_is_stored(tablebase, table) &&
           (twin == table || tablebase_is_stored(tablebase, twin));
}

static uint64_t pair_cells(const struct table *table, const struct table *twin)
{
    return table->layout.cells * (twin == table ? 1 : 2);
}

/* Raises the tablebase's count of pieces as far as its tables go. */
static void announce(struct tablebase *tablebase)
{
    int pieces = MAX_TABLE_PIECES;
    for (int i = TABLE_COUNT - 1; i >= 0; i--) {
        const struct table *table = &tablebase->tables[i];
        if (table_is_resident(table) ? !table->cells : !table->file.bytes)
            pieces = layout_pieces(&table->layout) - 1;
    }
    atomic_store(&tablebase->pieces, pieces);
}

static bool obtain_pair(struct table_builder *builder, struct table *table, struct error *error)
{
    struct work *work = &builder->work;
    struct table *twin = tablebase_twin(work->tablebase, table);
    work->weight = estimate_cell_time(table);
    if (builder->missing[table - work->tablebase->tables]) {
        /* Another program may have built it meanwhile. */
        if (!pair_is_stored(work->tablebase, table))
            return build_pair(builder, table, twin, error);
        work_skip(work, pair_cells(table, twin));
    }
    return !table_is_resident(table) ||
           (work_unpack(work, table, error) && work_unpack(work, twin, error));
}

/* Adds the tables in which so many pieces face as many or fewer. They stay together, so that the
 * slices that a crowning leads to are likely to be in memory still. */
static void list_pairs(struct table_builder *builder, int more, int fewer)
{
    struct tablebase *tablebase = builder->work.tablebase;
    for (int i = 0; i < TABLE_COUNT; i++) {
        struct table *table = &tablebase->tables[i];
        const struct table *twin = tablebase_twin(tablebase, table);
        if (force_size(table->summary.mover) != more || force_size(table->summary.other) != fewer ||
            twin < table)
            continue;
        builder->firsts[builder->count++] = table;
        if (pair_is_stored(tablebase, table))
            continue;
        builder->missing[i] = builder->missing[twin - tablebase->tables] = true;
        builder->work.total += pair_cells(table, twin) * estimate_cell_time(table);
    }
}

static bool obtain_all(struct table_builder *builder, struct error *error)
{
    struct work *work = &builder->work;
    for (int pieces = 2; pieces <= work->job->pieces; pieces++)
        for (int fewer = pieces / 2; fewer > 0; fewer--)
            list_pairs(builder, pieces - fewer, fewer);
    if (builder->must_store && work->total > 0 &&
        !estimate_build(work, builder->missing, room_now(work->tablebase), &builder->store_limit,
                        error))
        return false;
    for (int i = 0; i < builder->count; i++)
        if (!work_goes_on(work, error) || !obtain_pair(builder, builder->firsts[i], error))
            return false;
    return true;
}

static bool run(struct tablebase *tablebase, const struct table_job *job, bool must_store,
                struct error *error)
{
    struct table_builder builder = {.must_store = must_store};
    const bool done =
        work_begin(&builder.work, tablebase, job, error) && obtain_all(&builder, error);
    store_free(&builder.store);
    work_end(&builder.work);
    return done;
}

void build_on_opening(struct tablebase *tablebase)
{
    const struct table_job job = {.pieces = DEFAULT_TABLE_PIECES, .stop = &tablebase->closing};
    struct error error;
    if (!run(tablebase, &job, false, &error)) {
        tablebase_warn(tablebase, &error);
        return;
    }
    for (int i = 0; i < TABLE_COUNT; i++) {
        struct table *table = &tablebase->tables[i];
        if (!table->cells && tablebase_map(tablebase, table) == TABLE_DAMAGED) {
            tablebase_blame(tablebase, table, &error);
            tablebase_warn(tablebase, &error);
        }
    }
    announce(tablebase);
}

bool build_tables(struct tablebase *tablebase, const struct table_job *job, struct error *error)
{
    if (!run(tablebase, job, true, error)) {
        /* A file that was found damaged is no longer mapped. */
        if (atomic_load(&tablebase->pieces) > DEFAULT_TABLE_PIECES)
            announce(tablebase);
        return false;
    }
    announce(tablebase);
    return true;
}
