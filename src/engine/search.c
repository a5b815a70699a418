/* What happens at a node before and after its moves are searched. */
#include "engine/node.h"

#include <assert.h>
#include <stdlib.h>

enum {
    EAGER_DEPTH = 3,    /* up to here a node is evaluated before it is looked up */
    PROBCUT_DEPTH = 5,  /* from here a shallow search may stand in for the deep one */
    PROBCUT_SHARE = 7,  /* of the depth, in sixteenths */
    LEAD_DEPTH = 3,     /* a lead saves plies in proportion to the depth plus this, */
    LEAD_UNIT = 8192,   /* and the tuning counts in these parts of one */
    LOPSIDED_ODDS = 5,  /* the power of e */
    SINGULAR_SLACK = 3, /* how much less deep a singular move may have been searched */
    RAZORING_DEPTH = 3
};

/* The single reply extension: a lone forced move costs no depth, and needs no evaluation, ordering
 * or memory. Sets `best` if there is one. */
static bool extend_single_reply(struct worker *worker, struct search_node *node)
{
    struct frame *frame = node->frame;
    if (frame->assessment.tension != TENSION_FORCED || !worker->tuning.forced_is_free)
        return false;
    struct move_list list;
    worker->rules->generate(&frame->position, &list);
    if (list.count != 1)
        return false;
    frame->evaluation = NO_EVALUATION;
    worker_descend(worker, frame, list.moves[0]);
    node->best = -alpha_beta(worker, frame + 1, -node->beta, -node->alpha, node->depth);
    if (node->pv)
        update_pv(frame, list.moves[0]);
    return true;
}

/* The transposition table's entry is slow to come from memory. Near the leaves it seldom ends the
 * node or holds the evaluation, so the wait is spent on that. */
static struct tt_entry probe_tt_evaluated(struct worker *worker, const struct search_node *node)
{
    const struct frame *frame = node->frame;
    if (node->depth > EAGER_DEPTH || frame->assessment.tension == TENSION_FORCED)
        return probe_tt(worker, frame);
    const int evaluation = worker_evaluate(worker, frame);
    struct tt_entry entry = probe_tt(worker, frame);
    entry.evaluation = (int16_t)evaluation;
    return entry;
}

static void estimate(struct worker *worker, struct search_node *node)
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

/* Whether the game is so one-sided that the evaluation no longer tells one move from another. A
 * shallow search must not stand in for a deep one there, or it would hide a quick win. */
static bool is_lopsided(const struct worker *worker, int score)
{
    return abs(score) > LOPSIDED_ODDS * worker->evaluation->odds_scale;
}

/* Here and in the next three, the result says whether the node is cut short, with `best` set. */
static bool reverse_futility_prunes(const struct worker *worker, struct search_node *node)
{
    const struct search_tuning *tuning = &worker->tuning;
    const bool threatened = node->frame->assessment.tension == TENSION_THREATENED;
    const int half_plies =
        2 * node->depth + (threatened ? tuning->threat_doubt : 0) - node->improving;
    const int worst = node->estimate - tuning->reverse_futility * half_plies / 2;
    if (node->depth > FUTILITY_DEPTH || worst < node->beta)
        return false;
    node->best = score_is_decided(node->beta) ? node->beta : worst;
    return true;
}

/* ProbCut: a shallow search that clears beta by a margin stands in for the deep one. */
static bool probcut_prunes(struct worker *worker, struct search_node *node)
{
    const int raised = node->beta + worker->tuning.probcut_margin;
    if (worker->tuning.probcut_margin == 0 || node->depth < PROBCUT_DEPTH ||
        node->estimate < raised || is_lopsided(worker, node->beta))
        return false;
    const int shallow = node->depth * PROBCUT_SHARE / 16;
    if (alpha_beta(worker, node->frame, raised - 1, raised, shallow) < raised)
        return false;
    node->best = node->beta;
    return true;
}

static bool razoring_prunes(const struct worker *worker, struct search_node *node)
{
    if (worker->tuning.razoring == 0 || node->depth > RAZORING_DEPTH ||
        is_lopsided(worker, node->alpha) ||
        node->estimate + worker->tuning.razoring * node->depth > node->alpha)
        return false;
    node->best = node->estimate;
    return true;
}

static bool is_pruned(struct worker *worker, struct search_node *node)
{
    if (node->pv || node->estimate == NO_EVALUATION || abs(node->beta) >= SCORE_COUNTED)
        return false;
    if (node->estimate < node->beta)
        return razoring_prunes(worker, node);
    return reverse_futility_prunes(worker, node) || probcut_prunes(worker, node);
}

/* Singular extension and multi-cut. It asks a shallow search whether any other move comes near the
 * remembered one. If none does, that move is singular. If one does and that beats beta too, it sets
 * `best` and returns true. */
