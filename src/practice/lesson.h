/* Lessons: a few words, a position and a move to find, several times over. */
#ifndef BACKRANK_PRACTICE_LESSON_H
#define BACKRANK_PRACTICE_LESSON_H

#include "practice/puzzle.h"

enum {
    MAX_EXERCISES = 64 /* in one lesson, so that a set of them is a uint64_t */
};

enum exercise_kind {
    EXERCISE_TALK,   /* nothing is asked */
    EXERCISE_ANSWER, /* one move is asked for, and the teacher lists the right ones */
    EXERCISE_GOAL    /* a puzzle, played out against the best defence */
};

/* What the teacher has against a move. Both members belong to the lesson's document. */
struct objection {
    const char *text;              /* or NULL */
    const struct yaml_value *play; /* a text of legal moves that follow the move; or NULL */
};

/* Its texts belong to the lesson's document, and are NULL where absent. */
struct exercise {
    enum exercise_kind kind;
    const struct yaml_value *source;
    struct position start;
    struct proof_line prelude; /* the moves that are played for the pupil, from `start` */
    struct puzzle puzzle;      /* the position after those; and any goal, with its solution */
    struct move_list answers;
    int tables;     /* the pieces of the tables that the goal's proof needs; 0 for the default */
    bool is_stage;  /* the end of the solution counts as the goal */
    uint64_t marks; /* the squares that `say` speaks of */

    const char *say;
    const char *hint;
    const char *done;
    const char *remarks[MAX_PROOF_PLIES + 1]; /* after so many plies of the solution */
    struct objection objections[MAX_MOVES];   /* to each first move, as the rules list them */
    struct objection objection;               /* to any other wrong first move */
};

/* A zeroed one may be freed. */
struct lesson {
    const struct game *game;
    struct yaml_value *document; /* owned */
    const char *name;
    struct exercise *exercises; /* owned; at least one */
    int exercise_count;
    bool done; /* by this player */
};

/* Reads a legal document of the kind DOCUMENT_LESSON. On failure there is nothing to free. */
bool lesson_read(struct lesson *lesson, const struct reading *reading, struct error *error);

void lesson_free(struct lesson *lesson);

/* Whether each goal is proven and kept by its solution, and no answer can be punished. A goal
 * whose tables are not built need only escape refutation, and `*tables_wanted` is then their size;
 * otherwise it is 0. In tutor.c. */
bool lesson_prove(struct analyst *analyst, const struct lesson *lesson, int *tables_wanted,
                  struct failure *failure);

/* The lessons of one file, or those that are built in for one game. A zeroed one may be freed. */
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

#endif
