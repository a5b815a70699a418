/* What went wrong, and where. Library code fills one in; only the programs print it. */
#ifndef BACKRANK_BASE_ERROR_H
#define BACKRANK_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

enum {
    ERROR_MESSAGE_SIZE = 512
};

struct error {
    const char *code; /* a fixed word for scripts, such as "no-piece"; a string literal */
    size_t line;      /* from 1, or 0 where the fault has no place in a file */
    size_t column;    /* from 1, or 0 */
    char message[ERROR_MESSAGE_SIZE]; /* valid UTF-8 with no control characters */
};

/* Sets the code and the message and clears the place. Returns false, so that a failing function
 * can end with `return error_set(...)`. */
bool error_set(struct error *error, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

/* `error_set` for a function that was itself given a format. */
void error_set_list(struct error *error, const char *code, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* Adds to the message, cutting it short where it is full. */
void error_append(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports that memory ran out, with the code "no-memory". Returns false. */
bool error_no_memory(struct error *error);

/* Whether the error has this code. */
bool error_is(const struct error *error, const char *code);

#endif