static bool singular_search(struct worker *worker, struct search_node *node)
{
    const struct tt_entry entry = node->entry;
    if (worker->tuning.singular_margin == 0 || node->depth < worker->tuning.singular_depth ||
        entry.from == entry.to || (tt_bound(entry) & BOUND_LOWER) == 0 ||
        entry.depth < node->depth - SINGULAR_SLACK || score_is_decided(entry.score) ||
        node->frame->ply >= 2 * worker->depth)
        return false;
    struct search_node others = *node;
    others.beta = entry.score - worker->tuning.singular_margin;
    others.alpha = others.beta - 1;
    others.depth = (node->depth - 1) / 2;
    others.pv = false;
    others.excludes_tt_move = true;
    search_moves(worker, &others);
    node->singular = others.best < others.beta && others.best > -SCORE_INFINITE;
    if (node->pv || others.best < others.beta || others.beta < node->beta)
        return false;
    node->best = others.beta;
    return true;
}

/* Searches the moves less deep, the further the mover stands above beta. Returns whether that gave
 * a cutoff, which then counts for the full depth. */
static bool cuts_off_sooner(struct worker *worker, struct search_node *node)
{
    if (node->pv || node->estimate < node->beta || is_lopsided(worker, node->beta))
        return false;
    const int depth = node->depth;
    const int less = (node->estimate - node->beta) * worker->tuning.lead_reduction *
                     (depth + LEAD_DEPTH) / LEAD_UNIT;
    if (less <= 0 || depth == 1)
        return false;
    node->depth -= less < depth / 2 ? less : depth / 2;
    search_moves(worker, node);
    node->depth = depth;
    if (node->best >= node->beta || worker->stopped)
        return true;
    node->best = -SCORE_INFINITE;
    return false;
}

static void store_in_tt(const struct worker *worker, const struct search_node *node,
                        int first_alpha)
{
    assert(abs(node->best) <= SCORE_WIN);
    assert(node->depth > 0 && node->depth <= UINT8_MAX);
    enum bound bound = node->best > first_alpha ? BOUND_EXACT : BOUND_UPPER;
    if (node->best >= node->beta)
        bound = BOUND_LOWER;
    tt_store(&worker->job->tt, worker_key(worker, node->frame),
             (struct tt_entry){.score = (int16_t)score_shift(node->best, node->frame->ply),
                               .evaluation = node->entry.evaluation,
                               .from = node->choice.from,
                               .to = node->choice.to,
                               .depth = (uint8_t)node->depth,
                               .bound_and_age = (uint8_t)bound});
}

int alpha_beta(struct worker *worker, struct frame *frame, int alpha, int beta, int depth)
{
    assert(-SCORE_INFINITE <= alpha && alpha < beta && beta <= SCORE_INFINITE);
    /* 1. An evident ending needs no search, except to spell out the line that is shown. */
    const bool pv = beta - alpha > 1;
    const bool spelling = pv && frame->assessment.win_in != 0;
    if (!spelling && (depth <= 0 || frame->assessment.win_in != 0))
        return quiescence_search(worker, frame, alpha, beta, 0);

    /* 2. The rules or the tables may settle the node, or mate distance pruning make it moot. */
    struct search_node node = {.frame = frame,
                               .alpha = alpha,
                               .beta = beta,
                               .depth = depth > 0 ? depth : 1,
                               .best = -SCORE_INFINITE,
                               .has_policy = worker_has_policy(worker, frame),
                               .pv = pv};
    frame->line_length = 0;
    if (settle(worker, frame, &node.table_offset))
        return node.table_offset;
    if (score_of_ending(frame, 1) <= alpha)
        return score_of_ending(frame, 1);
    if (score_of_ending(frame, 0) >= beta)
        return score_of_ending(frame, 0);
    if (extend_single_reply(worker, &node))
        return node.best;

    /* 3. An earlier search may have gone deep enough. */
    node.entry = probe_tt_evaluated(worker, &node);
    if (is_tt_cutoff(node.entry, &node))
        return node.entry.score;

    /* 4. A position far from the window is cut short. */
    estimate(worker, &node);
    if (is_pruned(worker, &node))
        return node.best;

    /* 5. The moves are searched, less deep where there is no hash move (internal iterative
     * reduction), and the outcome is stored.
     */
    if (node.depth >= worker->tuning.iir_depth && node.entry.from == node.entry.to &&
        frame->evaluation != NO_EVALUATION)
        node.depth--;
    if (!cuts_off_sooner(worker, &node) && !singular_search(worker, &node))
        search_moves(worker, &node);
    if (!worker->stopped)
        store_in_tt(worker, &node, alpha);
    return node.best;
}
