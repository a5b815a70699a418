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

/* Reading: lesson.c */

/* Reads a legal document of the kind DOCUMENT_LESSON. On failure there is nothing to free. */
bool lesson_read(struct lesson *lesson, const struct reading *reading, struct error *error);

void lesson_free(struct lesson *lesson);

/* Proving: lesson_proof.c */

/* Whether each goal is proven and kept by its solution, and no answer can be punished. A goal
 * whose tables are not built need only escape refutation, and `*tables_wanted` is then their size;
 * otherwise it is 0. */
bool lesson_prove(struct analyst *analyst, const struct lesson *lesson, int *tables_wanted,
                  struct failure *failure);

#endif
