#include "common.h"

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
