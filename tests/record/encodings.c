/* A file reads the same however it was saved. */
#include "read.h"

#include "../support/terminal.h"

#include "base/text.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const files[] = {
    "[Event \"Caf\u00e9\"]\n[FEN \"B: W21-32 : B1-12\"]\n1. 11 - 15 {\u20ac} 22\u201318 1-0\n"
    "[Event \"Two\"]\n1. 9-13 *\n",
    "game: checkers\ntags: {Event: \"Caf\u00e9\"}\nmoves:\n  - 11-15\n  - 22\u201318\nresult: "
    "black\n"
    "---\ngame: checkers\nmoves: [9-13]\n",
    "B: W21-32 : B1-12 | 11 - 15 22\u201318 1-0\n9-13\n",
};

static const char clean[] = "11-15 22-18 =black | 9-13";

static const struct {
    const char *before, *space, *line_end, *after;
    const char *outline;
} layouts[] = {
    {"", " ", "\r\n", "", clean},
    {"", " ", "\r", "", clean},
    {"", " ", "\r\r\n", "\x1a", clean},
    {"\ufeff", " ", "\n\ufeff", "", clean},
    {"", "\u00a0", "\n", "", clean},
    {"", "\u202f", "\n", "", clean},
    {"", "\t", "\n", "", clean},
    {"", " ", " \t \n", "", clean},
    {"\n \n", " ", "\n\n", "\f\n", clean},
    {"Club night, 14 March\n\n", " ", "\n", "", "11-15 22-18 =black ~title | 9-13"},
    {"```text\n", " ", "\n", "```\n", "11-15 22-18 =black ~title | 9-13"},
};

TEST_EACH(the_layout_does_not_matter, COUNT_OF(files) * COUNT_OF(layouts))
{
    const size_t layout = (size_t)row / COUNT_OF(files);
    FILE *stream = tmpfile();
    fputs(layouts[layout].before, stream);
    for (const char *at = files[(size_t)row % COUNT_OF(files)]; *at != '\0'; at++) {
        if (*at == ' ' || *at == '\n')
            fputs(*at == ' ' ? layouts[layout].space : layouts[layout].line_end, stream);
        else
            fputc(*at, stream);
    }
    fputs(layouts[layout].after, stream);
    ck_assert_str_eq(outline(read_back(stream)), layouts[layout].outline);
}

TEST_EACH(the_letter_case_does_not_matter, COUNT_OF(files) * 2)
{
    char *text = (char *)formatted("%s", files[row / 2]);
    for (char *at = text; *at != '\0'; at++)
        *at = (char)(row % 2 == 0 ? toupper((unsigned char)*at) : tolower((unsigned char)*at));
    ck_assert_str_eq(outline(text), clean);
}

static const char *const encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32", "WINDOWS-1252"};

TEST_EACH(the_encoding_does_not_matter, COUNT_OF(files) * COUNT_OF(encodings))
{
    const char *text = files[(size_t)row % COUNT_OF(files)];
    write_file("clean", text);
    const struct run run = shell(formatted("iconv -f UTF-8 -t %s clean >'caf\u00e9 2' &&"
                                           "LC_ALL=C backrank convert 'caf\u00e9 2' --to yaml",
                                           encodings[(size_t)row / COUNT_OF(files)]));
    ck_assert_str_eq(run.out, rewritten(text, FORMAT_YAML));
}

static const struct {
    const char *encoding, *name;
} named[] = {
    {"WINDOWS-1251", "Сергей Ёлкин"},
    {"koi8-r", "Сергей"},
    {"ISO-8859-2", "Łęcki"},
    {"SHIFT_JIS", "山田ソ表"},
    {"UTF-32BE", "Ċ山\U0001f600"},
    {"utf-16le", "Ċ山\U0001f600"},
    {"UTF-8", "José"},
};

TEST_EACH(a_named_encoding_is_read_and_games_keep_their_places, COUNT_OF(named))
{
    const char *encoding = named[row].encoding;
    const char *game = formatted("[White \"%s\"] 1. 11-15 ", named[row].name);
    write_file("game", game);
    write_file("clean", formatted("%s%s%s", game, game, game));
    const struct run run = shell(
        formatted("iconv -f UTF-8 -t %s clean >f && iconv -f UTF-8 -t %s game | wc -c >size &&"
                  "backrank convert f --encoding %s --to yaml",
                  encoding, encoding, encoding));
    ck_assert_str_eq(run.out, rewritten(read_file("clean"), FORMAT_YAML));
    ck_assert_str_eq(run.err, "");

    struct error error;
    struct reader *reader =
        reader_open("f", &(struct reader_options){.encoding = encoding}, &error);
    ck_assert_uint_eq(reader_seek(reader, 3, &error)->span.start,
                      2 * strtoul(read_file("size"), NULL, 10));
    ck_assert_uint_eq(reader_losses(reader), 0);
    reader_close(reader);
}

