/* Reading YAML: a stream is parted into documents, and each is masked, parsed by libyaml and built
 * into a tree. */
#include "base/yaml.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

/* Masking. People and JSON write text that libyaml would take for syntax or refuse. It is parsed
 * behind stand-ins that have as many characters, so that every place stays the same. */

/* The stand-ins are U+FDD0 and those after it, which Unicode sets aside for a program's own use:
 * one for each sign, and then one for nothing. */
#define SIGNS "!?*"
#define STAND_IN_START "\xef\xb7"
#define HEX "0123456789abcdefABCDEF"

enum {
    FIRST_STAND_IN = 0xfdd0,
    FIRST_LAST_BYTE = 0x90,
    STAND_IN_BYTES = 3,
    NOTHING = sizeof SIGNS - 1,
    ESCAPE_BYTES = sizeof "\\ud83d" - 1,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    FIRST_ASTRAL = 0x10000
};

static const char signs[] = SIGNS;

/* Which stand-in begins the text, or -1. */
static int stand_in_at(const char *text)
{
    if (strncmp(text, STAND_IN_START, strlen(STAND_IN_START)) != 0)
        return -1;
    const int index = (unsigned char)text[2] - FIRST_LAST_BYTE;
    return index >= 0 && index <= NOTHING ? index : -1;
}

/* Whether a word of signs alone begins here, as in `mark: !?` or `result: *`. */
static bool begins_signs(const char *text, const char *at)
{
    const size_t length = strspn(at, SIGNS);
    if (length == 0 || at == text || strchr(" \t[,", at[-1]) == NULL ||
        strchr(" \t\n,]}", at[length]) == NULL)
        return false;
    /* Anywhere but after a key, a lone question mark announces one. */
    const char *before = at - 1;
    while (before > text && *before == ' ')
        before--;
    return length > 1 || *at != '?' || *before == ':';
}

/* The bits of a surrogate of this half, written as an escape; or -1. */
static long surrogate_at(const char *text, long first)
{
    char digits[sizeof "d83d"] = "";
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, HEX) < sizeof digits - 1)
        return -1;
    const long bits = strtol(memcpy(digits, text + 2, sizeof digits - 1), NULL, 16) - first;
    return bits >= 0 && bits < 1 << SURROGATE_BITS ? bits : -1;
}

/* JSON writes a character beyond the first 65,536 as two escapes, and YAML as one. */
static bool add_pair(struct buffer *masked, const char *kept, const char *at)
{
    const long high = surrogate_at(at, HIGH_SURROGATES);
    const long low = high >= 0 ? surrogate_at(at + ESCAPE_BYTES, LOW_SURROGATES) : -1;
    if (low < 0)
        return false;
    char escape[sizeof "\\U0001f600"];
    snprintf(escape, sizeof escape, "\\U%08x",
             (unsigned)(FIRST_ASTRAL + (high << SURROGATE_BITS) + low));
    buffer_add(masked, kept, (size_t)(at - kept));
    buffer_add(masked, escape, strlen(escape));
    for (size_t length = strlen(escape); length < 2 * ESCAPE_BYTES; length++)
        buffer_add_code(masked, FIRST_STAND_IN + NOTHING);
    return true;
}

static bool has_stand_in(const char *text)
{
    while ((text = strstr(text, STAND_IN_START)) != NULL && stand_in_at(text) < 0)
        text++;
    return text != NULL;
}

/* Fills an empty buffer with the document as it is to be parsed. Returns false, and adds nothing,
 * where that is `text` itself. */
