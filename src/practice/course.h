/* A course: the lessons of one file, or those that are built in for one game. */
#ifndef BACKRANK_PRACTICE_COURSE_H
#define BACKRANK_PRACTICE_COURSE_H

#include "practice/lesson.h"

/* A zeroed one may be freed. */
struct course {
    char *file;             /* its name with no folder; NULL where the course is built in */
    struct lesson *lessons; /* at least one */
    size_t count;
    size_t capacity;
};

/* Reads the lessons of the file at `path`, or where that is NULL, the game's own. With a file,
 * `game` and `encoding` may be NULL. Fails at the first fault, and then there is nothing to free.
 */
bool course_read(struct course *course, const struct game *game, const char *path,
                 const char *encoding, struct error *error);

void course_free(struct course *course);

/* The index of the first lesson that is not done, or else 0. */
size_t course_next(const struct course *course);

size_t course_count_done(const struct course *course);

/* Prints a heading and a line for each lesson. */
void course_print(FILE *out, const struct course *course);

#endif
