#include "base/error.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

PRINTF_LIKE(2, 0) static void append(struct error *error, const char *format, va_list arguments)
{
    const size_t used = strlen(error->message);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    text_scrub(error->message + used);
}

void error_set_list(struct error *error, const char *code, const char *format, va_list arguments)
{
    error->code = code;
    error->line = 0;
    error->column = 0;
    error->message[0] = '\0';
    append(error, format, arguments);
}

bool error_set(struct error *error, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, code, format, arguments);
    va_end(arguments);
    return false;
}

void error_append(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

bool error_no_memory(struct error *error)
{
    return error_set(error, "no-memory", "There is not enough memory.");
}

bool error_is(const struct error *error, const char *code)
{
    return error->code != NULL && strcmp(error->code, code) == 0;
}
