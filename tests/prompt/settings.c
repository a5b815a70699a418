/* What lasts from run to run, and what lasts for one game alone. */
#include "helpers.h"

#include "session/settings.h"

#include <stdlib.h>
#include <unistd.h>

#define SETTINGS ".config/backrank/settings.yaml"
#define INTRUDER "pppppppp/8/8/8/8/8/3p4/PPPPPPPP w"

static struct settings stored_settings(void)
{
    struct settings settings = settings_default();
    struct error error;
    require(settings_load(&settings, &error), "%s", error.message);
    return settings;
}

TEST(the_frozen_settings_are_read_whole)
{
    plant(SETTINGS, read_file(source_path("tests/frozen/settings.yaml")));
    const struct settings wanted = {.level = LEVEL_HARD,
                                    .seconds = 3,
                                    .friend = true,
                                    .side = SIDE_WHITE,
                                    .highlight = true,
                                    .coach = true,
                                    .numbers = true,
                                    .mouse = true,
                                    .book = true};
    const struct settings settings = stored_settings();
    ck_assert(settings_equal(&settings, &wanted));
}

TEST(the_choices_of_level_are_the_levels)
{
    for (int level = LEVEL_AUTO; level <= LAST_LEVEL; level++) {
        plant(SETTINGS, formatted("level: %s\n", level_name((enum level)level)));
        ck_assert_int_eq(stored_settings().level, level);
    }
}

TEST(settings_move_out_of_the_first_releases_autosave)
{
    plant(GAMES_FOLDER "000001.yaml",
          read_file(source_path("tests/frozen/autosave-settings.yaml")));
    for (int run = 0; run < 2; run++) {
        struct terminal terminal = at_prompt(NULL);
        const char *screen = terminal_enter(&terminal, "new checkers");
        assert_contains(screen, "White to move | White 12, Black 12 | level easy");
        assert_contains(screen, "can move");
        assert_contains(terminal_enter(&terminal, "time"), "250ms");
        terminal_leave(&terminal);
        ck_assert(stored_settings().coach);
    }
}

TEST_EACH(a_level_set_in_a_replay_or_a_puzzle_lasts, 2)
{
    write_file("game.yaml", "game: checkers\nmoves: [9-13]\n");
    struct terminal terminal = at_prompt("play", "checkers", "--level", "hard");
    terminal_enter(&terminal, "9-13");
    terminal_leave(&terminal);
    terminal = row == 0 ? at_prompt("replay", "game.yaml") : at_prompt("puzzle", "breakthrough");
    assert_contains(terminal_enter(&terminal, "level easy"), "The level is easy.");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "board"), "| level easy");
    assert_contains(terminal_enter(&terminal, "new"), "| level easy");
    terminal_leave(&terminal);
}

TEST(a_files_level_is_for_that_game_alone)
{
    write_file("game.yaml", "game: checkers\ncomputer: {level: hard, side: white}\n");
    struct terminal terminal = at_prompt("play", "checkers", "--level", "easy");
    assert_contains(terminal_enter(&terminal, "load game.yaml"), "| level hard");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "level"), "The level is hard. That is this game's");
    assert_contains(terminal_enter(&terminal, "new"), "| level easy");
    terminal_leave(&terminal);
}

TEST(a_finished_game_that_is_played_on_has_the_new_opponent)
{
    struct terminal terminal = at_prompt("play", "checkers", "--level", "easy");
    terminal_enter(&terminal, "resign");
    assert_contains(terminal_enter(&terminal, "side white"), "Black resigned");
    terminal_enter(&terminal, "level medium");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "undo"), "Backrank plays");
    terminal_enter(&terminal, "save a.yaml");
    terminal_leave(&terminal);
    assert_contains(read_file("a.yaml"), "computer: {level: medium, side: black}");
}

TEST(an_ignored_warning_is_given_again_in_the_next_game)
{
    const char *game = "position " INTRUDER "\na1-a2\n";
    const char *out = with_friend("breakthrough", formatted("coach on\n%s%s", game, game));
    ck_assert_int_eq(occurrences(out, "Careful"), 2);
}

TEST(two_programs_each_keep_the_setting_that_they_change)
{
    plant(SETTINGS, "from_a_later_version: [1, 2]\n");
    struct terminal first = at_prompt("play", "checkers");
    struct terminal second = at_prompt("play", "checkers");
    terminal_enter(&first, "level easy");
    terminal_enter(&second, "time 2s");
    terminal_leave(&first);
    terminal_leave(&second);
    ck_assert_int_eq(stored_settings().level, LEVEL_EASY);
    ck_assert_double_eq(stored_settings().seconds, 2);
    assert_contains(read_file(SETTINGS), "from_a_later_version");
}

TEST(a_bad_setting_is_named_and_the_others_hold)
{
    plant(SETTINGS, "\ufeffLevel: EASY\r\nside: left\r\nhighlight: on\r\n");
    struct terminal terminal = terminal_start("play", "checkers");
    const char *screen = terminal_prompt(&terminal);
    assert_contains(screen, "settings.yaml:2:");
    assert_contains(screen, "| level easy");
    assert_contains(screen, "can move");
    terminal_leave(&terminal);
}

static const char *const unreadable[] = {"level: [easy\n", "format: 2\n", "- level\n"};

TEST_EACH(settings_that_cannot_be_read_are_left_alone, COUNT_OF(unreadable))
{
    plant(SETTINGS, unreadable[row]);
    struct terminal terminal = at_prompt("play", "checkers");
    assert_contains(terminal.output, "settings.yaml:");
    assert_contains(terminal_enter(&terminal, "level easy"), "Warning");
    assert_lacks(terminal_enter(&terminal, "time 2s"), "Warning");
    assert_contains(terminal_enter(&terminal, "new"), "| level easy");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(SETTINGS), unreadable[row]);
}

TEST(a_home_that_cannot_be_written_to_gets_one_warning_in_all)
{
    write_file("file", "");
    setenv("XDG_STATE_HOME", formatted("%s/file", getenv("HOME")), 1);
    setenv("XDG_CONFIG_HOME", formatted("%s/file", getenv("HOME")), 1);
    struct terminal terminal = at_prompt("play", "checkers", "--level", "easy");
    terminal_enter(&terminal, "highlight on");
    ck_assert_int_eq(occurrences(terminal.output, "Warning"), 1);
    terminal_leave(&terminal);
}

TEST(a_script_neither_reads_nor_writes_the_settings)
{
    backrank("level easy\n", "play", "checkers");
    ck_assert_int_ne(access(".config", F_OK), 0);
    plant(SETTINGS, "level: hard\n");
    assert_contains(backrank("level\n", "play", "checkers").out, "medium");
}
