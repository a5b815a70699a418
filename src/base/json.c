#include "backrank/json.h"

#include <inttypes.h>
#include <math.h>

/* The bytes of the UTF-8 character beyond ASCII at `text`, or 0 if there is none. */
static size_t character_length(const unsigned char *text)
{
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    const unsigned low = text[0] == 0xe0 ? 0xa0 : text[0] == 0xf0 ? 0x90 : 0x80;
    const unsigned high = text[0] == 0xed ? 0x9f : text[0] == 0xf4 ? 0x8f : 0xbf;
    if (text[1] < low || text[1] > high)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

/* Writes the character at `text`, and returns the bytes it took. */
static size_t write_character(FILE *stream, const unsigned char *text)
{
    const size_t length = character_length(text);
    if (length > 0) {
        fwrite(text, 1, length, stream);
        return length;
    }
    if (*text == '"' || *text == '\\')
        fprintf(stream, "\\%c", *text);
    else if (*text == '\n')
        fputs("\\n", stream);
    else if (*text < ' ' || *text == 0x7f)
        fprintf(stream, "\\u%04x", *text);
    else if (*text > 0x7f)
        fputs("\\ufffd", stream);
    else
        putc(*text, stream);
    return 1;
}

static void write_string(FILE *stream, const char *text)
{
    putc('"', stream);
    while (*text)
        text += write_character(stream, (const unsigned char *)text);
    putc('"', stream);
}

static void begin_member(struct json *json, const char *key)
{
    if (json->needs_comma)
        putc(',', json->stream);
    json->needs_comma = true;
    if (key) {
        write_string(json->stream, key);
        putc(':', json->stream);
    }
}

static void open_bracket(struct json *json, const char *key, char bracket)
{
    begin_member(json, key);
    putc(bracket, json->stream);
    json->needs_comma = false;
}

static void close_bracket(struct json *json, char bracket)
{
    putc(bracket, json->stream);
    json->needs_comma = true;
}

struct json json_begin(FILE *stream)
{
    struct json json = {.stream = stream};
    json_open_object(&json, NULL);
    return json;
}

void json_end(struct json *json)
{
    json_close_object(json);
    putc('\n', json->stream);
}

void json_string(struct json *json, const char *key, const char *text)
{
    begin_member(json, key);
    if (text)
        write_string(json->stream, text);
    else
        fputs("null", json->stream);
}

void json_integer(struct json *json, const char *key, int64_t number)
{
    begin_member(json, key);
    fprintf(json->stream, "%" PRId64, number);
}

void json_count(struct json *json, const char *key, uint64_t number)
{
    begin_member(json, key);
    fprintf(json->stream, "%" PRIu64, number);
}

void json_real(struct json *json, const char *key, double number, int decimals)
{
    if (!isfinite(number)) {
        json_null(json, key);
        return;
    }
    begin_member(json, key);
    fprintf(json->stream, "%.*f", decimals, number);
}

void json_bool(struct json *json, const char *key, bool value)
{
    begin_member(json, key);
    fputs(value ? "true" : "false", json->stream);
}

void json_null(struct json *json, const char *key)
{
    json_string(json, key, NULL);
}

void json_open_object(struct json *json, const char *key)
{
    open_bracket(json, key, '{');
}

void json_open_array(struct json *json, const char *key)
{
    open_bracket(json, key, '[');
}

void json_close_object(struct json *json)
{
    close_bracket(json, '}');
}

void json_close_array(struct json *json)
{
    close_bracket(json, ']');
}