static bool mask(const char *text, struct buffer *masked)
{
    /* Only in JSON is every backslash known to be an escape. */
    const char first = text[strspn(text, " \t\n")];
    const bool json = first == '{' || first == '[';
    const char *kept = text;
    if (has_stand_in(text))
        return false;
    for (const char *at = text; (at = strpbrk(at, SIGNS "\\")) != NULL; at++) {
        if (*at != '\\' && begins_signs(text, at)) {
            buffer_add(masked, kept, (size_t)(at - kept));
            for (kept = at; *kept != '\0' && strchr(SIGNS, *kept) != NULL; kept++)
                buffer_add_code(masked, FIRST_STAND_IN + (uint32_t)(strchr(signs, *kept) - signs));
            at = kept - 1;
        } else if (*at == '\\' && json && add_pair(masked, kept, at)) {
            kept = at + 2 * ESCAPE_BYTES;
            at = kept - 1;
        } else if (*at == '\\' && at[1] == '\\') {
            at++;
        }
    }
    if (kept != text)
        buffer_add(masked, kept, strlen(kept));
    return kept != text;
}

/* Gives a scalar of a masked document its own characters back. */
static void unmask(struct buffer *scalar)
{
    size_t length = 0;
    for (size_t at = 0; at < scalar->length;) {
        const int index = stand_in_at(scalar->bytes + at);
        if (index < 0)
            scalar->bytes[length++] = scalar->bytes[at];
        else if (index < NOTHING)
            scalar->bytes[length++] = signs[index];
        at += index < 0 ? 1 : STAND_IN_BYTES;
    }
    buffer_cut(scalar, length);
}

/* The tree of one document, from libyaml's events. Its own loader has no limits. */

/* A zeroed tree is empty. */
struct yaml_tree {
    const struct yaml_value *root; /* NULL for a document with nothing in it */
    struct yaml_dropped dropped;
    struct yaml_block *blocks; /* the memory of every value */
};

enum {
    MAX_NODES = 1000000,
    MAX_TEXT_MEBIBYTES = 16, /* once aliases are expanded */
    MAX_NESTING = 128,       /* a variation takes three levels */
    ANCHOR_BUCKETS = 1 << 14,
    BLOCK_SIZE = 1 << 15
};

struct yaml_block {
    struct yaml_block *previous;
    size_t used, size;
    _Alignas(max_align_t) char bytes[];
};

/* How much a value comes to once its aliases are expanded. */
struct weight {
    size_t nodes;
    size_t bytes;
    int nesting;
};

struct anchor {
    struct anchor *next; /* in the same bucket, and older */
    const char *name;
    const struct yaml_value *value; /* NULL while it is still open */
    struct weight weight;
};

struct builder {
    struct yaml_tree *tree;
    yaml_parser_t parser;
    size_t first_line;
    size_t allowance;   /* nodes and bytes beyond the limits */
    const char *cursor; /* in the text, at `cursor_mark` */
    yaml_mark_t cursor_mark;
    const char *searched; /* for comments, up to here */
    bool masked;
    struct weight total; /* so far; `nesting` is the deepest within the open value */
    struct anchor **anchors;
    const struct yaml_value **stack; /* the members of every open list and map */
    size_t stack_count, stack_capacity;
    struct buffer scalar;
    struct error *error;
};

static void tree_free(struct yaml_tree *tree)
{
    while (tree->blocks != NULL) {
        struct yaml_block *block = tree->blocks;
        tree->blocks = block->previous;
        free(block);
    }
    *tree = (struct yaml_tree){0};
}

/* Zeroed memory that lasts as long as the tree. */
static void *allocate(struct builder *builder, size_t size)
{
    size = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    struct yaml_block *block = builder->tree->blocks;
    if (block == NULL || block->size - block->used < size) {
        const size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        block = xmalloc(sizeof *block + room);
        *block = (struct yaml_block){.previous = builder->tree->blocks, .size = room};
        builder->tree->blocks = block;
    }
    block->used += size;
    return memset(block->bytes + block->used - size, 0, size);
}

static const char *keep_text(struct builder *builder, const char *text, size_t length)
{
    return memcpy(allocate(builder, length + 1), text, length);
}

static bool place_at(struct builder *builder, yaml_mark_t mark)
{
    builder->error->line = builder->first_line + mark.line;
    builder->error->column = mark.column + 1;
    return false;
}

