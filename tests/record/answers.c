/* What reading a file gives. */
#include "read.h"

/* The sample files, against their tables of right answers. */

static const struct {
    const char *folder;
    int rows;
} folders[] = {{"files", 25}, {"as-written", 43}};

static const char *json_or_null(const char *quote, const char *value)
{
    return *value != '\0' ? formatted("%s%s%s", quote, value, quote) : "null";
}

static const char *sample(const char *folder, const char *name)
{
    return source_path(formatted("tests/record/%s/%s", folder, name));
}

/* The table's rows, without its heading. */
static char *rows_of(const char *folder, const char *name)
{
    char *table = (char *)read_file(sample(folder, name));
    strsep(&table, "\n");
    return table;
}

static const char *answer_for(const char *path, const char *number)
{
    const char *answer =
        strstr(backrank(NULL, "check", "--json", path).out, formatted("\"number\":%s,", number));
    ck_assert_msg(answer != NULL, "%s has no game %s", path, number);
    return formatted("%.*s", (int)strcspn(answer, "\n"), answer);
}

static void check_row(const char *folder, char *line)
{
    enum {
        FILE_NAME,
        NUMBER,
        STATUS,
        PLIES,
        POSITION,
        REASON,
        COLUMNS
    };
    const char *cells[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        cells[i] = strsep(&line, "\t");
    const char *answer = answer_for(sample(folder, cells[FILE_NAME]), cells[NUMBER]);
    assert_contains(answer,
                    formatted("\"status\":\"%s\",\"plies\":%s,\"position\":%s,", cells[STATUS],
                              json_or_null("", cells[PLIES]), json_or_null("\"", cells[POSITION])));
    if (*cells[REASON] != '\0')
        assert_contains(answer, formatted("\"errors\":[{\"code\":\"%s\"", cells[REASON]));
}

TEST_EACH(every_expected_answer_is_given, COUNT_OF(folders))
{
    char *table = rows_of(folders[row].folder, "expected.tsv");
    int rows = 0;
    for (; *table != '\0'; rows++)
        check_row(folders[row].folder, strsep(&table, "\n"));
    ck_assert_int_eq(rows, folders[row].rows);
}

TEST(no_file_gives_a_game_too_many)
{
    const struct run run =
        backrank(NULL, "check", source_path("tests/record/as-written"),
                 sample("as-written", "csv-rows.csv"), sample("as-written", "indented-json.json"));
    assert_contains(run.out, "43 games");
}

static void check_statement(char *line)
{
    const char *path = sample("as-written", strsep(&line, "\t"));
    const char *number = strsep(&line, "\t");
    const char *field = strsep(&line, "\t");
    const char *yaml = backrank(NULL, "convert", path, "--to", "yaml").out;
    if (strcmp(field, "warns") == 0)
        assert_lacks(answer_for(path, number), "\"warnings\":[]");
    else if (strcmp(field, "yaml-contains") == 0)
        assert_contains(yaml, line);
    else if (strcmp(field, "result") == 0)
        assert_contains(yaml, formatted("\nresult: %s\n", line));
    else
        assert_contains(yaml, formatted("%s: \"%s\"", field + strlen("players."), line));
}

TEST(what_a_file_states_is_kept)
{
    char *table = rows_of("as-written", "expected-stated.tsv");
    int rows = 0;
    for (; *table != '\0'; rows++)
        check_statement(strsep(&table, "\n"));
    ck_assert_int_eq(rows, 34);
}

/* What a reading tells of its file: where each game stands, and what the record lacks. */

static const struct {
    const char *text;
    unsigned losses;
} files[] = {
    {"[A \"1\"]\n\n1. 11-15 {kept} fine *\n", 0},
    {"Club night\n1. 11-15 *", LOSS_TEXT},
    {"1. 11-15 *\nThe end\n", LOSS_TEXT},
    {"% first\n1. 11-15", LOSS_COMMENT},
    {"1. 11-15 % best", LOSS_COMMENT},
    {"11-15\n# last\n", LOSS_COMMENT},
    {"1. 11-15 9-13 *\n[FEN \"?\"]", LOSS_MOVES | LOSS_GAME},
    {"[Result \"1-0\"] 11-15 0-1", LOSS_RESULT},
    {"1. 11-15 {\a}", LOSS_CHARACTER},
};

TEST_EACH(a_reader_tells_what_the_records_lack, COUNT_OF(files))
{
    struct error error;
    const char *text = files[row].text;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    reader_seek(reader, SIZE_MAX, &error);
    ck_assert_uint_eq(reader_losses(reader), files[row].losses);
    reader_close(reader);
}

TEST(losses_have_names)
{
    struct error error = {0};
    losses_append(&error, LOSS_KEY | LOSS_GAME | LOSS_RESULT);
    ck_assert_str_eq(error.message, "unknown keys, an unreadable game and an overruled result");
}

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *bytes;
    size_t length;
    const char *spans;
} places[] = {
    {BYTES("Title\r\n[A \"1\"]\r\n9-13 *\r\n\r\n% next\r\n1. 9-14\r\n"), "7-22 34-41 UTF-8 \r\n"},
    {BYTES("\ufeff[A \"\u00e9\"] 9-13 [A \"2\"] 9-14"), "3-17 17-29 UTF-8 \n"},
    {BYTES("[A \"\xe9\"] 9-13 [A \"2\"] 9-14\r\r"), "0-13 13-25 WINDOWS-1252 \r"},
    {BYTES("\xff\xfe"
           "9\0-\0001\0003\0\n\0009\0-\0001\0004\0"),
     "2-10 12-20 UTF-16LE \n"},
};

TEST_EACH(a_game_has_its_place_in_the_bytes_of_its_file, COUNT_OF(places))
{
    struct error error;
    struct reader *reader = reader_open_memory(places[row].bytes, places[row].length, NULL, &error);
    const char *spans = "";
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;)
        spans = formatted("%s%zu-%zu ", spans, reading->span.start, reading->span.end);
    const struct source_form form = reader_form(reader);
    ck_assert_str_eq(formatted("%s%s %s", spans, form.encoding, form.line_end), places[row].spans);
    reader_close(reader);
}
