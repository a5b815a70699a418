#include "base/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

/* Writes the character at `text`, and returns the bytes it took. */
static size_t write_character(FILE *stream, const char *text)
{
    uint32_t code = 0;
    const size_t length = text_decode(text, &code);
    if (length == 0)
        fputs("\\ufffd", stream);
    else if (code == '"' || code == '\\')
        fprintf(stream, "\\%c", *text);
    else if (code == '\n')
        fputs("\\n", stream);
    else if (code < ' ' || text_is_control(code))
        fprintf(stream, "\\u%04" PRIx32, code);
    else
        fwrite(text, 1, length, stream);
    return length > 0 ? length : 1;
}

static void write_string(FILE *stream, const char *text)
{
    putc('"', stream);
    while (*text)
        text += write_character(stream, text);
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

void json_literal(struct json *json, const char *key, const char *text)
{
    begin_member(json, key);
    fputs(text, json->stream);
}

void json_bool(struct json *json, const char *key, bool value)
{
    json_literal(json, key, value ? "true" : "false");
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