static bool next_event(struct builder *builder, yaml_event_t *event)
{
    const yaml_parser_t *parser = &builder->parser;
    if (yaml_parser_parse(&builder->parser, event))
        return true;
    if (parser->problem == NULL)
        out_of_memory();
    error_set(builder->error, "bad-yaml", "this is not valid YAML: %s", parser->problem);
    if (parser->context == NULL)
        return place_at(builder, parser->problem_mark);
    error_append(builder->error, " %s", parser->context);
    /* A bracket or a quote that was never closed is noticed far from where it stands. */
    const bool unclosed = strstr(parser->context, "flow") || strstr(parser->context, "quoted") ||
                          strstr(parser->context, "simple key");
    return place_at(builder, unclosed ? parser->context_mark : parser->problem_mark);
}

/* The text at a mark, which is not before any that was asked for earlier. */
static const char *text_at(struct builder *builder, yaml_mark_t mark)
{
    yaml_mark_t *at = &builder->cursor_mark;
    for (const char *end; at->line < mark.line && (end = strchr(builder->cursor, '\n')) != NULL;) {
        builder->cursor = end + 1;
        *at = (yaml_mark_t){.line = at->line + 1};
    }
    if (at->column < mark.column) {
        builder->cursor += text_prefix(builder->cursor, mark.column - at->column);
        at->column = mark.column;
    }
    return builder->cursor;
}

static bool weigh(struct builder *builder, struct weight weight, yaml_mark_t mark)
{
    struct weight *total = &builder->total;
    total->nodes += weight.nodes;
    total->bytes += weight.bytes;
    if (weight.nesting > total->nesting)
        total->nesting = weight.nesting;
    if (total->nodes > MAX_NODES + builder->allowance)
        error_set(builder->error, "limit",
                  "a document is limited to 1,000,000 nodes, with its aliases expanded");
    else if (total->bytes > ((size_t)MAX_TEXT_MEBIBYTES << 20) + builder->allowance)
        error_set(builder->error, "limit", "aliases are limited to %d MiB of text",
                  MAX_TEXT_MEBIBYTES);
    else if (total->nesting > MAX_NESTING)
        error_set(builder->error, "limit",
                  "nesting is limited to %d levels, which holds variations 32 deep", MAX_NESTING);
    else
        return true;
    return place_at(builder, mark);
}

static struct anchor **bucket_of(const struct builder *builder, const char *name)
{
    uint32_t hash = 0;
    for (; *name != '\0'; name++)
        hash = (hash ^ (unsigned char)*name) * UINT32_C(0x9e3779b1);
    return &builder->anchors[(hash >> 16) % ANCHOR_BUCKETS];
}

static struct anchor *add_anchor(struct builder *builder, const char *name)
{
    if (builder->anchors == NULL)
        builder->anchors = allocate(builder, ANCHOR_BUCKETS * sizeof(struct anchor *));
    struct anchor *anchor = allocate(builder, sizeof *anchor);
    anchor->name = keep_text(builder, name, strlen(name));
    struct anchor **bucket = bucket_of(builder, name);
    anchor->next = *bucket;
    *bucket = anchor;
    return anchor;
}

static const struct yaml_value *follow_alias(struct builder *builder, const yaml_event_t *event,
                                             int depth)
{
    const char *name = (const char *)event->data.alias.anchor;
    const struct anchor *anchor = builder->anchors != NULL ? *bucket_of(builder, name) : NULL;
    while (anchor != NULL && strcmp(anchor->name, name) != 0)
        anchor = anchor->next;
    if (anchor == NULL || anchor->value == NULL) {
        error_set(builder->error, "bad-yaml", "the alias *%.40s %s", name,
                  anchor == NULL ? "has no anchor" : "stands within its own anchor");
        place_at(builder, event->start_mark);
        return NULL;
    }
    struct weight weight = anchor->weight;
    weight.nesting += depth;
    return weigh(builder, weight, event->start_mark) ? anchor->value : NULL;
}

