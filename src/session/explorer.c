#include "session/explorer.h"

#include "base/file.h"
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

static void clear_selection(struct selection *selection)
{
    selection->collection = NULL;
    selection->games.count = selection->games.next_moves.count = 0;
}

/* Whatever was explored is counted anew, and from the board. */
static void set_query(struct explorer *explorer, struct query query, bool narrowed)
{
    query_free(&explorer->query);
    explorer->query = query;
    explorer->narrowed = narrowed;
    clear_selection(&explorer->found);
    clear_selection(&explorer->explored);
    clear_selection(&explorer->followed);
    explorer->found.opened = 0;
    explorer->explored.game = NULL;
}

void explorer_forget(struct explorer *explorer)
{
    set_query(explorer, (struct query){0}, false);
    file_list_free(&explorer->loaded);
    free(explorer->encoding);
    collection_free(explorer->archive);
    explorer->encoding = NULL;
    explorer->archive = NULL;
}

void explorer_free(struct explorer *explorer)
{
    if (!explorer)
        return;
    file_list_free(&explorer->files);
    file_list_free(&explorer->stored);
    collection_free(explorer->collection);
    explorer_forget(explorer);
    exploration_free(&explorer->found.games);
    exploration_free(&explorer->explored.games);
    exploration_free(&explorer->followed.games);
    free(explorer);
}

/* Replaces a collection, unless the files cannot be read. */
static bool read_files(struct collection **collection, const struct file_list *list,
                       const char *encoding, const atomic_bool *interrupt, struct error *error)
{
    const struct reader_options options = {.schema = &document_schema, .encoding = encoding};
    struct collection *fresh = collection_new();
    for (size_t i = 0; i < list->count; i++) {
        if (collection_add(fresh, list->paths[i], &options, interrupt, error))
            continue;
        collection_free(fresh);
        return !error_is(error, "interrupted") && state_file_blame(list->paths[i], error);
    }
    collection_free(*collection);
    *collection = fresh;
    return true;
}

bool explorer_open(struct explorer *explorer, struct file_list *list, const atomic_bool *interrupt,
                   struct error *error)
{
    if (!read_files(&explorer->collection, list, NULL, interrupt, error))
        return false;
    explorer_forget(explorer);
    file_list_free(&explorer->files);
    explorer->files = *list;
    *list = (struct file_list){0};
    return true;
}

bool explorer_take_archive(struct explorer *explorer, const char *path, const char *encoding,
                           struct error *error)
{
    explorer_forget(explorer);
    if (explorer->files.count == 1 && !encoding && file_same(explorer->files.paths[0], path))
        return true;
    explorer->encoding = encoding ? xstrdup(encoding) : NULL;
    return file_list_add(&explorer->loaded, path, error);
}

static bool uses_archive(const struct explorer *explorer, enum explorer_use use)
{
    return explorer->loaded.count > 0 && use != USE_COLLECTION &&
           (use == USE_FIND || explorer->narrowed || explorer->files.count == 0);
}

const struct file_list *explorer_files(const struct explorer *explorer, enum explorer_use use)
{
    return uses_archive(explorer, use) ? &explorer->loaded : &explorer->files;
}

static const struct collection *collection_for(const struct explorer *explorer,
                                               enum explorer_use use)
{
    return uses_archive(explorer, use) ? explorer->archive : explorer->collection;
}

static void run_query(struct explorer *explorer)
{
    explorer->found.collection = collection_for(explorer, USE_FIND);
    assert(explorer->found.collection);
    collection_find(explorer->found.collection, &explorer->query, &explorer->found.games);
}

bool explorer_refresh(struct explorer *explorer, enum explorer_use use,
                      const atomic_bool *interrupt, struct error *error)
{
    const bool archive = uses_archive(explorer, use);
    struct collection **collection = archive ? &explorer->archive : &explorer->collection;
    struct selection *explored = &explorer->explored;
    const bool finds = archive == uses_archive(explorer, USE_FIND);
    const bool explores = archive == uses_archive(explorer, USE_EXPLORE);
    const bool stale = !*collection || collection_is_stale(*collection);
    if (stale && !read_files(collection, explorer_files(explorer, use),
                             archive ? explorer->encoding : NULL, interrupt, error))
        return false;
    if (finds && (explorer->found.collection ? stale : use == USE_FIND))
        run_query(explorer);
    if (explores && stale) {
        clear_selection(&explorer->followed);
        clear_selection(explored);
        if (explored->game)
            explorer_look(explorer, explored, explored->game, &explored->position);
    }
    return true;
}

void explorer_find(struct explorer *explorer, struct query *query)
{
    set_query(explorer, *query, true);
    *query = (struct query){0};
    run_query(explorer);
}

bool explorer_look(struct explorer *explorer, struct selection *selection, const struct game *game,
                   const struct position *position)
{
    const bool same = game == selection->game && position_equal(position, &selection->position);
    if (same && selection->collection)
        return false;
    if (!same)
        selection->opened = 0;
    selection->game = game;
    selection->position = *position;
    selection->collection = collection_for(explorer, USE_EXPLORE);
    assert(selection->collection);
    collection_explore(selection->collection, explorer->narrowed ? &explorer->found.games : NULL,
                       game, position, &selection->games);
    return true;
}

const char *selection_player(const struct selection *selection)
{
    for (size_t i = 0; i < selection->games.count; i++) {
        const unsigned sides = selection->games.hits[i].sides;
        if (sides != 0)
            return selection_game(selection, i)
                .players[sides & side_bit(SIDE_WHITE) ? SIDE_WHITE : SIDE_BLACK];
    }
    return NULL;
}
