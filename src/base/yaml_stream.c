/* Parts a stream into documents before any is parsed, so that a broken one spoils no other. */
#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/yaml_tree.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_TAB = 8
};

struct yaml_stream {
    struct source *source;
    struct buffer text; /* of one document */
    size_t first_line;  /* of `text`, or 0 while it is empty */
    size_t guessed_line;
    struct span span;
    size_t item;  /* how many of the document's list have been given out, if it is one */
    bool comment; /* was passed over */
    bool primed;
    bool skipping; /* the rest of a document that is past the limit */
    struct yaml_tree tree;
};

bool yaml_is_marker(const char *line)
{
    return (strncmp(line, "---", 3) == 0 || strncmp(line, "...", 3) == 0) &&
           (line[3] == '\0' || text_space(line + 3) > 0);
}

/* A directive or a code fence belongs to no document. */
static bool parts_documents(const char *line)
{
    return yaml_is_marker(line) || line[0] == '%' || strncmp(line, "```", 3) == 0;
}

struct yaml_stream *yaml_stream_open(struct source *source)
{
    struct yaml_stream *stream = xcalloc(1, sizeof *stream);
    if (stream == NULL)
        out_of_memory();
    else
        stream->source = source;
    return stream;
}

/* Outside double quotes, every kind of space but the tab becomes the one that YAML knows. */
static void add_line(struct yaml_stream *stream, const char *line, size_t length)
{
    size_t kept = 0;
    bool quoted = false;
    for (size_t at = 0; at < length; at++) {
        if (line[at] == '"')
            quoted = !quoted;
        else if (quoted && line[at] == '\\' && line[at + 1] != '\0')
            at++;
        else if (!quoted && (unsigned char)line[at] >= 0x80 && text_space(line + at) > 0) {
            buffer_add(&stream->text, line + kept, at - kept);
            buffer_add(&stream->text, " ", 1);
            kept = at + text_space(line + at);
        }
    }
    buffer_add(&stream->text, line + kept, length - kept);
    buffer_add(&stream->text, "\n", 1);
}

void yaml_stream_prime(struct yaml_stream *stream, const char *lines, size_t first_line)
{
    while (*lines != '\0') {
        const size_t length = strcspn(lines, "\n");
        add_line(stream, lines, length);
        lines += length + (lines[length] == '\n');
        stream->first_line = first_line;
        stream->primed = true;
    }
}

static bool has_content(const char *line)
{
    line = text_skip_spaces(line);
    return *line != '\0' && *line != '#';
}

/* Whether a line begins another map in braces after one that has ended, as in JSON Lines. */
static bool begins_next_map(const struct buffer *text, const char *line)
{
    const char *bytes = buffer_text(text);
    size_t length = text->length;
    if (*line != '{' || *bytes != '{')
        return false;
    while (strchr(" \t\n", bytes[length - 1]) != NULL)
        length--;
    return bytes[length - 1] == '}';
}

/* Whether a line that belongs to no document says anything to a person. */
static bool is_remark(const char *line)
{
    return strchr(line, '#') != NULL || (line[0] == '%' && strncmp(line, "%YAML", 5) != 0) ||
           (strncmp(line, "...", 3) == 0 && has_content(line + 3));
}

/* Gathers the lines of a document, from its first with any content up to the limit. */
static void gather(struct yaml_stream *stream)
{
    for (const struct source_line *line; (line = source_next(stream->source)) != NULL;) {
        const bool parts = parts_documents(line->text);
        stream->skipping = stream->skipping && !parts;
        if (stream->first_line != 0 && (parts || begins_next_map(&stream->text, line->text))) {
            source_again(stream->source);
            return;
        }
        const bool content = parts
                                 ? strncmp(line->text, "---", 3) == 0 && has_content(line->text + 3)
                                 : has_content(line->text);
        if (stream->skipping || (stream->first_line == 0 && !content)) {
            stream->comment = stream->comment || is_remark(line->text);
            continue;
        }
        if (stream->first_line == 0) {
            stream->first_line = line->number;
            stream->span.start = line->span.start;
        }
        if (content)
            stream->span.end = line->span.end;
        if (stream->guessed_line == 0 && line->guessed)
            stream->guessed_line = line->number;
        add_line(stream, line->text, line->length);
        stream->skipping = line->cut || stream->text.length > source_limit(stream->source);
        if (stream->skipping)
            return;
    }
}

