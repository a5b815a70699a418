/* How goals are proven, and what happens where they cannot be. */
#include "common.h"

#include "core/notation.h"
#include "games/games.h"
#include "practice/attempt.h"

#define RACE "game: breakthrough\nname: case\nposition: \"7p/p7/3P4/8/8/8/8/P7 w\"\n"
#define SHOT "game: checkers\nname: case\nposition: \"W:W23,26,30:B5,14,16\"\n"

TEST(format_1_puzzles_are_still_proven)
{
    share_tables();
    ck_assert_str_eq(backrank(NULL, "run", FROZEN_PUZZLES).out,
                     "ok 1 - Three roads\nok 2 - Two for one\nok 3 - Hold on\n1..3\n");
}

TEST(a_solution_may_number_its_moves)
{
    assert_status(run_text(RACE "goal: win\nsolution: 1. d6-d7 1 ... a7-a6\n"), 1);
    assert_status(run_text(RACE "goal: win\nsolution: 1) d6-d7 1. ... a7-a6 2.d7-d8\n"), 0);
}

static const struct {
    const char *text, *report;
} wrong[] = {
    {RACE "goal: win\nwithin: 1\n", "the goal is refuted"},
    {RACE "goal: win\nwithin: 2\nsolution: [a1-a2]\n", "a1-a2, ply 1 of the solution, is refuted"},
    {RACE "goal: win\nwithin: 2\nsolution: [d6-d7, a7-a6, a1-a2]\n", "ply 3 of the solution"},
    {RACE "goal: win\nsolution: [d6-d8]\n", "case.yaml:5:12"},
    {SHOT "goal: gain\npieces: 2\nwithin: 1\n", "White can gain 2 pieces within 1 move"},
    {"game: checkers\nname: case\nposition: \"B:WK10:BK2\"\ngoal: draw\n", "refutation: 2-"},
    {"game: checkers\nname: case\nposition: \"B:WK19,K23:B12,K28\"\ngoal: win\n", "refuted"},
    {"game: checkers\nname: case\nposition: \"W:WK31,K32:BK1\"\ngoal: win\n"
     "solution: 32-28 1-5 28-32 5-1 32-28 1-5 28-32 5-1\n",
     "5-1 draws the solution by rule"},
    {SHOT "goal: gain\nwithin: 1\n", "needs `pieces: N`"},
    {SHOT "goal: gain\npieces: 1\n", "needs `within: N`"},
    {SHOT "goal: win\npieces: 1\n", "only with the goal `gain`"},
    {SHOT "goal: triumph\n", "win, draw, gain or hold"},
    {SHOT "goal: win\nwihtin: 1\n", "within"},
    {SHOT "goal: win\ndifficulty: 6\n", "from 1 to 5"},
    {SHOT "gaol: win\n", "goal"},
    {"game: checkers\ngoal: win\n", "name"},
    {RACE "moves: [d6-d7, a7-a6, d7-d8]\ngoal: win\n", "the game is over"},
};

TEST_EACH(a_wrong_puzzle_fails, COUNT_OF(wrong))
{
    const struct run run = run_text(wrong[row].text);
    assert_status(run, 1);
    assert_contains(run.out, "not ok 1");
    assert_contains(run.out, wrong[row].report);
}

TEST(a_puzzle_beyond_the_budget_is_unproven)
{
    write_file("case.yaml", "game: breakthrough\nname: case\ngoal: win\n");
    const struct run run = backrank(NULL, "run", "case.yaml", "--nodes", "2k");
    assert_status(run, 1);
    assert_contains(run.out, "the goal is unproven");
    assert_contains(run.out, "2,000 nodes");
}

static const struct {
    const char *text, *report;
    int status;
} objects[] = {
    {SHOT "goal: gain\npieces: 1\nwithin: 1\n",
     "\"first_moves\":[\"23-18\"],\"unsettled_moves\":[],\"unique\":true}", 0},
    {RACE "goal: win\nwithin: 2\n", "\"d6-e7\"],\"unsettled_moves\":[],\"unique\":false}", 0},
    {RACE "goal: win\nwithin: 2\nsolution: [a1-a2]\n", "\"unique\":false}", 1},
    {RACE "goal: win\nwithin: 1\n",
     "\"ok\":false,\"skipped\":false,\"errors\":[{\"code\":\"refuted\"", 1},
    {RACE "goal: win\nwithin: 1\n", "\"unique\":null}", 1},
    {SHOT "goal: triumph\n", "\"code\":\"bad-value\",\"line\":4,\"column\":7", 1},
    {SHOT "steps: [{expect: {turn: white}}]\n",
     "{\"file\":\"case.yaml\",\"number\":1,\"line\":1,\"game\":\"checkers\",\"name\":\"case\","
     "\"kind\":\"scenario\",\"ok\":true,\"skipped\":false,\"errors\":[]}\n",
     0},
    {SHOT "steps: [{expect: {turn: black}}]\n", "\"expected\":\"black\",\"found\":\"white\"", 1},
};

TEST_EACH(json_gives_one_object_a_document, COUNT_OF(objects))
{
    share_tables();
    write_file("case.yaml", objects[row].text);
    const struct run run = backrank(NULL, "run", "case.yaml", "--json");
    assert_status(run, objects[row].status);
    assert_contains(run.out, objects[row].report);
    ck_assert_int_eq(occurrences(run.out, "\n"), 1);
}

