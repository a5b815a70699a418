/* Looking at a tree. */
#include "base/text.h"
#include "base/words.h"
#include "base/yaml.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