/* Turns the tabs that indent a line into stops of this width, and any other into a space. */
static void expand_tabs(const char *text, size_t width, struct buffer *expanded)
{
    buffer_cut(expanded, 0);
    while (*text != '\0') {
        const size_t line_start = expanded->length;
        for (; *text == ' ' || *text == '\t'; text++)
            buffer_add(expanded, "        ",
                       *text == ' ' ? 1 : width - (expanded->length - line_start) % width);
        while (*text != '\0' && *text != '\n') {
            buffer_add(expanded, *text == '\t' ? " " : text, 1);
            text++;
        }
        if (*text == '\n')
            buffer_add(expanded, text++, 1);
    }
}

static bool parse_text(struct yaml_stream *stream, const char *text, struct error *error)
{
    const bool limited = source_limit(stream->source) != SIZE_MAX;
    return yaml_tree_parse(&stream->tree, text, stream->first_line, limited, error);
}

/* YAML forbids a tab in indentation, where people do type them. The narrowest tab that makes sense
 * of the document is taken. */
static bool parse_without_tabs(struct yaml_stream *stream)
{
    struct buffer expanded = {0};
    struct error ignored;
    bool parsed = false;
    for (size_t width = 1; width <= WIDEST_TAB && !parsed; width *= 2) {
        expand_tabs(stream->text.bytes, width, &expanded);
        parsed = !expanded.failed && parse_text(stream, expanded.bytes, &ignored);
    }
    buffer_free(parsed ? &stream->text : &expanded);
    if (parsed)
        stream->text = expanded;
    else
        yaml_tree_free(&stream->tree);
    return parsed;
}

static bool parse(struct yaml_stream *stream, struct error *error)
{
    if (stream->text.failed)
        return out_of_memory();
    if (stream->skipping) {
        error_set(error, "limit", "one game or document is limited to %d MiB", SOURCE_MEBIBYTES);
        error->line = stream->first_line;
        error->column = 1;
        return false;
    }
    const char *text = stream->text.bytes;
    return parse_text(stream, text, error) ||
           (error_is(error, "bad-yaml") && strchr(text, '\t') != NULL &&
            parse_without_tabs(stream));
}

static bool is_list_of_maps(const struct yaml_value *value)
{
    return value != NULL && value->kind == YAML_LIST && value->count > 0 &&
           value->items[0]->kind == YAML_MAP;
}

enum yaml_outcome yaml_stream_next(struct yaml_stream *stream, const struct yaml_value **root,
                                   struct error *error)
{
    struct yaml_tree *tree = &stream->tree;
    stream->comment = false;
    tree->dropped = (struct yaml_dropped){0};
    if (stream->item > 0 && stream->item < tree->root->count) {
        *root = tree->root->items[stream->item++];
        stream->first_line = (*root)->line;
        stream->guessed_line = 0;
        return YAML_DOCUMENT;
    }
    stream->item = 0;
    do {
        stream->comment = stream->comment || tree->dropped.comment;
        if (!stream->primed) {
            buffer_cut(&stream->text, 0);
            stream->first_line = stream->guessed_line = 0;
        }
        stream->primed = false;
        gather(stream);
        if (stream->first_line == 0 || source_failed(stream->source, error))
            return YAML_END;
        if (!parse(stream, error))
            return YAML_FAULT;
    } while (yaml_is_null(tree->root));
    *root = is_list_of_maps(tree->root) ? tree->root->items[stream->item++] : tree->root;
    if (stream->item > 0)
        stream->first_line = (*root)->line;
    return YAML_DOCUMENT;
}

struct span yaml_stream_span(const struct yaml_stream *stream)
{
    return stream->span;
}

struct yaml_dropped yaml_stream_dropped(const struct yaml_stream *stream)
{
    struct yaml_dropped dropped = stream->tree.dropped;
    dropped.comment = dropped.comment || stream->comment;
    return dropped;
}

const char *yaml_stream_text(const struct yaml_stream *stream)
{
    return buffer_text(&stream->text);
}

size_t yaml_stream_line(const struct yaml_stream *stream)
{
    return stream->first_line;
}

size_t yaml_stream_guessed_line(const struct yaml_stream *stream)
{
    return stream->guessed_line;
}

void yaml_stream_close(struct yaml_stream *stream)
{
    if (stream == NULL)
        return;
    yaml_tree_free(&stream->tree);
    buffer_free(&stream->text);
    free(stream);
}
