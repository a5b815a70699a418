#include "repl/arguments.h"

#include "base/text.h"

#include <string.h>

/* Copies a word without its quoting to `*to`, and returns its end, or NULL at an unclosed quote. An
 * apostrophe within a word is no quote, as in Payne's.pdn. */
static const char *copy_word(const char *text, char **to)
{
    const char *start = text;
    char quote = '\0';
    for (; *text != '\0' && (quote || text_space(text) == 0); text++) {
        if (*text == quote)
            quote = '\0';
        else if (!quote && (*text == '"' || (*text == '\'' && text == start)))
            quote = *text;
        else if (*text == '\\' && quote != '\'' && text[1] != '\0')
            *(*to)++ = *++text;
        else
            *(*to)++ = *text;
    }
    *(*to)++ = '\0';
    return quote ? NULL : text;
}

/* Adds a word as it was typed to the line, and returns where it begins there. */
static const char *append_typed(char *line, const char *word, const char *end)
{
    char *to = line + strlen(line);
    if (to != line)
        *to++ = ' ';
    memcpy(to, word, (size_t)(end - word));
    to[end - word] = '\0';
    return to;
}

bool arguments_split(const char *line, int operands, struct arguments *arguments,
                     struct error *error)
{
    arguments->name = arguments->rest = "";
    arguments->count = 0;
    arguments->line[0] = '\0';
    line = text_skip_spaces(line);
    if (*line != '#' && strlen(line) >= LINE_SIZE)
        return error_set(error, "limit", "A line is limited to %d bytes.", LINE_SIZE - 1);
    for (char *to = arguments->storage; *line != '\0';) {
        if (*line == '#' && !(text_is_digit(line[1]) && arguments->count < operands))
            break;
        const char *word = to;
        const char *end = copy_word(line, &to);
        if (!end)
            return error_set(error, "usage", "A quote is not closed.");
        if (arguments->count == MAX_OPERANDS)
            return error_set(error, "limit", "A line is limited to %d words.", MAX_OPERANDS + 1);
        const char *typed = append_typed(arguments->line, line, end);
        if (word == arguments->storage)
            arguments->name = word;
        else
            arguments->words[arguments->count++] = word;
        if (arguments->count == 1)
            arguments->rest = typed;
        line = text_skip_spaces(end);
    }
    return true;
}
