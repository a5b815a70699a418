/* What a newcomer is told of a game. */
#ifndef BACKRANK_LESSON_H
#define BACKRANK_LESSON_H

struct game_lesson {
    const char *pitch; /* what the game is about, in a line of at most 55 columns */
    const char *rules; /* one screen: at most 22 lines of 79 columns; what to type is `quoted` */
};

#endif
