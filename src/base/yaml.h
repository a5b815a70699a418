/* YAML documents as trees that know their places, read within limits, and text written as YAML. */
#ifndef BACKRANK_BASE_YAML_H
#define BACKRANK_BASE_YAML_H

#include "base/error.h"
#include "base/source.h"

#include <stdio.h>

enum yaml_kind {
    YAML_TEXT,
    YAML_LIST,
    YAML_MAP
};

/* Every scalar is text: nothing is turned into a number, a date or a truth value. A map's keys are
 * texts, and no two are the same. No text holds a control character but a tab or a new line. */
struct yaml_value {
    enum yaml_kind kind;
    size_t line, column; /* where it begins, from 1 */
    const char *text;    /* never NULL; empty in a list or a map */
    bool quoted;         /* whether a text is in quotes */
    bool block;          /* whether a text stands below a `|` or `>` */
    const char *written; /* a text as it stands in the document, up to `written_end` */
    const char *written_end;
    size_t count;                          /* a list's items or a map's pairs */
    const struct yaml_value *const *items; /* a list's items, or a map's values */
    const struct yaml_value *const *keys;  /* a map's keys */
};

/* Whether a line is `---` or `...`, which part one document from the next. */
bool yaml_is_marker(const char *line);

/* Reading a stream. For games, scenarios and puzzles use reader.h instead. */

struct yaml_stream;

enum yaml_outcome {
    YAML_DOCUMENT,
    YAML_FAULT, /* this document is broken or past a limit; the next may be read */
    YAML_END    /* see `source_failed` */
};

/* Reads documents from `source`, which must outlive the stream.  */
struct yaml_stream *yaml_stream_open(struct source *source);

/* Reads the next document that is not empty. Each map of a list of maps counts as a document, and
 * so does each of several maps in braces. `*root` is valid until the next call. */
enum yaml_outcome yaml_stream_next(struct yaml_stream *stream, const struct yaml_value **root,
                                   struct error *error);

/* Gives the first document the lines from `first_line` on that were already taken from the source.
 */
void yaml_stream_prime(struct yaml_stream *stream, const char *lines, size_t first_line);

/* The text of the last document, broken or not. */
const char *yaml_stream_text(const struct yaml_stream *stream);

/* The first line of the last document, broken or not. */
size_t yaml_stream_line(const struct yaml_stream *stream);

/* From the start of the last document's first line to the end of its last. */
struct span yaml_stream_span(const struct yaml_stream *stream);

/* What a text holds and its tree does not. */
struct yaml_dropped {
    bool comment;
    const struct yaml_value *tagged; /* the first value that lost a tag such as !mine, or NULL */
};

/* Of all that the last call of `yaml_stream_next` read, also where that was the end. */
struct yaml_dropped yaml_stream_dropped(const struct yaml_stream *stream);

/* The first line of the last document that is `guessed`, or 0. */
size_t yaml_stream_guessed_line(const struct yaml_stream *stream);

/* Accepts NULL. */
void yaml_stream_close(struct yaml_stream *stream);

/* A copy of a value, or the value that a text stands for, in one block for the caller to free.
 * `yaml_parse` gives NULL on failure. */
struct yaml_value *yaml_copy(const struct yaml_value *value);
struct yaml_value *yaml_parse(const char *text, struct error *error);

/* Looking at a tree. A function that fails gives the error the place of the value at fault, and
 * `what` names that value in the message, as in "`within` must be a number from 1 to 99". */

/* The value of a key in any letter case; NULL where it is absent, or `map` is NULL or no map. */
const struct yaml_value *yaml_find(const struct yaml_value *map, const char *key);

/* Whether the value is NULL, or was left out or written as `~` or `null`. */
bool yaml_is_null(const struct yaml_value *value);

/* Gives an error the value's place. Returns false. */
bool yaml_place(struct error *error, const struct yaml_value *value);

/* `error_set`, then `yaml_place`. Returns false. */
bool yaml_refuse(struct error *error, const struct yaml_value *value, const char *code,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* Refuses a value of another kind, as "bad-value". */
bool yaml_expect(const struct yaml_value *value, enum yaml_kind kind, const char *what,
                 struct error *error);

/* Reads a whole number from `least` to `most`, or refuses it as "bad-value". */
bool yaml_integer(const struct yaml_value *value, const char *what, int least, int most,
                  int *number, struct error *error);

/* For a value that is a list or else stands for a list of itself alone: its length and items. */
size_t yaml_length(const struct yaml_value *value);
const struct yaml_value *yaml_item(const struct yaml_value *value, size_t index);

/* Whether `key`, in any letter case, is among `known`, which ends with NULL. */
bool yaml_is_among(const char *key, const char *const known[]);

/* Refuses a map's key at `index` as "unknown-key", naming the nearest known one, unless it is among
 * `known`, which ends with NULL; or as "duplicate-key" where it stood before in another case. */
bool yaml_check_key(const struct yaml_value *map, size_t index, const char *const known[],
                    struct error *error);

/* Refuses a value that is no map, or any key that `yaml_check_key` refuses. */
bool yaml_check_keys(const struct yaml_value *map, const char *what, const char *const known[],
                     struct error *error);

/* Refuses a map whose `format` is above `newest`, as "newer-format" with a word to upgrade. */
bool yaml_check_format(const struct yaml_value *map, int newest, struct error *error);

/* Writing. Keys and numbers need only `fprintf`; the stream's owner notices a failure. */

/* Writes text in double quotes, on one line, so that every YAML reader gets the same text back. */
void yaml_write_text(FILE *stream, const char *text);

/* Writes text bare where every YAML reader takes it for that text, and otherwise in quotes. */
void yaml_write_word(FILE *stream, const char *text);

/* Writes `key: ` for a map in braces. */
void yaml_write_key(FILE *stream, const char *key);

/* Writes the line `key: "text"`. */
void yaml_write_field(FILE *stream, const char *key, const char *text);

/* Writes any value on one line, which it does not end. */
void yaml_write_value(FILE *stream, const struct yaml_value *value);

/* Write a key and its value, or a map's pair at `index`, as whole lines at the left margin. */
void yaml_write_entry(FILE *stream, const char *key, const struct yaml_value *value);
void yaml_write_pair(FILE *stream, const struct yaml_value *map, size_t index);

/* Writes a value as JSON, on one line that it does not end. */
void yaml_write_json(FILE *stream, const struct yaml_value *value);

#endif
