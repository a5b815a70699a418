/* Answering a pupil's moves. Each line here starts at the position of the exercise's puzzle. */
#ifndef BACKRANK_PRACTICE_TUTOR_H
#define BACKRANK_PRACTICE_TUTOR_H

#include "practice/lesson.h"

enum mark_kind {
    MARK_RIGHT,
    MARK_UNPROVEN, /* neither the solver nor the tables can tell */
    MARK_WRONG
};

/* What the tutor makes of a move. */
struct marking {
    enum mark_kind kind;
    struct sentence words;        /* why it is wrong, or how much slower it is; perhaps empty */
    const char *objection;        /* the teacher's own, or NULL */
    struct proof_line refutation; /* begins with the wrong move; empty where there is none */
};

/* Marks a legal move of the pupil's. */
void tutor_mark(struct analyst *analyst, const struct exercise *exercise, const struct line *line,
                struct move move, struct marking *marking);

/* Whether the pupil has done what was asked, by moves that were not marked wrong. */
bool tutor_is_satisfied(struct analyst *analyst, const struct exercise *exercise,
                        const struct line *line);

/* The move to play next, for either side: the teacher's where the solution passes through this
 * position, and otherwise the best that can be found. The game goes on. */
struct move tutor_move(struct analyst *analyst, const struct exercise *exercise,
                       const struct line *line);

/* After how many plies of the solution this position stands, or -1. A line that has strayed may
 * find its way back, unless it has lost time that the goal does not allow. */
int tutor_place(const struct exercise *exercise, const struct line *line);

#endif
