#include "base/options.h"

#include "base/words.h"

#include <assert.h>
#include <string.h>

enum {
    HELP_COLUMN = 27,
    HELP_WIDTH = 80 - HELP_COLUMN,
    NAME_SIZE = 64
};

/* A row of the tables. `spec` is NULL before the first. */
struct row {
    const struct option_spec *spec;
    int table;
    int index;
};

static bool next_row(const struct options *options, struct row *row)
{
    row->index += row->spec != NULL;
    for (; row->table < OPTION_TABLES; row->table++, row->index = 0) {
        const struct option_spec *table = options->tables[row->table];
        if (table && table[row->index].name) {
            assert(row->index < MAX_OPTIONS);
            row->spec = &table[row->index];
            return true;
        }
    }
    return false;
}

static bool find_exact(const struct options *options, const char *name, struct row *row)
{
    *row = (struct row){0};
    while (next_row(options, row))
        if (strcmp(row->spec->name, name) == 0)
            return true;
    return false;
}

static bool find_long(const struct options *options, const char *name, struct row *found,
                      struct error *error)
{
    if (find_exact(options, name, found))
        return true;
    struct nearest nearest = {.typed = name};
    int matches = 0;
    const char *fitting[OPTION_TABLES * MAX_OPTIONS];
    for (struct row row = {0}; *name && next_row(options, &row);) {
        nearest_offer(&nearest, row.spec->name);
        if (strncmp(row.spec->name, name, strlen(name)) == 0) {
            fitting[matches++] = row.spec->name;
            *found = row;
        }
    }
    if (matches > 0) {
        error_set(error, "usage", "'--%s' could be ", name);
        for (int i = 0; i < matches; i++)
            error_append(error, "%s--%s", words_joint(i, matches, " or "), fitting[i]);
        return matches == 1;
    }
    error_set(error, "usage", "unknown option '--%s'", name);
    if (nearest.best)
        error_append(error, "; did you mean --%s?", nearest.best);
    return false;
}

/* Finds the row that a word names, and the value that is joined to it, if any. */
static bool find_option(const struct options *options, const char *word, struct row *row,
                        const char **value, struct error *error)
{
    if (word[1] == '-') {
        char name[NAME_SIZE];
        const char *equals = strchr(word, '=');
        snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
        *value = equals ? equals + 1 : NULL;
        return find_long(options, name, row, error);
    }
    *value = word[2] ? word + 2 : NULL;
    *row = (struct row){0};
    while (next_row(options, row))
        if (row->spec->letter == word[1] && (row->spec->value || !*value))
            return true;
    error_set(error, "usage", "unknown option '%s'", word);
    return false;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0';
}

/* Whether an option that can do without a value takes this word for one. */
static bool takes_word(const struct option_spec *spec, const char *word)
{
    return word &&
           (spec->value[0] == '[' ? !is_option(word) : words_choice(spec->value, word) >= 0);
}

/* Stores one option, and returns how many words it took: 0 on failure. `next` may be NULL. */
static int read_option(struct options *options, const char *word, const char *next,
                       struct error *error)
{
    struct row row;
    const char *value;
    if (!find_option(options, word, &row, &value, error))
        return 0;
    const struct option_spec *spec = row.spec;
    const char **slot = &options->values[row.table][row.index];
    if (!spec->value) {
        *slot = "";
        return value ? error_set(error, "usage", "--%s takes no value", spec->name) : 1;
    }
    if (!value && spec->implied && !takes_word(spec, next))
        value = spec->implied;
    if (!value && !next)
        return error_set(error, "usage", "--%s needs a value: %s", spec->name, spec->value);
    *slot = value ? value : next;
    if (spec->repeatable) {
        if (options->repeat_count == MAX_REPEATS)
            return error_set(error, "usage", "--%s is given too often", spec->name);
        options->repeats[options->repeat_count].name = spec->name;
        options->repeats[options->repeat_count++].value = *slot;
    }
    return value ? 1 : 2;
}

