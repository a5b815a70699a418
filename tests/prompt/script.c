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

TEST(a_line_has_limits)
{
    assert_contains(refusal("checkers", formatted("save %05000d\n", 1)), "limited to 4095 bytes");
    const char *words = "save";
    for (int i = 0; i < 70; i++)
        words = formatted("%s a", words);
    assert_contains(refusal("checkers", formatted("%s\n", words)), "limited to 65 words");
    ck_assert_str_eq(with_friend("checkers", formatted("# %05000d\n", 1)), "");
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
