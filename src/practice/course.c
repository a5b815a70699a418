#include "practice/course.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "core/lesson.h"
#include "record/document.h"

#include <stdlib.h>
#include <string.h>

/* Progress is kept by name, so no two lessons of a game may share one. */
static bool check_name(const struct course *course, const struct lesson *lesson,
                       struct error *error)
{
    for (const struct lesson *other = course->lessons; other < lesson; other++)
        if (other->game == lesson->game && strcmp(other->name, lesson->name) == 0)
            return yaml_refuse(error, yaml_find(lesson->document, "name"), "duplicate-key",
                               "the lesson on line %zu has the same name", other->document->line);
    return true;
}

static bool add_lesson(struct course *course, const struct reading *reading, struct error *error)
{
    if (!reading_accept(reading, error))
        return false;
    if (document_kind(reading) != DOCUMENT_LESSON)
        return true;
    struct lesson *room =
        array_reserve(course->lessons, &course->capacity, course->count + 1, sizeof *room);
    if (!room)
        return out_of_memory();
    course->lessons = room;
    if (!lesson_read(&room[course->count], reading, error))
        return false;
    course->count++;
    return check_name(course, &room[course->count - 1], error);
}

static struct reader *open_course(const struct game *game, const char *path, const char *encoding,
                                  struct error *error)
{
    const struct reader_options options = {
        .game = game, .encoding = path ? encoding : NULL, .schema = &document_schema};
    if (path)
        return reader_open(path, &options, error);
    const struct embedded_file *file = &game->lesson->course;
    return reader_open_memory(file->start, (size_t)(file->end - file->start), &options, error);
}

bool course_read(struct course *course, const struct game *game, const char *path,
                 const char *encoding, struct error *error)
{
    *course = (struct course){0};
    const char *slash = path ? strrchr(path, '/') : NULL;
    struct reader *reader = open_course(game, path, encoding, error);
    bool good = reader && record_set_text(&course->file, slash ? slash + 1 : path);
    for (const struct reading *reading; good && (reading = reader_next(reader)) != NULL;)
        good = add_lesson(course, reading, error);
    good = good && !reader_failed(reader, error) &&
           (course->count > 0 ||
            error_set(error, "no-game", "no lesson found: a lesson has `exercises`"));
    reader_close(reader);
    if (!good)
        course_free(course);
    return good;
}

void course_free(struct course *course)
{
    for (size_t i = 0; i < course->count; i++)
        lesson_free(&course->lessons[i]);
    free(course->lessons);
    free(course->file);
    *course = (struct course){0};
}

size_t course_next(const struct course *course)
{
    for (size_t i = 0; i < course->count; i++)
        if (!course->lessons[i].done)
            return i;
    return 0;
}

size_t course_count_done(const struct course *course)
{
    size_t done = 0;
    for (size_t i = 0; i < course->count; i++)
        done += course->lessons[i].done;
    return done;
}

void course_print(FILE *out, const struct course *course)
{
    fprintf(out, "%s: %zu of %zu done\n", course->file ? "Lessons" : course->lessons->game->title,
            course_count_done(course), course->count);
    for (size_t i = 0; i < course->count; i++)
        fprintf(out, "%3zu  %s%s\n", i + 1, course->lessons[i].name,
                course->lessons[i].done ? " (done)" : "");
}
