/* Which lessons the player has done, in a file of Backrank's state. A lesson is known by its game
 * and its name, and a teacher's also by the name of its file. */
#ifndef BACKRANK_SESSION_LESSON_PROGRESS_H
#define BACKRANK_SESSION_LESSON_PROGRESS_H

#include "practice/course.h"

enum {
    LESSON_PROGRESS_FORMAT = 1
};

/* Sets `done` in the course's lessons. A failure's message names the file. */
bool lesson_progress_load(struct course *course, struct error *error);

/* Adds one of the course's lessons to the progress as it is now saved. */
bool lesson_progress_add(const struct course *course, const struct lesson *lesson,
                         struct error *error);

/* The game of the last lesson that was done, or NULL. */
const struct game *lesson_progress_game(void);

#endif
