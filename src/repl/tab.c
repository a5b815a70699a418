#include "repl/tab.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "repl/complete.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <readline/readline.h>

/* Readline's callbacks take no context. */
static const struct repl *completing;
static struct buffer kept_matches;

/* Readline takes the word to insert first, and then every match. */
static char **list_matches(const struct matches *matches)
{
    char **list = matches->count > 0 ? xcalloc((size_t)matches->count + 2, sizeof *list) : NULL;
    if (!list)
        return NULL;
    size_t shared = strlen(matches->words[0]);
    for (int i = 0; i < matches->count; i++) {
        while (strncmp(matches->words[0], matches->words[i], shared) != 0)
            shared--;
        list[i + 1] = matches->count > 1 ? xstrdup(matches->words[i]) : NULL;
    }
    list[0] = xstrndup(matches->words[0], shared);
    return list;
}

static char **complete(const char *word, int start, int end)
{
    (void)end;
    struct matches matches;
    rl_attempted_completion_over = 1;
    complete_word(completing, rl_line_buffer, (size_t)start, word, &matches);
    return matches.files ? rl_completion_matches(word, rl_filename_completion_function)
                         : list_matches(&matches);
}

/* Opens a quote, which Readline closes once the name is whole. */
static char *quote_name(char *name, int match_type, char *quote) /* NOLINT: Readline's type */
{
    (void)match_type;
    struct buffer quoted = {0};
    *quote = '"';
    buffer_add(&quoted, quote, 1);
    for (; *name != '\0'; name++) {
        if (*name == '"' || *name == '\\')
            buffer_add(&quoted, "\\", 1);
        buffer_add(&quoted, name, 1);
    }
    return quoted.bytes;
}

static char *unquote_name(char *typed, int quote) /* NOLINT: Readline's type */
{
    (void)quote;
    char *name = xstrdup(typed);
    if (!name)
        return NULL;
    char *end = name;
    for (; *typed != '\0'; typed++) {
        const bool escaped = *typed == '\\' && typed[1] != '\0';
        typed += escaped;
        if (escaped || *typed != '"')
            *end++ = *typed;
    }
    *end = '\0';
    return name;
}

static int is_escaped(char *line, int index) /* NOLINT: Readline's type */
{
    return index > 0 && line[index - 1] == '\\' && !is_escaped(line, index - 1);
}

static void keep_matches(char **matches, int count, int longest)
{
    (void)longest;
    for (int i = 1; i <= count; i++) {
        const char *slash = strrchr(matches[i], '/');
        const char *name = slash ? slash + 1 : matches[i];
        buffer_add(&kept_matches, "  ", i > 1 ? 2 : 0);
        buffer_add(&kept_matches, name, strlen(name));
    }
}

void tab_serve(const struct repl *repl)
{
    completing = repl;
    rl_attempted_completion_function = complete;
    rl_basic_word_break_characters = " \t\n\"";
    rl_completer_quote_characters = "\"";
    rl_filename_quote_characters = " \t#\\\"'";
    rl_filename_quoting_function = quote_name;
    rl_filename_dequoting_function = unquote_name;
    rl_char_is_quoted_p = is_escaped;
    rl_variable_bind("show-all-if-ambiguous", "on");
}

void tab_keep_matches(bool keep)
{
    rl_completion_display_matches_hook = keep ? keep_matches : NULL;
}

char *tab_take_matches(void)
{
    char *text = kept_matches.bytes;
    kept_matches = (struct buffer){0};
    return text;
}