/* Between two scalars, a # can only begin a comment. */
static void note_comments(struct builder *builder, const char *end)
{
    if (memchr(builder->searched, '#', (size_t)(end - builder->searched)) != NULL)
        builder->tree->dropped.comment = true;
}

static bool is_own_tag(const yaml_char_t *tag)
{
    static const char start[] = "tag:yaml.org,2002:";
    static const char types[] = "str|int|float|bool|null|timestamp|binary|seq|map|set|omap|pairs";
    return tag != NULL && (strncmp((const char *)tag, start, strlen(start)) != 0 ||
                           words_choice(types, (const char *)tag + strlen(start)) < 0);
}

/* Notes a tag that is left out. The standard's own say no more than a text does here. */
static void note_tag(struct builder *builder, const yaml_char_t *tag,
                     const struct yaml_value *value)
{
    if (is_own_tag(tag) && builder->tree->dropped.tagged == NULL)
        builder->tree->dropped.tagged = value;
}

static bool fill_text(struct builder *builder, const yaml_event_t *event, struct yaml_value *value)
{
    const yaml_scalar_style_t style = event->data.scalar.style;
    value->block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    value->quoted = !value->block && style != YAML_PLAIN_SCALAR_STYLE;
    value->written = text_at(builder, event->start_mark);
    value->written_end = text_at(builder, event->end_mark);
    note_comments(builder, value->written + (value->block ? strcspn(value->written, "\n") : 0));
    builder->searched = value->written_end;
    struct buffer *scalar = &builder->scalar;
    buffer_cut(scalar, 0);
    if (style == YAML_PLAIN_SCALAR_STYLE && is_own_tag(event->data.scalar.tag) &&
        event->data.scalar.anchor == NULL) {
        /* Whoever writes `comment: !important move` means a first word, and no tag. */
        const size_t word = strcspn(value->written, " \t\n");
        const size_t all = (size_t)(value->written_end - value->written);
        buffer_add(scalar, value->written, word < all ? word : all);
        buffer_add(scalar, " ", event->data.scalar.length > 0);
    } else {
        note_tag(builder, event->data.scalar.tag, value);
    }
    buffer_add_scrubbed(scalar, (const char *)event->data.scalar.value, event->data.scalar.length);
    if (builder->masked)
        unmask(scalar);
    value->text = keep_text(builder, buffer_text(scalar), scalar->length);
    const struct weight weight = {.bytes = (size_t)(value->written_end - value->written)};
    return weigh(builder, weight, event->start_mark);
}

static int compare_keys(const void *left, const void *right)
{
    const struct yaml_value *a = *(const struct yaml_value *const *)left;
    const struct yaml_value *b = *(const struct yaml_value *const *)right;
    const int order = strcmp(a->text, b->text);
    if (order != 0)
        return order;
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : (a->column > b->column) - (a->column < b->column);
}

/* Sorts `keys`, which is a copy. */
static bool check_keys(const struct yaml_value **keys, size_t count, struct error *error)
{
    qsort(keys, count, sizeof(struct yaml_value *), compare_keys);
    for (size_t i = 0; i < count; i++) {
        if (keys[i]->kind != YAML_TEXT)
            return yaml_refuse(error, keys[i], "bad-yaml", "a key must be text");
        if (i > 0 && strcmp(keys[i - 1]->text, keys[i]->text) == 0)
            return yaml_refuse(error, keys[i], "duplicate-key",
                               "the key `%.60s` already stands on line %zu", keys[i]->text,
                               keys[i - 1]->line);
    }
    return true;
}

