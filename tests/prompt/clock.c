/* The game's clocks. A session is told the time; the program is given hours, or none at all. */
#include "helpers.h"

#include "base/machine.h"
#include "games/games.h"
#include "session/midend.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

#define FIRST_SLOT GAMES_FOLDER "000001.yaml"

static struct error error;

static struct session timed_game(void)
{
    struct session game;
    struct settings settings = settings_default();
    settings.friend = true;
    session_begin(&game, games_find("checkers"), NULL, &settings);
    session_set_clock(&game, (struct time_control){60, 2});
    return game;
}

static void think(struct session *game, double seconds)
{
    session_start_clock(game, 1000);
    if (session_stop_clock(game, 1000 + seconds))
        session_lose_on_time(game);
}

static void play(struct session *game, const char *text)
{
    struct move move;
    ck_assert(line_read_move(&game->line, text, strlen(text), &move, &error));
    ck_assert(session_play(game, move, &error));
}

static const char *faces(const struct session *game)
{
    return formatted("black %g, white %g", game->clock.left[SIDE_BLACK].seconds,
                     game->clock.left[SIDE_WHITE].seconds);
}

TEST(a_move_costs_its_time_and_gains_the_increment)
{
    struct session game = timed_game();
    think(&game, 4);
    think(&game, 6);
    play(&game, "11-15");
    think(&game, 0.5);
    ck_assert_str_eq(faces(&game), "black 52, white 59.5");
    ck_assert_str_eq(record_tag(&game.record, "TimeControl"), "60+2");
    ck_assert_ptr_null(record_tag(&game.record, "Termination"));
    session_free(&game);
}

TEST(stepping_back_leaves_the_clock_running_and_a_variation_stops_it)
{
    struct session game = timed_game();
    play(&game, "11-15");
    ck_assert(session_visit_ply(&game, 0, &error));
    think(&game, 10);
    play(&game, "11-15");
    ck_assert_str_eq(faces(&game), "black 62, white 50");
    ck_assert(session_visit_ply(&game, 0, &error));
    play(&game, "9-13");
    think(&game, 1000);
    play(&game, "22-18");
    ck_assert_str_eq(faces(&game), "black 62, white 50");
    session_free(&game);
}

TEST(a_fallen_flag_loses_wherever_the_cursor_is)
{
    struct session game = timed_game();
    play(&game, "11-15");
    ck_assert(session_visit_ply(&game, 0, &error));
    think(&game, 59.5);
    ck_assert_int_eq(game.record.result, RESULT_UNFINISHED);
    game.held = (struct route){.count = 1};
    think(&game, 0.5);
    ck_assert_int_eq(game.held.count, 0);
    ck_assert_str_eq(session_ending(&game).text, "Black wins: White ran out of time");
    ck_assert_str_eq(record_tag(&game.record, "Termination"), "time forfeit");
    session_free(&game);
}

TEST(a_fallen_flag_may_be_taken_back_and_the_clocks_then_stand)
{
    struct session game = timed_game();
    const struct node *from = NULL;
    think(&game, 100);
    ck_assert(session_undo(&game, &error));
    ck_assert_ptr_null(record_tag(&game.record, "Termination"));
    ck_assert(session_redo(&game, &from, &error));
    ck_assert_str_eq(session_ending(&game).text, "White wins: Black ran out of time");

    ck_assert(session_undo(&game, &error));
    think(&game, 100);
    play(&game, "11-15");
    think(&game, 100);
    ck_assert_str_eq(faces(&game), "black 0, white 60");
    ck_assert(session_resign(&game, &error));
    ck_assert_str_eq(session_ending(&game).text, "Black wins: White resigned");
    session_free(&game);
}

TEST(the_expert_budgets_its_time_from_the_clock)
{
    struct midend midend;
    struct search_line choice;
    midend_begin(&midend, 1, NULL);
    midend_set_level(&midend, LEVEL_EXPERT);
    midend.settings.seconds = 1e6; /* would hang the test */
    midend.settings.book = false;
    session_set_clock(&midend.game, (struct time_control){0.01, 0});
    session_start_clock(&midend.game, 0);
    ck_assert(midend_choose_move(&midend, NULL, &choice, &error));
    ck_assert(session_play(&midend.game, choice.moves[0], &error));
    midend_free(&midend);
}

TEST(the_record_tells_the_time_control_and_how_the_game_ended)
{
    with_computer("checkers",
                  "clock 2h + 1.5s\n11-15\nsave open.pdn\nresign\nclock 3h\n"
                  "save over.pdn\nnew\nsave next.pdn\nclock off\nresign\nsave off.pdn\n");
    assert_contains(read_file("open.pdn"), "[StatedTimeControl \"7200+1.5\"]");
    assert_lacks(read_file("open.pdn"), "Termination");
    assert_contains(read_file("over.pdn"), "[StatedTimeControl \"7200+1.5\"]");
    assert_contains(read_file("over.pdn"), "[Termination \"normal\"]");
    assert_contains(read_file("next.pdn"), "[TimeControl \"10800\"]");
    assert_lacks(read_file("off.pdn"), "TimeControl");
    assert_lacks(read_file("off.pdn"), "Termination");
    assert_contains(with_friend("checkers", "load open.pdn\nclock\n"), "The clock is off.");
}

