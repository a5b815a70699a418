/* The table of checkers, which is also called English draughts. */
#include "games/checkers/checkers.h"

/* tests/bench/ladder.sh measures each level against the one below. The named levels are a promise:
 * with a seed, they play as in every release. */
static const struct game_ladder ladder = {
    .easy = 4,
    .medium = 10,
    .hard = 15,
    .levels[1] = {.nodes = 40, .noise = 110, .haste = 125},
    .levels[2] = {.nodes = 40, .noise = 110, .haste = 76},
    .levels[3] = {.nodes = 40, .noise = 110, .haste = 42},
    .levels[4] = {.nodes = 40, .noise = 110, .haste = 20},
    .levels[5] = {.nodes = 40, .noise = 95, .haste = 6},
    .levels[6] = {.nodes = 50, .noise = 85},
    .levels[7] = {.nodes = 110, .noise = 70},
    .levels[8] = {.nodes = 260, .noise = 55},
    .levels[9] = {.nodes = 640, .noise = 40},
    .levels[10] = {.nodes = 1500, .noise = 25},
    .levels[11] = {.nodes = 3800, .noise = 20},
    .levels[12] = {.nodes = 9500, .noise = 15},
    .levels[13] = {.nodes = 24000, .noise = 11},
    .levels[14] = {.nodes = 60000, .noise = 8},
    .levels[15] = {.nodes = 150000, .noise = 5},
    .levels[16] = {.nodes = 4500},
    .levels[17] = {.nodes = 12000},
    .levels[18] = {.nodes = 33000},
    .levels[19] = {.nodes = 90000},
};

EMBED_FILE(checkers_course, "examples/lessons/checkers-course.yaml");
EMBED_FILE(checkers_puzzles, "examples/puzzles/checkers.yaml");
EMBED_FILE(checkers_classics, "examples/puzzles/classics.yaml");
EMBED_FILE(checkers_puzzles_2, "examples/puzzles/checkers-2.yaml");

static const struct embedded_file puzzles[] = {
    {checkers_puzzles, checkers_puzzles_end},
    {checkers_classics, checkers_classics_end},
    {checkers_puzzles_2, checkers_puzzles_2_end},
    {0},
};

static const struct game_lesson lesson = {
    .puzzles = puzzles,
    .course = {checkers_course, checkers_course_end},
    .pitch = "jump and capture until the other side cannot move",
    .rules = "Checkers (English draughts)\n"
             "\n"
             "You win when the other side has no piece left, or no move. Black moves first.\n"
             "\n"
             "  9    :::::10       \tA man steps one square diagonally forward.\n"
             "    x  :::::     \t\n"
             "  :::::14   :::::    \tIt captures by jumping forward over an enemy piece to the\n"
             "  ::::: [b] :::::    \tempty square beyond. Here White jumps 18x9 and takes 14.\n"
             "  17   :::::18   \t\n"
             "       ::::: (w)     \tIf you can capture you must, and a jump goes on while it\n"
             "                     \tcan. Among several captures, choose any.\n"
             "\n"
             "A man that reaches the far row becomes a king, =W= or =B=, which ends the turn.\n"
             "A king steps and jumps backward as well, still one square at a time.\n"
             "\n"
             "It is a draw when the same position stands for the third time, or after 40\n"
             "moves each in which nothing was captured and no man moved.\n"
             "\n"
             "Type a move by its squares' numbers: `11-15`, or `22x15x8` for a double jump.\n"
             "Type one square, such as `11`, to see where that piece can go.\n"
             "To learn by playing, type `learn checkers`.",
};

static int jumped_square(int from, int to)
{
    return (from + to) / 2;
}

const struct game checkers_game = {
    .name = "checkers",
    .title = "Checkers",
    .alias = "draughts",
    .rules.start = CHECKERS_START,
    .rules.squares = CHECKERS_DARK,
    .rules.squares_name = "dark squares",
    .rules.has_kings = true,
    .rules.must_capture = true,
    .rules.repetition_limit = 3,
    .rules.quiet_limit = 80,
    .rules.generate = checkers_generate,
    .rules.allows_step = checkers_allows_step,
    .rules.play = checkers_play,
    .rules.jumped_square = jumped_square,
    .rules.outcome = checkers_outcome,
    .rules.reversible = checkers_reversible,
    .rules.validate = checkers_validate,
    .rules.start_sized = checkers_start_sized,
    .rules.mirror = checkers_mirror,

    .notation.numbered = true,
    .notation.longest_route = MAX_MOVE_SQUARES,
    .notation.move_example = "11-15",
    .notation.pdn_type = 21,
    .notation.side_aliases = {{"light"}, {"dark", "red"}},
    .notation.read_square = checkers_read_square,
    .notation.write_square = checkers_write_square,
    .notation.resembles_position = checkers_resembles_position,
    .notation.read_position = checkers_read_position,
    .notation.write_position = checkers_write_position,
    .notation.refuse = checkers_refuse,

    .ladder = &ladder,
    .evaluation = &checkers_evaluation,
    .lesson = &lesson,
    .proof = &checkers_proof,
    .endgames = &checkers_endgames,
    .advice = &checkers_advice,
    .theory = &checkers_theory,
};