/* Moves the members from `base` on off the stack and into the value. */
static bool take_members(struct builder *builder, size_t base, struct yaml_value *value)
{
    const size_t count = builder->stack_count - base;
    if (count == 0)
        return true;
    const size_t size = sizeof(struct yaml_value *);
    const struct yaml_value **members = builder->stack + base;
    const struct yaml_value **kept = allocate(builder, count * size);
    builder->stack_count = base;
    value->items = kept;
    value->count = value->kind == YAML_MAP ? count / 2 : count;
    if (value->kind == YAML_LIST) {
        memcpy(kept, members, count * size);
        return true;
    }
    value->keys = kept + value->count;
    for (size_t i = 0; i < value->count; i++) {
        kept[i] = members[2 * i + 1];
        members[i] = kept[value->count + i] = members[2 * i];
    }
    return check_keys(members, value->count, builder->error);
}

static const struct yaml_value *build(struct builder *builder, const yaml_event_t *event,
                                      int depth);

static bool fill_members(struct builder *builder, struct yaml_value *value, int depth)
{
    const size_t base = builder->stack_count;
    for (yaml_event_t event; next_event(builder, &event);) {
        if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT)
            return take_members(builder, base, value);
        const struct yaml_value *member = build(builder, &event, depth + 1);
        yaml_event_delete(&event);
        if (member == NULL)
            break;
        builder->stack = array_reserve(builder->stack, &builder->stack_capacity,
                                       builder->stack_count + 1, sizeof(struct yaml_value *));
        builder->stack[builder->stack_count++] = member;
    }
    return false;
}

static const char *anchor_name(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    return (const char *)(event->type == YAML_SEQUENCE_START_EVENT
                              ? event->data.sequence_start.anchor
                              : event->data.mapping_start.anchor);
}

/* Builds the value that begins with this event. NULL on failure. */
static const struct yaml_value *build(struct builder *builder, const yaml_event_t *event, int depth)
{
    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(builder, event, depth);
    const char *name = anchor_name(event);
    struct anchor *anchor = name != NULL ? add_anchor(builder, name) : NULL;
    struct yaml_value *value = allocate(builder, sizeof *value);
    *value = (struct yaml_value){
        .kind = event->type == YAML_SCALAR_EVENT           ? YAML_TEXT
                : event->type == YAML_SEQUENCE_START_EVENT ? YAML_LIST
                                                           : YAML_MAP,
        .line = builder->first_line + event->start_mark.line,
        .column = event->start_mark.column + 1,
        .text = "",
    };
    if (value->kind != YAML_TEXT)
        note_tag(builder,
                 value->kind == YAML_LIST ? event->data.sequence_start.tag
                                          : event->data.mapping_start.tag,
                 value);
    const struct weight before = builder->total;
    struct weight *total = &builder->total;
    total->nesting = 0;
    if (!weigh(builder, (struct weight){.nodes = 1, .nesting = depth}, event->start_mark) ||
        !(value->kind == YAML_TEXT ? fill_text(builder, event, value)
                                   : fill_members(builder, value, depth)))
        return NULL;
    if (anchor != NULL) {
        anchor->value = value;
        anchor->weight = (struct weight){total->nodes - before.nodes, total->bytes - before.bytes,
                                         total->nesting - depth};
    }
    if (before.nesting > total->nesting)
        total->nesting = before.nesting;
    return value;
}

/* Reads to the end of the text, so that anything after the document's value is noticed. */
static bool build_root(struct builder *builder)
{
    for (yaml_event_t event; next_event(builder, &event);) {
        const yaml_event_type_t type = event.type;
        const bool is_value = type >= YAML_ALIAS_EVENT;
        if (is_value)
            builder->tree->root = build(builder, &event, 0);
        yaml_event_delete(&event);
        if (type == YAML_STREAM_END_EVENT)
            return true;
        if (is_value && builder->tree->root == NULL)
            break;
    }
    return false;
}

/* Replaces the tree with that of `text`, one document in UTF-8 that begins at `first_line` of its
 * file and must outlive the tree. Unless `limited`, it may be as large as its text, and only what
 * aliases add to it is limited. The code is "bad-yaml", "duplicate-key" or "limit". */
