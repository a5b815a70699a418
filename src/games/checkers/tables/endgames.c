/* The checkers tables as the rest of the program sees them. */
#include "base/parallel.h"
#include "games/checkers/tables/build.h"
#include "games/checkers/tables/lookup.h"
#include "games/checkers/tables/verify.h"

static struct tablebase *tablebase_of(struct endgames *tables)
{
    return (struct tablebase *)tables;
}

static int count_pieces(const struct endgames *tables)
{
    return atomic_load(&((const struct tablebase *)tables)->pieces);
}

static struct exact_value probe(struct endgames *tables, const struct position *position)
{
    return lookup_value(tablebase_of(tables), position);
}

static void *open_in_background(void *tablebase)
{
    build_on_opening(tablebase);
    return NULL;
}

static struct endgames *open_tables(const struct game *game, const char *folder)
{
    struct tablebase *tablebase = tablebase_new(game, folder);
    if (!tablebase)
        return NULL;
    tablebase->opening = parallel_start(&tablebase->opener, open_in_background, tablebase);
    if (!tablebase->opening)
        build_on_opening(tablebase);
    return &tablebase->handle;
}

static void wait_for_tables(struct endgames *tables)
{
    struct tablebase *tablebase = tablebase_of(tables);
    pthread_mutex_lock(&tablebase->opener_lock);
    if (tablebase->opening)
        pthread_join(tablebase->opener, NULL);
    tablebase->opening = false;
    pthread_mutex_unlock(&tablebase->opener_lock);
}

static bool take_warning(struct endgames *tables, struct error *warning)
{
    return tablebase_take_warning(tablebase_of(tables), warning);
}

static void close_tables(struct endgames *tables)
{
    atomic_store(&tablebase_of(tables)->closing, true);
    wait_for_tables(tables);
    tablebase_free(tablebase_of(tables));
}

static bool build(struct endgames *tables, const struct table_job *job, struct error *error)
{
    wait_for_tables(tables);
    return build_tables(tablebase_of(tables), job, error);
}

static bool verify(struct endgames *tables, const struct table_job *job, uint64_t *checked,
                   struct error *error)
{
    wait_for_tables(tables);
    return verify_tables(tablebase_of(tables), job, checked, error);
}

static bool summarize(struct endgames *tables, int index, struct table_summary *summary)
{
    wait_for_tables(tables);
    for (int i = 0; i < TABLE_COUNT; i++) {
        const struct table *table = &tablebase_of(tables)->tables[i];
        if ((table->file.bytes || table->cells) && index-- == 0) {
            *summary = table->summary;
            return true;
        }
    }
    return false;
}

const struct game_endgames checkers_endgames = {
    .default_pieces = DEFAULT_TABLE_PIECES,
    .max_pieces = MAX_TABLE_PIECES,
    .pieces = count_pieces,
    .probe = probe,
    .open = open_tables,
    .wait = wait_for_tables,
    .take_warning = take_warning,
    .close = close_tables,
    .build = build,
    .verify = verify,
    .summary = summarize,
};
