/* The selective alpha-beta search below the root.
 *
 * Pruning never makes up a proof: a move is skipped only once another has escaped a proven loss,
 * and a node that is cut short returns an estimate. So "wins in N" is always true. */
#include "worker.h"

#include <stdlib.h>

enum {
    FREE_CAPTURE_PLIES = 2, /* further past the horizon, the only optional capture is a recapture */
    FUTILITY_DEPTH = 6,     /* up to here the evaluation alone may cut a node or a move */
    THREAT_DOUBT = 3,       /* plies of margin that a threatened mover needs on top */
    PROBABLE_CUT_DEPTH = 5, /* from here a shallow search may stand in for the deep one */
    UNGUIDED_DEPTH = 4,     /* from here a node with no remembered move is searched less deep */
    PLY = 256,              /* in reductions */
    WORSENING_REDUCTION = 150,
    HISTORY_PER_PART = 60 /* the history that spares a move one part of a ply */
};

/* The search of one node. */
struct node {
    struct frame *frame;
    struct memo_entry entry; /* with its score counted from the root */
    int alpha;
    int beta;
    int depth;
    int table_offset;   /* what the tables add to the evaluation */
    int estimate;       /* the best guess without search, or NO_EVALUATION */
    int best;           /* the highest score so far */
    struct move choice; /* the move that raised alpha last */
    bool principal;     /* whether the window is open */
    bool improving;     /* whether the mover stands better than two plies ago */
};

static int score_of_ending(const struct frame *frame, int win_in)
{
    return win_in > 0 ? SCORE_WIN - frame->ply - win_in : -SCORE_WIN + frame->ply - win_in;
}

static void extend_line(struct frame *frame, struct move move)
{
    const struct frame *child = frame + 1;
    frame->line[0] = move;
    frame->line_length = child->line_length + 1;
    memcpy(frame->line + 1, child->line, (size_t)child->line_length * sizeof *frame->line);
}

/* An advantage fades as the draw by rule nears, which makes the side that is ahead get on. */
static int faded(const struct worker *worker, const struct frame *frame, int evaluation)
{
    if (frame->quiet_plies == 0)
        return evaluation;
    return evaluation - evaluation * frame->quiet_plies / (2 * worker->rules->quiet_limit);
}

/* Settles a node by the draw rules, the tables or the length of the path. Where it cannot, it
 * leaves in `score` what the tables add to the evaluation. */
static bool settle(struct worker *worker, struct frame *frame, int *score)
{
    const struct oracle *oracle = &worker->job->oracle;
    *score = 0;
    if (frame->quiet_plies > 0 && worker_is_draw(worker, frame))
        return true;
    if (frame->assessment.tension != TENSION_FORCED && oracle_covers(oracle, &frame->position)) {
        const struct oracle_answer answer =
            oracle_ask(oracle, &frame->position, frame->ply, frame->quiet_plies);
        *score = answer.score;
        if (answer.final)
            return true;
    }
    if (frame->ply < MAX_SEARCH_PLIES - 1)
        return false;
    *score += worker_evaluate(worker, frame);
    return true;
}

/* Follows captures and forced play until the position is quiet. `depth` counts down from 0. */
static int search_captures(struct worker *worker, struct frame *frame, int alpha, int beta,
                           int depth)
{
    frame->line_length = 0;
    if (frame->assessment.win_in != 0)
        return score_of_ending(frame, frame->assessment.win_in);
    int best = 0;
    if (settle(worker, frame, &best))
        return best;
    const bool forced = frame->assessment.tension == TENSION_FORCED;
    best = forced ? score_of_ending(frame, 0)
                  : best + faded(worker, frame, worker_evaluate(worker, frame));
    if (best >= beta || (!forced && worker->rules->must_capture))
        return best;
    if (!forced && best + worker->tuning.capture_gain <= alpha)
        return best + worker->tuning.capture_gain;

    struct picker picker;
    worker->evaluation->candidates(&frame->position, true, &picker.list);
    picker_attach(&picker, &worker->history, frame->position.turn, frame->move, frame[-1].move);
    picker_rate(&picker, (struct memo_entry){0}, (struct move){0});
    while (picker.next < picker.list.count && best < beta && !worker->stopped) {
        const struct move move = picker_take(&picker);
        if (!forced && depth <= -FREE_CAPTURE_PLIES && move.to != frame->move.to)
            continue;
        alpha = best > alpha ? best : alpha;
        worker_descend(worker, frame, move);
        const int score = -search_captures(worker, frame + 1, -beta, -alpha, depth - 1);
        if (score > alpha && beta - alpha > 1)
            extend_line(frame, move);
        best = score > best ? score : best;
    }
    return best;
}

