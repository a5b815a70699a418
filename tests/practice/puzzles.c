/* Puzzles, beyond what transcripts/puzzles.txt shows. */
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

/* Listing puzzles, and opening them by name. */

static const char *const numbers[][2] = {
    {"puzzle #36", "Book #36: "},         {"puzzle Book #36  # a comment", "Book #36: "},
    {"puzzle book.yaml #4", "Book #4: "}, {"puzzle #4a", "Book #4A: "},
    {"puzzle #7", "Book #7B: "},          {"puzzle #3", "No puzzle here is named '#3'."},
    {"puzzle 2", "Book #360: "},          {"puzzle breakthrough #12", "Breakthrough 12: "},
};

TEST_EACH(a_number_sign_finds_a_books_own_number, COUNT_OF(numbers))
{
    const char *const labels[] = {"136", "360", "4A", "36", "4", "7B", "70"};
    const char *set = "";
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        set = formatted("%s---\ngame: breakthrough\nname: \"Book #%s\"\ngoal: win\n"
                        "position: \"7p/8/3P4/8/8/8/8/8 w\"\n",
                        set, labels[i]);
    write_file("book.yaml", set);
    const struct run run = backrank(formatted("%s\n", numbers[row][0]), "puzzle", "book.yaml");
    assert_contains(run.status == 0 ? run.out : run.err, numbers[row][1]);
}

TEST(the_list_marks_what_is_solved)
{
    struct terminal terminal = terminal_start("puzzle", FROZEN_PUZZLES);
    terminal_prompt(&terminal);
    terminal_enter(&terminal, "d6-d7");
    terminal_enter(&terminal, "d7-d8");
    assert_contains(terminal_enter(&terminal, "puzzle list"), "3 puzzles, 1 solved (*).");
    terminal_leave(&terminal);
    ck_assert_str_eq(backrank(NULL, "puzzle", FROZEN_PUZZLES, "--list").out,
                     "No.   Name         Difficulty  Goal         Themes\n"
                     "  1*  Three roads           1  win in 2     runner\n"
                     "  2   Two for one           2  gain 1 in 1  shot my-own\n"
                     "  3   Hold on               -  draw\n"
                     "3 puzzles, 1 solved (*).\n");
    ck_assert_str_eq(
        backrank(NULL, "puzzle", FROZEN_PUZZLES, "--list", "--json", "--difficulty=1").out,
        "{\"game\":\"breakthrough\",\"number\":1,\"name\":\"Three roads\","
        "\"position\":\"7p/p7/3P4/8/8/8/8/P7 w\",\"side\":\"white\",\"goal\":\"win\","
        "\"pieces\":null,\"within\":2,\"themes\":[\"runner\"],\"difficulty\":1,"
        "\"source\":\"Backrank's tests\",\"solved\":true}\n");
}
