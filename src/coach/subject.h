/* A reason that is being looked for. Each `explain_` function words it and returns true, or leaves
 * it as it was. */
#ifndef BACKRANK_COACH_SUBJECT_H
#define BACKRANK_COACH_SUBJECT_H

#include "coach/evidence.h"

struct subject {
    struct analyst *analyst;
    const struct game *game;
    struct line_step before;
    struct line_step after;   /* with the move */
    struct move_list others;  /* the other legal moves */
    const struct move *rival; /* one of them that the reason must not fit, or NULL */
    uint64_t themes;          /* of the line, confirmed or not */
    struct blow wish;         /* what the other side would play if it were to move, once known */
    struct reason *reason;
    int shown; /* the plies of the line to show */
};

/* Gives the reason a motive, and returns its effect for the caller to word. */
static inline struct sentence *subject_begin(struct subject *subject, enum motive motive, int shown)
{
    subject->reason->motives |= motive_bit(motive);
    subject->shown = shown;
    return &subject->reason->effect;
}

/* The move meets a threat to win the game or pieces. It leaves `wish` known. */
bool explain_defence(struct subject *subject);

/* The move begins a trade that gets more than a piece for a piece. */
bool explain_trade_for_more(struct subject *subject);

/* It begins any trade. */
bool explain_trade(struct subject *subject);

/* What else a quiet move attacks, prepares, prevents or improves. */
bool explain_purpose(struct subject *subject);

#endif
