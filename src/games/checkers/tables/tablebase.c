#include "games/checkers/tables/tablebase.h"

#include "base/memory.h"

#include <stdlib.h>
#include <unistd.h>

/* Beyond the tables that are promised lengths, 3 against 3 has them too: its wins are
 * too long for a search to find, while a side that is two pieces up only needs an exchange. */
static bool holds_lengths(struct force mover, struct force other)
{
    const int own = mover.men + mover.kings;
    const int theirs = other.men + other.kings;
    return own + theirs <= COUNTED_TABLE_PIECES ||
           (own == theirs && own + theirs <= MAX_CELL_PIECES);
}

static void add_table(struct tablebase *tablebase, int place, struct force mover,
                      struct force other)
{
    struct table *table = &tablebase->tables[place];
    table->layout = layout_of(mover, other);
    table->summary = (struct table_summary){.mover = mover, .other = other};
    table->counted = holds_lengths(mover, other);
    table_set_format(table, !table->counted);
    tablebase->places[mover.men][mover.kings][other.men][other.kings] = (uint16_t)place;
}

/* Adds the tables with so many pieces and men, and returns the next free place. */
static int add_tables(struct tablebase *tablebase, int place, int pieces, int men)
{
    for (int own = pieces - 1; own > 0; own--) {
        for (int own_men = 0; own_men <= own && own_men <= men; own_men++) {
            const struct force other = {men - own_men, pieces - own - (men - own_men)};
            if (other.kings >= 0)
                add_table(tablebase, place++, (struct force){own_men, own - own_men}, other);
        }
    }
    return place;
}

struct tablebase *tablebase_new(const struct game *game, const char *folder)
{
    struct tablebase *tablebase = calloc(1, sizeof *tablebase);
    if (!tablebase)
        return NULL;
    tablebase->handle.game = game;
    tablebase->bandings.band_armies = BAND_ARMIES;
    pthread_mutex_init(&tablebase->warning_lock, NULL);
    pthread_mutex_init(&tablebase->opener_lock, NULL);
    int place = 0;
    for (int pieces = 2; pieces <= MAX_TABLE_PIECES; pieces++)
        for (int men = 0; men <= pieces; men++)
            place = add_tables(tablebase, place, pieces, men);
    assert(place == TABLE_COUNT);
    if (folder)
        snprintf(tablebase->folder, sizeof tablebase->folder, "%s", folder);
    tablebase->has_folder = folder || file_cache_folder(tablebase->folder, &tablebase->homeless);
    tablebase->cache = block_cache_new();
    if (tablebase->cache)
        return tablebase;
    tablebase_free(tablebase);
    return NULL;
}

void tablebase_free(struct tablebase *tablebase)
{
    for (int i = 0; i < TABLE_COUNT; i++) {
        table_unmap(&tablebase->tables[i]);
        large_free(tablebase->tables[i].cells);
    }
    bandings_free(&tablebase->bandings);
    block_cache_free(tablebase->cache);
    pthread_mutex_destroy(&tablebase->warning_lock);
    pthread_mutex_destroy(&tablebase->opener_lock);
    free(tablebase);
}

bool tablebase_path(const struct tablebase *tablebase, const char *name, char path[FILE_PATH_SIZE],
                    struct error *error)
{
    if (tablebase->has_folder)
        return file_join(path, tablebase->folder, name, error);
    *error = tablebase->homeless;
    return false;
}

static enum table_state map_as(struct tablebase *tablebase, struct table *table, bool sliced)
{
    char path[FILE_PATH_SIZE];
    struct error ignored;
    table_set_format(table, sliced);
    /* Bands take time to make, which a program with no such table is spared. */
    if (!tablebase_path(tablebase, table->name, path, &ignored) ||
        (sliced && (access(path, F_OK) != 0 || !table_find_bands(table, &tablebase->bandings))))
        return TABLE_MISSING;
    return table_map(table, path);
}

enum table_state tablebase_map(struct tablebase *tablebase, struct table *table)
{
    table_unmap(table);
    const enum table_state state = map_as(tablebase, table, !table->counted);
    if (state != TABLE_MISSING || table->counted || layout_pieces(&table->layout) > MAX_CELL_PIECES)
        return state;
    return map_as(tablebase, table, false);
}

bool tablebase_is_stored(struct tablebase *tablebase, struct table *table)
{
    const enum table_state state = tablebase_map(tablebase, table);
    if (state == TABLE_SOUND && table_is_intact(table))
        return true;
    table_unmap(table);
    if (state != TABLE_MISSING && table_is_resident(table)) {
        struct error warning;
        tablebase_blame(tablebase, table, &warning);
        tablebase_warn(tablebase, &warning);
    }
    return false;
}

bool tablebase_write(struct tablebase *tablebase, const struct table *table, struct image image,
                     struct error *error)
{
    char path[FILE_PATH_SIZE];
    struct new_file draft;
    if (!tablebase_path(tablebase, table->name, path, error) ||
        !file_make_folders(tablebase->folder, error) || !file_begin(&draft, path, error))
        return false;
    fwrite(image.bytes, 1, image.size, draft.stream);
    return file_commit(&draft, error);
}

void tablebase_warn(struct tablebase *tablebase, const struct error *warning)
{
    pthread_mutex_lock(&tablebase->warning_lock);
    if (tablebase->warning_state == WARNING_NONE) {
        tablebase->warning = *warning;
        tablebase->warning_state = WARNING_WAITING;
    }
    pthread_mutex_unlock(&tablebase->warning_lock);
}

bool tablebase_take_warning(struct tablebase *tablebase, struct error *warning)
{
    pthread_mutex_lock(&tablebase->warning_lock);
    const bool waiting = tablebase->warning_state == WARNING_WAITING;
    if (waiting) {
        *warning = tablebase->warning;
        tablebase->warning_state = WARNING_GIVEN;
    }
    pthread_mutex_unlock(&tablebase->warning_lock);
    return waiting;
}

bool tablebase_blame(const struct tablebase *tablebase, const struct table *table,
                     struct error *error)
{
    const int pieces = layout_pieces(&table->layout);
    error_set(error, "bad-table", "%s/%s is damaged or of another format; ", tablebase->folder,
              table->name);
    if (table_is_resident(table))
        error_append(error, "it is rebuilt when it is needed");
    else
        error_append(error, "'backrank endgames build %d' replaces it", pieces);
    return false;
}
