/* How games end, on the board and by the draw rules. */
#include "../support/games.h"
#include "../support/support.h"

#include "core/notation.h"

static const struct {
    const char *start;
    const char *moves;
    enum result result;
    const char *told;
} endings[] = {
    {"8/8/8/4p3/3P4/8/8/8 w", "d4xe5", RESULT_WHITE, "White wins"},
    {"8/1P6/8/8/8/8/6p1/6PP b", "g2xh1", RESULT_BLACK, "far row"},
    {"8/8/8/8/3P4/8/8/8 w", "", RESULT_WHITE, "White wins"},
    {"B:W5:BK6", "6-1", RESULT_BLACK, "Black wins"},
    {"B:W:B5", "", RESULT_BLACK, "Black wins"},
    {"B:WK8:BK4", "", RESULT_UNFINISHED, ""},
    {"B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1", RESULT_UNFINISHED, ""},
    {"B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32", RESULT_DRAW, "3 times"},
    {"B:WK32:BK1", "1-5 32-28 5-1 28-32 1-6 32-27 6-1 27-32", RESULT_DRAW, "3 times"},
    {"B:WK32:BK1,4", "1-5 32-28 5-1 28-32 4-8 32-28 1-5 28-32 5-1", RESULT_UNFINISHED, ""},
};

TEST_EACH(a_game_ends_as_the_rules_say, COUNT_OF(endings))
{
    struct line line = line_from(endings[row].start);
    char text[ERROR_MESSAGE_SIZE];
    line_add(&line, endings[row].moves);
    line_describe_ending(&line, text, sizeof text);
    ck_assert_int_eq(line_result(&line), endings[row].result);
    ck_assert_int_eq(*text == '\0', endings[row].result == RESULT_UNFINISHED);
    assert_contains(text, endings[row].told);
    line_free(&line);
}

/* Adds king moves with no capture and no third repetition, up to `plies` in all. */
static bool wander(struct line *line, int plies)
{
    if (line->plies == plies)
        return true;
    struct move_list list;
    line->game->rules.generate(line_position(line), &list);
    for (int i = 0; i < list.count && list.moves[i].captures == 0; i++) {
        if (!bits_has(line_position(line)->kings, list.moves[i].from))
            continue;
        line_play(line, list.moves[i]);
        struct move_list replies;
        line->game->rules.generate(line_position(line), &replies);
        if (line_repetitions(line) < 3 && replies.count > 0 && replies.moves[0].captures == 0 &&
            wander(line, plies))
            return true;
        line_rewind(line, line->plies - 1);
    }
    return false;
}

#define KINGS_AND_A_MAN "B:WK32:BK1,12"

TEST(the_game_is_drawn_at_the_eightieth_quiet_ply)
{
    struct line line = line_from(KINGS_AND_A_MAN);
    ck_assert(wander(&line, 80));
    ck_assert_int_eq(line_ending(&line), ENDING_QUIET_LIMIT);
    ck_assert_int_eq(line_result(&line), RESULT_DRAW);

    struct move move;
    struct error error;
    ck_assert(!line_read_move(&line, "12-16", strlen("12-16"), &move, &error));
    ck_assert_str_eq(error.code, "game-over");
    assert_contains(error.message, "40 moves");

    line_rewind(&line, 79);
    ck_assert_int_eq(line_quiet_plies(&line), 79);
    ck_assert_int_eq(line_result(&line), RESULT_UNFINISHED);
    line_free(&line);
}

TEST(a_mans_move_starts_the_count_again)
{
    struct line line = line_from(KINGS_AND_A_MAN);
    ck_assert(wander(&line, 78));
    line_add(&line, "12-16");
    ck_assert_int_eq(line_quiet_plies(&line), 0);
    ck_assert(wander(&line, 79 + 80));
    ck_assert_int_eq(line_ending(&line), ENDING_QUIET_LIMIT);
    line_rewind(&line, 79 + 79);
    ck_assert_int_eq(line_ending(&line), ENDING_NONE);
    line_free(&line);
}

TEST(a_kings_capture_starts_the_count_again)
{
    struct line line = line_from("B:WK32,K14:BK1");
    line_add(&line, "1-5 14-9");
    ck_assert_int_eq(line_quiet_plies(&line), 2);
    line_add(&line, "5x14");
    ck_assert_int_eq(line_quiet_plies(&line), 0);
    line_free(&line);
}

TEST(a_win_on_the_eightieth_ply_is_a_win)
{
    struct line line = line_from("B:W5:BK6");
    line.steps[0].quiet_plies = 79;
    line_add(&line, "6-1");
    ck_assert_int_eq(line_quiet_plies(&line), 80);
    ck_assert_int_eq(line_result(&line), RESULT_BLACK);
    line_free(&line);
}
