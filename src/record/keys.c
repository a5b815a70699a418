#include "record/keys.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MAX_KEYS = 64
};

static const char *const record_keys[] = {"format",   "game",  "players", "tags",
                                          "position", "board", "turn",    "move_number",
                                          "comment",  "moves", "result",  NULL};

bool schema_is_record_key(const char *name)
{
    return yaml_is_among(name, record_keys);
}

static bool is_among(const char *key, const char *const *keys)
{
    return keys != NULL && yaml_is_among(key, keys);
}

bool keys_know(const char *key, const struct reader_options *options)
{
    /* A title is more likely to begin "Source:" or "Name:", and is kept anyway if YAML follows. */
    return is_among(key, (const char *const[]){"format", "game", "moves", "board", "turn",
                                               "position", "tags", NULL}) ||
           (options->schema != NULL && is_among(key, options->schema->telling)) ||
           is_among(key, options->own_keys);
}

static const struct key_spec *const *specs_of(const struct draft *draft)
{
    static const struct key_spec *const none[] = {NULL};
    return draft->options.schema != NULL ? draft->options.schema->keys : none;
}

void keys_report(struct draft *draft, const struct error *error)
{
    if (error_is(error, "unknown-key") && draft->reading.record.extension == NULL)
        draft_warn(draft, (struct place){error->line, error->column}, error->code, "%s",
                   error->message);
    else
        draft_fail(draft, error);
}

void keys_check(struct draft *draft, const struct yaml_value *map, const char *const known[])
{
    struct error error;
    for (size_t i = 0; i < map->count && draft->reading.errors.omitted == 0; i++)
        if (!yaml_check_key(map, i, known, &error))
            keys_report(draft, &error);
}

struct other_key **keys_keep(struct other_key **end, const struct yaml_value *map, size_t index)
{
    assert(*end == NULL);
    *end = other_key_new(map->keys[index]->text, map->items[index]);
    return &(*end)->next;
}

void keys_keep_for_move(struct draft *draft, const struct yaml_value *map,
                        const char *const known[])
{
    size_t first = 0;
    while (first < map->count && yaml_is_among(map->keys[first]->text, known))
        first++;
    if (first == map->count)
        return;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = memory_stream_open(&text, &length);
    for (size_t i = first; i < map->count; i++)
        if (!yaml_is_among(map->keys[i]->text, known))
            yaml_write_pair(stream, map, i);
    memory_stream_close(stream);
    draft_add(draft, TOKEN_KEYS, text, length, (struct place){map->line, map->column});
    free(text);
}

static size_t add_keys(const char *known[MAX_KEYS + 1], size_t count, const char *const *keys)
{
    for (; keys != NULL && *keys != NULL; keys++) {
        assert(count < MAX_KEYS);
        known[count++] = *keys;
    }
    known[count] = NULL;
    return count;
}

static void keep_other_keys(struct draft *draft, const struct yaml_value *document)
{
    struct other_key **end = &draft->reading.record.other_keys;
    for (size_t i = 0; i < document->count && draft_readable(draft); i++) {
        const char *name = document->keys[i]->text;
        const struct key_spec *const *spec = specs_of(draft);
        while (*spec != NULL && strcasecmp((*spec)->name, name) != 0)
            spec++;
        if (schema_is_record_key(name) || is_among(name, draft->options.own_keys) ||
            (*spec != NULL && yaml_is_null(document->items[i])))
            continue;
        struct other_key **link = end;
        end = keys_keep(end, document, i);
        (*link)->spec = *spec;
    }
}

void keys_read(struct draft *draft, const struct yaml_value *document)
{
    const struct schema *schema = draft->options.schema;
    const char *const *further = schema != NULL ? schema->keys_of(document) : NULL;
    const char *known[MAX_KEYS + 1];
    size_t count = add_keys(known, 0, record_keys);
    for (const struct key_spec *const *spec = specs_of(draft); *spec != NULL; spec++)
        count = add_keys(known, count, (const char *const[]){(*spec)->name, NULL});
    /* The autosave has this one. Whoever does not ask for it finds it among the other keys. */
    count = add_keys(known, count, (const char *const[]){"resume", NULL});
    count = add_keys(known, count, further);
    add_keys(known, count, draft->options.own_keys);
    draft->reading.record.extension = further != NULL ? schema->title : NULL;
    keys_check(draft, document, known);
    keep_other_keys(draft, document);
}

bool keys_read_tag(struct draft *draft, const char *name, const char *value, struct place place)
{
    struct record *record = &draft->reading.record;
    const struct key_spec *const *spec = specs_of(draft);
    while (*spec != NULL && strcasecmp((*spec)->tag, name) != 0)
        spec++;
    if (*spec == NULL || record_key(record, (*spec)->name) != NULL)
        return false;
    schema_set_words(record, *spec, value);
    struct yaml_value *map = other_keys_find(record->other_keys, (*spec)->name)->value;
    map->line = place.line;
    map->column = place.column;
    return true;
}

void keys_check_values(struct draft *draft)
{
    const struct record *record = &draft->reading.record;
    for (const struct other_key *key = record->other_keys; key != NULL; key = key->next) {
        struct error error;
        if (key->spec == NULL)
            continue;
        const bool is_map = yaml_expect(key->value, YAML_MAP, key->spec->name, &error);
        if (is_map)
            keys_check(draft, key->value, key->spec->members);
        if (!is_map || !key->spec->check(record->game, key->value, &error))
            draft_fail_at(draft, (struct place){key->value->line, key->value->column}, &error);
    }
}
