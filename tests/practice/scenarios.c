#include "common.h"

#include <sys/stat.h>

#define SHOT "game: checkers\nname: case\nposition: \"W:W23,26,30:B5,14,16\"\nsteps:\n"
#define RACE "game: breakthrough\nname: case\nposition: \"7p/p7/3P4/8/8/8/8/P7 w\"\nsteps:\n"
#define START "game: breakthrough\nname: case\nsteps:\n"
#define LAST_JUMP "game: checkers\nname: case\nposition: \"W:W22:B18\"\nsteps:\n"

TEST(the_rules_that_others_got_wrong_pass)
{
    share_tables();
    const struct run run = backrank(NULL, "run", source_path("tests/practice/rules.yaml"));
    assert_status(run, 0);
    assert_contains(run.out, "ok 16 - A runner wins in two moves\n1..16\n");
    assert_lacks(run.out, "not ok");
}

TEST(format_1_scenarios_still_run)
{
    share_tables();
    const struct run run = backrank(NULL, "run", source_path("tests/frozen/scenario.yaml"));
    ck_assert_str_eq(run.out, "ok 1 - Every kind of step\nok 2 - A drawn board\n1..2\n");
}

/* A step that holds, the same made wrong, and what the report then says. */
static const struct {
    const char *head, *right, *wrong, *report;
} twins[] = {
    {SHOT, "play: 23-18", "play: 23-14", "unreachable"},
    {SHOT, "play: [23-18, 14x23]", "play: [23-18, 5-9]", "capture-required"},
    {SHOT, "illegal: 26-23", "illegal: 26-22", "a legal move"},
    {SHOT, "illegal: [26-23, 5-9]", "illegal: [26-23, 26-22]", "26-22 is not refused"},
    {SHOT, "illegal: {move: 26-23, reason: occupied}", "illegal: {move: 26-23, reason: no-piece}",
     "another reason"},
    {SHOT, "illegal: {move: 26-2e, reason: bad-notation}", "illegal: 26-2e", "bad-notation"},
    {SHOT "  - play: 23-18\n", "undo: 1", "undo: 2", "too little to undo"},
    {LAST_JUMP, "computer: easy", "computer: easy\n  - computer: easy", "the game is over"},
    {SHOT, "expect: {turn: light}", "expect: {turn: red}", "found:      white"},
    {SHOT, "expect: {result: unfinished}", "expect: {result: draw}", "found:      unfinished"},
    {SHOT, "expect: {position: \"W:W30,26,23:B5,14,16\"}",
     "expect: {position: \"B:W30,26,23:B5,14,16\"}", "`position`"},
    {SHOT, "expect: {pieces: {black: 3}}", "expect: {pieces: {white: 3, black: 2}}",
     "3 white and 2 black"},
    {SHOT, "expect: {legal: [30-25, 26-22, 23-19, 23-18]}",
     "expect: {legal: [30-25, 26-22, 23-19]}", "4 moves"},
    {LAST_JUMP "  - play: 22x15\n", "expect: {legal: []}", "expect: {legal: [15-10]}", "game-over"},
    {LAST_JUMP, "expect: {legal: 22x15}", "expect: {legal: []}", "0 moves"},
    {RACE, "expect: {best: [d6-c7, d6-d7, d6-e7]}", "expect: {best: [a1-a2]}", "best play:  d6-"},
    {RACE, "expect: {value: win}", "expect: {value: loss}", "found:      win"},
    {RACE, "expect: {plies: 3}", "expect: {plies: 5}", "found:      3"},
    {RACE, "expect: {turn: white, plies: 3}", "expect: {turn: white, plies: 1}", "`plies`"},
};

TEST_EACH(a_step_fails_when_it_is_made_wrong, COUNT_OF(twins))
{
    const struct run run = run_text(formatted("%s  - %s\n---\n%s  - %s\n", twins[row].head,
                                              twins[row].wrong, twins[row].head, twins[row].right));
    assert_status(run, 1);
    assert_contains(run.out, "not ok 1 - case\n# case.yaml:");
    assert_contains(run.out, twins[row].report);
    assert_contains(run.out, "\nok 2 - case\n1..2\n");
}

