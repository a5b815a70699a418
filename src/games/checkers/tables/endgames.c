/* The checkers tables as the rest of the program sees them. */
#include "build.h"
#include "lookup.h"
#include "verify.h"

static struct shelf *shelf_of(struct endgames *tables)
{
    return (struct shelf *)tables;
}

static int count_pieces(const struct endgames *tables)
{
    return atomic_load(&((const struct shelf *)tables)->pieces);
}

static struct exact_value probe(struct endgames *tables, const struct position *position)
{
    return lookup_value(shelf_of(tables), position);
}

static void *open_in_background(void *shelf)
{
    build_on_opening(shelf);
    return NULL;
}

static struct endgames *open_tables(const struct game *game, const char *folder)
{
    struct shelf *shelf = shelf_new(game, folder);
    if (!shelf)
        return NULL;
    shelf->opening = pthread_create(&shelf->opener, NULL, open_in_background, shelf) == 0;
    if (!shelf->opening)
        build_on_opening(shelf);
    return &shelf->handle;
}

static void wait_for_tables(struct endgames *tables)
{
    struct shelf *shelf = shelf_of(tables);
    pthread_mutex_lock(&shelf->opener_lock);
    if (shelf->opening)
        pthread_join(shelf->opener, NULL);
    shelf->opening = false;
    pthread_mutex_unlock(&shelf->opener_lock);
}

static bool take_warning(struct endgames *tables, struct error *warning)
{
    return shelf_take_warning(shelf_of(tables), warning);
}

static void close_tables(struct endgames *tables)
{
    atomic_store(&shelf_of(tables)->closing, true);
    wait_for_tables(tables);
    shelf_free(shelf_of(tables));
}

static bool build(struct endgames *tables, const struct table_job *job, struct error *error)
{
    wait_for_tables(tables);
    return build_tables(shelf_of(tables), job, error);
}

static bool verify(struct endgames *tables, const struct table_job *job, struct error *error)
{
    wait_for_tables(tables);
    return verify_tables(shelf_of(tables), job, error);
}

static bool summarize(struct endgames *tables, int index, struct table_summary *summary)
{
    wait_for_tables(tables);
    for (int i = 0; i < TABLE_COUNT; i++) {
        const struct table *table = &shelf_of(tables)->tables[i];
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
