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
    {"backrank moves checkers --game breakthrough", 2, "--game breakthrough contradicts checkers"},
    {"backrank moves chekers", 2, "did you mean the game 'checkers'?"},
    {"backrank moves checkers --ply 2", 2, "--number and --ply go with a FILE"},
    {"backrank moves checkers --after '11-15 11-16'", 1, "--after: ply 2"},
    {"echo 11-15 | backrank moves - --ply 2", 1, "there is no ply 2: the game has 1"},
    {"echo 11-15 | backrank moves - --number 2", 1, "there is no game 2"},
    {"echo 11-15 11-16 | backrank moves -", 1, "-:1:7: error: ply 2"},
    {"echo 11-15 | backrank moves - --size 5x5", 2, "a file gives its own start"},
    {"echo 11-15 | backrank find - --ply 1", 2, "need a file"},
    {"backrank match a.pdn easy easy --openings ballots", 2, "cannot go with a FILE"},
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

/* Each prints something that depends on the position, and on no name or time. */
static const char *const position_takers[][2] = {
    {"moves", ""},
    {"perft", "3"},
    {"hint", "--nodes 2000"},
    {"explain", "--nodes 2000"},
    {"analyze", "--depth 3 --json | cut -d, -f1,2"},
    {"opening", "--json | sed 's/.*\"book\"//'"},
    {"solve", "--nodes 100 --json | sed 's/\"seconds.*//'"},
    {"play", "--friend <ask"},
    {"match",
     "1 1 --games 1 --seed 1 -o m.pdn >/dev/null && backrank convert m.pdn --to lines && rm m.pdn"},
    {"tournament", "1 2 --games 2 --seed 1 --jobs 1 -o m.pdn >/dev/null && backrank convert m.pdn "
                   "--to lines && rm m.pdn"},
};

TEST_EACH(a_position_is_said_in_the_same_ways_to_every_command, COUNT_OF(position_takers))
{
    static const char *const ways[] = {
        "breakthrough --after 'a2-a3 h7-h6 b2-b3'", "games.txt --number 2 --ply 3",
        "breakthrough games.txt --number 2 --ply 1 --after 'h7-h6 b2-b3'"};
    const char *name = position_takers[row][0];
    const char *rest = position_takers[row][1];
    write_file("games.txt", "e2-e3 e7-e6\na2-a3 h7-h6 b2-b3 g7-g6\n");
    write_file("ask", "position\n");
    const char *position = "pppppppp/ppppppp1/7p/8/8/PP6/2PPPPPP/PPPPPPPP b";
    const char *wanted =
        shell(formatted("backrank %s --position '%s' %s", name, position, rest)).out;
    ck_assert_str_ne(wanted, "");
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        ck_assert_str_eq(shell(formatted("backrank %s %s %s", name, ways[i], rest)).out, wanted);
}

TEST(find_looks_for_the_position_of_a_game_by_any_order_of_moves)
{
    write_file("games.txt", "11-15 23-19 8-11 22-17\n9-13\n11-15 22-17 8-11 23-19 4-8\n");
    assert_contains(shell("backrank find checkers games.txt --number 1").out, "2 of 3 games");
    assert_contains(shell("backrank find games.txt --ply 4 --after 4-8").out, "1 of 3 games");
}

TEST(play_after_some_moves_gives_the_person_the_turn)
{
    const struct run run = backrank("history\nside\n", "play", "--after", "11-15");
    assert_contains(run.out, "1. 11-15\n");
    assert_contains(run.out, "You play White");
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
    {"hint ch", "checkers"},
    {"solve ga", "games.pdn"},
    {"convert --to j", "json"},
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
