#include "../support/terminal.h"
#include "common.h"

#include "base/file.h"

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

TEST(load_poses_a_puzzle)
{
    const char *out = backrank(formatted("load '%s'\nsolution\n", FROZEN_PUZZLES), "play").out;
    assert_contains(out, "Solution: d6-d7");
}
