/* What a learner is given of a game: its rules in words, its course and its puzzles. */
#ifndef BACKRANK_CORE_LESSON_H
#define BACKRANK_CORE_LESSON_H

#include "base/embed.h"

struct game_lesson {
    const char *pitch; /* what the game is about, in a line of at most 55 columns */
    /* One screen: at most 22 lines of 79 columns, where what to type is `quoted`. For a narrow
     * window, a tab that takes no room parts two columns, and a diagram's lines are indented. */
    const char *rules;
    struct embedded_file course;         /* a file of lessons */
    const struct embedded_file *puzzles; /* files of them, at least one, ending with `{0}` */
};

#endif
