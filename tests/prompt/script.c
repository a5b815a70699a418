/* Lines on a pipe, and the command line of `play`. */
#include "helpers.h"

#include "repl/repl.h"

#include <unistd.h>

TEST(a_script_plays_a_whole_game_and_leaves_no_state)
{
    const char *out = with_friend("breakthrough", "# a race\n\na2-a3\nh7 h6\nA3A4\nh6-h5\r\na4-a5\n"
                                                  "h5-h4\na5-a6  # nearly there\nh4-h3\na6xb7\n"
                                                  "h3xg2\nb7xa8\n");
    assert_contains(out, "White wins: reached the far row | White 15, Black 14");
    assert_lacks(out, "White>");
    assert_lacks(out, "\033");
    ck_assert_int_ne(access(".local", F_OK), 0);
}

TEST(the_first_refused_line_ends_a_script)
{
    const struct run run =
        backrank("11-15\n\n22-18\n9-13\nposition\n", "play", "checkers", "--friend");
    assert_status(run, 1);
    ck_assert_str_eq(run.err, "<stdin>:4:1: error: You must capture: 15x22. [capture-required]\n");
    assert_lacks(run.out, "B:W");
}

TEST(keep_going_runs_the_rest_and_still_fails)
{
    const struct run run = backrank("11-18\nudno\nposition\n", "play", "checkers", "--keep-going");
    assert_status(run, 1);
    assert_contains(run.err, "<stdin>:1:1: error: ");
    assert_contains(run.err, "<stdin>:2:1: error: 'udno' is not a command. Did you mean `undo`?");
    ck_assert_str_eq(run.out, CHECKERS_START "\n");
}

TEST(the_last_line_needs_no_newline)
{
    ck_assert_str_eq(with_friend("checkers", "\ufeffmoves\u00a011"), "11-15 11-16\n");
}

TEST(quit_ends_a_script)
{
    ck_assert_str_eq(with_friend("checkers", "QUIT\nnonsense\n"), "");
}

static const struct {
    const char *script;
    const char *message;
} refused[] = {
    {"11-1S\n", "[bad-notation]"},
    {"33\n", "[bad-notation]"},
    {"15\n", "There is no piece on 15."},
    {"21\n", "[not-your-piece]"},
    {"1\n", "The piece on 1 is blocked."},
    {"11\n18\n", "[unreachable]"},
    {"11\nboard\n15\n", "[no-piece]"},
    {"position W:W22:B11,18\n22x15\n", "[jump-unfinished]"},
    {"position W:W22,30:B11,18\n30\n", "You must capture: 22x15x8."},
    {"resign\n15-19\n", "White wins: Black resigned. Type `new`"},
    {"resign\ngo\n", "[game-over]"},
    {"resign\nresign\n", "[game-over]"},
    {"11-15\nback\nresign\n", "type `last` first"},
    {"undo\n", "There is no move to take back."},
    {"11-15\nundo\n9-13\nredo\n", "There is nothing to redo."},
    {"goto 1\n", "from 0 to 0"},
    {"xyzzy\n", "Type `help` for the list."},
    {"help sav\n", "Did you mean `save`?"},
    {"flip it\n", "Type `flip` alone."},
    {"highlight\n", "`highlight on|off`"},
    {"level best\n", "The levels are"},
    {"side left\n", "`side white|black`"},
    {"opponent cat\n", "`opponent computer|friend`"},
    {"time soon\n", "soon"},
    {"analyze soon\n", "soon"},
    {"moves 40\n", "'40' is not a square"},
    {"hard\n", "Did you mean `level hard`?"},
    {"black\n", "Did you mean `side black`?"},
    {"new chess\n", "Choose `breakthrough` or `checkers`."},
    {"new 5x6\n", "<stdin>:1:1: error: "},
    {"new 8x8 checkers\n", "`new [GAME] [SIZE]`"},
    {"position W:W22:B22\n", "[bad-position]"},
    {"save\n", "`save FILE`"},
    {"save my game\n", "Quote a name that has spaces."},
    {"save \"game\n", "A quote is not closed."},
    {"load\n", "`load FILE [N]`"},
    {"load a first\n", "`load FILE [N]`"},
    {"load @0\n", "as in `load @1`"},
    {"load @1\n", "No game is kept as @1."},
    {"games some\n", "`games [all]`"},
    {"\033[2Jx\n", "'?[2Jx' is not a move"},
};

