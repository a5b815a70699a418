/* No command loses what a file held. */
#include "read.h"

#include "record/write/replacement.h"

#include <unistd.h>

#define FIRST "[Black \"Ada\"]\n1. 11-15 {good} *\n"
#define SECOND "[Black \"Ben\"]\n1. 9-13 *\n"
#define YAML "game: checkers\nmoves: [11-15]\n"
#define PUZZLE "game: checkers\nname: x\ngoal: win\n"
#define REVIEW "backrank review --nodes 100 --jobs 1 "
#define SAVE(commands) "printf '" commands "\\n' | backrank play checkers --friend"

static void assert_files(const char *names)
{
    ck_assert_str_eq(shell("ls -A d").out, names);
}

/* The file is d/NAME, and the command runs in d. */
static struct run run_on(const char *name, const char *text, const char *command)
{
    share_tables();
    assert_status(shell("mkdir -p d"), 0);
    write_file(formatted("d/%s", name), text);
    return shell(formatted("cd d; %s", command));
}

static const char *const cut_short[] = {
    REVIEW "a.pdn -o a.pdn >/dev/full",
    REVIEW "a.pdn -o a.pdn >&-",
    "trap '' PIPE; " REVIEW "a.pdn -o a.pdn >&4",
    REVIEW "a.pdn -o a.pdn >&4",
    REVIEW "a.pdn --json --number 300 -o a.pdn >/dev/full",
    "backrank find a.pdn -o a.pdn >/dev/full",
    "backrank find a.pdn -o a.pdn >&-",
    "backrank find a.pdn --json -o a.pdn >&4",
    "backrank find - -o a.pdn <a.pdn >/dev/full",
};

/* Descriptor 4 is a pipe whose reader has gone. */
TEST_EACH(a_failed_standard_output_replaces_nothing, COUNT_OF(cut_short))
{
    const char *archive = repeated("", FIRST, 300, "");
    const struct run run =
        run_on("a.pdn", archive,
               formatted("mkfifo ../pipe; exec 3<>../pipe 4>../pipe 3<&-; %s", cut_short[row]));
    assert_status(run, 2);
    assert_contains(run.err, "error: a.pdn was not changed: standard output failed");
    ck_assert_str_eq(read_file("d/a.pdn"), archive);
    assert_files("a.pdn\n");
}

