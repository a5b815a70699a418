#include "../support/support.h"

#include "base/options.h"

enum {
    MAX_WORDS = 16
};

static const struct option_spec table[] = {
    {.name = "time", .value = "TIME", .help = "how long"},
    {.name = "timeout", .value = "TIME", .help = "how late"},
    {.name = "json", .help = "as JSON"},
    {.name = "output", .value = "FILE", .help = "where to", .letter = 'o'},
    {.name = "color", .value = "auto|always|never", .help = "when", .implied = "always"},
    {0},
};

/* What a command line comes to, as "name=value ... | operands", or else its error. */
static const char *parsed(const char *line)
{
    char *words[MAX_WORDS];
    int count = 0;
    for (char *word = strtok((char *)formatted("%s", line), " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    struct options options = {.tables = {NULL, table}};
    struct error error;
    if (!options_parse(&options, count, words, &error))
        return formatted("%s", error.message);
    const char *text = "";
    for (const struct option_spec *spec = table; spec->name; spec++)
        if (options_has(&options, spec->name))
            text = formatted("%s%s=%s ", text, spec->name, options_text(&options, spec->name));
    text = formatted("%s|", text);
    for (int i = 0; i < options.operand_count; i++)
        text = formatted("%s %s", text, options.operands[i]);
    return text;
}

static const char *const lines[][2] = {
    {"a --time 1 b --json -", "time=1 json= | a b -"},
    {"--time=1 --time=2", "time=2 |"},
    {"--timeo -5 --js", "timeout=-5 json= |"},
    {"-o x", "output=x |"},
    {"-ox", "output=x |"},
    {"-- --json -o", "| --json -o"},
    {"--color file", "color=always | file"},
    {"--color never file", "color=never | file"},
    {"--color", "color=always |"},
    {"--ti 1", "'--ti' could be --time or --timeout"},
    {"--jsno", "unknown option '--jsno'; did you mean --json?"},
    {"--=1", "unknown option '--'"},
    {"-x", "unknown option '-x'"},
    {"--json=yes", "--json takes no value"},
    {"--time", "--time needs a value: TIME"},
};

TEST_EACH(a_command_line_is_read_as_gnu_programs_do, COUNT_OF(lines))
{
    ck_assert_str_eq(parsed(lines[row][0]), lines[row][1]);
}

TEST(values_keep_their_defaults_and_name_their_option)
{
    char time[] = "--time=-2.5";
    char color[] = "--color=NEVER";
    struct options options = {.tables = {table}};
    struct error error;
    double number = 9;
    int choice = 0;
    ck_assert(options_parse(&options, 2, (char *[]){time, color}, &error));
    ck_assert(options_time(&options, "timeout", &number, &error) && number == 9);
    ck_assert(options_choice(&options, "color", &choice, &error) && choice == 2);
    ck_assert(options_real(&options, "time", &number, &error) && number == -2.5);
    ck_assert(!options_time(&options, "time", &number, &error) && error_is(&error, "usage"));
    assert_contains(error.message, "--time: '-2.5' is not a time");
}
