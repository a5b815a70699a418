#include "../support/terminal.h"
#include "common.h"

#include "base/file.h"

static struct run solve(const char *number, const char *script)
{
    share_tables();
    return backrank(script, "puzzle", FROZEN_PUZZLES, "--number", number, "--keep-going");
}

static const char *progress_path(void)
{
    char folder[FILE_PATH_SIZE];
    struct error error;
    ck_assert(file_state_folder(folder, &error) && file_make_folders(folder, &error));
    return formatted("%s/puzzles.yaml", folder);
}

TEST(a_wrong_move_is_refuted_and_any_right_one_solves)
{
    struct terminal terminal = terminal_start("puzzle", FROZEN_PUZZLES);
    assert_contains(terminal_prompt(&terminal),
                    "Three roads: White to play and win within 2 moves.");
    assert_contains(terminal_enter(&terminal, "a1-a2"), "a1-a2 is refuted by ");
    assert_contains(terminal_enter(&terminal, "d6-c7"), "d6-c7 is right. Backrank answers");
    assert_contains(terminal_enter(&terminal, "c7-b8"), "Solved!");
    terminal_leave(&terminal);
    assert_contains(read_file(progress_path()), "\"7p/p7/3P4/8/8/8/8/P7 w\"");
    assert_contains(read_file(progress_path()), "breakthrough: 0");
}

TEST(format_1_progress_decides_the_next_puzzle)
{
    share_tables();
    write_file(progress_path(), read_file(source_path("tests/frozen/progress.yaml")));
    struct terminal terminal = terminal_start("puzzle");
    const char *screen = terminal_prompt(&terminal);
    assert_contains(screen, "Checkers");
    assert_contains(screen, "Difficulty 3 of 5");
    terminal_enter(&terminal, "solution");
    assert_contains(terminal_enter(&terminal, "puzzle"), "Difficulty 2 of 5");
    assert_contains(terminal_enter(&terminal, formatted("puzzle '%s'", FROZEN_PUZZLES)),
                    "Two for one");
    assert_contains(terminal_enter(&terminal, "puzzle 1"), "Puzzle 1 (solved)");
    terminal_enter(&terminal, "puzzle 2");
    terminal_enter(&terminal, "23-18");
    assert_contains(terminal_enter(&terminal, "26x12"), "You have solved 2 of 3.");
    terminal_leave(&terminal);
    assert_contains(read_file(progress_path()), "checkers: 6");
}

static const char *const unreadable[] = {"format: 2\nstars: 5\n", "solved: [\n"};

TEST_EACH(progress_that_cannot_be_read_is_left_alone, COUNT_OF(unreadable))
{
    write_file(progress_path(), unreadable[row]);
    struct terminal terminal = terminal_start("puzzle", FROZEN_PUZZLES);
    assert_contains(terminal_prompt(&terminal), "puzzles.yaml:");
    terminal_enter(&terminal, "d6-d7");
    assert_contains(terminal_enter(&terminal, "d7-d8"), "Solved!");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(progress_path()), unreadable[row]);
}

TEST(puzzles_leave_the_saved_game_alone)
{
    static const char *const listing = "cat \"$XDG_STATE_HOME\"/backrank/games/*";
    struct terminal terminal = terminal_start("play", "breakthrough", "--friend");
    terminal_prompt(&terminal);
    terminal_enter(&terminal, "h2-h3");
    terminal_enter(&terminal, "puzzle");
    terminal_enter(&terminal, "solution");
    assert_contains(terminal_enter(&terminal, "resume"), "h2-h3");
    terminal_leave(&terminal);
    const char *saved = shell(listing).out;
    assert_contains(saved, "h2-h3");

    terminal = terminal_start("puzzle", FROZEN_PUZZLES);
    terminal_prompt(&terminal);
    terminal_enter(&terminal, "d6-d7");
    ck_assert_str_eq(shell(listing).out, saved);
    assert_contains(terminal_enter(&terminal, "resume"), "h2-h3");
    terminal_leave(&terminal);
}

TEST(hints_come_in_steps)
{
    assert_contains(solve("1", "hint\n").out, "One piece is nearly there.");
    const char *out = solve("2", "hint\n").out;
    assert_contains(out, "shot");
    assert_lacks(out, "the piece on");
    out = solve("2", "hint\nhint\n").out;
    assert_contains(out, "the piece on 23");
    assert_lacks(out, "23-18");
    assert_contains(solve("2", "hint\nhint\nhint\n").out, "Play `23-18`.");
    assert_contains(solve("1", "d6-c7\nhint\nhint\nhint\n").out, "Play `c7-");
}

