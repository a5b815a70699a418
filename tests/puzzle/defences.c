/* The goal `hold`. */
#include "common.h"

/* White's a6 runs through unless c8-b7 covers its squares. */
#define RUNNER                                                                                     \
    "game: breakthrough\nname: case\nposition: \"2p5/2p1pp2/8/1P1pP3/8/6P1/PP4P1/8 b\"\n"          \
    "goal: hold\n"

/* Black's man on 9 is attacked, and can only be traded. */
#define TRADE                                                                                      \
    "game: checkers\nname: case\nposition: \"B:WK5,17,22:B9,13,K15\"\ngoal: hold\npieces: 1\n"

static const char *play(const char *text, const char *script)
{
    share_tables();
    write_file("case.yaml", text);
    return backrank(script, "puzzle", "case.yaml").out;
}

static const struct {
    const char *text, *report;
} verdicts[] = {
    {RUNNER "within: 3\nsolution: [c8-b7]\n", "ok 1 - case\n1..1"},
    {RUNNER "within: 3\nsolution: [f7-f6]\n", "f7-f6, ply 1 of the solution, is refuted"},
    {RUNNER "within: 2\nsolution: [f7-f6]\n", "ok 1 - case\n1..1"},
    {RUNNER, "the goal `hold` needs `within: N`"},
    {TRADE "within: 1\nsolution: [9-14]\n", "ok 1 - case\n1..1"},
    {TRADE "within: 1\nsolution: [15-11]\n", "Black can avoid losing a piece for 1 move"},
    {"game: breakthrough\nname: case\nposition: \"7p/P7/8/8/8/8/8/8 b\"\ngoal: hold\nwithin: 1\n",
     "the goal is refuted"},
};

TEST_EACH(to_hold_is_to_disprove_the_other_sides_claim, COUNT_OF(verdicts))
{
    assert_contains(run_text(verdicts[row].text).out, verdicts[row].report);
}

TEST(a_defence_is_solved_once_nothing_is_threatened)
{
    const char *out =
        play(RUNNER "within: 3\nsolution: [c8-b7, e5-d6]\n", "hint\nf7-f6\nc8-b7\nd5-d4\ne7xd6\n");
    assert_contains(out, "Black to play and hold out for 3 moves.");
    assert_contains(out, "White threatens to win, beginning with b5-a6.");
    assert_contains(out, "f7-f6 is refuted by b5-a6");
    assert_contains(out, "c8-b7 is right. Backrank answers e5-d6.");
    assert_lacks(out, "d5-d4 is right");
    assert_contains(strstr(out, "e7xd6 is right"), "Solved! The danger is over.");
    assert_lacks(out, "moves left");
}