bool options_parse(struct options *options, int count, char **words, struct error *error)
{
    options->operands = words;
    bool only_operands = false;
    for (int i = 0, taken; i < count; i += taken) {
        taken = 1;
        if (only_operands || !is_option(words[i]))
            words[options->operand_count++] = words[i];
        else if (strcmp(words[i], "--") == 0)
            only_operands = true;
        else
            taken = read_option(options, words[i], i + 1 < count ? words[i + 1] : NULL, error);
        if (taken == 0)
            return false;
    }
    return true;
}

int options_first_operand(const struct option_spec *table, int count, char *const *words)
{
    struct options options = {.tables = {table}};
    struct error ignored;
    int i = 0;
    while (i < count && is_option(words[i])) {
        const char *next = i + 1 < count ? words[i + 1] : NULL;
        const int taken = read_option(&options, words[i], next, &ignored);
        if (taken == 0)
            return count;
        i += taken;
    }
    return i;
}

const char *options_text(const struct options *options, const char *name)
{
    struct row row;
    return find_exact(options, name, &row) ? options->values[row.table][row.index] : NULL;
}

const char *options_nth(const struct options *options, const char *name, int index)
{
    for (int i = 0; i < options->repeat_count; i++)
        if (strcmp(options->repeats[i].name, name) == 0 && index-- == 0)
            return options->repeats[i].value;
    return NULL;
}

bool options_has(const struct options *options, const char *name)
{
    return options_text(options, name) != NULL;
}

bool options_blame(const char *name, struct error *error)
{
    const struct error cause = *error;
    return error_set(error, "usage", "--%s: %s", name, cause.message);
}

bool options_int(const struct options *options, const char *name, int low, int high, int *number,
                 struct error *error)
{
    const char *text = options_text(options, name);
    return !text || words_int(text, low, high, number, error) || options_blame(name, error);
}

bool options_count(const struct options *options, const char *name, uint64_t low, uint64_t high,
                   uint64_t *count, struct error *error)
{
    const char *text = options_text(options, name);
    return !text || words_count(text, low, high, count, error) || options_blame(name, error);
}

bool options_real(const struct options *options, const char *name, double *number,
                  struct error *error)
{
    const char *text = options_text(options, name);
    return !text || words_real(text, number, error) || options_blame(name, error);
}

bool options_time(const struct options *options, const char *name, double *seconds,
                  struct error *error)
{
    const char *text = options_text(options, name);
    return !text || words_time(text, seconds, error) || options_blame(name, error);
}

bool options_choice(const struct options *options, const char *name, int *index,
                    struct error *error)
{
    const char *text = options_text(options, name);
    struct row row;
    if (!text || !find_exact(options, name, &row))
        return true;
    const int found = words_choice(row.spec->value, text);
    if (found < 0)
        return error_set(error, "usage", "--%s: '%s' is not one of %s", name, text,
                         row.spec->value);
    *index = found;
    return true;
}

/* Writes an option's help in its column, which is `indent` spaces on. */
static void write_wrapped(FILE *stream, int indent, const char *text)
{
    for (; *text; indent = HELP_COLUMN) {
        size_t length = strcspn(text, " ");
        while (text[length] && length + 1 + strcspn(text + length + 1, " ") <= HELP_WIDTH)
            length += 1 + strcspn(text + length + 1, " ");
        fprintf(stream, "%*s%.*s\n", indent, "", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

void options_write_help(FILE *stream, const struct option_spec *table)
{
    for (const struct option_spec *spec = table; spec && spec->name; spec++) {
        int width = spec->letter ? fprintf(stream, "  -%c, --%s", spec->letter, spec->name)
                                 : fprintf(stream, "  --%s", spec->name);
        if (spec->value)
            width += fprintf(stream, " %s", spec->value);
        if (width + 2 > HELP_COLUMN) {
            putc('\n', stream);
            width = 0;
        }
        write_wrapped(stream, HELP_COLUMN - width, spec->help);
    }
}
