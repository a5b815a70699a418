#include "session/lesson_progress.h"

#include "base/memory.h"
#include "base/state_file.h"
#include "games/games.h"

#include <stdlib.h>
#include <string.h>

/* Copies of the file's entries, the latest last. */
struct lesson_log {
    struct yaml_value **done;
    size_t count, capacity;
    const struct course *course; /* of the lesson to add */
    const struct lesson *lesson;
};

static void clear_log(void *state)
{
    struct lesson_log *log = state;
    while (log->count > 0)
        free(log->done[--log->count]);
    free((void *)log->done);
    *log = (struct lesson_log){.course = log->course, .lesson = log->lesson};
}

static bool read_log(void *state, const struct yaml_value *map, struct error *error)
{
    struct lesson_log *log = state;
    if (!yaml_check_keys(map, "progress", (const char *const[]){"format", "done", NULL}, error))
        return false;
    const struct yaml_value *done = yaml_find(map, "done");
    for (size_t i = 0; !yaml_is_null(done) && i < yaml_length(done); i++) {
        struct yaml_value **room =
            array_reserve(log->done, &log->capacity, log->count + 1, sizeof(struct yaml_value *));
        if (!room)
            return out_of_memory();
        log->done = room;
        if (!yaml_expect(yaml_item(done, i), YAML_MAP, "done", error) ||
            !(room[log->count] = yaml_copy(yaml_item(done, i))))
            return false;
        log->count++;
    }
    return true;
}

static bool entry_has(const struct yaml_value *entry, const char *key, const char *text)
{
    const struct yaml_value *value = yaml_find(entry, key);
    return value && strcmp(value->text, text) == 0;
}

static bool entry_is(const struct yaml_value *entry, const struct course *course,
                     const struct lesson *lesson)
{
    if (!entry_has(entry, "game", lesson->game->name) || !entry_has(entry, "name", lesson->name))
        return false;
    const struct yaml_value *value = yaml_find(entry, "file");
    char *file = value ? state_file_read_path(value->text) : NULL;
    const bool same = course->file ? file && strcmp(file, course->file) == 0 : !value;
    free(file);
    return same;
}

/* The lesson comes last, also where it was done before. */
static void write_log(FILE *stream, const void *state)
{
    const struct lesson_log *log = state;
    fputs("done:\n", stream);
    for (size_t i = 0; i < log->count; i++) {
        if (entry_is(log->done[i], log->course, log->lesson))
            continue;
        state_file_begin_item(stream, "done", i);
        yaml_write_value(stream, log->done[i]);
        fputc('\n', stream);
    }
    fprintf(stream, "  - {game: %s, name: ", log->lesson->game->name);
    yaml_write_text(stream, log->lesson->name);
    if (log->course->file) {
        fputs(", file: ", stream);
        state_file_write_path(stream, log->course->file);
    }
    fputs("}\n", stream);
}

static const struct state_file log_file = {
    .find_folder = file_state_folder,
    .name = "lessons.yaml",
    .format = LESSON_PROGRESS_FORMAT,
    .spare = "lessons.new.yaml",
    .clear = clear_log,
    .read = read_log,
    .write = write_log,
};

bool lesson_progress_load(struct course *course, struct error *error)
{
    struct lesson_log log = {0};
    const bool good = state_file_load(&log_file, &log, error);
    for (size_t i = 0; i < log.count; i++)
        for (size_t j = 0; j < course->count; j++)
            if (entry_is(log.done[i], course, &course->lessons[j]))
                course->lessons[j].done = true;
    clear_log(&log);
    return good;
}

bool lesson_progress_add(const struct course *course, const struct lesson *lesson,
                         struct error *error)
{
    struct lesson_log log = {.course = course, .lesson = lesson};
    *error = (struct error){0};
    const bool stored = state_file_change(&log_file, &log, NULL, NULL, error);
    clear_log(&log);
    return stored;
}

const struct game *lesson_progress_game(void)
{
    struct lesson_log log = {0};
    state_file_load(&log_file, &log, &(struct error){0});
    const struct yaml_value *name =
        log.count > 0 ? yaml_find(log.done[log.count - 1], "game") : NULL;
    const struct game *game = name ? games_find(name->text) : NULL;
    clear_log(&log);
    return game;
}
