/* The phrases that the coach uses, and what must be true for each. */
#ifndef BACKRANK_TRAIN_PHRASES_H
#define BACKRANK_TRAIN_PHRASES_H

#include "solver/analyst.h"

enum {
    MAX_PHRASES = 96,
    MAX_VALUES = 6 /* in one phrase */
};

/* What has been read so far. */
struct critic {
    struct analyst *analyst;
    const struct game *game;
    const struct line_step *start;
    const char *at; /* just after the phrase */

    /* The move that the words are about now, which `critic_turn_to` changes. */
    struct position before, after;
    struct move move;
    enum side own, other;
    int owed; /* the pieces that the move before it took */

    int variant;            /* the phrase's */
    int values[MAX_VALUES]; /* the phrase's squares, numbers and files, in order */
    const char *named;      /* its move, or the first of its moves */
    bool concrete;          /* the objection names a gain or a loss, and a line shows it */
    bool unexplained;       /* a chance was said to be missed, and no line has shown it yet */
    bool objecting;         /* what is being read is part of the objection, or explains it */
};

/* In a pattern, %q is a square, %n a number, %f a file, %m a move and %w any word. %u is the side
 * whose move is in question, and %o the other. */
struct phrase {
    const char *pattern;
    bool (*check)(struct critic *critic);
    int variant; /* for a check that serves several phrases */
};

/* It ends with a NULL pattern. The first that fits is the one to read. */
extern const struct phrase phrases[];

/* Makes a legal move the one in question. */
void critic_turn_to(struct critic *critic, struct position position, struct move move, int owed);

/* The bytes of what looks like a move at the start of the text, or 0. */
size_t move_text_length(const char *text);

#endif