TEST_EACH(a_refused_line_says_why, COUNT_OF(refused))
{
    assert_contains(refusal("checkers", refused[row].script), refused[row].message);
}

TEST(a_line_has_limits)
{
    assert_contains(refusal("checkers", formatted("save %05000d\n", 1)), "limited to 4095 bytes");
    const char *words = "save";
    for (int i = 0; i < 70; i++)
        words = formatted("%s a", words);
    assert_contains(refusal("checkers", formatted("%s\n", words)), "limited to 65 words");
    ck_assert_str_eq(with_friend("checkers", formatted("# %05000d\n", 1)), "");
}

TEST(input_may_not_end_in_the_middle_of_a_jump)
{
    assert_contains(refusal("checkers", "position W:W22:B11,18\n22\n15\n"), "[jump-unfinished]");
    assert_contains(with_friend("checkers", "position W:W22:B11,18\n22\n"), "`15`");
}

TEST(a_script_with_no_game_named_can_choose_one)
{
    assert_contains(backrank("11-15\n", NULL).out, "You play 11-15.");
    assert_contains(backrank("e2-e3\n", "play").out, "You play e2-e3.");
    ck_assert_str_eq(last_line(backrank("draughts\nposition\n", "play").out), CHECKERS_START);
}

TEST(a_script_has_colour_only_when_told)
{
    assert_contains(backrank("board\n", "play", "checkers", "--color=always").out, "\033[");
}

TEST(the_options_set_the_game_up)
{
    const struct run small = backrank("time\nside\nposition\nnew\nposition\n", "play", "--size",
                                      "3x5", "--time", "50ms", "--level", "hard");
    assert_contains(small.out, "think for 50ms");
    assert_contains(small.out, "You play White against Backrank at the hard level.");
    ck_assert_int_eq(occurrences(small.out, "ppp/ppp/3/PPP/PPP w\n"), 2);
    const struct run second = backrank("", "play", "--position", "W:W22:B11,18", "--side", "red");
    assert_contains(second.out, "Backrank plays 22x15x8, taking two.");
}

TEST(bad_usage_and_bad_files_have_their_statuses)
{
    write_file("bad.yaml", "game: checkers\nmoves: [11-18]\n");
    assert_status(backrank("", "play", "checkers", "--level", "best"), 2);
    assert_status(backrank("", "play", "checkers", "--side", "left"), 2);
    assert_status(backrank("", "play", "checkers", "--game", "breakthrough"), 2);
    assert_status(backrank("", "play", "bad.yaml", "--size", "5x5"), 2);
    assert_status(backrank("", "play", "bad.yaml", "--number", "0"), 2);
    assert_status(backrank("", "play", "--position", "W:W22:B22"), 1);
    const struct run mistyped = backrank("", "play", "chekers");
    assert_status(mistyped, 2);
    assert_contains(mistyped.err, "did you mean the game 'checkers'?");
    const struct run illegal = backrank("", "play", "bad.yaml");
    assert_status(illegal, 1);
    assert_contains(illegal.err, "bad.yaml:2:9: error: ");
}

TEST(the_prompt_runs_on_any_stream)
{
    char script[] = "checkers\nmoves 9\nnone\0such\n";
    const struct repl_options options = {.script = fmemopen(script, sizeof script - 1, "r"),
                                         .out = tmpfile(),
                                         .diagnostics = tmpfile()};
    struct repl *repl = repl_new(&options);
    ck_assert(!repl_run(repl));
    repl_free(repl);
    fclose(options.script);
    ck_assert_str_eq(last_line(read_back(options.out)), "9-13 9-14");
    assert_contains(read_back(options.diagnostics), ":3:1: error: 'none?such' is not a command");
}
