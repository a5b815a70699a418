/* When the old file stays, and programs that write one file at once. */
#include "read.h"

#include "record/write/replacement.h"

#include <unistd.h>

#define FIRST "[Black \"Ada\"]\n1. 11-15 {good} *\n"
#define SECOND "[Black \"Ben\"]\n1. 9-13 *\n"
#define ENDED "[Termination \"time forfeit\"]\n[TimeControl \"300\"]\n1. 11-15 22-18 1-0\n"
#define TABLE "Move,Black,White,Notes\n1,11-15,23-19,Usual start\n2,8-11,22-17,\n"
#define CYRILLIC "[Black \"\xc8\xe2\xe0\xed\"]\n1. 11-15 *\n"
#define MATCH "backrank match random random --game checkers --games 2 --seed 1 "
#define PLAY(commands) "printf '" commands "\\n' | backrank play checkers --friend"

static const struct {
    const char *name, *text, *command;
    const char *holds;  /* afterwards */
    const char *backup; /* its ending, or NULL where there is none */
} cases[] = {
    /* One game among others */
    {"f.pdn", FIRST SECOND, PLAY("load f.pdn 1\\n22-18\\nsave"), "22-18", NULL},
    {"f.pdn", FIRST SECOND, PLAY("load f.pdn 2\\ncomment quiet\\nresign\\nsave"), "quiet", NULL},
    {"f.pdn", SECOND ENDED, PLAY("load f.pdn 2\\ngoto 1\\nundo\\nsave"), "Ben", ".~1~"},
    {"f.pdn", FIRST SECOND, PLAY("load f.pdn 1\\ntag Black Cy\\nsave"), "Cy", ".~1~"},
    {"f.pdn", "Ours\n" FIRST SECOND, PLAY("load f.pdn 1\\n22-18\\nsave"), "Ours", NULL},
    {"f.pdn", "1. 11-15 *\n\n1. 9-13 *\n", PLAY("load f.pdn 1\\n22-18\\nsave"), "22-18", NULL},
    {"f.csv", TABLE, PLAY("load f.csv\\n4-8\\nsave"), "4-8", ".~1~"},
    {"f.txt", "1. 11-15\t23-19\n2. 8-11\t22-17\n", PLAY("load f.txt\\n4-8\\nsave"), "4-8", ".~1~"},
    {"f.pdn", CYRILLIC SECOND, PLAY("load f.pdn 1\\n22-18\\nsave"), "\xc8\xe2\xe0\xed", NULL},
    {"f.pdn", "[Site \"é\"]\n[Black \"é\xff\"]\n1. 11-15 *\n", PLAY("load f.pdn\\n22-18\\nsave"),
     "22-18", ".~1~"},
    /* A whole file that was read */
    {"f.pdn", CYRILLIC, "backrank convert f.pdn -o f.pdn", "11-15", ".~1~"},
    {"f.pdn", CYRILLIC, "backrank convert f.pdn --encoding cp1251 -o f.pdn", "Иван", NULL},
    {"f.pdn", "[Black \"éé\xff\"]\n1. 11-15 *\n", "backrank convert f.pdn -o f.pdn", "é", ".~1~"},
    {"f.pdn", FIRST SECOND, "echo 11-15 | backrank convert - f.pdn -o f.pdn", "Ben", NULL},
    {"f.pdn", FIRST ENDED, "backrank convert f.pdn --merge --plies 1 -o f.pdn", "good", ".~1~"},
    {"f.pdn", FIRST, "backrank convert f.pdn --to html -o f.pdn", "<html", ".~1~"},
    /* An output that was no input */
    {"f.pdn", FIRST SECOND, "cat f.pdn | backrank find - --player ben -o f.pdn", "Ben", "~"},
    {"f.pdn", FIRST, "echo older >f.pdn~; " MATCH "-o f.pdn", "random", "~"},
    {"f.pdn", FIRST, "echo 9-13 | backrank review - --nodes 50 -o f.pdn", "9-13", "~"},
    {"f.html", "<p>Mine", "echo 9-13 | backrank convert - -o f.html", "<html", "~"},
    {"f.svg", "<svg/>", PLAY("save --force f.svg"), "<circle", "~"},
    {"f.txt", "9-13\n", "echo 9-13 | backrank convert - -o f.txt", "9-13", NULL},
    {"f.pdn", "", MATCH "-o f.pdn", "random", NULL},
};

TEST_EACH(the_old_file_stays_unless_the_new_holds_it, COUNT_OF(cases))
{
    const char *name = cases[row].name;
    assert_status(shell("mkdir d"), 0);
    write_file(formatted("d/%s", name), cases[row].text);
    const struct run run = shell(formatted("cd d; %s 2>&1", cases[row].command));
    assert_status(run, 0);
    assert_contains(read_file(formatted("d/%s", name)), cases[row].holds);
    const char *files = shell("ls -A d").out;
    if (cases[row].backup == NULL) {
        ck_assert_str_eq(files, formatted("%s\n", name));
        return;
    }
    const char *backup = formatted("%s%s", name, cases[row].backup);
    ck_assert_str_eq(files, formatted("%s\n%s\n", name, backup));
    ck_assert_str_eq(read_file(formatted("d/%s", backup)), cases[row].text);
    assert_contains(run.out, backup);
}

