/* Searching a node's moves: which of them, how deep, and by which thread. */
#include "engine/node.h"

enum {
    WORSENING_REDUCTION = 150,
    MOST_LAG = 60,    /* behind alpha that adds to a reduction, and half of it ahead */
    SHARING_DEPTH = 4 /* from here threads keep out of each other's moves */
};

/* Late move pruning and futility pruning: whether the move at `place` and all after it are too
 * late or too far below alpha to matter. Without a policy to judge them, captures always do. */
static bool is_futile(const struct worker *worker, const struct search_node *node,
                      const struct move_picker *picker, int place)
{
    const struct search_tuning *tuning = &worker->tuning;
    const struct frame *frame = node->frame;
    if (node->pv || frame->evaluation == NO_EVALUATION || node->depth > FUTILITY_DEPTH ||
        node->best <= (node->table_offset < 0 ? -SCORE_COUNTED : -SCORE_DECIDED))
        return false;
    if (!node->has_policy && picker->list.moves[place].captures > 0)
        return false;
    if (node->has_policy &&
        picker->merits[place] <
            -(tuning->policy_pruning + tuning->policy_pruning_slope * node->depth) * MERIT_UNIT)
        return true;
    if (place >= (tuning->late_moves + node->depth * node->depth) * (node->improving ? 2 : 1))
        return true;
    return frame->evaluation + tuning->futility * (node->depth + 1) <= node->alpha;
}

/* Sixteen times the logarithm to base 2, roughly. */
static int logarithm(int value)
{
    const int whole = bits_last((uint64_t)value);
    return 16 * whole + (16 * value >> whole) - 16;
}

/* How far the move that was just played leaves the mover's evaluation behind alpha. */
static int lag_of_child(struct worker *worker, const struct search_node *node)
{
    const struct frame *child = node->frame + 1;
    if (score_is_decided(node->alpha))
        return 0;
    const int lag = node->alpha + faded(worker, child, worker_evaluate(worker, child));
    if (lag > MOST_LAG)
        return MOST_LAG;
    return lag < -MOST_LAG / 2 ? -MOST_LAG / 2 : lag;
}

/* Late move reduction (LMR): how many plies less the move at `place` is searched at first. */
static int late_move_reduction(struct worker *worker, const struct search_node *node,
                               const struct move_picker *picker, int place)
{
    const struct search_tuning *tuning = &worker->tuning;
    const struct frame *child = node->frame + 1;
    if (node->depth < tuning->reduction_depth || (child->move.captures > 0 && !node->has_policy))
        return 0;
    int parts = tuning->reduction_base +
                logarithm(node->depth) * logarithm(place + 1) * tuning->reduction_slope / 100;
    parts -= (node->has_policy ? picker->merits[place] : picker_history(picker, place)) /
             tuning->history_per_part;
    parts += node->frame->cut_node ? tuning->cut_node_reduction : 0;
    parts -= node->pv ? PLY : 0;
    parts += node->improving ? 0 : WORSENING_REDUCTION;
    if (child->assessment.tension == TENSION_FORCED)
        parts -= tuning->forcing_relief;
    else if (tuning->lag_reduction > 0)
        parts += tuning->lag_reduction * lag_of_child(worker, node);
    const int plies = parts / PLY;
    if (plies < 0)
        return 0;
    return plies < node->depth - 1 ? plies : node->depth - 1;
}

static int child_depth(const struct worker *worker, const struct search_node *node,
                       const struct move_picker *picker, int place)
{
    const bool free =
        picker->list.count == 1 ||
        (worker->tuning.forced_is_free && node->frame->assessment.tension == TENSION_FORCED);
    return node->depth - !free + (node->singular && place == 0);
}

/* Principal variation search (PVS): a later move has first to show that it beats alpha. */
static int search_child(struct worker *worker, const struct search_node *node,
                        const struct move_picker *picker, int place)
{
    struct frame *child = node->frame + 1;
    const int alpha = node->alpha;
    const int depth = child_depth(worker, node, picker, place);
    if (node->best > -SCORE_INFINITE) {
        child->cut_node = true;
        const int less = late_move_reduction(worker, node, picker, place);
        int score = -alpha_beta(worker, child, -alpha - 1, -alpha, depth - less);
        if (score > alpha && less > 0)
            score = -alpha_beta(worker, child, -alpha - 1, -alpha, depth);
        if (score <= alpha || !node->pv)
            return score;
    }
    child->cut_node = !node->pv && !node->frame->cut_node;
    return -alpha_beta(worker, child, -node->beta, -alpha, depth);
}