static const struct {
    const char *text, *encoding;
    const char *names; /* of White, in each game */
    unsigned losses;
} choices[] = {
    {"[White \"Jos\xe9\"] 9-13", NULL, "José|", LOSS_ENCODING},
    {"[White \"Jos\xe9\"] 9-13", "WINDOWS-1252", "José|", 0},
    {"[White \"\xc8\xe2\xe0\xed\"] 9-13", NULL, "Èâàí|", LOSS_ENCODING},
    {"[White \"José Peña\xff\"] 9-13", NULL, "José Peña\ufffd|", LOSS_CHARACTER},
    {"[White \"\xab Ren\xe9\xa0\xbb\"] 9-13", NULL, "« René\u00a0»|", LOSS_ENCODING},
    {"[White \"José\xff\"] 9-13", "UTF-8", "José\ufffd|", LOSS_CHARACTER},
    {"[White \"a\x92\"] 9-13\n[White \"Åsa Öst\"] 9-13", NULL, "a\ufffd|Åsa Öst|", LOSS_CHARACTER},
    /* The first name happens to be UTF-8 as well. */
    {"[White \"\xc9\x94\"] 9-13\n[White \"\xc5sa \xd6st\"] 9-13", NULL, "É”|Åsa Öst|",
     LOSS_ENCODING},
    {"\ufeff[White \"José\"] 9-13", "WINDOWS-1251", "José|", 0},
    {"Caf\xe9\n[White \"a\"] 9-13", NULL, "a|", LOSS_TEXT | LOSS_ENCODING},
    {"game: checkers\nplayers: {white: Jos\xe9}\n", NULL, "José|", LOSS_ENCODING},
};

TEST_EACH(a_file_has_one_encoding_and_a_guess_is_a_loss, COUNT_OF(choices))
{
    struct error error;
    const struct reader_options options = {.encoding = choices[row].encoding};
    const char *text = choices[row].text;
    struct reader *reader = reader_open_memory(text, strlen(text), &options, &error);
    const char *names = "";
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;)
        names = formatted("%s%s|", names, reading->record.players[SIDE_WHITE]);
    ck_assert_str_eq(names, choices[row].names);
    ck_assert_uint_eq(reader_losses(reader), choices[row].losses);
    reader_close(reader);
}

TEST_EACH(a_file_that_may_have_been_misread_stays, 2)
{
    const char *text = row == 0 ? "[White \"\xc8\xe2\xe0\xed\"] 9-13" : "[White \"Åö\xff\"] 9-13";
    write_file("f.pdn", text);
    assert_contains(backrank(NULL, "convert", "f.pdn", "-o", "f.pdn").err, "--encoding");
    ck_assert_str_eq(read_file("f.pdn.~1~"), text);
}

static const struct {
    const char *text, *command;
} commands[] = {
    {"[White \"Ёж\"] 9-13", "find f"},
    {"[White \"Ёж\"] 9-13", "replay f"},
    {"9-13 Ёж1", "check --strict f"},
    {"game: Ёж", "run f"},
    {"game: Ёж", "play f"},
    {"game: Ёж", "review f"},
    {"game: Ёж", "drill f"},
    {"game: Ёж", "puzzle f"},
    {"game: Ёж", "learn f"},
    {"game: Ёж", "match random random --openings f"},
    {"game: Ёж", "tournament random easy --openings f"},
};

TEST_EACH(every_command_that_reads_games_takes_an_encoding, COUNT_OF(commands))
{
    write_file("clean", commands[row].text);
    assert_contains(shell(formatted("iconv -f UTF-8 -t KOI8-R clean >f;"
                                    "backrank %s --encoding KOI8-R 2>&1",
                                    commands[row].command))
                        .out,
                    "Ёж");
}

static const char *const unknown[] = {"WINDOWS-9999", "", "ASCII//IGNORE"};

TEST_EACH(an_unknown_encoding_is_refused, COUNT_OF(unknown))
{
    const struct run run = backrank("9-13", "check", "-", "--encoding", unknown[row]);
    assert_status(run, 2);
    assert_contains(run.err, formatted("there is no encoding '%s'", unknown[row]));
}

TEST(a_pipe_is_settled_without_waiting_for_more)
{
    int ends[2];
    struct error error;
    ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) >= 0);
    struct source *source = source_open("-", &error);
    ck_assert_int_eq(write(ends[1], "caf\xe9\n", 5), 5);
    ck_assert_str_eq(source_next(source)->text, "café");
    ck_assert_int_eq(write(ends[1], "\xc9\x94\n", 3), 3);
    ck_assert_str_eq(source_next(source)->text, "É”");
    source_close(source);
}