TEST(another_hard_link_changes_too_or_is_told_of)
{
    write_file("f.pdn", FIRST SECOND);
    ck_assert_int_eq(link("f.pdn", "twin.pdn"), 0);
    assert_lacks(shell(PLAY("10-14\\nsave --append f.pdn") " 2>&1").out, "links");
    assert_contains(read_file("twin.pdn"), "10-14");
    assert_contains(shell(PLAY("load f.pdn 1\\n22-18\\nsave") " 2>&1").out, "links");
    assert_lacks(shell(PLAY("load f.pdn 2\\n22-18\\nsave") " 2>&1").out, "links");
}

static const char *const misnamed[] = {
    MATCH "-o m.html",
    "backrank tournament random random --game checkers -o m.csv",
    "echo 11-15 | backrank convert - -o m.svg",
    "echo 11-15 | backrank find - -o m.json",
};

TEST_EACH(a_name_for_another_format_is_refused, COUNT_OF(misnamed))
{
    const struct run run = shell(misnamed[row]);
    assert_status(run, 2);
    assert_contains(run.err, "is a name for");
    ck_assert_int_ne(shell("ls m.*").status, 0);
}

static void add_game(struct appender *appender, const char *text)
{
    struct receipt receipt;
    struct error error;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    require(appender_add(appender, &reader_next(reader)->record, &receipt, &error), "%s",
            error.message);
    reader_close(reader);
}

static const struct {
    const char *command;
    const char *games; /* before those that come later */
} meddlers[] = {
    {"true", "9-13\n9-14\n10-14\n"},
    {"backrank convert f.pdn -o f.pdn", "9-13\n9-14\n10-14\n"},
    {"backrank convert f.pdn --to yaml -o f.pdn", "9-13\n9-14\n10-14\n"},
    {PLAY("load f.pdn 2\\n22-18\\nsave"), "9-13\n9-14 22-18\n10-14\n"},
    {PLAY("12-16\\nsave --append f.pdn"), "9-13\n9-14\n10-14\n12-16\n"},
    {"iconv -t UTF-16 f.pdn >g; cat g >f.pdn", "9-13\n9-14\n10-14\n"},
    {"echo '[{\"game\": \"checkers\", \"moves\": [\"12-16\"]}]' >f.pdn", "12-16\n"},
    {"mv f.pdn earlier.pdn", ""},
};

TEST_EACH(an_appender_goes_on_in_whatever_its_file_has_become, COUNT_OF(meddlers))
{
    struct appender *appender =
        appender_open(&(struct destination){.path = "f.pdn"}, &(struct error){0});
    add_game(appender, "9-13");
    add_game(appender, "9-14");
    add_game(appender, "10-14");
    assert_status(shell(meddlers[row].command), 0);
    add_game(appender, "10-15");
    add_game(appender, "11-15");
    add_game(appender, "11-16");
    appender_close(appender);
    ck_assert_str_eq(shell("backrank convert f.pdn --to lines").out,
                     formatted("%s10-15\n11-15\n11-16\n", meddlers[row].games));
}

TEST(games_that_come_during_a_conversion_are_carried_over)
{
    write_file("f.pdn", FIRST);
    const struct run run = shell("mkfifo in; backrank convert f.pdn in -o f.pdn & exec 3>in;"
                                 "printf '" SECOND "' >>f.pdn; echo 10-14 >&3; exec 3>&-; wait $!");
    assert_status(run, 0);
    ck_assert_str_eq(shell("backrank convert f.pdn --to lines").out, "11-15\n10-14\n9-13\n");
    ck_assert_int_ne(access("f.pdn.~1~", F_OK), 0);
}

TEST_EACH(every_game_of_a_run_is_in_its_file, 2)
{
    share_tables();
    const struct run run = shell(
        formatted("backrank %s easy easy --game checkers --games 99999 --jobs 1 --json -o f.pdn &"
                  "while kill -0 $! && ! test -s f.pdn; do sleep 0.01; done;"
                  "for i in 1 2 3; do backrank convert f.pdn -o f.pdn; " PLAY(
                      "11-15\\nsave --append f.pdn") "; done >&2; kill -INT $!; wait $!",
                  row == 0 ? "match" : "tournament"));
    assert_status(run, 2);
    const char *text = read_file("f.pdn");
    const int played = occurrences(text, "[Round ");
    assert_contains(run.err, formatted("interrupted after %d ", played));
    ck_assert_int_eq(occurrences(text, "[Result "), played + 3);
    ck_assert_str_eq(shell("ls f.*").out, "f.pdn\n");
}
