#include "read.h"

#include "core/notation.h"
#include "record/document.h"
#include "record/write/writer.h"

static const struct reader_options usual = {.schema = &document_schema};

static void outline_game(FILE *stream, const struct reading *reading)
{
    const struct line *line = &reading->main_line;
    const bool readable = reading->status != READING_UNREADABLE;
    fputs(!readable ? "unreadable" : line->plies == 0 ? "none" : "", stream);
    for (int ply = 1; readable && ply <= line->plies; ply++)
        fprintf(stream, "%s%s", ply > 1 ? " " : "",
                move_name(line->game, line->steps[ply].move).text);
    if (readable && reading->record.result != RESULT_UNFINISHED)
        fprintf(stream, " =%s", result_name(reading->record.result));
    for (size_t i = 0; i < reading->warnings.count; i++)
        fprintf(stream, " ~%s", reading->warnings.faults[i].error.code);
    for (size_t i = 0; i < reading->errors.count; i++) {
        const struct error *error = &reading->errors.faults[i].error;
        fprintf(stream, " !%s@%zu:%zu", error->code, error->line, error->column);
    }
}

const char *outline_bytes(const void *bytes, size_t length, const struct reader_options *options)
{
    struct error error;
    FILE *stream = tmpfile();
    struct reader *reader = reader_open_memory(bytes, length, options, &error);
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        fputs(reading->number > 1 ? " | " : "", stream);
        outline_game(stream, reading);
    }
    if (reader_failed(reader, &error))
        fprintf(stream, "!%s", error.code);
    reader_close(reader);
    return read_back(stream);
}

const char *outline(const char *text)
{
    return outline_bytes(text, strlen(text), &usual);
}

const char *first_error(const char *text)
{
    struct error error = {0};
    struct reader *reader = reader_open_memory(text, strlen(text), &usual, &error);
    const struct reading *reading = NULL;
    do
        reading = reader_next(reader);
    while (reading != NULL && reading_accept(reading, &error));
    reader_failed(reader, &error);
    reader_close(reader);
    return formatted("%s", error.message);
}

const char *rewritten(const char *text, enum format format)
{
    struct error error;
    FILE *stream = tmpfile();
    struct writer writer = {.stream = stream, .format = format};
    struct reader *reader = reader_open_memory(text, strlen(text), &usual, &error);
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        require(reading_accept(reading, &error), "line %zu: %s", error.line, error.message);
        require(writer_add(&writer, &reading->record, &error), "%s", error.message);
    }
    reader_close(reader);
    return read_back(stream);
}

const char *repeated(const char *before, const char *part, size_t times, const char *after)
{
    FILE *stream = tmpfile();
    fputs(before, stream);
    for (size_t i = 0; i < times; i++)
        fputs(part, stream);
    fputs(after, stream);
    return read_back(stream);
}
