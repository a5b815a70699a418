#include "fuzz.h"

#include "base/text.h"
#include "record/document.h"
#include "record/read/reader.h"
#include "record/write/writer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct reader_options usual = {.schema = &document_schema};

void fuzz_require(bool condition, const char *promise)
{
    if (!condition) {
        fprintf(stderr, "broken: %s\n", promise);
        abort();
    }
}

char *fuzz_string(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    fuzz_require(text != NULL, "there is memory");
    return memcpy(text, data, size);
}

bool fuzz_mentions(const uint8_t *data, size_t size, const char *const words[])
{
    for (; *words != NULL; words++)
        for (size_t at = 0, length = strlen(*words); at + length <= size; at++)
            if (strncasecmp((const char *)data + at, *words, length) == 0)
                return true;
    return false;
}

void fuzz_require_harmless(const char *text)
{
    while (*text != '\0') {
        uint32_t code = 0;
        const size_t length = text_decode(text, &code);
        fuzz_require(length > 0, "the output is UTF-8");
        fuzz_require(!text_is_control(code) || code == '\n' || code == '\t',
                     "the output has no control character");
        text += length;
    }
}

void fuzz_serve(const uint8_t *data, size_t size, void (*serve)(FILE *in, FILE *out))
{
    char *input = fuzz_string(data, size);
    char *output = NULL;
    size_t length = 0;
    FILE *in = fmemopen(input, size, "r");
    FILE *out = open_memstream(&output, &length);
    fuzz_require(in != NULL && out != NULL, "the streams open");
    serve(in, out);
    fclose(in);
    fclose(out);
    fuzz_require_harmless(output);
    free(output);
    free(input);
}

static char *written(const struct record *record, enum format format)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    fuzz_require(stream != NULL, "the stream opens");
    record_write(stream, record, format);
    fclose(stream);
    fuzz_require_harmless(text);
    return text;
}

static void read_back(const struct reading *original, enum format format)
{
    struct error error;
    char *text = written(&original->record, format);
    struct reader *reader = reader_open_memory(text, strlen(text), &usual, &error);
    const struct reading *reading = reader_next(reader);
    const bool legal = reading != NULL && reading->status == READING_LEGAL;
    if (!legal)
        fputs(text, stderr);
    /* Aliases can make a game that is too large once it is written out. */
    if (legal || reading == NULL || !error_is(&reading->errors.faults[0].error, "limit")) {
        fuzz_require(legal, "what was written is a legal game");
        fuzz_require(reading->main_line.plies == original->main_line.plies &&
                         position_equal(line_position(&reading->main_line),
                                        line_position(&original->main_line)),
                     "the main line survives");
        fuzz_require(format == FORMAT_LINES || reading->record.result == original->record.result,
                     "the result survives");
        /* PDN has one form for a date, and keeps any other in a further tag. */
        fuzz_require(format == FORMAT_LINES ||
                         reading->record.tag_count >= original->record.tag_count,
                     "every tag survives");
        char *again = written(&reading->record, FORMAT_YAML);
        fuzz_require(format != FORMAT_YAML || strcmp(text, again) == 0, "YAML loses nothing");
        free(again);
        fuzz_require(reader_next(reader) == NULL, "one game was written");
    }
    reader_close(reader);
    free(text);
}

static void check_faults(const struct fault_list *list)
{
    for (const struct fault *fault = list->faults; fault < list->faults + list->count; fault++) {
        fuzz_require(fault->error.code != NULL && fault->error.line > 0 && fault->error.column > 0,
                     "a fault has its code and its place");
        fuzz_require_harmless(fault_describe(fault).message);
    }
}

static void read_games(const uint8_t *data, size_t size, struct reader_options options)
{
    struct error error;
    struct reader *reader = reader_open_memory(data, size, &options, &error);
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        check_faults(&reading->errors);
        check_faults(&reading->warnings);
        fuzz_require(reading->line > 0, "a game has its line");
        fuzz_require(reading->span.start <= reading->span.end && reading->span.end <= size,
                     "a game stands within its file");
        fuzz_require((reading->status == READING_LEGAL) == (reading->errors.count == 0),
                     "a game is legal unless it has an error");
        if (reading->status == READING_LEGAL && !options.main_line_only)
            for (enum format format = FORMAT_YAML; format <= FORMAT_LINES; format++)
                read_back(reading, format);
    }
    if (reader_failed(reader, &error))
        fuzz_require_harmless(error.message);
    reader_close(reader);
}

void fuzz_games(const uint8_t *data, size_t size, enum format format)
{
    read_games(data, size, usual);
    read_games(data, size,
               (struct reader_options){.schema = &document_schema,
                                       .format = format,
                                       .strict = size % 2 == 0,
                                       .referee = format == FORMAT_LINES,
                                       .main_line_only = true});
}