static bool tree_parse(struct yaml_tree *tree, const char *text, size_t first_line, bool limited,
                       struct error *error)
{
    tree_free(tree);
    struct builder builder = {.tree = tree,
                              .first_line = first_line,
                              .allowance = limited ? 0 : strlen(text),
                              .cursor = text,
                              .searched = text,
                              .error = error};
    if (!yaml_parser_initialize(&builder.parser))
        out_of_memory();
    struct buffer masked = {0};
    builder.masked = mask(text, &masked);
    const char *parsed = builder.masked ? buffer_text(&masked) : text;
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)parsed, strlen(parsed));
    const bool built = build_root(&builder);
    note_comments(&builder, strchr(builder.searched, '\0'));
    buffer_free(&masked);
    yaml_parser_delete(&builder.parser);
    free(builder.stack);
    buffer_free(&builder.scalar);
    return built;
}

/* Streams. Documents are parted before any is parsed, so that a broken one spoils no other. */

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
    return tree_parse(&stream->tree, text, stream->first_line, limited, error);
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
        parsed = parse_text(stream, expanded.bytes, &ignored);
    }
    buffer_free(parsed ? &stream->text : &expanded);
    if (parsed)
        stream->text = expanded;
    else
        tree_free(&stream->tree);
    return parsed;
}

static bool parse(struct yaml_stream *stream, struct error *error)
{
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
    tree_free(&stream->tree);
    buffer_free(&stream->text);
    free(stream);
}

/* Values that outlive their document */

/* Rounds up, so that a value or a pointer may follow. */
static size_t text_size(const struct yaml_value *value)
{
    return (strlen(value->text) / sizeof(void *) + 1) * sizeof(void *);
}

static size_t member_count(const struct yaml_value *value)
{
    return value->kind == YAML_MAP ? 2 * value->count : value->count;
}

/* The items, and then the keys. */
static const struct yaml_value *member(const struct yaml_value *value, size_t index)
{
    return index < value->count ? value->items[index] : value->keys[index - value->count];
}

static size_t size_of(const struct yaml_value *value)
{
    size_t size = sizeof *value + text_size(value);
    for (size_t i = 0; i < member_count(value); i++)
        size += sizeof(void *) + size_of(member(value, i));
    return size;
}

static void *take(char **room, size_t size)
{
    *room += size;
    return *room - size;
}

static struct yaml_value *copy_into(char **room, const struct yaml_value *value)
{
    struct yaml_value *copy = take(room, sizeof *copy);
    const size_t length = strlen(value->text);
    *copy = *value;
    copy->text = copy->written = memcpy(take(room, text_size(value)), value->text, length + 1);
    copy->written_end = copy->written + length;
    const struct yaml_value **members = take(room, member_count(value) * sizeof(void *));
    for (size_t i = 0; i < member_count(value); i++)
        members[i] = copy_into(room, member(value, i));
    copy->items = members;
    copy->keys = value->kind == YAML_MAP ? members + value->count : NULL;
    return copy;
}

struct yaml_value *yaml_copy(const struct yaml_value *value)
{
    char *room = xmalloc(size_of(value));
    return copy_into(&room, value);
}

struct yaml_value *yaml_parse(const char *text, struct error *error)
{
    static const struct yaml_value nothing = {.text = ""};
    struct yaml_tree tree = {0};
    struct yaml_value *value = NULL;
    if (tree_parse(&tree, text, 1, true, error))
        value = yaml_copy(tree.root != NULL ? tree.root : &nothing);
    tree_free(&tree);
    return value;
}

/* Looking at a tree */

/* The place of the first key of this name in any letter case, or the map's count. */
static size_t key_index(const struct yaml_value *map, const char *key)
{
    size_t index = 0;
    while (index < map->count && strcasecmp(map->keys[index]->text, key) != 0)
        index++;
    return index;
}

