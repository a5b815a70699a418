#include "session/explorer.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/state_file.h"
#include "record/document.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Takes the path over. */
static void append_path(struct shelf *shelf, char *path)
{
    shelf->paths =
        array_reserve(shelf->paths, &shelf->capacity, shelf->count + 1, sizeof *shelf->paths);
    shelf->paths[shelf->count++] = path;
}

static bool shelf_has(const struct shelf *shelf, const char *path)
{
    for (size_t i = 0; i < shelf->count; i++)
        if (strcmp(shelf->paths[i], path) == 0)
            return true;
    return false;
}

bool shelf_add(struct shelf *shelf, const char *path, struct error *error)
{
    char *full = realpath(path, NULL);
    if (!full)
        return error_set(error, "cannot-read", "cannot read %s: %s", path, strerror(errno));
    if (shelf_has(shelf, full))
        free(full);
    else
        append_path(shelf, full);
    return true;
}

void shelf_free(struct shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++)
        free(shelf->paths[i]);
    free((void *)shelf->paths);
    *shelf = (struct shelf){0};
}

static void shelf_copy(struct shelf *copy, const struct shelf *shelf)
{
    shelf_free(copy);
    for (size_t i = 0; i < shelf->count; i++)
        append_path(copy, xstrdup(shelf->paths[i]));
}

static bool read_shelf(void *state, const struct yaml_value *map, struct error *error)
{
    const struct yaml_value *files = yaml_find(map, "files");
    for (size_t i = 0; !yaml_is_null(files) && i < yaml_length(files); i++) {
        const struct yaml_value *path = yaml_item(files, i);
        if (!yaml_expect(path, YAML_TEXT, "a file's name", error))
            return false;
        append_path(state, state_file_read_path(path->text));
    }
    return true;
}

static void write_shelf(FILE *stream, const void *state)
{
    const struct shelf *shelf = state;
    fputs("files: [", stream);
    for (size_t i = 0; i < shelf->count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        state_file_write_path(stream, shelf->paths[i]);
    }
    fputs("]\n", stream);
}

static void clear_shelf(void *state)
{
    shelf_free(state);
}

static const struct state_file shelf_file = {
    .find_folder = file_config_folder,
    .name = "collection.yaml",
    .format = COLLECTION_FORMAT,
    .clear = clear_shelf,
    .read = read_shelf,
    .write = write_shelf,
};

bool explorer_load(struct explorer *explorer, struct error *error)
{
    if (state_file_exists(&shelf_file) && !state_file_load(&shelf_file, &explorer->stored, error))
        return false;
    shelf_copy(&explorer->shelf, &explorer->stored);
    return true;
}

static bool replace_own_files(void *state, const void *context, struct error *error)
{
    (void)error;
    const struct explorer *explorer = context;
    struct shelf *listed = state;
    struct shelf kept = {0};
    shelf_copy(&kept, &explorer->shelf);
    for (size_t i = 0; i < listed->count; i++)
        if (!shelf_has(&explorer->stored, listed->paths[i]) && !shelf_has(&kept, listed->paths[i]))
            append_path(&kept, xstrdup(listed->paths[i]));
    shelf_free(listed);
    *listed = kept;
    return true;
}

bool explorer_store(struct explorer *explorer, struct error *error)
{
    struct shelf listed = {0};
    *error = (struct error){0};
    const bool stored = state_file_change(&shelf_file, &listed, replace_own_files, explorer, error);
    shelf_free(&listed);
    if (stored)
        shelf_copy(&explorer->stored, &explorer->shelf);
    return stored;
}

void explorer_free(struct explorer *explorer)
{
    if (!explorer)
        return;
    shelf_free(&explorer->shelf);
    shelf_free(&explorer->stored);
    collection_free(explorer->collection);
    exploration_free(&explorer->found);
    free(explorer);
}

static bool read_files(struct collection *collection, const struct shelf *shelf,
                       const atomic_bool *interrupt, struct error *error)
{
    const struct reader_options options = {.schema = &document_schema};
    for (size_t i = 0; i < shelf->count; i++) {
        if (collection_add(collection, shelf->paths[i], &options, interrupt, error))
            continue;
        return !error_is(error, "interrupted") && state_file_blame(shelf->paths[i], error);
    }
    return true;
}

bool explorer_open(struct explorer *explorer, struct shelf *shelf, const atomic_bool *interrupt,
                   struct error *error)
{
    struct collection *collection = collection_new();
    if (!read_files(collection, shelf, interrupt, error)) {
        collection_free(collection);
        return false;
    }
    collection_free(explorer->collection);
    explorer->collection = collection;
    explorer->found.count = 0;
    if (shelf != &explorer->shelf) {
        shelf_free(&explorer->shelf);
        explorer->shelf = *shelf;
        *shelf = (struct shelf){0};
        explorer->game = NULL;
    }
    return true;
}

bool explorer_must_read(const struct explorer *explorer)
{
    return !explorer->collection || collection_is_stale(explorer->collection);
}

void explorer_look(struct explorer *explorer, const struct game *game, struct position position)
{
    assert(explorer->collection);
    if (game != explorer->game || !position_equal(&position, &explorer->position))
        explorer->opened = 0;
    explorer->game = game;
    explorer->position = position;
    collection_explore(explorer->collection, game, &position, &explorer->found);
}