static const struct {
    const char *name;
    const char *text;
    const char *command;
    const char *holds;   /* afterwards */
    const char *missing; /* as the warning has it; NULL where there is no backup */
} rewrites[] = {
    /* An input under any name */
    {"a.pdn", FIRST SECOND, REVIEW "- --number 1 -o a.pdn <a.pdn", "9-13", NULL},
    {"a.pdn", FIRST SECOND, REVIEW "/dev/stdin --number 2 -o a.pdn <a.pdn", "good", NULL},
    {"a.pdn", FIRST SECOND, "ln -s d/a.pdn ../l; " REVIEW "../l --number 1 -o a.pdn", "Ben", NULL},
    {"a.pdn", FIRST SECOND, "ln a.pdn ../l; backrank find ../l --player ben -o a.pdn", "Ben",
     "1 of its 2 games"},
    {"a.pdn", FIRST SECOND, "backrank find . --player ben -o a.pdn", "Ben", "1 of its 2 games"},
    {"a.pdn", FIRST SECOND, "backrank find a.pdn a.pdn --player ben -o a.pdn", "Ben", "1 of its 2"},
    {"a.pdn", FIRST SECOND, "{ read -r _; read -r _; backrank convert - -o a.pdn; } <a.pdn", "Ben",
     "1 of its 2 games"},
    /* It keeps its format */
    {"x.txt", FIRST, REVIEW "x.txt -o x.txt", "1. 11-15 {good} *", NULL},
    {"x.pdn", YAML, "backrank convert x.pdn -o x.pdn", "moves: [11-15]", NULL},
    {"x", "11-15\nW:W22:B11,18 | 22x15x8\n", "backrank convert x -o x", "| 22x15x8\n", NULL},
    {"x.txt", FIRST, "echo 9-13 | backrank convert - x.txt -o x.txt", "[Black \"Ada\"]", NULL},
    {"x.pdn", "[Black \"Ada\"]\r\n1. 11-15 *\r\n", "backrank convert x.pdn -o x.pdn",
     "]\r\n1. 11-15 *\r\n", NULL},
    {"x.txt", FIRST, SAVE("load x.txt\\n22-18\\nsave --force x.txt\\n15x22\\nsave x.txt"),
     "{good} 1... 22-18 2. 15x22 *", NULL},
    {"x.json", "{\"game\": \"checkers\", \"moves\": [\"11-15\"], \"elo\": -1.5e+3, \"ok\": true}",
     "backrank convert x.json -o x.json",
     "{\"format\":1,\"game\":\"checkers\",\"moves\":[\"11-15\"],\"result\":\"unfinished\","
     "\"elo\":-1.5e+3,\"ok\":true}\n",
     NULL},
    {"x.json", "[{\"game\": \"checkers\"}, {\"game\": \"breakthrough\", \"id\": [\"1\", null]}]",
     "backrank convert x.json -o x.json", "\"id\":[\"1\",null]}\n]\n", NULL},
    {"x.json", "{\"game\": \"checkers\"}", SAVE("load x.json\\n11-15\\nsave x.json"),
     "\"moves\":[\"11-15\"]", NULL},
    {"x.yaml", YAML, "backrank convert x.yaml --to pdn -o x.yaml", "1. 11-15 *", NULL},
    /* It keeps unknown keys */
    {"x.yaml", YAML "round: 3\n", "backrank convert x.yaml -o x.yaml", "round: 3\n", NULL},
    {"x.yaml", YAML "round: 3\n", SAVE("load x.yaml\\nsave x.yaml"), "round: 3\n", NULL},
    {"x.yaml", PUZZLE, REVIEW "x.yaml -o x.yaml", "goal: win\n", NULL},
    /* What the new text lacks */
    {"p.yaml", PUZZLE, "backrank convert p.yaml --to pdn -o p.yaml", "[Result", "some keys"},
    {"x.yaml", "game: checkers\nmoves: [{move: 11-15, clock: 3}]",
     "backrank convert x.yaml --to pdn -o x.yaml", "11-15", "some keys"},
    {"x.pdn", FIRST, "backrank convert x.pdn --to lines -o x.pdn", "11-15\n", "a player's name"},
    {"x.txt", "11-15 1-0\n", "backrank convert x.txt -o x.txt", "11-15\n", "the result"},
    {"x.txt", "11-15\n# the end\n", "backrank convert x.txt -o x.txt", "11-15", "`#` comments"},
    {"x.pdn", FIRST "% ours\n", "backrank convert x.pdn -o x.pdn", "good", "`#` comments"},
    {"x.pdn", "Our games\n" FIRST, "backrank convert x.pdn -o x.pdn", "good", "a title"},
    {"x.pdn", "Our games\n" FIRST, SAVE("load x.pdn\\nsave x.pdn"), "good", "a title"},
    {"x.yaml", YAML "# ours\n", "backrank convert x.yaml -o x.yaml", "11-15", "`#` comments"},
    {"x.yaml", "# ours\n" YAML, SAVE("load x.yaml\\nsave x.yaml"), "11-15", "`#` comments"},
    {"x.pdn", FIRST, SAVE("load x.pdn\\nundo\\nsave x.pdn"), "Ada", "some moves"},
    {"x.pdn", FIRST SECOND, SAVE("load x.pdn 2\\nsave --force x.pdn"), "Ben", "1 of its 2 games"},
    {"x.yaml", YAML, SAVE("load x.yaml\\nsave --scenario --force x.yaml"), "steps", "some moves"},
};

TEST_EACH(a_rewritten_file_loses_nothing, COUNT_OF(rewrites))
{
    const char *name = rewrites[row].name;
    const struct run run = run_on(name, rewrites[row].text, rewrites[row].command);
    /* The prompt wraps its lines. */
    write_file("said", formatted("%s%s", run.out, run.err));
    const char *said = shell("tr -s '\\n ' ' ' <said").out;
    assert_status(run, 0);
    assert_contains(read_file(formatted("d/%s", name)), rewrites[row].holds);
    if (rewrites[row].missing == NULL) {
        assert_files(formatted("%s\n", name));
        assert_lacks(said, ".~");
        return;
    }
    assert_files(formatted("%s\n%s.~1~\n", name, name));
    ck_assert_str_eq(read_file(formatted("d/%s.~1~", name)), rewrites[row].text);
    ck_assert_int_eq(occurrences(said, formatted("%s.~1~", name)), 1);
    assert_contains(strstr(said, ".~1~"), rewrites[row].missing);
}

