/* What the commands do to a game. */
#include "helpers.h"

TEST(a_jump_is_entered_landing_by_landing)
{
    const char *begun = "position W:W22:B1,10,11,18\n22\n15\n";
    const char *out = with_friend("checkers", formatted("%s8\n", begun));
    assert_contains(out, "The jump goes on from 15. Type where it lands: `6` or `8`.");
    assert_contains(with_friend("breakthrough", "e2\n"), "goes: `d3`, `e3` or `f3`.");
    assert_contains(out, "5 |     :::::     :::::>(w)<:::::     :::::|");
    assert_contains(out, "White plays 22x15x8, taking two.");
    assert_contains(with_friend("checkers", "position W:W22:B1,11,18\n22\n8\n"), "22x15x8");
}

TEST(the_status_line_warns_of_a_repetition_and_then_tells_the_draw)
{
    const char *round = "29-25\n4-8\n25-29\n8-4\n";
    const char *once = formatted("position W:WK29:BK4\n%s", round);
    assert_contains(last_screen(with_friend("checkers", once)), "draw if repeated again");
    const char *twice = formatted("%s%s", once, round);
    assert_contains(with_friend("checkers", twice), "Draw: the same position stood 3 times");
    assert_contains(refusal("checkers", formatted("%s29-25\n", twice)), "[game-over]");
    assert_contains(with_friend("checkers", formatted("%shint\nmoves\n", twice)), "game is over");
}

TEST(the_status_line_counts_down_to_the_forty_move_draw)
{
    /* Tours of 4 and 6 squares take 12 moves each to repeat a position. */
    static const int white[] = {30, 26, 22, 25};
    static const int black[] = {2, 6, 10, 15, 11, 7};
    const char *script = "position W:WK30:BK2,20\n";
    for (int i = 0; i < 23; i++)
        script = formatted("%s%d-%d\n%d-%d\n", script, white[i % 4], white[(i + 1) % 4],
                           black[i % 6], black[(i + 1) % 6]);
    assert_lacks(with_friend("checkers", script), "draw in");
    const char *later = with_friend("checkers", formatted("%s25-29\n7-3\n29-25\n3-8\n", script));
    assert_contains(last_screen(later), "| draw in 15 moves");
}

TEST(undo_takes_a_move_with_its_reply_and_redo_restores_both)
{
    const char *played = last_line(with_computer("checkers", "9-13\nposition\n"));
    ck_assert_str_eq(last_line(with_computer("checkers", "9-13\nundo\nposition\n")),
                     CHECKERS_START);
    const char *out = with_computer("checkers", "9-13\nundo\nredo\nposition\n");
    ck_assert_str_eq(last_line(out), played);
    ck_assert_int_eq(occurrences(out, "Backrank plays"), 1);
}

TEST(the_opponent_and_the_level_change_in_mid_game)
{
    const char *out =
        with_friend("checkers", "9-13\nlevel hard\nopponent computer\n22-18\nsave a.yaml\n");
    assert_contains(out, "You play White against Backrank at the hard level.");
    ck_assert_int_eq(occurrences(out, "Backrank plays"), 1);
    assert_contains(read_file("a.yaml"), "black: \"Backrank (hard)\"");
    out = with_computer("checkers", "opponent friend\n9-13\nsave b.yaml\n");
    assert_lacks(out, "Backrank plays");
    assert_lacks(read_file("b.yaml"), "Backrank");
}

TEST(a_seed_repeats_the_game_whatever_hints_are_asked)
{
    const char *plain =
        with_computer("breakthrough", "level medium\na2-a3\nh2-h3\nb2-b3\nposition\n");
    const char *hinted =
        with_computer("breakthrough", "level medium\ntime " NO_TIME
                                      "\na2-a3\nhint\nh2-h3\nhint\nb2-b3\nposition\n");
    ck_assert_str_eq(last_line(hinted), last_line(plain));
}

TEST(hint_analyze_solve_and_the_expert_find_a_win)
{
    const char *setup = "time " NO_TIME "\nposition 2pp/P3/4/4/3P w\n";
    assert_contains(last_screen(with_friend("breakthrough", formatted("%shint\n", setup))), "a4-");
    assert_contains(with_friend("breakthrough", formatted("%sanalyze\n", setup)), "wins in 1");
    assert_contains(with_friend("breakthrough", formatted("%ssolve\n", setup)), "White wins in 1");
    assert_contains(with_friend("breakthrough", formatted("%slevel expert\ngo\n", setup)),
                    "White wins: reached the far row");
}

TEST(stepping_changes_nothing_and_leaves_the_computer_alone)
{
    const char *out = with_computer("checkers", "9-13\nsave a.yaml\nback\nfirst\nback\nnext\nlast\n"
                                                "next\ngoto 0\n9-13\nsave b.yaml\n");
    ck_assert_int_eq(occurrences(out, "Backrank plays"), 1);
    assert_contains(out, "This is the start of the line.");
    assert_contains(out, "This is the end of the line.");
    assert_contains(last_screen(out), "| ply 1 of 2");
    ck_assert_str_eq(read_file("a.yaml"), read_file("b.yaml"));
}