/* Whether the entry's score is at least as telling as `score`, in the direction it differs. */
static bool entry_bounds(struct memo_entry entry, int score)
{
    return (memo_bound(entry) & (entry.score >= score ? BOUND_LOWER : BOUND_UPPER)) != 0;
}

static void estimate(struct worker *worker, struct node *node)
{
    struct frame *frame = node->frame;
    frame->evaluation = NO_EVALUATION;
    node->estimate = NO_EVALUATION;
    if (frame->assessment.tension == TENSION_FORCED)
        return;
    if (node->entry.evaluation == NO_EVALUATION)
        node->entry.evaluation = (int16_t)worker_evaluate(worker, frame);
    frame->evaluation = node->table_offset + faded(worker, frame, node->entry.evaluation);
    node->improving = frame->evaluation > frame[-2].evaluation;
    node->estimate = frame->evaluation;
    if (!score_is_decided(node->entry.score) && entry_bounds(node->entry, node->estimate))
        node->estimate = node->entry.score;
}

/* Whether the mover stands so well that the node needs no full search. Sets `best` if so. */
static bool stands_above_beta(struct worker *worker, struct node *node)
{
    const struct search_tuning *tuning = &worker->tuning;
    if (node->principal || node->estimate < node->beta || abs(node->beta) >= SCORE_COUNTED)
        return false;
    const bool threatened = node->frame->assessment.tension == TENSION_THREATENED;
    const int half_plies = 2 * (node->depth + (threatened ? THREAT_DOUBT : 0)) - node->improving;
    const int worst = node->estimate - tuning->reverse_futility * half_plies / 2;
    if (node->depth <= FUTILITY_DEPTH && worst >= node->beta) {
        node->best = score_is_decided(node->beta) ? node->beta : worst;
        return true;
    }
    const int raised = node->beta + tuning->probable_cut;
    if (tuning->probable_cut == 0 || node->depth < PROBABLE_CUT_DEPTH || node->estimate < raised ||
        score_is_decided(node->beta))
        return false;
    const int shallow = node->depth - PROBABLE_CUT_DEPTH + 1;
    if (search_node(worker, node->frame, raised - 1, raised, shallow) < raised)
        return false;
    node->best = node->beta;
    return true;
}

/* Whether the quiet moves that are left are too late or too far below alpha to matter. */
static bool is_futile(const struct worker *worker, const struct node *node, int tried)
{
    const struct frame *frame = node->frame;
    if (node->principal || frame->evaluation == NO_EVALUATION || node->depth > FUTILITY_DEPTH ||
        node->best <= (node->table_offset < 0 ? -SCORE_COUNTED : -SCORE_DECIDED))
        return false;
    if (tried >=
        (worker->tuning.late_moves + node->depth * node->depth) * (node->improving ? 2 : 1))
        return true;
    return frame->evaluation + worker->tuning.futility * (node->depth + 1) <= node->alpha;
}

/* Sixteen times the logarithm to base 2, roughly. */
static int logarithm(int value)
{
    const int whole = bits_last((uint64_t)value);
    return 16 * whole + (16 * value >> whole) - 16;
}

/* How many plies less a late move is searched at first. */
static int reduction(const struct worker *worker, const struct node *node,
                     const struct picker *picker)
{
    const struct frame *child = node->frame + 1;
    if (node->depth < worker->tuning.reduction_depth || child->move.captures > 0)
        return 0;
    int parts = worker->tuning.reduction_base + logarithm(node->depth) * logarithm(picker->next) *
                                                    worker->tuning.reduction_slope / 100;
    parts -= picker_history(picker, child->move) / HISTORY_PER_PART;
    parts -= node->principal ? PLY : 0;
    parts -= child->assessment.tension == TENSION_FORCED ? worker->tuning.forcing_relief : 0;
    parts += node->improving ? 0 : WORSENING_REDUCTION;
    const int plies = parts / PLY;
    if (plies < 0)
        return 0;
    return plies < node->depth - 1 ? plies : node->depth - 1;
}

