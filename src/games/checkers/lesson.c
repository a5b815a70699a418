#include "core/game.h"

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

const struct game_lesson checkers_lesson = {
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
