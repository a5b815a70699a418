#include "core/game.h"

EMBED_FILE(breakthrough_course, "examples/lessons/breakthrough-course.yaml");
EMBED_FILE(breakthrough_puzzles, "examples/puzzles/breakthrough.yaml");
EMBED_FILE(breakthrough_puzzles_2, "examples/puzzles/breakthrough-2.yaml");

static const struct embedded_file puzzles[] = {
    {breakthrough_puzzles, breakthrough_puzzles_end},
    {breakthrough_puzzles_2, breakthrough_puzzles_2_end},
    {0},
};

const struct game_lesson breakthrough_lesson = {
    .puzzles = puzzles,
    .course = {breakthrough_course, breakthrough_course_end},
    .pitch = "be first to get a piece to the far row",
    .rules = "Breakthrough, invented by Dan Troyka in 2000\n"
             "\n"
             "Be the first to get one piece to the far row, or take every enemy piece.\n"
             "White moves first. Nobody may pass, and there are no draws.\n"
             "\n"
             "A piece moves one row forward:          \tIt captures diagonally only:\n"
             "\t\n"
             "    3 |  o  |  o  |  o  |               \t    5 | [b] | [b] |     |\n"
             "    2 |     | (w) |     |               \t    4 |     | (w) |     |\n"
             "         d     e     f                  \t         d     e     f\n"
             "\t\n"
             "It may step straight or diagonally      \tWhite may take d5 and stand there.\n"
             "onto an empty square.                   \tThe piece on e5 just blocks the way.\n"
             "\n"
             "You never have to capture. Only a capture stops an intruder, so keep some\n"
             "guards at home, and advance with a friend diagonally behind to take back.\n"
             "\n"
             "Type a move as two squares: `e2-e3`, or `e4xd5`, or just `e2e3`.\n"
             "Type one square, such as `e2`, to see where that piece can go.\n"
             "To learn by playing, type `learn breakthrough`.",
};