/* Searches the move at `place`, which was just played, and says whether that ends the node. */
static bool try_move(struct worker *worker, struct search_node *node,
                     const struct move_picker *picker, int place)
{
    const int score = search_child(worker, node, picker, place);
    if (worker->stopped)
        return true;
    node->best = score > node->best ? score : node->best;
    if (score <= node->alpha)
        return false;
    const struct move move = picker->list.moves[place];
    node->alpha = score;
    node->choice = move;
    if (node->pv)
        update_pv(node->frame, move);
    if (score < node->beta)
        return false;
    if (move.captures == 0)
        node->frame->killer = move;
    if (picker->list.count > 1)
        history_update(picker, place, node->depth);
    return true;
}

/* Plays the next move that is worth a search, and returns its place, or -1 if there is none. */
static inline int play_next(struct worker *worker, const struct search_node *node,
                            struct move_picker *picker)
{
    while (picker->next < picker->list.count) {
        if (picker->next == picker->rated) {
            worker_policy_merits(worker, node->frame, &picker->list, picker->merits);
            picker_add_history(picker, node->frame->killer,
                               worker->tuning.killer_merit * MERIT_UNIT);
        }
        const struct move move = picker_take(picker);
        if (is_futile(worker, node, picker, picker->next - 1))
            break;
        if (!node->excludes_tt_move || !is_tt_move(move, node->entry)) {
            worker_descend(worker, node->frame, move);
            return picker->next - 1;
        }
    }
    return -1;
}

/* Takes over a cutoff that another thread has found meanwhile. A failure is not taken over, since
 * the thread that is first to fail is often the one that pruned the saving move. */
static bool is_overtaken(const struct worker *worker, struct search_node *node)
{
    const struct tt_entry entry = probe_tt(worker, node->frame);
    if (node->excludes_tt_move || !is_tt_cutoff(entry, node) || entry.score < node->beta)
        return false;
    node->best = entry.score;
    return true;
}

/* After the first move, those that another thread is at wait until the end, when the transposition
 * table will know most of them. */
static void share_moves(struct worker *worker, struct search_node *node, struct move_picker *picker)
{
    const struct frame *child = node->frame + 1;
    uint8_t waiting[MAX_MOVES];
    int waiting_count = 0;
    for (int place; (place = play_next(worker, node, picker)) >= 0;) {
        if (place > 0 && !worker_claim(worker, child)) {
            waiting[waiting_count++] = (uint8_t)place;
            continue;
        }
        const bool ended = try_move(worker, node, picker, place);
        if (place > 0)
            worker_release(worker, child);
        if (ended || is_overtaken(worker, node))
            return;
    }
    for (int i = 0; i < waiting_count; i++) {
        worker_descend(worker, node->frame, picker->list.moves[waiting[i]]);
        if (try_move(worker, node, picker, waiting[i]))
            return;
    }
}

static void begin_ordering(struct worker *worker, const struct search_node *node,
                           struct move_picker *picker)
{
    const struct frame *frame = node->frame;
    if (node->has_policy) {
        picker_begin_lazily(picker, worker_rows(worker, frame), node->entry);
        return;
    }
    struct picker_hints hints = {.tt_entry = node->entry, .killer = frame->killer};
    if (worker->evaluation->offers != NULL && frame->assessment.tension != TENSION_FORCED)
        hints.offers = worker->evaluation->offers(&frame->position, &picker->list);
    picker_begin(picker, worker_rows(worker, frame), hints);
}

void search_moves(struct worker *worker, struct search_node *node)
{
    struct frame *frame = node->frame;
    const struct game_evaluation *evaluation = worker->evaluation;
    struct move_picker picker;
    if (frame->assessment.win_in != 0)
        worker->rules->generate(&frame->position, &picker.list);
    else
        evaluation->candidates(&frame->position, false, &picker.list);
    if (picker.list.count == 0)
        node->best = score_of_ending(frame, 0);
    begin_ordering(worker, node, &picker);

    if (worker->job->limits.threads > 1 && node->depth >= SHARING_DEPTH) {
        share_moves(worker, node, &picker);
        return;
    }
    for (int place; (place = play_next(worker, node, &picker)) >= 0;)
        if (try_move(worker, node, &picker, place))
            return;
}
