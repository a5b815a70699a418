#include "base/yaml_tree.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/yaml_mask.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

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

/* Zeroed memory that lasts as long as the tree. */
static void *allocate(struct builder *builder, size_t size)
{
    size = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    struct yaml_block *block = builder->tree->blocks;
    if (block == NULL || block->size - block->used < size) {
        const size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        block = xmalloc(sizeof *block + room);
        if (block == NULL) {
            out_of_memory();
            return NULL;
        }
        *block = (struct yaml_block){.previous = builder->tree->blocks, .size = room};
        builder->tree->blocks = block;
    }
    block->used += size;
    return memset(block->bytes + block->used - size, 0, size);
}

static const char *keep_text(struct builder *builder, const char *text, size_t length)
{
    char *copy = allocate(builder, length + 1);
    return copy != NULL ? memcpy(copy, text, length) : NULL;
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
        return out_of_memory();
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
    struct anchor *anchor = builder->anchors != NULL ? allocate(builder, sizeof *anchor) : NULL;
    if (anchor == NULL || (anchor->name = keep_text(builder, name, strlen(name))) == NULL)
        return NULL;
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

/* The standard's own tags, such as !!str, say no more than a text does here. */
static void note_tag(struct builder *builder, const yaml_event_t *event,
                     const struct yaml_value *value)
{
    const yaml_char_t *tag = value->kind == YAML_TEXT   ? event->data.scalar.tag
                             : value->kind == YAML_LIST ? event->data.sequence_start.tag
                                                        : event->data.mapping_start.tag;
    if (tag != NULL && *tag == '!' && builder->tree->dropped.tagged == NULL)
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
    buffer_add_scrubbed(scalar, (const char *)event->data.scalar.value, event->data.scalar.length);
    if (scalar->failed)
        return out_of_memory();
    if (builder->masked)
        yaml_unmask(scalar);
    value->text = keep_text(builder, buffer_text(scalar), scalar->length);
    const struct weight weight = {.bytes = (size_t)(value->written_end - value->written)};
    return value->text != NULL && weigh(builder, weight, event->start_mark);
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
    if (kept == NULL)
        return false;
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

static bool push(struct builder *builder, const struct yaml_value *value)
{
    const struct yaml_value **stack =
        array_reserve(builder->stack, &builder->stack_capacity, builder->stack_count + 1,
                      sizeof(struct yaml_value *));
    if (stack == NULL)
        return out_of_memory();
    builder->stack = stack;
    stack[builder->stack_count++] = value;
    return true;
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
        if (member == NULL || !push(builder, member))
            break;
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
    if (value == NULL || (name != NULL && anchor == NULL))
        return NULL;
    *value = (struct yaml_value){
        .kind = event->type == YAML_SCALAR_EVENT           ? YAML_TEXT
                : event->type == YAML_SEQUENCE_START_EVENT ? YAML_LIST
                                                           : YAML_MAP,
        .line = builder->first_line + event->start_mark.line,
        .column = event->start_mark.column + 1,
        .text = "",
    };
    note_tag(builder, event, value);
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

bool yaml_tree_parse(struct yaml_tree *tree, const char *text, size_t first_line, bool limited,
                     struct error *error)
{
    yaml_tree_free(tree);
    struct builder builder = {.tree = tree,
                              .first_line = first_line,
                              .allowance = limited ? 0 : strlen(text),
                              .cursor = text,
                              .searched = text,
                              .error = error};
    if (!yaml_parser_initialize(&builder.parser))
        return out_of_memory();
    struct buffer masked = {0};
    builder.masked = yaml_mask(text, &masked);
    const char *parsed = builder.masked ? buffer_text(&masked) : text;
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)parsed, strlen(parsed));
    const bool built = masked.failed ? out_of_memory() : build_root(&builder);
    note_comments(&builder, strchr(builder.searched, '\0'));
    buffer_free(&masked);
    yaml_parser_delete(&builder.parser);
    free(builder.stack);
    buffer_free(&builder.scalar);
    return built;
}

void yaml_tree_free(struct yaml_tree *tree)
{
    while (tree->blocks != NULL) {
        struct yaml_block *block = tree->blocks;
        tree->blocks = block->previous;
        free(block);
    }
    *tree = (struct yaml_tree){0};
}
