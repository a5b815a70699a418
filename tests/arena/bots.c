/* Bots as opponents. */
#include "../support/terminal.h"
#include "example.h"

#include "arena/time_control.h"

#include <stdlib.h>
#include <unistd.h>

/* What a bot that behaves is told. */

#define SELF "'uci:tee -a heard.txt | backrank engine'"

TEST(a_path_may_have_spaces_and_quotes)
{
    assert_status(shell("mkdir 'Ada & Ben'"), 0);
    build_example("my bot", "");
    assert_status(shell("cp 'my bot' \"Ada & Ben/it's (v2)\""), 0);
    const struct run run = shell("backrank match 'uci:my bot' \"uci:Ada & Ben/it's (v2)\" "
                                 "--size 5x5 --nodes 9 --games 1" PATIENT);
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
}

TEST(options_go_to_every_bot_or_to_one)
{
    const struct run run =
        shell("backrank match " SELF " 'uci:tee -a other.txt | backrank engine' --size 6x6 "
              "--nodes 9 --games 1 --option Hash=1 --option 'B:Level=easy' --option 1:Seed=7 "
              "--option '2:Clear Hash'" PATIENT);
    assert_status(run, 0);
    assert_contains(run.err, "does not list the option 'Clear Hash'");
    ck_assert_int_eq(occurrences(run.err, "\n"), 1);
    assert_contains(read_file("heard.txt"), "setoption name UCI_Variant value breakthrough6\n"
                                            "setoption name Hash value 1\n"
                                            "setoption name Seed value 7\n"
                                            "ucinewgame\nisready\nposition startpos moves ");
    assert_contains(read_file("other.txt"), "setoption name Hash value 1\n"
                                            "setoption name Level value easy\n"
                                            "setoption name Clear Hash\n"
                                            "setoption name Seed value ");
}

TEST(an_option_may_bring_a_board)
{
    build_example("bot", "s/\"var breakthrough5.*\"/\"\\\\n\"/\n"
                         "s/begins(line, \"isready\"))/strstr(line, \"Boards\"))"
                         " more = \"option name UCI_Variant type combo var breakthrough6\";"
                         " else if (&/\n"
                         "s/puts(\"id name Example/puts(more), &/\n"
                         "s/int size = MAX_SIZE;/& const char *more = \"\";/");
    const char *command = "backrank match uci:./bot random --size 6x6 --nodes 9 --games 1" PATIENT;
    assert_status(shell(command), 2);
    const struct run run = shell(formatted("%s --option Boards=all", command));
    assert_status(run, 0);
    assert_lacks(run.err, "forfeit");
}

TEST(a_board_with_no_name_is_played_by_those_who_read_it_from_the_position)
{
    build_example("bot", "s/option name UCI_Variant/info string/");
    const struct run run =
        shell("backrank match uci:./bot " SELF " --size 4x6 --nodes 9 --games 2" PATIENT);
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
    assert_contains(read_file("heard.txt"), "position fen pppp/pppp/4/4/PPPP/PPPP w - - 0 1 moves");
}

TEST(a_bot_follows_the_openings_from_board_to_board)
{
    write_file("openings.txt", "ppppp/ppppp/5/PPPPP/PPPPP w |\npppppp/6/6/6/6/PPPPPP b |\n");
    const struct run run =
        shell("backrank match " SELF " random --openings openings.txt --nodes 9 --jobs 1" PATIENT);
    ck_assert_str_eq(run.err, "");
    assert_contains(strstr(read_file("heard.txt"), "value breakthrough5\n"),
                    "value breakthrough6\n");
}

/* The times are hours, of which a move takes an unknown but tiny part. */
TEST(a_clock_is_charged_and_refilled)
{
    const struct run run = shell("backrank match " SELF " expert --size 6x6 --opening-plies 0 "
                                 "--clock 10h+2h,5h --nodes 9 --games 1" PATIENT);
    assert_status(run, 0);
    const char *heard = read_file("heard.txt");
    const char *first =
        strstr(heard, "go wtime 36000000 btime 18000000 winc 7200000 binc 0 nodes 9");
    ck_assert_ptr_nonnull(first);
    char *end;
    const long white = strtol(strstr(first + 1, "go wtime ") + strlen("go wtime "), &end, 10);
    const long black = strtol(end + strlen(" btime "), NULL, 10);
    ck_assert(white <= 43200000 && white > 43200000 - 3600000);
    ck_assert(black <= 18000000 && black > 18000000 - 3600000);
    assert_lacks(heard, "movetime");
}

/* At its first move the bot suspends the match for longer than any of these limits. */
TEST_EACH(no_time_is_charged_while_a_match_is_suspended, 2)
{
    write_file("bot",
               "#!/bin/sh\n"
               "while read -r line; do\n"
               "    case $line in\n"
               "    uci) echo uciok ;;\n"
               "    isready) echo readyok ;;\n"
               "    go*) kill -STOP $PPID; sleep 0.8; kill -CONT $PPID; echo bestmove a3a4 ;;\n"
               "    esac\n"
               "done\n");
    const struct run run =
        shell(formatted("chmod +x bot; backrank match uci:./bot random --games 1 --json "
                        "--position '1p/P1/2/2 w' %s & wait $!",
                        row ? "--clock 600ms" : "--time 100ms --timeout 600ms"));
    ck_assert_str_eq(run.err, "");
    assert_contains(run.out, "\"wins\":1,");
}

