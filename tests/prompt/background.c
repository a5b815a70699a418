/* Thinking while the player does. */
#include "helpers.h"

#include "session/midend.h"

#include <time.h>

static struct error error;
static struct search_result result;

static void await_depth(const struct midend *midend, int depth)
{
    while (!midend_background_result(midend, &result) || result.depth < depth)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

TEST(a_background_search_is_read_as_it_goes_and_is_not_begun_twice)
{
    struct midend midend;
    midend_begin(&midend, 1, NULL);
    ck_assert(!midend_background_result(&midend, &result));
    ck_assert(midend_start_background(&midend, 3, 0, &error));
    await_depth(&midend, 4);
    ck_assert_int_eq(result.line_count, 3);

    ck_assert(midend_start_background(&midend, 3, 0, &error));
    ck_assert(midend_background_result(&midend, &result));
    ck_assert_int_ge(result.depth, 4);
    ck_assert(midend_background_is_running(&midend));

    ck_assert(session_play(midend.board, result.lines[0].moves[0], &error));
    ck_assert(!midend_background_result(&midend, &result));
    midend_free(&midend);
}

TEST(any_other_use_of_the_analyst_stops_a_background_search)
{
    struct midend midend;
    struct search_line choice;
    midend_begin(&midend, 1, NULL);
    ck_assert(midend_start_background(&midend, 1, 0, &error));
    await_depth(&midend, 2);
    ck_assert(midend_choose_move(&midend, NULL, &choice, &error));
    ck_assert(!midend_background_is_running(&midend));
    ck_assert(!midend_background_result(&midend, &result));
    midend_free(&midend);
}

TEST(only_the_expert_ponders_and_it_ends_by_itself)
{
    struct midend midend;
    midend_begin(&midend, 1, NULL);
    midend_set_level(&midend, LEVEL_HARD);
    midend_ponder(&midend);
    ck_assert_ptr_null(midend.background);

    midend_set_level(&midend, LEVEL_EXPERT);
    midend_ponder(&midend);
    await_depth(&midend, 1);
    while (midend_background_is_running(&midend))
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    midend_free(&midend);
}

TEST(commands_are_answered_while_the_expert_ponders)
{
    struct terminal terminal =
        at_prompt("play", "breakthrough", "--level=expert", "--time", NO_TIME);
    assert_contains(terminal_enter(&terminal, "a2-a3"), "Backrank plays");
    assert_contains(terminal_enter(&terminal, "h2-h3"), "Backrank plays");
    assert_contains(terminal_enter(&terminal, "hint"), "Hint:");
    assert_contains(terminal_enter(&terminal, "g2-g3"), "Backrank plays");
    terminal_enter(&terminal, "new 5x6");
    assert_contains(terminal_enter(&terminal, "a2-a3"), "Backrank plays");
    terminal_leave(&terminal);
}
