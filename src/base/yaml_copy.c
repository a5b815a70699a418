/* Values that outlive their document. */
#include "base/memory.h"
#include "base/yaml_tree.h"

#include <stdlib.h>
#include <string.h>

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
    if (room != NULL)
        return copy_into(&room, value);
    out_of_memory();
    return NULL;
}

struct yaml_value *yaml_parse(const char *text, struct error *error)
{
    static const struct yaml_value nothing = {.text = ""};
    struct yaml_tree tree = {0};
    struct yaml_value *value = NULL;
    if (yaml_tree_parse(&tree, text, 1, true, error))
        value = yaml_copy(tree.root != NULL ? tree.root : &nothing);
    yaml_tree_free(&tree);
    return value;
}
