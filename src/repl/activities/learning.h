/* What the files of the lesson activity share. */
#ifndef BACKRANK_REPL_ACTIVITIES_LEARNING_H
#define BACKRANK_REPL_ACTIVITIES_LEARNING_H

#include "practice/course.h"
#include "practice/tutor.h"
#include "repl/prompt.h"

/* The activity's state. */
struct learning {
    struct repl *repl;
    struct session *board; /* the mid-end's guest, which begins at the exercise's start */
    struct course course;
    struct lesson *lesson;
    const struct exercise *exercise;
    uint64_t passed; /* the lesson's exercises, by index, since it was begun */

    bool asking;         /* the exercise waits for a move */
    struct move doubted; /* the last one that the pupil was advised against; or zeroed */
    int hinted_ply;      /* where the hint that gives no move away was given, or -1 */
    struct line line;    /* the board's, from where the pupil took over */

    /* A wrong move never enters the record. It is only drawn, with so many plies of its
     * refutation, so that the next move that is typed is another try. */
    struct proof_line refutation;
    int plies_shown;
};

static inline int learning_exercise_index(const struct learning *state)
{
    return (int)(state->exercise - state->lesson->exercises);
}

static inline size_t learning_lesson_number(const struct learning *state)
{
    return (size_t)(state->lesson - state->course.lessons) + 1;
}

/* Moving through the course: pacing.c */

/* The commands that differ in a lesson. */
extern const struct command_group pacing_commands;

/* Puts the first exercise of the lesson with this index on the board. */
bool learning_begin_lesson(struct learning *state, size_t index, struct error *error);

/* One exercise: teaching.c */

/* Puts an exercise of the lesson on the board. */
bool learning_pose(struct learning *state, int index, struct error *error);

/* Says what is asked in the position on the board. */
void learning_ask(struct learning *state);

/* Marks the pupil's move, and answers it. */
bool learning_take_move(struct learning *state, struct move move, struct error *error);

/* Gives a hint, and when asked again or `outright`, the move. */
bool learning_hint(struct learning *state, bool outright, struct error *error);

/* A wrong move: correcting.c */

/* Says a teacher's text, unless it is NULL. */
void learning_quote(const struct learning *state, const char *text);

/* Says what is wrong, and begins to show any refutation. */
void learning_correct(struct learning *state, const struct marking *marking);

/* Shows more of a refutation that has begun and not ended. */
void learning_step_refutation(struct learning *state);

/* Puts the part of the refutation that is shown into the scene. */
void learning_draw_refutation(const struct learning *state, struct scene *scene);

#endif
