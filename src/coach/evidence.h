/* The questions that the coach puts to the engine and the solver. */
#ifndef BACKRANK_COACH_EVIDENCE_H
#define BACKRANK_COACH_EVIDENCE_H

#include "coach/coach.h"

/* Below this, a piece that is taken changes nothing, and is soon given up again. */
#define IDLE_GAIN_CHANCES 0.08

enum {
    SHOWN_PLIES = 5 /* of a line that proves nothing */
};

/* Begins a new question. */
void evidence_begin(struct analyst *analyst);

/* The best line among the moves `only`, or among all for NULL, on this share of the coach's limits.
 * Its length is 0 where there is no legal move. Any win in it has been through `wins_uphold`. */
struct search_line evidence_search(struct analyst *analyst, const struct line *line,
                                   const struct move_list *only, double share);

/* The same from a short search that knows only the step of the history, and already extended. */
struct search_line evidence_glance(struct analyst *analyst, const struct line_step *from,
                                   const struct move_list *only);

/* Keeps the moves of the list that look best to someone who sees only the captures that follow,
 * up to so many and the likeliest first. */
void evidence_keep_natural(struct analyst *analyst, const struct position *position,
                           struct move_list *moves, int most);

/* Plays on a line that the search left too short to show its point. */
void evidence_extend(struct analyst *analyst, const struct position *start,
                     struct search_line *line);

/* What a line wins. All is zero where it wins nothing for certain. */
struct gain {
    int given; /* pieces, in the line */
    int taken;
    bool takes_first;
    int plies; /* until the captures have run out */
    struct promise promise;
};

/* Counts the pieces that an extended line wins and keeps, and has the solver prove that no other
 * defence to its first move does better, and look for a way to win them back. */
struct gain evidence_gain(struct analyst *analyst, const struct position *start,
                          const struct search_line *line);

/* What the side to move can win by force, at a glance: the game, pieces or nothing. */
struct blow {
    struct search_line line;
    struct gain gain;
    bool deadly; /* it wins the game, and soon or by way of the gain */
};

/* Whether a line from `start`, which is extended, is a blow that is deadly or wins more than
 * `owed` pieces. */
bool evidence_confirm_blow(struct analyst *analyst, const struct position *start, int owed,
                           struct blow *blow);

/* The same for the line that a glance finds, where the pieces that the step took are owed. */
bool evidence_blow(struct analyst *analyst, const struct line_step *from, struct blow *blow);

/* Whether the score is a win that is at most this many plies away. */
static inline bool wins_within(int score, int plies)
{
    return score_win_in(score) > 0 && score_win_in(score) <= plies;
}

/* A line without its first move, as the other side sees it. */
struct search_line search_line_rest(const struct search_line *line);

/* A move and then a line, as the side that makes the move sees it. */
struct search_line search_line_behind(struct move move, const struct search_line *rest);

static inline const struct line_step *step_last(const struct line *line)
{
    return &line->steps[line->plies];
}

/* The step that a legal move makes. */
struct line_step step_after(const struct game *game, const struct line_step *from,
                            struct move move);

/* The same pieces with this side to move. A pass takes nothing. */
struct line_step step_for(const struct line_step *step, enum side side);

static inline struct move_list moves_only(struct move move)
{
    return (struct move_list){.count = 1, .moves = {move}};
}

/* The legal moves but one. */
struct move_list moves_other_than(const struct game *game, const struct position *position,
                                  struct move move);

#endif