TEST(a_backup_takes_the_number_after_the_highest)
{
    const struct run run =
        run_on("a.pdn", "Ours\n" FIRST,
               "touch a.pdn.~2~ a.pdn.~9~ a.pdn.~12x~ b.pdn.~20~;"
               "backrank convert a.pdn -o a.pdn; backrank convert a.pdn -o a.pdn");
    assert_contains(run.err, "backrank: warning: the old file is kept as a.pdn.~10~, since the new "
                             "one lacks a title or other text\n");
    ck_assert_str_eq(read_file("d/a.pdn.~10~"), "Ours\n" FIRST);
    ck_assert_int_eq(occurrences(shell("ls d").out, "\n"), 6);
}

static const struct {
    const char *old;
    const char *new;
    const char *missing;
} edits[] = {
    {"1. 11-15 {a} 22-18", "1. 11-15 {a b} 23-19 (22-18) 1-0", ""},
    {"1. 11-15 (9-13 22-18) (9-13 21-17)", "1. 11-15 (9-13 22-18) (9-13 21-17)", ""},
    {"1. 11-15 (9-13 22-18)", "1. 11-15 (9-13)", "some moves"},
    {"1. 11-15 {a} 1-0", "1. 11-15 0-1", "comments or marks and the result"},
    {"[Site \"a\"][White \"b\"] 1. 11-15", "1. 11-15", "a player's name and some tags"},
    {YAML "round: 3", YAML "board2: 1", "some keys"},
    {YAML "round: 3", YAML "round: 4", "some keys"},
    {YAML "club: {a: [1]}", YAML "club: {b: 2, a: [1, 2]}", ""},
    {"[Round \"1\"] 1. 11-15?", "[Round \"12\"] 1. 11-15??", "comments or marks and some tags"},
    {"[Black \"?\"][White \"Ann\"][PlyCount \"1\"][Date \"1841-3-7\"] 1. 11-15",
     "[Black \"Ben\"][White \"Ann Lee\"][Date \"1841-3-7\"] 1. 11-15 22-18", ""},
    {"[Date \"Easter 1990\"] 1. 11-15", "[Date \"Easter 1990\"] 1. 11-15 1-0", ""},
    {"[Date \"1990.01.02\"] 1. 11-15", "[Date \"1990.01.03\"] 1. 11-15", "some tags"},
    {"Dear diary", "1. 11-15", "its text"},
    {"1. 11-15", "1. e2-e3", "its game"},
};

TEST_EACH(a_saved_game_is_compared_with_the_old_one, COUNT_OF(edits))
{
    struct receipt receipt;
    struct error error;
    write_file("a", edits[row].old);
    struct reader *reader =
        reader_open_memory(edits[row].new, strlen(edits[row].new), NULL, &error);
    ck_assert(replacement_save(&(struct destination){.path = "a", .was_read = true},
                               &reader_next(reader)->record, &receipt, &error));
    reader_close(reader);
    const char *lacks = strstr(receipt.warning.message, "lacks ");
    ck_assert_str_eq(lacks != NULL ? lacks + strlen("lacks ") : "", edits[row].missing);
    ck_assert_int_eq(access("a.~1~", F_OK) == 0, lacks != NULL);
}

static const char *const misleading[] = {"a.png",
                                         "a.PDF",
                                         "a.json",
                                         "a.pdn.gz",
                                         "--force a.sgf",
                                         "--scenario a.png",
                                         "--scenario a.pdn",
                                         "--puzzle a.html"};

TEST_EACH(save_refuses_an_ending_that_promises_another_format, COUNT_OF(misleading))
{
    const struct run run = run_on(
        "b", "", formatted("echo 'save %s' | backrank play checkers --friend", misleading[row]));
    assert_status(run, 1);
    assert_contains(run.err, "is a name for");
    assert_files("b\n");
}

TEST(save_takes_an_ending_that_promises_nothing)
{
    assert_status(run_on("b", "", SAVE("save 2026.03.14\\nsave a.game")), 0);
    assert_contains(read_file("d/a.game"), "game: checkers");
}

static const char *const logged[] = {
    "backrank convert a.pdn --to pdn -o /dev/stdout >>../log",
    "backrank convert a.pdn --to pdn -o /dev/stderr 2>>../log",
    "backrank convert a.pdn --to pdn -o /dev/fd/3 3>>../log",
    "backrank convert a.pdn --to pdn -o ../log >>../log",
    "backrank find a.pdn --to pdn -o /dev/stdout >>../log",
    "backrank review --nodes 100 a.pdn --to pdn -o /dev/stdout >>../log",
    "backrank match random random --game breakthrough --games 2 -o /dev/stdout >>../log",
};

