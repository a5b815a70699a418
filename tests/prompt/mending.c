/* `puzzle mine`, from the review that finds a mistake to putting it right. */
#include "helpers.h"

#include "coach/lapse.h"
#include "coach/review.h"
#include "games/games.h"

/* White wins by taking the intruder and running with h6, and loses at once otherwise. */
#define CHANCE "p7/8/7P/8/8/8/3p4/2P1P1P1 w"
#define BLUNDER "position " CHANCE "\ng1-g2\nreview 10ms\n"

TEST(a_reviewed_mistake_is_posed_until_it_is_put_right_unaided)
{
    struct terminal terminal = at_prompt("play", "--position", CHANCE, "--level", "easy");
    assert_contains(terminal_enter(&terminal, "puzzle mine"), "No mistake of yours is known.");
    terminal_enter(&terminal, "level medium");
    terminal_enter(&terminal, "g1-g2");
    assert_contains(terminal_enter(&terminal, "review 10ms"), "puzzle mine");
    terminal_enter(&terminal, "review 10ms");
    terminal_leave(&terminal);
    assert_contains(backrank(NULL, "stats").out, "allowing a forced win (1 of 1)");

    terminal = terminal_start("puzzle", "mine");
    assert_contains(terminal_prompt(&terminal), "you played g1-g2 here");
    assert_contains(terminal_enter(&terminal, "g1-g2"), "g1-g2 is what you played. It allows d2");
    assert_contains(terminal_enter(&terminal, "h6-h7"), "h6-h7 is not good enough.");
    assert_contains(terminal_enter(&terminal, "c1xd2"), "This one will come again.");
    assert_contains(terminal_enter(&terminal, "puzzle"), "1 to put right");
    assert_contains(terminal_enter(&terminal, "e1xd2"), "You have put them all right.");
    assert_contains(terminal_enter(&terminal, "resume"), "Black wins");
    terminal_leave(&terminal);
    assert_lacks(backrank(NULL, "stats").out, "to put right");
}

TEST(hints_and_the_solution_lead_to_the_better_move)
{
    const char *out = with_computer("breakthrough",
                                    "level 7\n" BLUNDER "puzzle mine\nhint\nhint\n"
                                    "solution\na8-a7\nsolution\na8-a7\nundo\nundo\nretry\nc1xd2\n");
    assert_contains(out, "Hint: your mistake was allowing a forced win.");
    assert_contains(out, "Hint: move the piece on ");
    ck_assert_int_eq(occurrences(strstr(out, "Hint:"), "Better was "), 2);
    assert_contains(out, "Black plays a8-a7");
    ck_assert_int_eq(occurrences(out, "Find a better move"), 4);
    assert_contains(last_screen(out), "1 to put right");
}

TEST(the_latest_mistake_comes_first_and_each_has_its_turn)
{
    const char *out = with_computer("breakthrough", "level 7\n" BLUNDER
                                                    "position p7/8/7P/8/8/8/3p4/2P1P2P w\nh1-h2\n"
                                                    "review 10ms\npuzzle mine\npuzzle\npuzzle\n");
    const char *second = strstr(out, "you played g1-g2");
    ck_assert_int_eq(occurrences(out, "you played h1-h2"), 2);
    ck_assert_int_eq(occurrences(second, "you played h1-h2"), 1);
}

static const char *const strangers[][2] = {
    {"opponent friend\n" BLUNDER "puzzle mine\n", "No mistake of yours is known"},
    {"level 7\n" BLUNDER "puzzle mine checkers\n", "No mistake of yours in checkers"},
    {"level 7\n" BLUNDER "puzzle mine 3\n", "takes only a game's name"},
    {"opponent friend\nposition " CHANCE "\ng1-g2\nopponent computer\nreview 10ms\npuzzle mine\n",
     "No mistake of yours is known"},
};

TEST_EACH(only_the_players_own_mistakes_are_posed, COUNT_OF(strangers))
{
    const struct run run = backrank(strangers[row][0], "play", "breakthrough");
    assert_status(run, 1);
    assert_contains(run.err, strangers[row][1]);
}

static const struct judgement findings[LAPSE_KINDS] = {
    [LAPSE_SHOT] = {.pieces_lost = 1, .reply.themes = UINT64_C(1) << THEME_SHOT},
    [LAPSE_LOST_PIECE] = {.pieces_lost = 2, .score = -SCORE_DECIDED},
    [LAPSE_LOST_GAME] = {.score = -SCORE_DECIDED, .better.best.score = SCORE_DECIDED},
    [LAPSE_MISSED_WIN] = {.better.best.score = SCORE_DECIDED, .better.gain = 1},
    [LAPSE_MISSED_GAIN] = {.better.gain = 1},
    [LAPSE_POSITIONAL] = {.score = -SCORE_PIECE},
};

TEST_EACH(a_mistake_has_the_first_kind_that_fits, LAPSE_KINDS)
{
    struct line line = {0};
    line_begin(&line, games_at(0), &games_at(0)->rules.start);
    struct judgement judgement = findings[row];
    judgement.move.to = 1;
    judgement.verdict = VERDICT_INACCURACY;
    const struct review review = {.line = &line, .judgements = &judgement};
    struct lapse lapse;
    ck_assert(!lapse_from_review(&review, 1, &lapse));
    judgement.verdict = VERDICT_MISTAKE;
    ck_assert(lapse_from_review(&review, 1, &lapse));
    ck_assert_int_eq(lapse.kind, row);
    line_free(&line);
}
