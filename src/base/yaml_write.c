/* Writing text and values as YAML, and values as JSON. */
#include "base/yaml.h"

#include "base/json.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_SIMPLE_KEY = 1000 / 6,
    BYTE_ORDER_MARK = 0xfeff
};

/* The bytes at the start of a text that stand for themselves within double quotes. */
static size_t plain_length(const char *text)
{
    size_t plain = 0;
    uint32_t code = 0;
    for (size_t length; (length = text_decode(text + plain, &code)) > 0; plain += length)
        if (code == '"' || code == '\\' || code == BYTE_ORDER_MARK || text_is_control(code))
            break;
    return plain;
}

/* Writes the character at `text`, and returns the bytes that it took. */
static size_t write_escape(FILE *stream, const char *text)
{
    uint32_t code = 0;
    const size_t length = text_decode(text, &code);
    if (length == 0)
        fputs("\ufffd", stream);
    else if (code == '"' || code == '\\')
        fprintf(stream, "\\%c", (char)code);
    else if (code == '\n')
        fputs("\\n", stream);
    else
        fprintf(stream, "\\u%04" PRIX32, code);
    return length > 0 ? length : 1;
}

void yaml_write_text(FILE *stream, const char *text)
{
    fputc('"', stream);
    while (*text != '\0') {
        const size_t plain = plain_length(text);
        fwrite(text, 1, plain, stream);
        text += plain > 0 ? plain : write_escape(stream, text);
    }
    fputc('"', stream);
}

static bool has_only(const char *text, const char *others)
{
    while (text_is_letter(*text) || text_is_digit(*text) ||
           (*text != '\0' && strchr(others, *text)))
        text++;
    return *text == '\0';
}

void yaml_write_word(FILE *stream, const char *text)
{
    static const char *const other_types[] = {"y",   "n",    "yes",   "no",   "on",
                                              "off", "true", "false", "null", NULL};
    if (text_is_letter(text[0]) && has_only(text, "-_") && !yaml_is_among(text, other_types))
        fputs(text, stream);
    else
        yaml_write_text(stream, text);
}

void yaml_write_field(FILE *stream, const char *key, const char *text)
{
    fprintf(stream, "%s: ", key);
    yaml_write_text(stream, text);
    fputc('\n', stream);
}

/* What was bare stays bare where that is safe, so that a number stays one to other readers. */
static void write_scalar(FILE *stream, const struct yaml_value *value)
{
    const char *text = value->text;
    if (yaml_is_null(value))
        fputs("null", stream);
    else if (!value->quoted && !value->block && (text[0] != '-' || text_is_digit(text[1])) &&
             has_only(text, "-_.+"))
        fputs(text, stream);
    else
        yaml_write_text(stream, text);
}

void yaml_write_value(FILE *stream, const struct yaml_value *value)
{
    if (value->kind == YAML_TEXT) {
        write_scalar(stream, value);
        return;
    }
    fputc(value->kind == YAML_MAP ? '{' : '[', stream);
    for (size_t i = 0; i < value->count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        if (value->kind == YAML_MAP)
            yaml_write_key(stream, value->keys[i]->text);
        yaml_write_value(stream, value->items[i]);
    }
    fputc(value->kind == YAML_MAP ? '}' : ']', stream);
}

/* YAML wants a long key announced. An escape makes six characters of one byte. */
static bool is_long_key(const char *key)
{
    return strlen(key) > LONGEST_SIMPLE_KEY;
}

void yaml_write_key(FILE *stream, const char *key)
{
    fputs(is_long_key(key) ? "? " : "", stream);
    yaml_write_word(stream, key);
    fputs(": ", stream);
}

void yaml_write_entry(FILE *stream, const char *key, const struct yaml_value *value)
{
    fputs(is_long_key(key) ? "? " : "", stream);
    yaml_write_word(stream, key);
    fputs(is_long_key(key) ? "\n" : "", stream);
    if (value->kind != YAML_LIST || value->count == 0 || value->items[0]->kind != YAML_MAP) {
        fputs(": ", stream);
        yaml_write_value(stream, value);
    } else {
        fputc(':', stream);
        for (size_t i = 0; i < value->count; i++) {
            fputs("\n  - ", stream);
            yaml_write_value(stream, value->items[i]);
        }
    }
    fputc('\n', stream);
}

void yaml_write_pair(FILE *stream, const struct yaml_value *map, size_t index)
{
    yaml_write_entry(stream, map->keys[index]->text, map->items[index]);
}

/* JSON */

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
