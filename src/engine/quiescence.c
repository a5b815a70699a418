/* Quiescence search: where the depth is used up, the mover may stand pat or capture. */
#include "engine/node.h"

#include <assert.h>

enum {
    FREE_CAPTURE_PLIES = 2 /* further past the horizon, the only optional capture is a recapture */
};

/* Whether the evaluation of a mover under threat is too near the window to go by. */
static bool must_face_threat(const struct worker *worker, const struct frame *frame, int evaluation,
                             int alpha, int beta)
{
    const int margin = worker->tuning.threat_margin;
    return frame->assessment.tension == TENSION_THREATENED && margin > 0 &&
           evaluation > alpha - margin / 2 && evaluation < beta + margin &&
           !frame[-1].facing_threat && !frame[-2].facing_threat;
}

static int face_threat(struct worker *worker, struct frame *frame, int alpha, int beta)
{
    frame->facing_threat = true;
    const int score = alpha_beta(worker, frame, alpha, beta, 1);
    frame->facing_threat = false;
    return score;
}

/* The higher of `best` and the best score of a capture or a forced move. */
static int search_captures(struct worker *worker, struct frame *frame, int alpha, int beta,
                           int depth, int best)
{
    const bool forced = frame->assessment.tension == TENSION_FORCED;
    struct move_picker picker;
    worker->evaluation->candidates(&frame->position, true, &picker.list);
    picker_begin(&picker, worker_rows(worker, frame), (struct picker_hints){0});
    while (picker.next < picker.list.count && best < beta && !worker->stopped) {
        const struct move move = picker_take(&picker);
        if (!forced && depth <= -FREE_CAPTURE_PLIES && move.to != frame->move.to)
            continue;
        alpha = best > alpha ? best : alpha;
        worker_descend(worker, frame, move);
        const int score = -quiescence_search(worker, frame + 1, -beta, -alpha, depth - 1);
        if (score > alpha && beta - alpha > 1)
            update_pv(frame, move);
        best = score > best ? score : best;
    }
    return best;
}

int quiescence_search(struct worker *worker, struct frame *frame, int alpha, int beta, int depth)
{
    assert(alpha < beta && depth <= 0);
    frame->line_length = 0;
    if (frame->assessment.win_in != 0)
        return score_of_ending(frame, frame->assessment.win_in);
    int best = 0;
    if (settle(worker, frame, &best))
        return best;
    if (frame->assessment.tension == TENSION_FORCED)
        return search_captures(worker, frame, alpha, beta, depth, score_of_ending(frame, 0));

    /* The evaluation comes first, since the transposition table's entry is still on its way from
     * memory. */
    best += faded(worker, frame, worker_evaluate(worker, frame));
    if (worker->tuning.quiescence_uses_tt && beta - alpha == 1) {
        const struct tt_entry entry = probe_tt(worker, frame);
        if (entry_bounds(entry, beta))
            return entry.score;
    }
    if (must_face_threat(worker, frame, best, alpha, beta))
        return face_threat(worker, frame, alpha, beta);
    if (best >= beta || worker->rules->must_capture)
        return best;
    /* Delta pruning. */
    if (best + worker->tuning.capture_gain <= alpha)
        return best + worker->tuning.capture_gain;
    return search_captures(worker, frame, alpha, beta, depth, best);
}
