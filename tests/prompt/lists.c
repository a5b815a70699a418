/* The lists in the panel, in a real terminal emulator. */
#include "window.h"

#include <string.h>

#define UP "\033[A"
#define DOWN "\033OB"
#define END "\033[F"
#define PAGE_DOWN "\033[6~"

enum {
    WHEEL_DOWN = 5,
    FILLERS = 40
};

static const struct place sizes[] = {{16, 40}, {24, 80}, {50, 160}};

/* Of the master's four games, Second and Fourth are losses in the ballot 11-15 23-19 8-11. */
static void write_archive(void)
{
    static const char *const games[][5] = {
        {"First", "Master, A.B.", "Novice, C.", "11-15 23-19 2. 8-11 22-17", "1-0"},
        {"Second", "Rival, D.", "Master, A.B.", "11-15 23-19 2. 8-11 22-17 3. 4-8 25-22 4. 9-13",
         "1-0"},
        {"Third", "Master, A.B.", "Rival, D.", "9-13 22-18", "0-1"},
        {"Fourth", "Master, A.B.", "Upstart, E.", "11-15 23-19 2. 8-11 27-23", "0-1"},
    };
    FILE *file = fopen("all.pdn", "w");
    for (size_t i = 0; i < COUNT_OF(games); i++)
        fprintf(file, "[Event \"%s\"]\n[Black \"%s\"]\n[White \"%s\"]\n1. %s %s\n\n", games[i][0],
                games[i][1], games[i][2], games[i][3], games[i][4]);
    for (int i = 1; i <= FILLERS; i++)
        fprintf(file, "[Event \"Cup %d\"]\n[Black \"p%d\"]\n[White \"q\"]\n1. 10-14 1/2-1/2\n\n", i,
                i);
    fclose(file);
}

/* Each of these fails unless the board is in sight afterwards. */
static const char *press(struct window *window, const char *keys)
{
    window_press(window, keys);
    window_square(window, "a1");
    window_square(window, "h8");
    return window_text(window);
}

static const char *click_on(struct window *window, const char *text)
{
    window_click(window, window_find(window, text));
    return press(window, "");
}

/* Clicks on the first row of the table of moves that has this move. */
static const char *follow(struct window *window, const char *move)
{
    struct place place = window_find(window, "here");
    const char *row = strstr(window_text(window), "here");
    const char *found = strstr(row, move);
    require(found != NULL, "no %s in\n%s", move, window_text(window));
    for (; row < found; row++)
        place.row += *row == '\n';
    window_click(window, place);
    return press(window, "");
}

TEST_EACH(a_masters_loss_is_found_explored_corrected_and_saved, COUNT_OF(sizes))
{
    write_archive();
    struct window *window =
        window_open(sizes[row].row, sizes[row].column, "play", "checkers", "--friend");
    assert_contains(press(window, "load all.pdn\r"), "44 games");
    assert_contains(press(window, "find Alan Master --result lost --opening '11-15 23-19 8-11'\r"),
                    "2 of 44 games");
    assert_lacks(window_text(window), "Novice");
    click_on(window, "Rival");
    assert_contains(press(window, "explore on\r"), "2 found games here");
    assert_contains(window_text(window), "opponent");
    assert_contains(follow(window, "22-17"), "1 found game here");
    follow(window, "4-8");
    follow(window, "25-22");
    press(window, "replace 26-23\r");
    press(window, "save\r");
    assert_contains(read_file("all.pdn"), "3. 4-8 26-23 4. 9-13");
    assert_contains(read_file("all.pdn"), "[Event \"Cup 40\"]");
    window_close(window);
}

TEST(keys_and_the_wheel_work_on_a_list)
{
    write_archive();
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    press(window, "load all.pdn\r");
    assert_contains(press(window, DOWN DOWN DOWN UP "\r"), "Loaded game 3:");
    assert_contains(press(window, "load next\r"), "Loaded game 4:");
    assert_lacks(click_on(window, "44 games"), "p40");
    assert_contains(press(window, END), "p40");
    assert_contains(press(window, UP "\r"), "Loaded game 43:");
    assert_contains(press(window, "find cup\r"), " p1 ");
    window_button(window, window_find(window, " p1 "), WHEEL_DOWN, true);
    assert_lacks(press(window, ""), " p1 ");
    assert_contains(press(window, "\r"), "Loaded game 8:");
    assert_lacks(press(window, "find\r" PAGE_DOWN PAGE_DOWN), " p4 ");
    assert_lacks(click_on(window, "[x]"), "40 of 44");
    /* Above the first row are the earlier lines. */
    assert_contains(press(window, "find rival\r" UP " third\r"), "1 of 44 games");
    assert_lacks(press(window, "new\r"), "1 of 44 games");
    window_close(window);
}

TEST(the_list_follows_a_file_that_changes)
{
    write_archive();
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    press(window, "collection all.pdn\rexplore on\rfind cup\r" END "\r");
    write_file("all.pdn", "[Event \"Cup\"]\n[Black \"Last\"]\n1. 12-16 *\n");
    assert_contains(press(window, "flip\r"), "12-16");
    assert_contains(press(window, "find\r"), "1 of 1 game");
    remove("all.pdn");
    assert_lacks(press(window, "flip\r"), "game here");
    window_close(window);
}

TEST(games_puzzles_and_lessons_are_chosen_from_the_list)
{
    struct window *window = window_open(24, 80, "--seed", "1");
    assert_contains(window_press(window, "learn checkers list\r"), "Checkers: 0 of");
    assert_contains(press(window, DOWN "\r"), "Lesson 2");
    assert_contains(press(window, "puzzle breakthrough list\r"), "0 solved");
    assert_contains(press(window, DOWN DOWN "\r"), "Puzzle 3");
    press(window,
          "opponent friend\rnew checkers\rtag Black \"Anderson, A.\"\r11-15\rnew breakthrough\r");
    assert_contains(press(window, "games\r"), "Anderson v");
    assert_contains(click_on(window, "@1"), "11-15");
    assert_lacks(window_text(window), "Your games");
    window_close(window);
}

TEST(the_explorer_waits_for_the_end_of_a_shared_game)
{
    write_archive();
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    assert_contains(press(window, "collection all.pdn\rexplore on\r"), "44 games here");
    assert_lacks(press(window, "share ours.pdn\r"), "games here");
    assert_contains(press(window, "analysis on\r"), "is on once this");
    assert_contains(press(window, "analysis off\rresign\r"), "44 games here");
    window_close(window);
}

TEST(turning_the_explorer_off_leaves_a_game_rated)
{
    struct window *window = window_open(24, 80, "play", "checkers", "--level", "1");
    press(window, "explore off\r11-15\r");
    assert_contains(press(window, "resign\r"), "Your rating is now");
    window_close(window);
}

TEST(the_explorer_gives_no_puzzle_away)
{
    write_archive();
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    assert_contains(press(window, "collection all.pdn\rexplore on\r"), "44 games here");
    assert_lacks(press(window, "puzzle 1\r"), "games here");
    assert_contains(press(window, "resume\r"), "44 games here");
    assert_lacks(click_on(window, "[x]"), "games here");
    window_close(window);
}