static const char *const endless[] = {"backrank check /dev/zero", "backrank check /dev/urandom",
                                      "echo 9-13 | cat - /dev/zero | backrank check -",
                                      "backrank convert /dev/zero --encoding UTF-16 --to pdn"};

TEST_EACH(binary_data_is_refused_however_long, COUNT_OF(endless))
{
    const struct run run = shell(endless[row]);
    assert_status(run, 1);
    assert_contains(run.err, "binary data");
}

static void *set_soon(void *flag)
{
    usleep(2000);
    *(atomic_bool *)flag = true;
    return NULL;
}

TEST(reading_stops_when_told_even_on_a_silent_pipe)
{
    int ends[2];
    pthread_t thread;
    atomic_bool stop = false;
    struct error error;
    ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) >= 0);
    struct reader *reader = reader_open("-", &(struct reader_options){.stop = &stop}, &error);
    ck_assert_int_eq(pthread_create(&thread, NULL, set_soon, &stop), 0);
    ck_assert_ptr_null(reader_seek(reader, 1, &error));
    ck_assert_str_eq(error.code, "interrupted");
    pthread_join(thread, NULL);
    reader_close(reader);
}

TEST_EACH(only_an_unlimited_reader_takes_a_huge_game, 2)
{
    struct error error;
    const char *text = repeated("game: checkers\ncomment: ", "0123456789abcdef", 270000, "\n");
    const struct reader_options options = {.unlimited = row == 1};
    struct reader *reader = reader_open_memory(text, strlen(text), &options, &error);
    ck_assert_int_eq(reading_accept(reader_next(reader), &error), options.unlimited);
    reader_close(reader);
}

TEST(the_autosave_has_no_unknown_key)
{
    const struct run run = backrank(NULL, "check", source_path("tests/frozen/autosave.yaml"));
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
}

static const char *const readers[] = {"check", "run",   "replay", "play",
                                      "drill", "learn", "puzzle", "review"};

TEST_EACH(a_files_name_is_shown_without_its_control_characters, COUNT_OF(readers))
{
    write_file("a\x1b[2J\xc2\x9b", "1. 11-15 22-11");
    const struct run run = backrank("", readers[row], "a\x1b[2J\xc2\x9b");
    assert_contains(run.err, "a?[2J??:1:10: ");
    ck_assert_ptr_null(strpbrk(formatted("%s%s", run.out, run.err), "\x1b\x9b"));
}

#ifdef __GLIBC__ /* no other library has such a locale */
TEST(capitals_are_understood_where_I_is_not_the_capital_of_i)
{
    write_file("letters", "<code_set_name> X\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    write_file("rules", "LC_CTYPE\nupper <U0041>..<U005A>\nlower <U0061>..<U007A>\n"
                        "tolower (<U0048>,<U0068>);(<U004E>,<U006E>);(<U0054>,<U0074>)\n"
                        "END LC_CTYPE\n");
    assert_status(shell("localedef -c -f ./letters -i ./rules ./dotless; test -s dotless/LC_CTYPE"),
                  0);
    setenv("LOCPATH", ".", true);
    setenv("LC_ALL", "dotless", true);
    struct terminal terminal = terminal_start("play", "breakthrough", "--time", NO_TIME);
    terminal_prompt(&terminal);
    assert_contains(terminal_enter(&terminal, "HINT"), "Hint");
    terminal_leave(&terminal);
}
#endif

TEST(a_character_may_straddle_two_reads)
{
    const char *comment = repeated("", "\U0001f600a", 40000, "");
    write_file("clean", formatted("1. 11-15 {%s}", comment));
    const struct run run = shell("iconv -f UTF-8 -t UTF-16 clean | backrank convert - --to pdn");
    ck_assert(strstr(run.out, comment) != NULL);
}

TEST(control_characters_never_come_out)
{
    static const char *const texts[] = {
        "[White \"a\x1b[1m\xc2\x9b\u202e\"] 1. 11-15 {\a}",
        "game: checkers\nplayers: {white: \"a\\e[1m\\0\\n\"}\nmoves: [{move: 11-15, mark: "
        "\"\\a\"}]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        for (enum format format = FORMAT_YAML; format <= FORMAT_PDN; format++) {
            const char *text = rewritten(texts[i], format);
            assert_contains(text, "a\ufffd[1m\ufffd");
            ck_assert_ptr_null(strpbrk(text, "\a\x1b\x9b"));
        }
    }
    assert_lacks(first_error("1. 11-15 \x1b[2J"), "\x1b");
}

TEST(a_name_is_found_in_any_case_and_with_any_accents)
{
    ck_assert(text_contains("Ren\u00e9\u00a0\u0141\u0119cki", "RENE lecki"));
    ck_assert(text_contains("\u0421\u0435\u0440\u0433\u0435\u0439", "\u0441\u0435\u0440"));
    ck_assert(text_contains("Ada", ""));
    ck_assert(!text_contains("Ada", "Adam"));
}
