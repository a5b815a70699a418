/* The keys that a record carries for others. */
#include "record/other_keys.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_MEMBERS = 8
};

struct other_key *other_key_new(const char *name, const struct yaml_value *value)
{
    const size_t size = strlen(name) + 1;
    struct other_key *key = xmalloc(sizeof *key + size);
    *key = (struct other_key){.value = yaml_copy(value)};
    memcpy(key->name, name, size);
    return key;
}

void other_keys_free(struct other_key *key)
{
    while (key != NULL) {
        struct other_key *next = key->next;
        free(key->value);
        free(key);
        key = next;
    }
}

const struct other_key *other_keys_find(const struct other_key *key, const char *name)
{
    while (key != NULL && strcasecmp(key->name, name) != 0)
        key = key->next;
    return key;
}

/* The link that holds the key of this name, or else the one at the end. */
static struct other_key **link_to(struct record *record, const char *name)
{
    struct other_key **link = &record->other_keys;
    while (*link != NULL && strcasecmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

const struct yaml_value *record_key(const struct record *record, const char *name)
{
    const struct other_key *key = other_keys_find(record->other_keys, name);
    return key != NULL ? key->value : NULL;
}

static void unlink_key(struct other_key **link)
{
    struct other_key *key = *link;
    if (key != NULL) {
        *link = key->next;
        key->next = NULL;
        other_keys_free(key);
    }
}

void record_set_key(struct record *record, const char *name, const struct yaml_value *value)
{
    assert(!schema_is_record_key(name));
    struct other_key *key = other_key_new(name, value);
    struct other_key **link = link_to(record, name);
    unlink_key(link);
    key->next = *link;
    *link = key;
}

void record_drop_key(struct record *record, const char *name)
{
    unlink_key(link_to(record, name));
}

void record_drop_keys(struct record *record)
{
    other_keys_free(record->other_keys);
    record->other_keys = NULL;
    record->extension = NULL;
}

void schema_set_words(struct record *record, const struct key_spec *spec, const char *words)
{
    struct yaml_value texts[2 * MAX_MEMBERS];
    const struct yaml_value *keys[MAX_MEMBERS];
    const struct yaml_value *items[MAX_MEMBERS];
    struct yaml_value map = {.kind = YAML_MAP, .text = "", .keys = keys, .items = items};
    char *copy = xstrdup(words);
    for (char *rest = copy; rest != NULL && spec->members[map.count] != NULL; map.count++) {
        const size_t i = map.count;
        assert(i < MAX_MEMBERS);
        const bool last = spec->members[i + 1] == NULL;
        texts[2 * i] = (struct yaml_value){.text = spec->members[i]};
        texts[2 * i + 1] = (struct yaml_value){.text = last ? rest : strsep(&rest, " ")};
        keys[i] = &texts[2 * i];
        items[i] = &texts[2 * i + 1];
    }
    record_set_key(record, spec->name, &map);
    (*link_to(record, spec->name))->spec = spec;
    free(copy);
}

bool other_key_fits_tag(const struct other_key *key)
{
    for (size_t i = 0; key->spec != NULL && i < key->value->count; i++)
        if (!yaml_is_among(key->value->keys[i]->text, key->spec->members))
            return false;
    return key->spec != NULL;
}
