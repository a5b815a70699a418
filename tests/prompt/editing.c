/* Entering a game, annotating it, and setting up a position. */
#include "helpers.h"

#define PASTE(text) "\033[200~" text "\033[201~"

TEST(pasted_text_is_a_game_or_a_position)
{
    struct terminal terminal = at_prompt("play", "breakthrough");
    const char *game = PASTE("[Event \"Pasted\"]\r\r1. 11-15 {two\rlines} 23-19\r2. 8-11 *\r");
    assert_contains(terminal_enter(&terminal, game), "Took that as a game.");
    terminal_enter(&terminal, "2... 22-17 3. 4-8");
    assert_contains(terminal_enter(&terminal, "history all"),
                    "Pasted\n\n1. 11-15 {two lines} 1... 23-19 2. 8-11 22-17 [3. 4-8]\n");
    assert_contains(terminal_enter(&terminal, PASTE("1. 9-13 9-14\r2. 5-9")), "ply 2, 9-14");
    assert_contains(terminal_enter(&terminal, "[Event \"Alone\"]"), "has no moves");
    terminal_enter(&terminal, PASTE("setup Black: 12, 14\rWhite: King 19\rBlack to play"));
    assert_contains(terminal_enter(&terminal, "position"), "B:WK19:B12,14");
    terminal_leave(&terminal);
}

TEST(a_review_stays_in_the_game_and_can_be_taken_back)
{
    struct terminal terminal = at_prompt("play", "breakthrough", "--friend");
    terminal_enter(&terminal, "position 8/8/8/8/8/1p6/P7/7P w");
    terminal_enter(&terminal, "line h1-h2 b3-b2 h2-h3 b2-b1");
    assert_contains(terminal_enter(&terminal, "review " NO_TIME), "`mistake` steps");
    assert_contains(terminal_enter(&terminal, "mistake"), "1. h1-h2??\nReview: blunder");
    assert_contains(terminal_enter(&terminal, "history all"), "\n  (1. a2xb3");
    assert_contains(terminal_enter(&terminal, "undo"), "Took back the review's notes.");
    assert_lacks(terminal_enter(&terminal, "history all"), "Review");
    terminal_leave(&terminal);
}

TEST(a_review_in_a_script_waits_until_notes_are_asked_for)
{
    const char *reviewed =
        "position 8/8/8/8/8/1p6/P7/7P w\nh1-h2\nb3-b2\nh2-h3\nb2-b1\nreview " NO_TIME "\n";
    assert_contains(with_friend("breakthrough", formatted("%shistory\nundo\n", reviewed)),
                    "  1. h1-h2     b3-b2 ");
    assert_contains(with_friend("breakthrough", formatted("%ssave a.pdn\nundo\n", reviewed)),
                    "Took back 2... b2-b1");
    assert_contains(read_file("a.pdn"), "h1-h2??");
    assert_contains(read_file("a.pdn"), "[Chances ");
    assert_contains(with_friend("breakthrough", formatted("%smistake\n", reviewed)), "1. h1-h2??");
}

TEST(analysis_stands_with_each_board_of_a_script)
{
    const char *out = with_friend("checkers", "time " NO_TIME "\nanalysis on\n11-15\n"
                                              "analysis off\n23-19\n");
    ck_assert_int_eq(occurrences(out, "Best for Black, depth"), 1);
    ck_assert_int_eq(occurrences(out, "Best for White, depth"), 1);
}

TEST(analysis_follows_the_board_at_a_terminal)
{
    struct terminal terminal = at_prompt("play", "breakthrough", "--friend");
    terminal_type(&terminal, "analysis on\n");
    terminal_expect(&terminal, "Best for White, depth");
    terminal_type(&terminal, "e2-e3\n");
    terminal_expect(&terminal, "Best for Black, depth");
    terminal_type(&terminal, "quit\n");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}