/* Principal variation search: a later move has first to show that it beats alpha. */
static int search_child(struct worker *worker, const struct node *node, const struct picker *picker,
                        int depth)
{
    struct frame *child = node->frame + 1;
    const int alpha = node->alpha;
    if (node->best > -SCORE_INFINITE) {
        const int less = reduction(worker, node, picker);
        int score = -search_node(worker, child, -alpha - 1, -alpha, depth - less);
        if (score > alpha && less > 0)
            score = -search_node(worker, child, -alpha - 1, -alpha, depth);
        if (score <= alpha || !node->principal)
            return score;
    }
    return -search_node(worker, child, -node->beta, -alpha, depth);
}

/* Takes a move's score into account, and says whether it causes a cutoff. */
static bool accept_score(struct node *node, const struct picker *picker, struct move move,
                         int score)
{
    node->best = score > node->best ? score : node->best;
    if (score <= node->alpha)
        return false;
    node->alpha = score;
    node->choice = move;
    if (node->principal)
        extend_line(node->frame, move);
    if (score < node->beta)
        return false;
    if (move.captures == 0)
        node->frame->killer = move;
    if (picker->list.count > 1)
        picker_reward(picker, node->depth);
    return true;
}

static void search_moves(struct worker *worker, struct node *node)
{
    struct frame *frame = node->frame;
    struct picker picker;
    if (frame->assessment.win_in != 0)
        worker->rules->generate(&frame->position, &picker.list);
    else
        worker->evaluation->candidates(&frame->position, false, &picker.list);
    if (picker.list.count == 0)
        node->best = score_of_ending(frame, 0);
    picker_attach(&picker, &worker->history, frame->position.turn, frame->move, frame[-1].move);
    picker_rate(&picker, node->entry, frame->killer);

    /* A forced reply costs no depth. */
    const int depth = picker.list.count == 1 ? node->depth : node->depth - 1;
    while (picker.next < picker.list.count) {
        const struct move move = picker_take(&picker);
        if (move.captures == 0 && is_futile(worker, node, picker.next - 1))
            return;
        worker_descend(worker, frame, move);
        const int score = search_child(worker, node, &picker, depth);
        if (worker->stopped || accept_score(node, &picker, move, score))
            return;
    }
}

static void remember(const struct worker *worker, const struct node *node, int first_alpha)
{
    enum bound bound = node->best > first_alpha ? BOUND_EXACT : BOUND_UPPER;
    if (node->best >= node->beta)
        bound = BOUND_LOWER;
    memo_store(&worker->job->memo, worker_key(worker, node->frame),
               (struct memo_entry){.score = (int16_t)score_shift(node->best, node->frame->ply),
                                   .evaluation = node->entry.evaluation,
                                   .from = node->choice.from,
                                   .to = node->choice.to,
                                   .depth = (uint8_t)node->depth,
                                   .bound_and_age = (uint8_t)bound});
}

int search_node(struct worker *worker, struct frame *frame, int alpha, int beta, int depth)
{
    /* 1. An evident ending needs no search, except to spell out the line that is shown. */
    const bool principal = beta - alpha > 1;
    const bool spelling = principal && frame->assessment.win_in != 0;
    if (!spelling && (depth <= 0 || frame->assessment.win_in != 0))
        return search_captures(worker, frame, alpha, beta, 0);

    /* 2. The rules or the tables may settle the node, or a shorter win elsewhere make it moot. */
    struct node node = {.frame = frame,
                        .alpha = alpha,
                        .beta = beta,
                        .depth = depth > 0 ? depth : 1,
                        .best = -SCORE_INFINITE,
                        .principal = principal};
    frame->line_length = 0;
    if (settle(worker, frame, &node.table_offset))
        return node.table_offset;
    if (score_of_ending(frame, 1) <= alpha)
        return score_of_ending(frame, 1);
    if (score_of_ending(frame, 0) >= beta)
        return score_of_ending(frame, 0);

    /* 3. An earlier search may have gone deep enough. */
    node.entry = memo_find(&worker->job->memo, worker_key(worker, frame));
    node.entry.score = (int16_t)score_shift(node.entry.score, -frame->ply);
    if (!principal && node.entry.depth >= depth && entry_bounds(node.entry, beta))
        return node.entry.score;

    /* 4. A position far above beta is cut short. */
    estimate(worker, &node);
    if (stands_above_beta(worker, &node))
        return node.best;

    /* 5. The moves are searched, and the outcome is remembered. */
    if (node.depth >= UNGUIDED_DEPTH && node.entry.from == node.entry.to &&
        frame->evaluation != NO_EVALUATION)
        node.depth--;
    search_moves(worker, &node);
    if (!worker->stopped)
        remember(worker, &node, alpha);
    return node.best;
}