TEST(a_gain_is_solved_once_the_captures_are_played)
{
    assert_lacks(solve("2", "23-18\n").out, "Solved");
    assert_contains(solve("2", "23-18\n26x12\n").out, "Solved! The idea: shot, my-own.");
    write_file("count.yaml", "game: breakthrough\nname: count\ngoal: gain\npieces: 1\nwithin: 1\n"
                             "position: \"3p4/8/4p3/3p4/2P1P3/8/8/3P4 w\"\n");
    const char *out = backrank("e4xd5\nd1-d2\nc4xd5\n", "puzzle", "count.yaml").out;
    assert_contains(out, "Backrank answers e6xd5.");
    assert_contains(out, "d1-d2 is too slow");
    assert_contains(out, "Solved!");
}

TEST(a_draw_is_held_for_its_moves)
{
    write_file("draw.yaml",
               "game: checkers\nname: draw\nposition: \"B:WK29:BK1\"\ngoal: draw\nwithin: 2\n");
    share_tables();
    const char *out = backrank("1-5\n5-1\n", "puzzle", "draw.yaml").out;
    assert_contains(out, "hold it for 2 moves");
    ck_assert_int_eq(occurrences(out, "is right"), 1);
    assert_contains(out, "Solved!");
}

TEST(the_solution_can_be_stepped_through_and_tried_again)
{
    const struct run run = solve("1", "solution\nlast\nposition\nretry\nd6-e7\nback\nh8-h7\nnext\n"
                                      "undo\ngo\nd6-d7\nd7-d8\nresume\nsolution\n");
    assert_contains(run.out, "Solution: d6-d7 a7-a6 d7-d8");
    assert_contains(run.out, "\n3P3p/8/p7/8/8/8/8/P7 b\n");
    assert_contains(run.err, "That is Backrank's move");
    assert_contains(run.err, "`go` is for games");
    assert_contains(run.out, "Solved!");
    assert_contains(run.err, "There is no puzzle on the board");
}

TEST(load_poses_a_puzzle)
{
    const char *out = backrank(formatted("load '%s'\nsolution\n", FROZEN_PUZZLES), "play").out;
    assert_contains(out, "Solution: d6-d7");
}

TEST(filters_choose_among_the_puzzles)
{
    share_tables();
    assert_contains(backrank("", "puzzle", FROZEN_PUZZLES, "--theme", "MY-OWN").out, "Two for one");
    assert_contains(backrank("", "puzzle", "breakthrough", "--difficulty", "4").out,
                    "Difficulty 4");
    assert_contains(backrank("", "puzzle", "--theme", "shot").out, "Checkers");
    struct run run = backrank("", "puzzle", "breakthrough", "--theme", "shot");
    assert_status(run, 2);
    assert_contains(run.err, "The themes are");
    run = solve("1", "puzzle difficulty 2\npuzzle\npuzzle all\npuzzle 9\npuzzle difficulty 9\n"
                     "puzzle 0\npuzzle missing.yaml\n");
    ck_assert_int_eq(occurrences(run.out, "Two for one:"), 2);
    assert_contains(run.out, "Hold on:");
    assert_contains(run.err, "no puzzle 9");
    assert_contains(run.err, "from 1 to 5");
    assert_contains(run.err, "numbered from 1");
    assert_contains(run.err, "missing.yaml");
}

TEST(a_bad_puzzle_is_left_out_and_a_file_of_none_is_refused)
{
    write_file("set.yaml", formatted("game: checkers\nname: bad\ngoal: gain\n---\n%s",
                                     read_file(FROZEN_PUZZLES)));
    const struct run run = backrank("", "puzzle", "set.yaml");
    assert_contains(run.err, "set.yaml:3:7");
    assert_contains(run.out, "Puzzle 2");
    write_file("game.yaml", "game: checkers\nmoves: [11-15]\n");
    assert_status(backrank("", "puzzle", "game.yaml"), 1);
    assert_status(backrank("", "puzzle", "missing.yaml"), 2);
}

TEST(a_move_that_fails_plainly_has_the_goal_said_once)
{
    const struct run run = solve("2", "30-25\n");
    assert_contains(run.out, "30-25 does not gain a piece within 1 move.\nTry again, or type");
}

TEST(settings_outlast_the_puzzle_in_which_they_were_made)
{
    const struct run run = solve("1", "highlight on\ntime 3s\npuzzle 2\ntime\n");
    ck_assert_int_eq(occurrences(run.out, "think for 3s"), 2);
    assert_contains(strstr(run.out, "Puzzle 2"), "can move");
}
