/* A teacher's files: what is refused, and what `run` proves of the rest. */
#include "../puzzle/common.h"

#define SHOT "position: 'W:W23,26,30:B5,14,16', say: Go, "
#define GAIN SHOT "goal: gain, pieces: 1, within: 1, "
#define PAYNE "position: 'W:WK22,K26:B13,K14,K15', say: Go, tables: 5, "

static void write_lesson(const char *exercise)
{
    share_tables();
    write_file("a.yaml", formatted("game: checkers\nname: A\nexercises:\n  - {%s}\n", exercise));
}

static const struct {
    const char *exercise;
    const char *message;
} faults[] = {
    {"answer: 11-15", "an exercise needs `say`"},
    {"say: Go, anwser: 11-15", "`answer`"},
    {"say: [a, b]", "`say`"},
    {"say: Go, position: 'W:W99:B1'", "99"},
    {"say: Go, position: 'W:W22:B1', board: x", "not both"},
    {"say: Go, board: x", "`board` and `turn` go together"},
    {"say: Go, board: x, turn: green", "white or black"},
    {"say: Go, play: 11-15 11-16", "11"},
    {"say: Go, mark: 33", "squares of the board"},
    {"say: Go, answer: 22-18", "22"},
    {"say: Go, answer: []", "`answer` needs a move"},
    {"say: Go, answer: 11-15, goal: win", "`answer` or `goal`, not both"},
    {"say: Go, solution: 11-15", "`solution` needs a `goal`"},
    {"say: Go, hint: Look", "`hint` needs an `answer` or a `goal`"},
    {"say: Go, position: 'B:W32:B28', goal: win", "the game is over"},
    {GAIN "solution: [{say: Now}]", "each `say` follows a move"},
    {GAIN "until: solution", "has no `solution`"},
    {GAIN "until: dawn", "goal or solution"},
    {GAIN "tables: 6", "`tables` goes only with"},
    {SHOT "goal: win, tables: 5", "the position has 6 pieces"},
    {GAIN "wrong: {26-22: {play: 26-22}}", "26"},
    {GAIN "wrong: {26-22: {sya: No}}", "`say`"},
    /* These can be read, but do not hold. */
    {SHOT "goal: gain, pieces: 2, within: 1", "exercise 1: "},
    {GAIN "solution: 26-22", "26-22, ply 1 of the solution, is refuted"},
    {GAIN "wrong: {23-18: No}", "23-18 is listed as `wrong`, yet it would be accepted"},
    {"position: 'W:W23,30:B4,14', say: Go, answer: 23-18", "is an `answer`, yet it loses a piece"},
    {"position: 'W:W23:B14', say: Go, answer: 23-18", "is an `answer`, yet it loses the game"},
    {PAYNE "goal: draw, solution: 22-17", "22-17 is in the solution, yet it gives the goal up"},
    {"position: 'W:WK28:BK19', say: Go, goal: win, tables: 5", "White cannot win"},
    {"position: 'W:WK14,K15:BK1', say: Go, goal: win, "
     "solution: 14-18 1-5 18-14 5-1 14-18 1-5 18-14 5-1",
     "5-1 draws the solution by rule"},
};

TEST_EACH(a_fault_is_named_with_its_line, COUNT_OF(faults))
{
    write_lesson(faults[row].exercise);
    const struct run run = backrank(NULL, "run", "a.yaml");
    assert_status(run, 1);
    assert_contains(run.err, "a.yaml:4:");
    assert_contains(run.err, faults[row].message);
}

TEST(the_frozen_lesson_is_proven_and_played)
{
    share_tables();
    const char *path = source_path("tests/frozen/lesson.yaml");
    const struct run proof = backrank(NULL, "run", "--json", path);
    assert_status(proof, 0);
    assert_contains(proof.out, "\"kind\":\"lesson\",\"ok\":true");
    assert_contains(proof.out, "\"tables_wanted\":5");
    const char *moves = "next\n30-26\n32-27\nhint\n31-26\nnext\n23-18\n26x12\nnext\n26-23\n";
    const struct run run = backrank(moves, "learn", path);
    assert_status(run, 0);
    for (const char *const *part =
             (const char *const[]){"Black begins.", "That opens 25.", "That is a bridge man.",
                                   "the middle man", "It holds.", "Collect.", "That was lesson 1.",
                                   NULL};
         *part; part++)
        assert_contains(run.out, *part);
    assert_contains(backrank(formatted("load '%s'\n", path), "play", "checkers").out,
                    "Lesson 1: A frozen lesson");
}
