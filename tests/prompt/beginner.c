/* The first minutes: the welcome, the buttons, hints and everyday words. */
#include "window.h"

#include "games/games.h"

#include <stdlib.h>

#define SETTINGS ".config/backrank/settings.yaml"

static struct window *first_start(const char *locale)
{
    setenv("LC_ALL", locale, 1);
    return window_open(24, 80, NULL);
}

TEST(a_newcomer_chooses_pieces_and_is_offered_the_course)
{
    struct window *window = first_start("C.UTF-8");
    assert_contains(window_text(window), "Are you new here?");
    assert_contains(window_click_on(window, "yes`"), "Which pieces");
    assert_contains(window_text(window), "( w )");
    assert_contains(window_click_on(window, "○"), "a lesson first");
    assert_contains(window_click_on(window, "learn checkers"), "Lesson 1");
    window_close(window);
    assert_contains(read_file(SETTINGS), "level: auto\n");
    assert_contains(read_file(SETTINGS), "pieces: unicode\n");
    window = window_open(24, 80, NULL);
    assert_contains(window_text(window), "Which game");
    window_close(window);
}

TEST_EACH(enter_keeps_plain_pieces_and_another_locale_is_not_asked, 2)
{
    struct window *window = first_start(row ? "C" : "C.UTF-8");
    assert_contains(window_press(window, row ? "no\r" : "no\r\r"), "Which game");
    assert_contains(window_press(window, "1\r"), "(w)");
    assert_contains(window_text(window), "level medium");
    window_close(window);
}

TEST(a_script_is_asked_nothing)
{
    assert_lacks(backrank("board\n", "play").out, "new here");
    assert_status(backrank("yes\n", "play"), 1);
}

static const struct place sizes[] = {{24, 80}, {32, 80}, {40, 80}, {50, 90}, {36, 120}, {24, 160}};

TEST_EACH(the_buttons_are_there_at_every_size, 3)
{
    static const char *const starts[] = {"new checkers\r", "new breakthrough\r",
                                         "new breakthrough 5x6\r"};
    static const char *const buttons[] = {"[hint]", "[undo]", "[new game]", "[opponent]",
                                          "[level]"};
    struct window *window = window_open(24, 80, NULL);
    window_press(window, starts[row]);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        window_resize(window, sizes[i].row, sizes[i].column);
        const char *screen = window_press(window, "\014");
        for (size_t j = 0; j < COUNT_OF(buttons); j++)
            assert_contains(screen, buttons[j]);
    }
    window_close(window);
}

TEST_EACH(the_level_and_the_opponent_are_chosen_by_clicks, GAME_COUNT)
{
    struct window *window = window_open(24, 80, "play", games_at(row)->name);
    window_click_on(window, "level]");
    assert_contains(window_click_on(window, "level easy"), "| level easy");
    window_click_on(window, "opponent]");
    assert_contains(window_click_on(window, "opponent friend"), "Two people play.");
    assert_contains(window_press(window, "resign\r"), "[review] [new game]");
    assert_lacks(window_click_on(window, "new game"), "what decided it");
    assert_contains(window_text(window), "to move");
    window_close(window);
}

/* The hint is 22x15x8, as 22x13 loses the man. */
static const char *const clicks_after_a_hint[][3] = {
    {"g7", NULL, "White plays 22x15x8"},
    {"e5", "g7", "White plays 22x15x8"},
    {"c3", "e5", "The jump goes on from 15."},
    {"a5", NULL, "White plays 22x13."},
};

TEST_EACH(a_hint_has_its_piece_in_hand, COUNT_OF(clicks_after_a_hint))
{
    share_tables();
    const char *const *clicks = clicks_after_a_hint[row];
    struct window *window = window_open(24, 80, "play", "--friend", "--time", "20ms", "--position",
                                        "W:W22:B18,11,17,6");
    assert_contains(window_press(window, "hint\r"), "`8`");
    for (int i = 0; i < 2 && clicks[i]; i++)
        window_click(window, window_square(window, clicks[i]));
    assert_contains(window_press(window, ""), clicks[2]);
    window_close(window);
}

TEST(a_hint_lapses_with_its_board)
{
    share_tables();
    struct window *window =
        window_open(24, 80, "play", "--friend", "--time", NO_TIME, "--position", "W:W22:B18,1");
    assert_lacks(window_press(window, "hint\rflip\r15\r"), "White plays");
    assert_contains(window_press(window, "hint\r15\r"), "White plays 22x15.");
    window_close(window);
}

TEST(enter_in_a_lesson_shows_the_task_once)
{
    share_tables();
    struct window *window = window_open(40, 140, "learn", "checkers");
    ck_assert_int_eq(occurrences(window_press(window, "hint\r\r\r"), "You are White."), 1);
    window_close(window);
}

TEST_EACH(a_narrow_window_tells_of_unsaved_changes, 2)
{
    write_file("club.pdn", "[Event \"Club\"]\n1. 11-15 *\n");
    struct window *window =
        window_open(16, 40, "play", "club.pdn", "--friend", "--display", row ? "scroll" : "fixed");
    assert_lacks(window_text(window), "unsaved");
    assert_contains(window_press(window, "22-18\r"), "unsaved");
    window_close(window);
}

static const char *const sayings[][2] = {
    {"c2 to c3", "c2-c3"}, {"Move C2 to C3", "c2-c3"}, {"play c2-c3", "c2-c3"},
    {"restart", "new"},    {"New  Game", "new"},       {"play checkers", "new checkers"},
    {"take back", "undo"}, {"give up", "resign"},      {"show moves a2", "moves a2"},
    {"why?", "explain"},   {"tutorial", "learn"},      {"q\nboard", "quit"},
};

TEST_EACH(everyday_words_do_what_the_command_does, COUNT_OF(sayings))
{
    const char *start = "position 5/ppppp/5/5/PPPPP/5 w\nd2-d3\nd5-d4\n";
    ck_assert_str_eq(with_friend("breakthrough", formatted("%s%s\n", start, sayings[row][0])),
                     with_friend("breakthrough", formatted("%s%s\n", start, sayings[row][1])));
}

TEST(in_an_exercise_everyday_words_are_about_the_exercise)
{
    share_tables();
    ck_assert_str_eq(with_friend("checkers", "learn\nrestart\ngive up\n"),
                     with_friend("checkers", "learn\nretry\nsolution\n"));
}