const struct yaml_value *yaml_find(const struct yaml_value *map, const char *key)
{
    if (map == NULL || map->kind != YAML_MAP)
        return NULL;
    const size_t index = key_index(map, key);
    return index < map->count ? map->items[index] : NULL;
}

bool yaml_is_null(const struct yaml_value *value)
{
    return value == NULL || (value->kind == YAML_TEXT && !value->quoted && !value->block &&
                             (value->text[0] == '\0' || strcmp(value->text, "~") == 0 ||
                              strcasecmp(value->text, "null") == 0));
}

bool yaml_place(struct error *error, const struct yaml_value *value)
{
    error->line = value->line;
    error->column = value->column;
    return false;
}

bool yaml_refuse(struct error *error, const struct yaml_value *value, const char *code,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, code, format, arguments);
    va_end(arguments);
    return yaml_place(error, value);
}

bool yaml_expect(const struct yaml_value *value, enum yaml_kind kind, const char *what,
                 struct error *error)
{
    static const char *const kinds[] = {
        [YAML_TEXT] = "text", [YAML_LIST] = "a list", [YAML_MAP] = "a map of keys and values"};
    return value->kind == kind || yaml_refuse(error, value, "bad-value", "`%s` must be %s, not %s",
                                              what, kinds[kind], kinds[value->kind]);
}

bool yaml_integer(const struct yaml_value *value, const char *what, int least, int most,
                  int *number, struct error *error)
{
    char *end = NULL;
    const long long read = strtoll(value->text, &end, 10);
    if (end == value->text || *end != '\0' || read < least || read > most)
        return yaml_refuse(error, value, "bad-value", "`%s` must be a number from %d to %d", what,
                           least, most);
    *number = (int)read;
    return true;
}

size_t yaml_length(const struct yaml_value *value)
{
    return value->kind == YAML_LIST ? value->count : 1;
}

const struct yaml_value *yaml_item(const struct yaml_value *value, size_t index)
{
    return value->kind == YAML_LIST ? value->items[index] : value;
}

bool yaml_is_among(const char *key, const char *const known[])
{
    while (*known != NULL && strcasecmp(*known, key) != 0)
        known++;
    return *known != NULL;
}

static bool refuse_unknown(const struct yaml_value *key, const char *const known[],
                           struct error *error)
{
    yaml_refuse(error, key, "unknown-key", "unknown key `%.*s`", (int)text_prefix(key->text, 60),
                key->text);
    const char *nearest = nearest_of(key->text, known);
    if (nearest != NULL)
        error_append(error, "; did you mean `%s`?", nearest);
    for (size_t i = 0; nearest == NULL && known[i] != NULL; i++)
        error_append(error, "%s %s", i == 0 ? "; the keys here are" : ",", known[i]);
    return false;
}

bool yaml_check_key(const struct yaml_value *map, size_t index, const char *const known[],
                    struct error *error)
{
    const struct yaml_value *key = map->keys[index];
    if (!yaml_is_among(key->text, known))
        return refuse_unknown(key, known, error);
    const size_t first = key_index(map, key->text);
    return first == index ||
           yaml_refuse(error, key, "duplicate-key", "the key `%s` already stands on line %zu",
                       key->text, map->keys[first]->line);
}

bool yaml_check_keys(const struct yaml_value *map, const char *what, const char *const known[],
                     struct error *error)
{
    bool good = yaml_expect(map, YAML_MAP, what, error);
    for (size_t i = 0; good && i < map->count; i++)
        good = yaml_check_key(map, i, known, error);
    return good;
}

bool yaml_check_format(const struct yaml_value *map, int newest, struct error *error)
{
    const struct yaml_value *value = yaml_find(map, "format");
    if (value != NULL && strtod(value->text, NULL) > newest)
        return yaml_refuse(error, value, "newer-format",
                           "this is format %.20s, and this program reads up to format %d; upgrade "
                           "Backrank to read it",
                           value->text, newest);
    int format = 0;
    return value == NULL || yaml_integer(value, "format", 1, newest, &format, error);
}
