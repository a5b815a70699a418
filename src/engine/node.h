/* The selective alpha-beta search below the root: search.c decides whether a node's moves need a
 * search, moves.c searches them, and quiescence.c plays out what is forced where the depth is used
 * up.
 *
 * There is no null move pruning, since zugzwang is common in both games.
 *
 * Pruning never makes up a proof: a move is skipped only once another has escaped a proven loss,
 * and a node that is cut short returns an estimate. So "wins in N" is always true. */
#ifndef BACKRANK_ENGINE_NODE_H
#define BACKRANK_ENGINE_NODE_H

#include "engine/worker.h"

#include <assert.h>

enum {
    FUTILITY_DEPTH = 6 /* up to here the evaluation alone may cut a node or a move */
};

/* The search of one node. */
struct search_node {
    struct frame *frame;
    struct tt_entry entry; /* with its score counted from the root */
    int alpha;
    int beta;
    int depth;
    int table_offset;      /* what the tables add to the evaluation */
    int estimate;          /* the best guess without search, or NO_EVALUATION */
    int best;              /* the highest score so far */
    struct move choice;    /* the move that raised alpha last */
    bool pv;               /* whether the window is open */
    bool has_policy;       /* whether a policy orders its moves */
    bool improving;        /* whether the mover stands better than two plies ago */
    bool singular;         /* whether the hash move seems the only good one */
    bool excludes_tt_move; /* whether the hash move is left out */
};

/* Searches the node's moves, and leaves the outcome in `best` and `choice`. */
void search_moves(struct worker *worker, struct search_node *node);

/* Like `alpha_beta`, but it only follows captures and forced play, until the position is quiet.
 * `depth` counts down from 0. */
int quiescence_search(struct worker *worker, struct frame *frame, int alpha, int beta, int depth);

static inline int score_of_ending(const struct frame *frame, int win_in)
{
    return win_in > 0 ? SCORE_WIN - frame->ply - win_in : -SCORE_WIN + frame->ply - win_in;
}

static inline void update_pv(struct frame *frame, struct move move)
{
    assert(frame[1].line_length < MAX_SEARCH_PLIES);
    const struct frame *child = frame + 1;
    frame->line[0] = move;
    frame->line_length = child->line_length + 1;
    memcpy(frame->line + 1, child->line, (size_t)child->line_length * sizeof *frame->line);
}

/* An advantage fades as the draw by rule nears, which makes the side that is ahead get on. */
static inline int faded(const struct worker *worker, const struct frame *frame, int evaluation)
{
    if (frame->quiet_plies == 0)
        return evaluation;
    return evaluation - evaluation * frame->quiet_plies / (2 * worker->rules->quiet_limit);
}

/* Settles a node by the draw rules, the tables or the length of the path. Where it cannot, it
 * leaves in `score` what the tables add to the evaluation. */
static inline bool settle(struct worker *worker, struct frame *frame, int *score)
{
    const struct tablebase_probe *probe = &worker->job->probe;
    *score = 0;
    if (frame->quiet_plies > 0 && worker_is_draw(worker, frame))
        return true;
    if (frame->assessment.tension != TENSION_FORCED && probe_covers(probe, &frame->position)) {
        const struct probe_answer answer =
            probe_ask(probe, &frame->position, frame->ply, frame->quiet_plies);
        *score = answer.score;
        if (answer.final)
            return true;
    }
    if (frame->ply < MAX_SEARCH_PLIES - 1)
        return false;
    *score += worker_evaluate(worker, frame);
    return true;
}

/* What earlier searches found for the frame's position, with the score counted from the root. */
static inline struct tt_entry probe_tt(const struct worker *worker, const struct frame *frame)
{
    struct tt_entry entry = tt_find(&worker->job->tt, worker_key(worker, frame));
    entry.score = (int16_t)score_shift(entry.score, -frame->ply);
    return entry;
}

/* Whether the entry's score is at least as telling as `score`, in the direction it differs. */
static inline bool entry_bounds(struct tt_entry entry, int score)
{
    return (tt_bound(entry) & (entry.score >= score ? BOUND_LOWER : BOUND_UPPER)) != 0;
}

/* Whether the entry makes a search of the node needless. */
static inline bool is_tt_cutoff(struct tt_entry entry, const struct search_node *node)
{
    return !node->pv && entry.depth >= node->depth && entry_bounds(entry, node->beta);
}

#endif
