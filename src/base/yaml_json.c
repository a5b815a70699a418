/* A YAML value as JSON. */
#include "base/json.h"
#include "base/yaml.h"

#include <string.h>

/* The text after its digits, or NULL where it has none. */
static const char *after_digits(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 ? text + digits : NULL;
}

static bool is_json_number(const char *text)
{
    text += *text == '-';
    text = *text == '0' ? text + 1 : after_digits(text);
    if (text != NULL && *text == '.')
        text = after_digits(text + 1);
    if (text != NULL && (*text == 'e' || *text == 'E'))
        text = after_digits(text + 1 + (text[1] == '+' || text[1] == '-'));
    return text != NULL && *text == '\0';
}

static void add_scalar(struct json *json, const char *key, const struct yaml_value *value)
{
    const char *text = value->text;
    if (yaml_is_null(value))
        json_null(json, key);
    else if (!value->quoted && !value->block &&
             (is_json_number(text) || strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
        json_literal(json, key, text);
    else
        json_string(json, key, text);
}

static void add_value(struct json *json, const char *key, const struct yaml_value *value)
{
    const bool is_map = value->kind == YAML_MAP;
    if (value->kind == YAML_TEXT) {
        add_scalar(json, key, value);
        return;
    }
    (is_map ? json_open_object : json_open_array)(json, key);
    for (size_t i = 0; i < value->count; i++)
        add_value(json, is_map ? value->keys[i]->text : NULL, value->items[i]);
    (is_map ? json_close_object : json_close_array)(json);
}

void yaml_write_json(FILE *stream, const struct yaml_value *value)
{
    add_value(&(struct json){.stream = stream}, NULL, value);
}
