/* Reading and writing games in memory. What is returned lasts until the test ends. */
#ifndef BACKRANK_TESTS_RECORD_READ_H
#define BACKRANK_TESTS_RECORD_READ_H

#include "../support/support.h"

#include "record/read/reader.h"

/* Each game as its main line, then " =RESULT" if it has one, each warning as " ~code" and each
 * error as " !code@LINE:COLUMN". Games are parted by " | ". A file that fails as a whole ends in
 * "!code". */
const char *outline_bytes(const void *bytes, size_t length, const struct reader_options *options);
const char *outline(const char *text);

/* The message of the first error in any game. */
const char *first_error(const char *text);

/* All the games, which must be legal, in this format. */
const char *rewritten(const char *text, enum format format);

/* `before`, then `part` so many times, then `after`. */
const char *repeated(const char *before, const char *part, size_t times, const char *after);

#endif