static const struct {
    const char *text, *report;
} slips[] = {
    {START "  - paly: e2-e3\n", "play"},
    {START "  - expect: {tunr: white}\n", "turn"},
    {START "  - expect:\n", "checks nothing"},
    {START "  - expect: {}\n", "checks nothing"},
    {START "  - say: hello\n", "checks nothing"},
    {START "  - play: []\n", "needs a move"},
    {START "  - illegal: {reason: occupied}\n", "needs a move"},
    {START "  - illegal: {move: e1-e2, raeson: occupied}\n", "reason"},
    {START "  - illegal: {move: e1-e2, reason: ocupied}\n", "did you mean `occupied`"},
    {START "  - e2-e3\n", "a step is one of"},
    {START "  - play: e2-e3\n    undo: 1\n", "a step is one of"},
    {START "  - computer: clever\n", "easy, medium"},
    {START "  - expect: {value: unknown}\n", "win, loss or draw"},
    {START "  - expect: {result: won}\n", "white, black, draw"},
    {START "  - expect: {turn: blue}\n", "white or black"},
    {START "  - expect: {pieces: {}}\n", "must count"},
    {START "  - expect: {best: []}\n", "must list"},
    {START "  - expect: {legal: [e2-e3, e2e3]}\n", "twice"},
    {START "  - expect: {position: nonsense}\n", "step 1"},
    {SHOT "  - expect: {pieces: {red: 3, black: 3}}\n", "twice"},
    {"game: checkers\nname: case\nsteps: []\n", "checks nothing"},
    {"game: checkers\nname: case\nsetps:\n  - play: 11-15\n", "steps"},
    {"game: checkers\nname: case\n", "steps"},
    {"game: checkers\nsteps:\n  - play: 11-15\n", "name"},
    {"game: checkers\nmoves: [11-15]\n", "nothing to check"},
    {"", "not ok 1"},
};

TEST_EACH(a_slip_of_the_pen_never_passes, COUNT_OF(slips))
{
    const struct run run = run_text(slips[row].text);
    assert_status(run, 1);
    assert_contains(run.out, "not ok");
    assert_contains(run.out, slips[row].report);
}

TEST(a_failure_shows_its_place_and_the_board)
{
    const struct run run = run_text(SHOT "  - play: 23-18\n  - expect: {turn: white}\n");
    assert_contains(run.out, "# case.yaml:6:20: error: step 2: `turn` is not as expected\n"
                             "#   expected:   white\n"
                             "#   found:      black\n"
                             "#   position:   B:W18,26,30:B5,14,16\n");
    assert_contains(run.out, "18w");
    assert_contains(run.err, "case.yaml:6:20: error:");
}

TEST(a_value_beyond_the_budget_never_passes)
{
    write_file("case.yaml",
               START "  - expect: {value: win}\n---\n" START "  - expect: {plies: 9}\n");
    const struct run run = backrank(NULL, "run", "case.yaml", "--nodes", "1000");
    assert_contains(run.out, "found:      unknown");
    assert_contains(run.out, "no proven length");
}

TEST(a_name_cannot_pass_for_a_directive)
{
    const struct run run = run_text("game: checkers\nname: \"a # TODO\"\nsteps: [undo: 1]\n");
    assert_contains(run.out, "not ok 1 - a \\# TODO\n");
}

TEST(folders_are_run_in_order_and_a_missing_file_is_status_2)
{
    ck_assert_int_eq(mkdir("set", S_IRWXU) | mkdir("set/a", S_IRWXU) | mkdir("none", S_IRWXU), 0);
    write_file("set/b.yml", "game: breakthrough\nname: second\nsteps: [play: e2-e3]\n");
    write_file("set/a/z.yaml", "game: breakthrough\nname: first\nsteps: [play: e2-e3]\n");
    write_file("set/notes.md", "Not a scenario.\n");
    struct run run = backrank(NULL, "run", "set");
    ck_assert_str_eq(run.out, "ok 1 - first\nok 2 - second\n1..2\n");
    assert_status(backrank(NULL, "run", "none"), 1);
    run = backrank(NULL, "run", "missing.yaml", "set");
    assert_status(run, 2);
    assert_contains(run.out, "ok 3 - second\n1..3\n");
}
