/* The autosave and the kept games. */
#include "helpers.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define FIRST_SLOT GAMES_FOLDER "000001.yaml"

static void plant_autosave(const char *text)
{
    assert_status(shell("mkdir -p " GAMES_FOLDER), 0);
    write_file(FIRST_SLOT, text);
}

static void kill_program(struct terminal *terminal)
{
    kill(terminal->process, SIGKILL);
    ck_assert_int_eq(terminal_wait(terminal), 128 + SIGKILL);
}

TEST(a_killed_program_loses_no_move)
{
    struct terminal terminal = at_prompt("play", "breakthrough", "--level", "easy");
    terminal_enter(&terminal, "a2-a3");
    terminal_enter(&terminal, "h2-h3");
    const char *history = terminal_enter(&terminal, "history");
    assert_contains(history, "2. h2-h3");
    kill_program(&terminal);

    terminal = terminal_start(NULL);
    assert_contains(terminal_prompt(&terminal), "level easy\nWelcome back.");
    ck_assert_str_eq(terminal_enter(&terminal, "history"), history);
    terminal_leave(&terminal);
}

TEST(a_move_is_saved_before_the_computer_thinks)
{
    struct terminal terminal = at_prompt("play", "--size=8x7", "--level", "expert", "--time", "2h");
    terminal_type(&terminal, "e2-e3\r");
    terminal_expect(&terminal, "Thinking");
    kill_program(&terminal);

    terminal = terminal_start("play", "--level", "easy");
    const char *screen = terminal_prompt(&terminal);
    assert_contains(screen, "1. e2-e3");
    assert_contains(screen, "Backrank plays");
    terminal_leave(&terminal);
}

TEST(the_frozen_autosave_resumes_where_it_was_left)
{
    plant_autosave(read_file(source_path("tests/frozen/autosave.yaml")));
    struct terminal terminal = terminal_start(NULL);
    const char *screen = terminal_prompt(&terminal);
    assert_contains(screen, "level hard | step 2 of 3 | variation");
    assert_contains(screen, "*[b]*");
    assert_contains(screen, "Checkers\n  |:::::1 ");
    assert_contains(terminal_enter(&terminal, "time"), "3s");
    terminal_enter(&terminal, "first");
    terminal_leave(&terminal);
    assert_contains(read_file(FIRST_SLOT), "  ply: 0\n  branches: [[2, 1]]\n");
}

TEST(a_game_that_was_left_at_once_is_resumed)
{
    struct terminal terminal = at_prompt("play", "--size", "4x5");
    terminal_leave(&terminal);
    terminal = terminal_start(NULL);
    assert_contains(terminal_prompt(&terminal), "White 8, Black 8");
    terminal_leave(&terminal);
}

TEST(a_resumed_game_still_knows_its_file)
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    terminal_enter(&terminal, "save a.yaml");
    terminal_enter(&terminal, "9-13");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "save a.yaml"), "Saved a.yaml.");
    terminal_leave(&terminal);
}

TEST(new_keeps_the_game_for_later_runs_and_blank_ones_leave_nothing)
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    terminal_enter(&terminal, "9-13");
    terminal_enter(&terminal, "new breakthrough");
    terminal_enter(&terminal, "new");
    terminal_leave(&terminal);

    terminal = at_prompt("play", "breakthrough");
    ck_assert_int_eq(occurrences(terminal_enter(&terminal, "games"), " to move"), 1);
    assert_contains(terminal_enter(&terminal, "load @1"), "1. 9-13");
    terminal_leave(&terminal);
    ck_assert_str_eq(shell("ls " GAMES_FOLDER).out, "000001.yaml\n");
}

TEST(two_programs_at_once_lose_neither_game)
{
    struct terminal first = at_prompt("play", "checkers", "--friend");
    terminal_enter(&first, "9-13");
    struct terminal second = terminal_start(NULL);
    assert_contains(terminal_prompt(&second), "you play on in a copy");
    terminal_enter(&first, "22-18");
    terminal_enter(&second, "24-20");
    terminal_enter(&first, "new");
    terminal_enter(&second, "11-15");
    assert_contains(terminal_enter(&first, "load @1"), "1. 9-13      22-18");
    terminal_leave(&first);
    terminal_leave(&second);
    assert_contains(read_file(FIRST_SLOT), "22-18");
    assert_contains(read_file(GAMES_FOLDER "000002.yaml"), "24-20");
}

static const char *const damaged[] = {
    "",
    "game: checkers\nmoves: [11-15, \001",
    "game: checkers\nmoves: [11-18]\nresume: {}\n",
    "game: checkers\nmoves:\n  - 11-15\n",
};

TEST_EACH(a_damaged_autosave_is_set_aside, COUNT_OF(damaged))
{
    plant_autosave(damaged[row]);
    write_file(FIRST_SLOT ".damaged-1", "an earlier one");
    struct terminal terminal = terminal_start(NULL);
    assert_contains(terminal_prompt(&terminal), "Your last game is damaged");
    assert_contains(terminal_enter(&terminal, "11-15"), "Backrank plays");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(FIRST_SLOT ".damaged-1"), "an earlier one");
    ck_assert_str_eq(read_file(FIRST_SLOT ".damaged-2"), damaged[row]);
}

TEST(an_autosave_from_a_later_version_stays_in_place)
{
    const char *later = "format: 2\ngame: checkers\n";
    plant_autosave(later);
    struct terminal terminal = terminal_start(NULL);
    assert_contains(terminal_prompt(&terminal), "upgrade");
    terminal_enter(&terminal, "11-15");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(FIRST_SLOT), later);
}

TEST(nonsense_in_the_resume_key_does_not_cost_the_game)
{
    plant_autosave(
        "game: checkers\nmoves: [9-13]\nresume: {ply: 7, branches: [[1, 4]], time: x}\n");
    struct terminal terminal = terminal_start(NULL);
    assert_contains(terminal_prompt(&terminal), "White to move | White 12, Black 12\n");
    terminal_leave(&terminal);
}

TEST(without_a_home_everything_works_with_one_warning)
{
    write_file("file", "");
    setenv("XDG_STATE_HOME", formatted("%s/file", getenv("HOME")), 1);
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "9-13");
    terminal_enter(&terminal, "new");
    assert_contains(terminal_enter(&terminal, "load @1"), "1. 9-13");
    ck_assert_int_eq(occurrences(terminal.output, "Warning"), 1);
    assert_contains(terminal_enter(&terminal, "quit"), "would be lost");
    terminal_leave(&terminal);
}

TEST(a_failing_autosave_warns_once_and_keeps_the_game_in_memory)
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    ck_assert_int_eq(rename(GAMES_FOLDER, "gone"), 0);
    assert_contains(terminal_enter(&terminal, "9-13"), "Warning: cannot write");
    assert_lacks(terminal_enter(&terminal, "22-18"), "Warning");
    terminal_enter(&terminal, "new");
    assert_contains(terminal_enter(&terminal, "load @1"), "1. 9-13      22-18");
    assert_contains(terminal_enter(&terminal, "quit"), "would be lost");
    terminal_type(&terminal, "y\r");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}
