/* Nothing is accepted or shown as a solution on a guess. */
#include "common.h"

#include "core/notation.h"
#include "games/games.h"
#include "practice/attempt.h"

#define RACE "game: breakthrough\nname: case\nposition: \"7p/p7/3P4/8/8/8/8/P7 w\"\ngoal: win\n"

static const char *play(const char *text, const char *script)
{
    share_tables();
    write_file("case.yaml", text);
    return backrank(script, "puzzle", "case.yaml", "--keep-going").out;
}

static const struct {
    const char *text, *shown, *end;
} solutions[] = {
    {RACE "solution: [d6-e7]\n", "Solution: d6-e7 ", "White wins"},
    {RACE "within: 2\nsolution: [a1-a2, a7-a6]\n", "Solution: d6-", "White wins"},
    {RACE "within: 2\nsolution: [d6-c7, a7-a6, a1-a2]\n", "Solution: d6-c7 a7-a6 c7-",
     "White wins"},
    {"game: checkers\nname: case\nposition: \"W:WK19,K23:B12,K28\"\ngoal: win\nsolution: [23-27]\n",
     "Solution: 23-27 ", "White wins"},
    {"game: checkers\nname: case\nposition: \"W:W23,26,30:B5,14,16\"\ngoal: gain\npieces: 1\n"
     "within: 1\nsolution: [23-18]\n",
     "Solution: 23-18 14x23 26x19x12\n", "White 2, Black 1"},
    {"game: checkers\nname: case\nposition: \"B:WK29:BK1\"\ngoal: draw\nwithin: 3\nsolution: 1-5\n",
     "Solution: 1-5 ", "ply 0 of 5"},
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
    ck_assert(analyst_prepare(&open->analyst, game, NULL, &limits, &error) &&
              line_begin(&open->line, game, &game->rules.start));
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