TEST(the_expert_loses_on_time_too_but_the_lower_levels_have_no_clock)
{
    const struct run run = shell("backrank match expert easy --size 6x6 --games 2 --json "
                                 "--clock 0.0000001ms --timeout 0.0000001ms");
    assert_contains(run.out, "\"wins\":0,\"losses\":2");
    ck_assert_int_eq(occurrences(run.err, "expert lost on time"), 2);
}

static const struct {
    const char *text;
    struct time_control control;
} clocks[] = {
    {"10s+100ms", {10, 0.1}}, {"5m", {300, 0}},      {"3m+0", {180, 0}},
    {"1m+0s", {60, 0}},       {"10+0.1", {10, 0.1}}, {"2 min + 1 s", {120, 1}},
};

TEST_EACH(a_clock_is_read, COUNT_OF(clocks))
{
    struct time_control control;
    struct error error;
    ck_assert(time_control_parse(clocks[row].text, &control, &error));
    ck_assert_double_eq_tol(control.seconds, clocks[row].control.seconds, 1e-9);
    ck_assert_double_eq_tol(control.increment, clocks[row].control.increment, 1e-9);
}

/* `play --opponent`. */

static const char *fake(const char *fault)
{
    return formatted("uci:exec '%s' %s", source_path("tests/arena/fake-engine.sh"), fault);
}

TEST(a_person_plays_a_bot_until_a_level_is_chosen)
{
    build_example("my bot", "");
    const struct run run =
        backrank("a2a3\nsave first.yaml\nnew\nside\nb2b3\nlevel easy\nf2f3\nsave second.yaml\n",
                 "play", "--size", "6x6", "--opponent", "uci:my bot", "--time", "1ms");
    assert_status(run, 0);
    ck_assert_int_eq(occurrences(run.out, "Example (bot) plays "), 2);
    assert_contains(run.out, "You play White against Example (bot).");
    assert_contains(strstr(run.out, "The level is easy."), "Backrank plays ");
    assert_contains(read_file("first.yaml"), "black: \"Example (bot)\"");
    assert_lacks(read_file("first.yaml"), "my bot");
    assert_contains(read_file("second.yaml"), "black: \"Backrank (easy)\"");
}

TEST(a_bot_may_begin_and_takes_options_in_checkers_too)
{
    const struct run run =
        backrank("", "play", "checkers", "--opponent", "uci:tee heard.txt | backrank engine",
                 "--side", "white", "--option", "Level=easy", "--time", "9h");
    assert_status(run, 0);
    assert_contains(run.out, PACKAGE_STRING " (bot) plays ");
    assert_contains(read_file("heard.txt"), "setoption name Level value easy\n");
}

TEST(a_bots_fault_is_shown_and_the_game_waits)
{
    const struct run run = backrank("h2h3\ngo\nlevel easy\n", "play", "breakthrough", "--opponent",
                                    fake("traceback"), "--keep-going", "--time", "9h");
    assert_status(run, 1);
    ck_assert_int_eq(occurrences(run.err, "Fake (bot) crashed: it exited with status 1. "), 2);
    assert_contains(run.out, "Sent      position startpos moves h2h3\n");
    assert_contains(run.out, "IndexError");
    assert_contains(run.out, "Backrank plays ");
}

TEST(ctrl_c_stops_a_bot_and_the_saved_game_never_starts_it)
{
    struct terminal terminal =
        terminal_start("play", "breakthrough", "--opponent", fake("hang"), "--time", "9h");
    terminal_prompt(&terminal);
    terminal_type(&terminal, "h2h3\n");
    terminal_expect(&terminal, "Ctrl-C stops it");
    terminal_type(&terminal, CTRL_C);
    terminal_expect(&terminal, "was stopped");
    terminal_prompt(&terminal);
    terminal_leave(&terminal);

    ck_assert_int_eq(unlink("heard.txt"), 0);
    ck_assert_str_eq(shell("grep -rl fake-engine .local/state/backrank/games .config").out, "");
    terminal = terminal_start(NULL);
    terminal_expect(&terminal, "Backrank plays ");
    terminal_prompt(&terminal);
    terminal_leave(&terminal);
    ck_assert_int_ne(access("heard.txt", F_OK), 0);
}

TEST(a_command_is_never_taken_from_a_file)
{
    write_file("game.yaml", "game: breakthrough\nplayers: {black: \"uci:touch ran (bot)\"}\n"
                            "tags: {Opponent: \"uci:touch ran\"}\nmoves: [a2-a3]\n"
                            "computer: {level: easy, side: black}\n");
    assert_contains(backrank("", "play", "game.yaml").out, "Backrank plays ");
    ck_assert_int_ne(access("ran", F_OK), 0);
}

static const char *const mistakes[][2] = {
    {"checkers --opponent easy", "--opponent needs uci:COMMAND"},
    {"checkers --opponent uci:x --friend", "cannot go with"},
    {"checkers --option Hash=1", "no player is uci:COMMAND"},
    {"--opponent uci:x", "needs a GAME or a FILE"},
    {"checkers --opponent uci:./absent", "uci:./absent could not be started"},
};

TEST_EACH(an_opponent_that_cannot_play_is_refused, COUNT_OF(mistakes))
{
    const struct run run = shell(formatted("backrank play %s", mistakes[row][0]));
    assert_status(run, 2);
    assert_contains(run.err, mistakes[row][1]);
}