TEST(json_has_an_object_for_a_fault_outside_any_document)
{
    write_file("game.yaml", "game: checkers\nmoves: [11-15]\n");
    struct run run = backrank(NULL, "run", "game.yaml", "--json");
    assert_status(run, 1);
    assert_contains(run.out, "\"kind\":\"game\",\"ok\":true,\"skipped\":true");
    assert_contains(run.out, "{\"file\":null,\"number\":null");
    run = backrank(NULL, "run", "missing.yaml", "--json");
    assert_status(run, 2);
    assert_contains(run.out, "\"code\":\"cannot-read\"");
}

/* a7xb8 wins at once, and after any other move the game has hardly begun. */
TEST(a_first_move_is_not_called_the_only_one_while_another_is_unsettled)
{
    write_file("case.yaml", "game: breakthrough\nname: case\ngoal: win\n"
                            "position: \"pppppppp/Pppppppp/8/8/8/8/1PPPPPPP/PPPPPPPP w\"\n");
    const char *out = backrank(NULL, "run", "case.yaml", "--json", "--nodes=2k").out;
    assert_contains(out, "\"first_moves\":[\"a7xb8\"],\"unsettled_moves\":[\"");
    assert_contains(out, "\"unique\":null");
}

/* Nothing is accepted or shown as a solution on a guess. */

#define WIN RACE "goal: win\n"

static const char *play(const char *text, const char *script)
{
    share_tables();
    write_file("case.yaml", text);
    return backrank(script, "puzzle", "case.yaml", "--keep-going").out;
}

static const struct {
    const char *text, *shown, *end;
} solutions[] = {
    {WIN "solution: [d6-e7]\n", "Solution: d6-e7 ", "White wins"},
    {WIN "within: 2\nsolution: [a1-a2, a7-a6]\n", "Solution: d6-", "White wins"},
    {WIN "within: 2\nsolution: [d6-c7, a7-a6, a1-a2]\n", "Solution: d6-c7 a7-a6 c7-", "White wins"},
    {"game: checkers\nname: case\nposition: \"W:WK19,K23:B12,K28\"\ngoal: win\nsolution: [23-27]\n",
     "Solution: 1... 23-27 ", "White wins"},
    {"game: checkers\nname: case\nposition: \"W:W23,26,30:B5,14,16\"\ngoal: gain\npieces: 1\n"
     "within: 1\nsolution: [23-18]\n",
     "Solution: 23-18 14x23 26x19x12\n", "White 2, Black 1"},
    {"game: checkers\nname: case\nposition: \"B:WK29:BK1\"\ngoal: draw\nwithin: 3\nsolution: 1-5\n",
     "Solution: 1-5 ", "step 0 of 5"},
};

TEST_EACH(a_solution_that_is_short_or_wrong_is_played_on_to_the_goal, COUNT_OF(solutions))
{
    const char *out = play(solutions[row].text, "solution\nlast\n");
    assert_contains(out, solutions[row].shown);
    assert_contains(out, solutions[row].end);
}

/* The start of Breakthrough, as a win that so few nodes can neither prove nor refute. */
struct open_case {
    struct analyst analyst;
    struct puzzle puzzle;
    struct line line;
};

static void begin(struct open_case *open)
{
    const struct game *game = games_find("breakthrough");
    struct analyst_limits limits = analyst_repeatable_limits();
    limits.nodes = limits.proof_nodes = 2000;
    *open = (struct open_case){
        .puzzle = {.game = game, .position = game->rules.start, .goal.side = SIDE_WHITE}};
    struct error error;
    ck_assert(analyst_prepare(&open->analyst, game, NULL, &limits, &error));
    line_begin(&open->line, game, &game->rules.start);
}

TEST_EACH(beyond_proof_only_the_setters_move_is_accepted, 2)
{
    struct open_case open;
    struct move_list list;
    begin(&open);
    open.puzzle.game->rules.generate(&open.puzzle.position, &list);
    open.puzzle.solution = (struct proof_line){row, {list.moves[0]}};
    int unknown = 0;
    for (int i = 0; i < list.count; i++) {
        struct ruling ruling;
        attempt_judge(&open.analyst, &open.puzzle, &open.line, list.moves[i], &ruling);
        ck_assert(!ruling.proven);
        ck_assert((ruling.kind == RULING_KEPT) == (row == 1 && i == 0));
        ck_assert(ruling.kind != RULING_UNKNOWN || ruling.line.length == row);
        unknown += ruling.kind == RULING_UNKNOWN;
    }
    ck_assert_int_gt(unknown, 0);
    line_free(&open.line);
    analyst_free(&open.analyst);
}

TEST(beyond_proof_a_draw_is_not_solved_by_lasting)
{
    struct open_case open;
    struct move_list list;
    begin(&open);
    open.puzzle.goal = (struct goal){.kind = GOAL_DRAW, .side = SIDE_WHITE, .within = 1};
    open.puzzle.game->rules.generate(&open.puzzle.position, &list);
    line_play(&open.line, list.moves[0]);
    ck_assert(!attempt_is_solved(&open.analyst, &open.puzzle, &open.line));
    line_free(&open.line);
    analyst_free(&open.analyst);
}

/* The goal `hold`. */

/* White's a6 runs through unless c8-b7 covers its squares. */
#define RUNNER                                                                                     \
    "game: breakthrough\nname: case\nposition: \"2p5/2p1pp2/8/1P1pP3/8/6P1/PP4P1/8 b\"\n"          \
    "goal: hold\n"

/* Black's man on 9 is attacked, and can only be traded. */
#define TRADE                                                                                      \
    "game: checkers\nname: case\nposition: \"B:WK5,17,22:B9,13,K15\"\ngoal: hold\npieces: 1\n"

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
