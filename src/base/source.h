/* A file or a piece of memory, as lines of valid UTF-8 whatever its encoding and line ends.
 *
 * An input has one encoding: that of its byte-order mark, or the one that it is given, or else
 * UTF-8 or Windows-1252, as the first of its text that is not ASCII suggests. */
#ifndef BACKRANK_BASE_SOURCE_H
#define BACKRANK_BASE_SOURCE_H

#include "base/error.h"

#include <stdatomic.h>

enum {
    SOURCE_MEBIBYTES = 4,
    SOURCE_LIMIT = SOURCE_MEBIBYTES << 20 /* the bytes that one game or document may take */
};

/* A stretch of the input, in its own bytes: from `start` up to, but without, `end`. */
struct span {
    size_t start, end;
};

/* How the input was saved, as far as it has been read. */
struct source_form {
    const char *encoding; /* as iconv names it: UTF-8, UTF-16LE, UTF-32BE, WINDOWS-1252... */
    const char *line_end; /* of the first line, or "\n" where that has none */
    bool assumed;         /* nothing named the encoding, and it is not UTF-8 */
};

struct source_line {
    const char *text; /* a string with no control characters but tabs; valid until the next line */
    size_t length;
    size_t number;    /* from 1 */
    struct span span; /* without a byte-order mark and the line's end */
    bool cut;         /* longer than SOURCE_LIMIT: the rest follows under the same number */
    bool guessed;     /* it rests on an assumed encoding, or has bytes that do not fit its own */
};

struct source;

/* Opens a file, or standard input for "-". Returns NULL on failure, with the code "cannot-read". */
struct source *source_open(const char *path, struct error *error);

/* Reads `bytes`, which must outlive the source. */
struct source *source_open_memory(const void *bytes, size_t length);

/* Whether a source can be given this encoding, as iconv names it, or NULL. Fails with the code
 * "usage". */
bool source_check_encoding(const char *name, struct error *error);

/* Names the encoding before the first line is read, and fails as `source_check_encoding` does. The
 * name must outlive the source and its form. NULL changes nothing. */
bool source_set_encoding(struct source *source, const char *name, struct error *error);

/* Has reading fail with the code "interrupted" soon after the flag is set. Accepts NULL. */
void source_set_stop(struct source *source, const atomic_bool *stop);

/* The bytes that a line or a YAML document may take: SOURCE_LIMIT, or SIZE_MAX once lifted. */
size_t source_limit(const struct source *source);
void source_lift_limit(struct source *source);

/* Accepts NULL. */
void source_close(struct source *source);

/* The next line, or NULL at the end or after a failure. It never waits for input beyond the line's
 * end, so that a pipe can be answered line by line. */
const struct source_line *source_next(struct source *source);

/* The text of a line that is still to come, which holds until the next peek. `distance` is 1 for
 * the line after the last, or else one more than at the call before. Returns NULL at the end, and
 * once it is SOURCE_LIMIT bytes ahead. */
const char *source_peek(struct source *source, size_t distance);

/* Is given each line that is not ASCII, in UTF-8 and before its control characters are replaced.
 * It may put one character in the place of another that has as many bytes. */
typedef void source_filter(char *text, const void *context);
void source_set_filter(struct source *source, source_filter *filter, const void *context);

/* Makes `source_next` give its last line once more. */
void source_again(struct source *source);

/* Where the last line was cut, has `source_next` pass over the rest of it. */
void source_drop_line(struct source *source);

/* Once a line has been read, makes the next the one whose span starts at `offset`, with this
 * number. What is passed over has no say in the encoding. Returns false, and changes nothing, for a
 * pipe. */
bool source_skip_to(struct source *source, size_t offset, size_t number);

/* Where in the input the last line has the character at this column. */
size_t source_offset(struct source *source, size_t column);

/* The encoding is UTF-8 while nothing has told another. */
struct source_form source_form(const struct source *source);

/* How many lines so far had a control character or a stray byte that was replaced with U+FFFD. */
size_t source_repaired_lines(const struct source *source);

/* Whether reading stopped before the end, and if so why. */
bool source_failed(const struct source *source, struct error *error);

/* Whether the error's message has the file's name in it, as one with the code "cannot-read" has. */
static inline bool source_error_names_file(const struct error *error)
{
    return error_is(error, "cannot-read");
}

/* The share of the input that has been read, from 0 to 1; 0 where its size is unknown. */
double source_progress(const struct source *source);

#endif
