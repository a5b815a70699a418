/* What holds for every command: help, usage errors, exit codes and colour. */
#include "../support/support.h"

static const char *const commands[] = {
    "play",  "replay",     "check",   "convert", "find",    "moves",  "perft",  "analyze",
    "solve", "endgames",   "run",     "puzzle",  "explain", "review", "engine", "match",
    "bench", "tournament", "opening", "drill",   "hint",    "learn",  "stats",
};

static void assert_fits_the_screen(const char *text)
{
    for (; *text; text += strcspn(text, "\n") + 1)
        ck_assert_msg(strcspn(text, "\n") <= 80, "too wide: %.100s", text);
}

static void assert_options_differ(const char *help)
{
    for (const char *at = strstr(help, "\n  --"); at; at = strstr(at + 1, "\n  --")) {
        const int length = 3 + (int)strcspn(at + 3, " \n");
        const char *option = formatted("%.*s ", length, at);
        ck_assert_msg(!strstr(at + 1, option), "listed twice:%s", option);
    }
}

TEST_EACH(every_command_has_help, COUNT_OF(commands))
{
    const char *name = commands[row];
    const struct run run = backrank(NULL, name, "--help");
    assert_status(run, 0);
    assert_contains(run.out, formatted("Usage: backrank %s ", name));
    assert_fits_the_screen(run.out);
    assert_options_differ(run.out);
    ck_assert_str_eq(run.err, "");
    assert_contains(backrank(NULL, "help", name).out, run.out);
    assert_contains(backrank(NULL, "--help").out, formatted("\n  %s ", name));
    assert_contains(read_file(built_path("backrank.1")), formatted(".SS \\&backrank %s ", name));
}

TEST(the_program_tells_its_version_and_commands)
{
    const char *version = backrank(NULL, "--version").out;
    assert_contains(version, "backrank " PACKAGE_VERSION "\nCopyright (C) ");
    assert_contains(version, "\nLicense GPLv3+: ");
    assert_fits_the_screen(version);
    assert_fits_the_screen(backrank(NULL, "-h").out);
}

static const struct {
    const char *command;
    int status;
    const char *told;
} mistakes[] = {
    {"backrank preft", 2, "did you mean 'perft'?"},
    {"backrank checkers", 2, "did you mean 'play checkers'?"},
    {"backrank --frobnicate", 2, "unknown option '--frobnicate'"},
    {"backrank perft 1 --divde", 2, "did you mean --divide?\nTry 'backrank perft --help'."},
    {"backrank perft", 2, "perft needs DEPTH"},
    {"backrank perft 1 2", 2, "unexpected argument '2'"},
    {"backrank perft deep --game checkers", 2, "'deep' is not a whole number"},
    {"backrank moves", 2, "--game breakthrough or --game checkers"},
    {"backrank moves --game chess", 2, "'chess' is not a game"},
    {"backrank moves --game checkers --color=pink", 2, "auto|always|never"},
    {"backrank moves --game checkers --seed x", 2, "--seed"},
    {"backrank moves --size 9x9", 2, "--size"},
    {"backrank moves --size 5x5 --game checkers", 2, "8x8"},
    {"backrank moves --size 5x5 --position W:W22:B11", 2, "leave out --size"},
    {"backrank analyze --game checkers --time soon", 2, "--time: 'soon'"},
    {"backrank moves --position W:W10:B10", 1, "backrank: error: Square 10 is used twice"},
    {"backrank moves --position nonsense", 1, "is not a position"},
    {"backrank moves --position W:W22:B11 --game breakthrough", 1, "a position of checkers"},
    {"backrank moves --game checkers >/dev/full", 2, "cannot write to standard output"},
    {"backrank --help >&-", 2, "cannot write to standard output"},
};

TEST_EACH(a_mistake_gets_its_status_and_a_sentence, COUNT_OF(mistakes))
{
    const struct run run = shell(mistakes[row].command);
    assert_status(run, mistakes[row].status);
    assert_contains(run.err, mistakes[row].told);
    ck_assert_str_eq(run.out, "");
}

TEST(common_options_may_come_before_the_command)
{
    assert_contains(shell("backrank --color --game=Draughts --seed 1 perft 2").out, "49\n");
}

TEST(colour_is_off_on_a_pipe_unless_asked_for)
{
    assert_lacks(shell("backrank analyze --size 4x5 --depth 1").out, "\033");
    assert_contains(shell("NO_COLOR=1 backrank analyze --size 4x5 --depth 1 --color=always").out,
                    "\033[");
}

static const char *const completions[][2] = {
    {"ana", "analyze"},
    {"perft --d", "--divide"},
    {"perft --game c", "checkers"},
    {"perft --color = a", "always auto"},
    {"--game checkers match h", "hard"},
    {"match -o ga", "games.pdn"},
    {"check --json ga", "games.pdn"},
    {"play b", "breakthrough"},
    {"endgames v", "verify"},
};

TEST_EACH(bash_completes_from_the_help, COUNT_OF(completions))
{
    write_file("games.pdn", "");
    const char *script = formatted(". '%s'; COMP_WORDS=(backrank %s); "
                                   "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                                   "_backrank backrank; printf %%s \"${COMPREPLY[*]}\"",
                                   source_path("doc/completion.bash"), completions[row][0]);
    const struct run run = run_program(NULL, (const char *const[]){"bash", "-c", script, NULL});
    ck_assert_str_eq(run.out, completions[row][1]);
}

static const char *const readers[] = {"check", "play", "puzzle", "replay", "review", "run"};

TEST_EACH(a_missing_file_is_named_once, COUNT_OF(readers))
{
    const struct run run = backrank(NULL, readers[row], "lost.pdn");
    assert_status(run, 2);
    ck_assert_str_eq(run.err, "backrank: error: cannot read lost.pdn: No such file or directory\n");
}

TEST(an_operand_that_is_no_file_may_be_a_game_or_a_theme)
{
    assert_contains(backrank(NULL, "play", "chekers").err, "did you mean the game 'checkers'?");
    assert_contains(backrank(NULL, "puzzle", "chekers").err, "did you mean the game 'checkers'?");
    assert_contains(backrank(NULL, "puzzle", "shot").err, "did you mean --theme shot?");
}
