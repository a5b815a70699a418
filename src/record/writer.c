#include "record/writer.h"

#include "base/memory.h"
#include "core/notation.h"
#include "record/formats.h"
#include "record/other_keys.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    SURELY_WITHIN_LIMITS = 4096, /* bytes, which are too few for too many tags or nodes */
    FEW_NODES = 1 << 19,         /* bytes of YAML, which are too few for too many nodes */
    FEW_TAGS = 500
};

static void write_line(FILE *stream, const struct record *record)
{
    const char *gap = "";
    /* A blank line would be no game. */
    if (!record_has_usual_start(record) || record->root->next == NULL) {
        fprintf(stream, "%s |", position_name(record->game, &record->start).text);
        gap = " ";
    }
    for (const struct node *node = record->root->next; node != NULL; node = node->next) {
        fputs(gap, stream);
        fputs(move_name(record->game, node->move).text, stream);
        gap = " ";
    }
    fputc('\n', stream);
}

void record_write(FILE *stream, const struct record *record, enum format format)
{
    if (format == FORMAT_PDN)
        write_pdn(stream, record);
    else if (format == FORMAT_LINES)
        write_line(stream, record);
    else
        write_yaml(stream, record);
}

/* What stands before the game that has `index` others before it. */
static const char *separator(enum format format, enum layout layout, size_t index)
{
    if (layout == LAYOUT_JSON_ARRAY)
        return index > 0 ? ",\n" : "[\n";
    if (index == 0 || format == FORMAT_LINES || layout == LAYOUT_JSON_LINES)
        return "";
    return format == FORMAT_PDN ? "\n" : "---\n";
}

/* The text of a record, or else of a value as JSON, for the caller to free. */
static char *render(const struct record *record, enum format format, const struct yaml_value *value)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = memory_stream_open(&text, &length);
    if (record != NULL)
        record_write(stream, record, format);
    else
        yaml_write_json(stream, value);
    memory_stream_close(stream);
    return text;
}

static char *render_json(const struct record *record, struct error *error)
{
    char *yaml = render(record, FORMAT_YAML, NULL);
    struct yaml_value *value = yaml_parse(yaml, error);
    char *json = value != NULL ? render(NULL, FORMAT_YAML, value) : NULL;
    free(value);
    free(yaml);
    return json;
}

/* It is the reader that knows the limits, so it is asked. */
static bool reads_back(const struct record *record, const char *text, enum format format,
                       struct error *error)
{
    const size_t length = strlen(text);
    if (length <= SURELY_WITHIN_LIMITS ||
        (format == FORMAT_YAML && length <= FEW_NODES && record->tag_count <= FEW_TAGS))
        return true;
    struct reader *reader =
        reader_open_memory(text, length, &(struct reader_options){.format = format}, error);
    if (reader == NULL)
        return false;
    const struct reading *reading = reader_next(reader);
    struct error fault;
    const bool fits =
        reading == NULL || reading_accept(reading, &fault) || !error_is(&fault, "limit");
    reader_close(reader);
    return fits || error_set(error, "limit", "written as %s it could not be read back: %s",
                             format_name(format), fault.message);
}

static void write_text(const struct writer *writer, const char *text)
{
    for (const char *end; writer->crlf && (end = strchr(text, '\n')) != NULL; text = end + 1) {
        fwrite(text, 1, (size_t)(end - text), writer->stream);
        fputs("\r\n", writer->stream);
    }
    fputs(text, writer->stream);
}

bool writer_add(struct writer *writer, const struct record *record, struct error *error)
{
    const enum format format = writer->format;
    const enum layout layout = writer->layout;
    assert(format != FORMAT_UNKNOWN && (layout == LAYOUT_USUAL || format == FORMAT_YAML));
    char *text = layout == LAYOUT_USUAL ? render(record, format, NULL) : render_json(record, error);
    const bool good = text != NULL && reads_back(record, text, format, error);
    if (good) {
        write_text(writer, separator(format, layout, writer->count++));
        write_text(writer, text);
        write_text(writer, layout == LAYOUT_JSON_LINES ? "\n" : "");
    }
    free(text);
    return good;
}

void writer_finish(struct writer *writer)
{
    if (writer->layout == LAYOUT_JSON_ARRAY)
        write_text(writer, writer->count > 0 ? "\n]\n" : "[]\n");
}

/* Whether the result is more than the moves show. */
static bool states_result(const struct record *record)
{
    assert(record->root != NULL);
    struct position end = record->start;
    if (record->result == RESULT_UNFINISHED)
        return false;
    for (const struct node *node = record->root->next; node != NULL; node = node->next)
        end = game_after(record->game, &end, node->move);
    return record->result != record->game->rules.outcome(&end, NULL);
}

/* Whether any move from `node` on, in any variation, has other keys. */
static bool moves_have_keys(const struct node *node)
{
    for (; node != NULL; node = node->next) {
        if (node->other_keys != NULL)
            return true;
        for (const struct node *other = node->next != NULL ? node->next->alternative : NULL;
             other != NULL; other = other->alternative)
            if (moves_have_keys(other))
                return true;
    }
    return false;
}

static const char *pdn_loss(const struct record *record)
{
    bool has_keys = record->other_players != NULL || moves_have_keys(record->root);
    for (const struct other_key *key = record->other_keys; key != NULL; key = key->next)
        has_keys = has_keys || !other_key_fits_tag(key);
    return record->extension != NULL ? record->extension : has_keys ? "unknown keys" : NULL;
}

static const char *lines_loss(const struct record *record)
{
    const bool has_heading = record->tag_count > 0 || record->players[SIDE_WHITE] != NULL ||
                             record->players[SIDE_BLACK] != NULL || record->other_keys != NULL ||
                             record->other_players != NULL || record->first_number > 1 ||
                             states_result(record);
    bool has_notes = false;
    for (const struct node *node = record->root; node != NULL; node = node->next)
        has_notes = has_notes || node_has_notes(node) || node->alternative != NULL;
    if (has_notes)
        return has_heading ? "names, tags, result, notes and variations" : "notes and variations";
    return has_heading ? "names, tags and result" : NULL;
}

const char *record_loss(const struct record *record, enum format format)
{
    return format == FORMAT_PDN     ? pdn_loss(record)
           : format == FORMAT_LINES ? lines_loss(record)
                                    : NULL;
}
