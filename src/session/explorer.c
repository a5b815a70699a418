#include "session/explorer.h"

#include "base/memory.h"
#include "base/state_file.h"
#include "record/document.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Takes the path over. */
static void append_path(struct file_list *list, char *path)
{
    list->paths = array_reserve(list->paths, &list->capacity, list->count + 1, sizeof *list->paths);
    list->paths[list->count++] = path;
}

static bool file_list_has(const struct file_list *list, const char *path)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->paths[i], path) == 0)
            return true;
    return false;
}

bool file_list_add(struct file_list *list, const char *path, struct error *error)
{
    char *full = realpath(path, NULL);
    if (!full)
        return error_set(error, "cannot-read", "cannot read %s: %s", path, strerror(errno));
    if (file_list_has(list, full))
        free(full);
    else
        append_path(list, full);
    return true;
}

void file_list_free(struct file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->paths[i]);
    free((void *)list->paths);
    *list = (struct file_list){0};
}

static void file_list_copy(struct file_list *copy, const struct file_list *list)
{
    file_list_free(copy);
    for (size_t i = 0; i < list->count; i++)
        append_path(copy, xstrdup(list->paths[i]));
}

static bool read_list(void *state, const struct yaml_value *map, struct error *error)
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

static void write_list(FILE *stream, const void *state)
{
    const struct file_list *list = state;
    fputs("files: [", stream);
    for (size_t i = 0; i < list->count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        state_file_write_path(stream, list->paths[i]);
    }
    fputs("]\n", stream);
}

static void clear_list(void *state)
{
    file_list_free(state);
}

static const struct state_file collection_file = {
    .find_folder = file_config_folder,
    .name = "collection.yaml",
    .format = COLLECTION_FORMAT,
    .clear = clear_list,
    .read = read_list,
    .write = write_list,
};

bool explorer_load(struct explorer *explorer, struct error *error)
{
    if (state_file_exists(&collection_file) &&
        !state_file_load(&collection_file, &explorer->stored, error))
        return false;
    file_list_copy(&explorer->files, &explorer->stored);
    return true;
}

static bool replace_own_files(void *state, const void *context, struct error *error)
{
    (void)error;
    const struct explorer *explorer = context;
    struct file_list *listed = state;
    struct file_list kept = {0};
    file_list_copy(&kept, &explorer->files);
    for (size_t i = 0; i < listed->count; i++)
        if (!file_list_has(&explorer->stored, listed->paths[i]) &&
            !file_list_has(&kept, listed->paths[i]))
            append_path(&kept, xstrdup(listed->paths[i]));
    file_list_free(listed);
    *listed = kept;
    return true;
}

bool explorer_store(struct explorer *explorer, struct error *error)
{
    struct file_list listed = {0};
    *error = (struct error){0};
    const bool stored =
        state_file_change(&collection_file, &listed, replace_own_files, explorer, error);
    file_list_free(&listed);
    if (stored)
        file_list_copy(&explorer->stored, &explorer->files);
    return stored;
}

void explorer_free(struct explorer *explorer)
{
    if (!explorer)
        return;
    file_list_free(&explorer->files);
    file_list_free(&explorer->stored);
    collection_free(explorer->collection);
    exploration_free(&explorer->found);
    free(explorer);
}

static bool read_files(struct collection *collection, const struct file_list *list,
                       const atomic_bool *interrupt, struct error *error)
{
    const struct reader_options options = {.schema = &document_schema};
    for (size_t i = 0; i < list->count; i++) {
        if (collection_add(collection, list->paths[i], &options, interrupt, error))
            continue;
        return !error_is(error, "interrupted") && state_file_blame(list->paths[i], error);
    }
    return true;
}

bool explorer_open(struct explorer *explorer, struct file_list *list, const atomic_bool *interrupt,
                   struct error *error)
{
    struct collection *collection = collection_new();
    if (!read_files(collection, list, interrupt, error)) {
        collection_free(collection);
        return false;
    }
    collection_free(explorer->collection);
    explorer->collection = collection;
    explorer->found.count = 0;
    if (list != &explorer->files) {
        file_list_free(&explorer->files);
        explorer->files = *list;
        *list = (struct file_list){0};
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
    collection_explore(explorer->collection, NULL, game, &position, &explorer->found);
}
