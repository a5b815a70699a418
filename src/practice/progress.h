/* What the player has done at puzzles, lessons and drills. Each has a file in the saved state. */
#ifndef BACKRANK_PRACTICE_PROGRESS_H
#define BACKRANK_PRACTICE_PROGRESS_H

#include "core/notation.h"
#include "core/position.h"
#include "games/games.h"
#include "practice/lesson.h"

/* Puzzles: which are solved, and how hard the next should be. */

enum {
    PUZZLE_PROGRESS_FORMAT = 1
};

/* A zeroed one is a newcomer's. A puzzle is known by its position, so it may be renamed. */
struct puzzle_progress {
    const struct game *game; /* of the last puzzle, or NULL */
    int points[GAME_COUNT];  /* by the game's place in the list */
    struct position_name *solved;
    size_t solved_count;
    size_t capacity;
};

enum puzzle_outcome {
    PUZZLE_CLEAN,  /* solved at the first try with no hint */
    PUZZLE_HELPED, /* solved in the end */
    PUZZLE_GIVEN_UP
};

/* Replaces the progress with what is saved. A failure's message names the file. */
bool puzzle_progress_load(struct puzzle_progress *progress, struct error *error);

void puzzle_progress_free(struct puzzle_progress *progress);

bool puzzle_progress_has_solved(const struct puzzle_progress *progress,
                                const struct puzzle *puzzle);

void puzzle_progress_note(struct puzzle_progress *progress, const struct puzzle *puzzle,
                          enum puzzle_outcome outcome);

/* `puzzle_progress_note` on the progress as it is now saved. Returns whether that was saved again.
 * Even then `*warning` may be set; but not twice to the same message, so it starts zeroed. */
bool puzzle_progress_store(struct puzzle_progress *progress, const struct puzzle *puzzle,
                           enum puzzle_outcome outcome, struct error *warning);

/* The difficulty that fits, from 1. */
int puzzle_progress_difficulty(const struct puzzle_progress *progress, const struct game *game);

/* Lessons: which are done. A lesson is known by its game and its name, and a teacher's also by the
 * name of its file. */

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

/* Drills: how well the player knows each position that was asked. Time is counted in answers, so a
 * missed position waits for the player however long they stay away. */

enum {
    DRILL_PROGRESS_FORMAT = 1,
    NEVER_DUE = -1
};

struct drill_card {
    const struct game *game;
    struct position position;
    int right; /* answers in a row */
    int due;   /* the count of all answers at which a missed position comes back, or NEVER_DUE */
};

/* A zeroed one is empty. */
struct drill_progress {
    int answers;
    struct drill_card *cards;
    int count;
    size_t capacity;
    struct key_index index;
};

/* Replaces the progress with what is saved. A failure's message names the file. */
bool drill_progress_load(struct drill_progress *progress, struct error *error);

void drill_progress_free(struct drill_progress *progress);

/* The position's card, or NULL where it has never been asked. */
const struct drill_card *drill_progress_find(const struct drill_progress *progress,
                                             const struct position *position);

/* Counts an answer. A missed position is due at once, and then twice more at longer intervals. */
void drill_progress_note(struct drill_progress *progress, const struct game *game,
                         const struct position *position, bool right);

/* `drill_progress_note` on the progress as it is now saved. Returns whether that was saved again.
 * Even then `*warning` may be set; but not twice to the same message, so it starts zeroed. */
bool drill_progress_store(struct drill_progress *progress, const struct game *game,
                          const struct position *position, bool right, struct error *warning);

#endif
