/* Someone's attempt at a puzzle: a line of play that starts at the puzzle's position. A move keeps
 * the goal only by proof or by the setter's word. The expert level may refute, but never accepts.
 */
#ifndef BACKRANK_PRACTICE_ATTEMPT_H
#define BACKRANK_PRACTICE_ATTEMPT_H

#include "practice/puzzle.h"

enum ruling_kind {
    RULING_KEPT,    /* the goal is still to be had */
    RULING_REFUTED, /* it is not, as the line shows */
    RULING_LATE,    /* the moves are used up, and this one is no capture */
    RULING_DRAWN,   /* the move, or the line after it, draws the game by rule */
    RULING_UNKNOWN  /* nothing is known; the line is a move in its place that is, or empty */
};

struct ruling {
    enum ruling_kind kind;
    bool proven;            /* false where the setter or the expert level was asked */
    struct proof_line line; /* the best play that follows; empty where there is none to show */
};

/* How many moves the player has made. */
int attempt_moves_made(const struct puzzle *puzzle, const struct line *line);

/* For how many moves the player must hold a draw. */
int attempt_draw_moves(const struct puzzle *puzzle);

/* Whether the goal has been reached, by moves of which none was refuted. A position is held once
 * nothing is threatened any more. A whole solution needs no more than its own moves. */
bool attempt_is_solved(struct analyst *analyst, const struct puzzle *puzzle,
                       const struct line *line);

/* Rules on a legal move of the player's. */
void attempt_judge(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                   struct move move, struct ruling *ruling);

/* Rules on the line as it stands, where the game goes on: it is refuted, or else counts as kept.
 * The ruling's line is never empty: it starts with the player's best move, or with the most
 * stubborn defence, for which that of a whole solution is taken. */
void attempt_survey(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                    struct ruling *ruling);

/* Whether the stored solution has all the line's moves, and more. */
bool attempt_follows_solution(const struct puzzle *puzzle, const struct line *line);

/* The best play for both sides from the end of the line until the puzzle is solved: the stored
 * solution for as long as it is sound, and then what the solver or the expert level finds. It stops
 * short only where they find no way. */
void attempt_finish(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                    struct proof_line *rest);

/* That play, as it is shown. A zeroed one may be filled in, and `line_free` frees its line. */
struct answer {
    struct line line; /* from the puzzle's position */
    int first;        /* the ply at which the answer begins */
    bool reaches_goal;
    bool is_long;               /* so that it is numbered */
    bool only[MAX_PROOF_PLIES]; /* from `first`, if it is long: every other move is refuted */
    const struct move
        *wrong_move; /* the stored solution's that it leaves for a sound one; or NULL */
};

void attempt_answer(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                    struct answer *answer);

#endif