TEST(a_bad_clock_is_refused)
{
    assert_contains(refusal("checkers", "clock soon\n"), "'soon' is not a clock.");
    assert_contains(refusal("checkers", "clock 0+3s\n"), "[bad-value]");
    assert_contains(refusal("checkers", "puzzle\nclock 5m\n"), "`clock` is for games");
    const struct run run = backrank("", "play", "checkers", "--clock", "5m-3s");
    assert_status(run, 2);
    assert_contains(run.err, "--clock: '5m-3s' is not a clock");
}

TEST(a_flag_falls_while_nothing_is_typed_and_is_saved)
{
    struct terminal terminal = at_prompt("play", "breakthrough", "--friend");
    terminal_type(&terminal, "clock 1ms\r");
    terminal_expect(&terminal, "Black wins: White ran out of time");
    assert_contains(read_file(FIRST_SLOT), "Termination: \"time forfeit\"");
    terminal_leave(&terminal);
}

TEST(the_computer_can_lose_on_time)
{
    const struct run run =
        backrank("", "play", "checkers", "--side", "white", "--clock", "0.000001ms");
    assert_contains(run.out, "White wins: Black ran out of time");
    assert_lacks(run.out, "Backrank plays");
}

TEST(the_clock_of_the_command_line_waits_for_a_game_to_be_chosen)
{
    struct terminal terminal = at_prompt("play", "--clock", "9h");
    terminal_enter(&terminal, "checkers");
    terminal_leave(&terminal);
    assert_contains(read_file(FIRST_SLOT), "clock: {control: \"32400\", white: 32400.000, ");
}

static double blacks_saved_time(void)
{
    const char *clock = strstr(read_file(FIRST_SLOT), "clock: {");
    ck_assert_ptr_nonnull(clock);
    return strtod(strstr(clock, "black: ") + strlen("black: "), NULL);
}

/* On a machine of any speed, no more can be charged than the time for which the program ran. */
TEST(the_frozen_clock_goes_on_from_where_it_stood_and_stands_while_suspended)
{
    const double saved = 3617.25;
    const double rounding = 0.001;
    assert_status(shell("mkdir -p " GAMES_FOLDER), 0);
    write_file(FIRST_SLOT, read_file(source_path("tests/frozen/autosave-clock.yaml")));
    const double began = machine_seconds();
    struct terminal terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "clock"), "120m for the game, and gains 2.5s a move");

    kill(terminal.process, SIGSTOP);
    ck_assert_int_eq(waitpid(terminal.process, NULL, WUNTRACED), terminal.process);
    const double stopped = machine_seconds();
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    const double suspended = machine_seconds() - stopped;
    kill(terminal.process, SIGCONT);
    terminal_leave(&terminal);

    const double ran = machine_seconds() - began - suspended;
    ck_assert_double_le(blacks_saved_time(), saved);
    ck_assert_double_ge(blacks_saved_time(), saved - ran - rounding);
    assert_contains(read_file(FIRST_SLOT), "white: 7202.499, ");
    assert_contains(read_file(FIRST_SLOT), "  draw_offered: true\n");
}

TEST(a_comment_that_begins_with_a_digit_is_no_operand)
{
    const char *out = with_friend("checkers", "clock 9h #3 is long\n11-15\n23-19\nback #2\n");
    assert_contains(out, "Each side has 540m for the game.");
    assert_contains(out, "step 1 of 2");
}

TEST(ctrl_c_hurries_a_computer_that_is_on_the_clock)
{
    struct terminal terminal = at_prompt("play", "--size=8x7", "--level=expert", "--clock=99h");
    terminal_type(&terminal, "a2-a3\r");
    terminal_expect(&terminal, "Thinking. Ctrl-C");
    terminal_type(&terminal, CTRL_C);
    assert_contains(terminal_prompt(&terminal), "Backrank plays");
    terminal_leave(&terminal);
}

TEST(a_bot_is_given_the_clocks_and_no_draw_offer)
{
    const struct run run =
        backrank("11-15\ndraw\n", "play", "checkers", "--clock", "9h+1s", "--opponent",
                 "uci:tee heard.txt | backrank engine", "--option", "Level=easy");
    assert_contains(run.out, " (bot) plays ");
    assert_contains(read_file("heard.txt"), " winc 1000 binc 1000\n");
    assert_contains(run.err, "[no-offer]");
}
