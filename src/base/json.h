/* JSON Lines output: one object a line. */
#ifndef BACKRANK_BASE_JSON_H
#define BACKRANK_BASE_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct json {
    FILE *stream;
    bool needs_comma; /* the open object or array already has a member */
};

/* Opens a line's object. Write errors are left on the stream, for `ferror`. */
struct json json_begin(FILE *stream);

/* Closes the line's object and ends the line. */
void json_end(struct json *json);

/* Each of these adds a member to the open object, or with a NULL key, to the open array. */

/* NULL is written as null, and a byte that is not UTF-8 as U+FFFD. */
void json_string(struct json *json, const char *key, const char *text);
void json_integer(struct json *json, const char *key, int64_t number);
void json_count(struct json *json, const char *key, uint64_t number);
/* A number that is not finite is written as null. */
void json_real(struct json *json, const char *key, double number, int decimals);
void json_bool(struct json *json, const char *key, bool value);
void json_null(struct json *json, const char *key);
/* Adds a number or a truth value that is already written as JSON has it. */
void json_literal(struct json *json, const char *key, const char *text);
void json_open_object(struct json *json, const char *key);
void json_open_array(struct json *json, const char *key);

void json_close_object(struct json *json);
void json_close_array(struct json *json);

#endif