TEST_EACH(a_log_is_added_to, COUNT_OF(logged))
{
    write_file("log", "before\n");
    assert_status(run_on("a.pdn", FIRST, formatted("%s && echo after >>../log", logged[row])), 0);
    const char *log = read_file("log");
    ck_assert_msg(strncmp(log, "before\n", strlen("before\n")) == 0, "%s", log);
    assert_contains(log, strstr(logged[row], "match") != NULL ? "moves: " : "{good}");
    assert_contains(log, "\nafter\n");
}

static const char *const closed[] = {">&-", "2>&-", ">&- 2>&-", "<&- >&- 2>&-"};

TEST_EACH(no_message_lands_in_the_output, COUNT_OF(closed))
{
    const char *text = "Our games\n" FIRST;
    assert_status(
        run_on("a.pdn", text, formatted("backrank convert a.pdn -o b.pdn %s", closed[row])), 0);
    ck_assert_str_eq(read_file("d/b.pdn"), rewritten(text, FORMAT_PDN));
    shell(formatted("cd d; backrank find a.pdn -o b.pdn %s", closed[row]));
    ck_assert_str_eq(read_file("d/b.pdn"), rewritten(text, FORMAT_PDN));
}

static const char *const feeding[] = {
    "backrank convert a.pdn --to pdn >>a.pdn",
    "backrank convert - --to pdn <a.pdn >>a.pdn",
    "backrank convert a.pdn --to pdn -o /dev/fd/3 3>>a.pdn",
    "backrank find a.pdn --to pdn >>a.pdn",
    "backrank check a.pdn --json >>a.pdn",
    "backrank review --nodes 100 a.pdn --to pdn >>a.pdn",
};

TEST_EACH(no_command_feeds_on_its_output, COUNT_OF(feeding))
{
    const char *archive = repeated("", FIRST, 300, "");
    const struct run run = run_on("a.pdn", archive, formatted("ulimit -f 1000; %s", feeding[row]));
    assert_status(run, 2);
    assert_lacks(run.err, "too large");
    ck_assert_str_eq(read_file("d/a.pdn"), archive);
}

TEST(no_game_is_written_that_could_not_be_read_back)
{
    /* Each quote takes two bytes in YAML. */
    const char *text = repeated(FIRST "[Event \"Long\"]\n1. 9-13 {", "\"", 3 << 20, "} *\n");
    const struct run run = run_on("a.pdn", text, "backrank convert a.pdn --to yaml -o a.pdn");
    assert_status(run, 1);
    assert_contains(run.err, "a.pdn:3:1: error: game 2: written as yaml it could not be read back");
    assert_contains(run.err, "1 of 2 games could not be converted");
    ck_assert(strcmp(read_file("d/a.pdn"), text) == 0);
    ck_assert_str_eq(backrank(text, "convert", "-", "--to", "yaml").out,
                     rewritten(FIRST, FORMAT_YAML));
    assert_status(shell(SAVE("load d/a.pdn 2\\nsave d/b.yaml")), 1);
    assert_files("a.pdn\n");
}

TEST(no_game_is_written_with_too_many_tags)
{
    const char *text = "game: checkers\ntags: {Date: Easter";
    for (int i = 1; i < 1000; i++)
        text = formatted("%s, T%d: x", text, i);
    const struct run run = backrank(formatted("%s}", text), "convert", "-", "--to", "pdn");
    assert_status(run, 1);
    assert_contains(run.err, "could not be read back: one game is limited to 1000 tags");
}

TEST_EACH(a_signal_leaves_no_temporary_file, 2)
{
    const struct run run =
        run_on("a.pdn", FIRST,
               formatted("mkfifo ../in; backrank convert ../in -o a.pdn & exec 3>../in;"
                         "kill -%s $!; trap '' PIPE; echo 11-15 >&3; exec 3>&-; wait $!",
                         row == 0 ? "HUP" : "TERM"));
    ck_assert_int_ne(run.status, 0);
    ck_assert_str_eq(read_file("d/a.pdn"), FIRST);
    assert_files("a.pdn\n");
}

/* Only root may give a file away, and anyone may give it to another group of their own. */
TEST(a_replaced_file_keeps_its_owner)
{
    const struct run run = run_on("a.pdn", FIRST,
                                  "chown 1234:5678 a.pdn || chgrp $(id -G | sed 's/.* //') a.pdn;"
                                  "chmod 604 a.pdn; stat -c '%u %g %a' a.pdn;"
                                  "backrank convert a.pdn -o a.pdn");
    assert_status(run, 0);
    ck_assert_str_eq(shell("stat -c '%u %g %a' d/a.pdn").out, run.out);
}
