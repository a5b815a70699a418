/* The selective alpha-beta search below the root. Begin at `alpha_beta`, at the end, which tells
 * it in numbered steps.
 *
 * There is no null move pruning, since zugzwang is common in both games.
 *
 * Pruning never makes up a proof: a move is skipped only once another has escaped a proven loss,
 * and a node that is cut short returns an estimate. So "wins in N" is always true.
 *
 * Each game's `struct search_tuning` turns these devices on, and holds their margins:
 * - Ordering: the hash move, then a network's policy or else captures, a killer move and three
 *   histories (ordering.h).
 * - Pruning: razoring, reverse futility and ProbCut for a node; futility, late move pruning and
 *   the policy's verdict for a move; delta pruning in the quiescence search.
 * - Reductions: of late moves, of a node with no hash move, and of one that stands far above
 *   beta.
 * - Extensions: singular, with multi-cut. A lone move costs no depth, and in some games no
 *   forced one does, so that a sacrifice is seen through. */
#include "engine/search.h"

#include "base/machine.h"

#include <assert.h>
#include <stdlib.h>

enum {
    NODES_BETWEEN_CHECKS = 128,
    MOST_POLICY_LAG = 12 * POLICY_ONE
};

/* For nodes. */
enum {
    FUTILITY_DEPTH = 6, /* up to here the evaluation alone may cut a node or a move */
    EAGER_DEPTH = 3,    /* up to here a node is evaluated before it is looked up */
    PROBCUT_DEPTH = 5,  /* from here a shallow search may stand in for the deep one */
    PROBCUT_SHARE = 7,  /* of the depth, in sixteenths */
    LEAD_DEPTH = 3,     /* a lead saves plies in proportion to the depth plus this, */
    LEAD_UNIT = 8192,   /* and the tuning counts in these parts of one */
    LOPSIDED_ODDS = 5,  /* the power of e */
    SINGULAR_SLACK = 3, /* how much less deep a singular move may have been searched */
    RAZORING_DEPTH = 3
};

/* For moves. */
enum {
    FREE_CAPTURE_PLIES = 2, /* further past the horizon, the only optional capture is a recapture */
    WORSENING_REDUCTION = 150,
    MOST_LAG = 60,    /* behind alpha that adds to a reduction, and half of it ahead */
    SHARING_DEPTH = 4 /* from here threads keep out of each other's moves */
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

/* ---- When to stop ---- */

uint64_t worker_total_nodes(const struct worker *worker)
{
    return atomic_load_explicit(&worker->job->nodes, memory_order_relaxed) + worker->nodes -
           worker->nodes_shared;
}

double worker_seconds_on_clock(const struct worker *worker)
{
    assert(worker->index == 0);
    struct job *job = worker->job;
    const double now = machine_seconds();
    if (job->request->pondering != NULL && atomic_load(job->request->pondering))
        job->clock_started = now;
    return now - job->clock_started;
}

static bool limit_reached(const struct worker *worker)
{
    const struct job *job = worker->job;
    const struct search_limits *limits = &job->limits;
    return (job->request->stop != NULL && atomic_load(job->request->stop)) ||
           (limits->nodes > 0 && worker_total_nodes(worker) >= limits->nodes) ||
           (limits->time.hard > 0 && worker_seconds_on_clock(worker) >= limits->time.hard);
}

void worker_check_limits(struct worker *worker)
{
    struct job *job = worker->job;
    atomic_fetch_add_explicit(&job->nodes, worker->nodes - worker->nodes_shared,
                              memory_order_relaxed);
    worker->nodes_shared = worker->nodes;
    worker->next_check = worker->nodes + NODES_BETWEEN_CHECKS;
    if (worker->next_check > job->limits.nodes && job->limits.nodes > worker->nodes)
        worker->next_check = job->limits.nodes;
    if (worker->index > 0)
        worker->stopped = atomic_load_explicit(&job->finished, memory_order_relaxed);
    else if (worker->depth > 1 && limit_reached(worker))
        worker->stopped = true;
}

/* ---- What a position is worth without a search ---- */

static int ask_network(struct worker *worker, const struct frame *frame)
{
    const int score = evaluator_odds(&worker->evaluator, &frame->position, frame->ply,
                                     worker->evaluation->odds_scale);
    if (score > SCORE_ESTIMATE_LIMIT)
        return SCORE_ESTIMATE_LIMIT;
    return score < -SCORE_ESTIMATE_LIMIT ? -SCORE_ESTIMATE_LIMIT : score;
}

int worker_evaluate(struct worker *worker, const struct frame *frame)
{
    if (worker->job->network == NULL)
        return worker->evaluation->classic(&frame->position);
    const uint64_t key = worker_key(worker, frame);
    uint64_t *cached = &worker->evaluation_cache[key % EVALUATION_CACHE_SIZE];
    if ((*cached ^ key) > UINT16_MAX)
        *cached = (key & ~(uint64_t)UINT16_MAX) | (uint16_t)ask_network(worker, frame);
    return (int16_t)*cached;
}

void worker_policy_merits(struct worker *worker, const struct frame *frame,
                          const struct move_list *list, int32_t merits[MAX_MOVES])
{
    evaluator_policy(&worker->evaluator, &frame->position, frame->ply, list, merits);
    int32_t highest = INT32_MIN;
    for (int i = 0; i < list->count; i++)
        highest = merits[i] > highest ? merits[i] : highest;
    for (int i = 0; i < list->count; i++) {
        const int32_t lag = highest - merits[i];
        merits[i] = -(lag < MOST_POLICY_LAG ? lag : MOST_POLICY_LAG) * worker->tuning.policy_weight;
    }
}

/* Whether the search should count the frame's position as drawn by rule.
 * A position that came round within the search could come round again, so once is enough there.
 * One from before the root must have stood as often as the rule says. */
static bool worker_is_draw(const struct worker *worker, const struct frame *frame)
{
    assert(worker->rules->quiet_limit <= KEYS_BEFORE_ROOT);
    const struct game_rules *rules = worker->rules;
    if (frame->quiet_plies >= rules->quiet_limit)
        return rules->outcome(&frame->position, NULL) == RESULT_UNFINISHED;
    const uint64_t *key = &worker->keys[KEYS_BEFORE_ROOT + frame->ply];
    int stood = 1;
    for (int back = 4; back <= frame->quiet_plies; back += 2)
        if (key[-back] == *key && (back <= frame->ply || ++stood >= rules->repetition_limit))
            return true;
    return false;
}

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

/* Whether a win in the tables is all that the window asks. Searching on would only tell how far the
 * winner has got, at a probe for each node. With no quiet ply, no draw by rule is near. */
static inline bool table_win_is_enough(const struct frame *frame, int score, int alpha, int beta)
{
    return frame->quiet_plies == 0 && score != 0 &&
           (score > 0 ? beta < SCORE_DECIDED : alpha > -SCORE_DECIDED);
}

/* Settles a node by the draw rules, the tables or the length of the path. Where it cannot, it
 * leaves in `score` what the tables add to the evaluation. */
__attribute__((always_inline)) static inline bool settle(struct worker *worker, struct frame *frame,
                                                         int alpha, int beta, int *score)
{
    const struct tablebase_probe *probe = &worker->job->probe;
    *score = 0;
    if (frame->quiet_plies > 0 && worker_is_draw(worker, frame))
        return true;
    if (frame->pieces <= probe->pieces && frame->assessment.tension != TENSION_FORCED) {
        const struct probe_answer answer =
            probe_ask(probe, &frame->position, frame->ply, frame->quiet_plies);
        *score = answer.score;
        if (answer.final || table_win_is_enough(frame, answer.score, alpha, beta))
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

/* Whether the entry makes a search of the node needless. A win by sacrifices has to be kept, since
 * a deeper search would prune it away again. */
static inline bool is_tt_cutoff(const struct worker *worker, struct tt_entry entry,
                                const struct search_node *node)
{
    return !node->pv && entry_bounds(entry, node->beta) &&
           (entry.depth >= node->depth ||
            (worker->keeps_wins && score_is_decided(entry.score) && !score_is_decided(node->beta)));
}

/* ---- Quiescence search ----
 * Where the depth is used up, the mover may stand pat or capture. */

static int quiescence_search(struct worker *worker, struct frame *frame, int alpha, int beta,
                             int depth);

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
__attribute__((always_inline)) static inline int search_captures(struct worker *worker,
                                                                 struct frame *frame, int alpha,
                                                                 int beta, int depth, int best)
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

/* Like `alpha_beta`, but it only follows captures and forced play, until the position is quiet.
 * `depth` counts down from 0. */
static int quiescence_search(struct worker *worker, struct frame *frame, int alpha, int beta,
                             int depth)
{
    assert(alpha < beta && depth <= 0);
    frame->line_length = 0;
    if (frame->assessment.win_in != 0)
        return score_of_ending(frame, frame->assessment.win_in);
    int best = 0;
    if (settle(worker, frame, alpha, beta, &best))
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

/* ---- The moves of a node: which of them, how deep, and by which thread ---- */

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
    parts -= node->pv ? tuning->pv_relief : 0;
    parts += node->improving ? 0 : WORSENING_REDUCTION;
    if (child->assessment.tension == TENSION_FORCED)
        parts -= tuning->forcing_relief;
    else if (tuning->lag_reduction > 0)
        parts += tuning->lag_reduction * lag_of_child(worker, node);
    const int plies = parts / PLY;
    const int most = node->depth - 1 - tuning->least_depth;
    if (plies < 0 || most < 0)
        return 0;
    return plies < most ? plies : most;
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
        history_update(picker, place, node->depth + worker->tuning.history_depth);
    return true;
}

/* Plays the next move that is worth a search, and returns its place, or -1 if there is none. */
__attribute__((always_inline)) static inline int
play_next(struct worker *worker, const struct search_node *node, struct move_picker *picker)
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
    if (node->excludes_tt_move || !is_tt_cutoff(worker, entry, node) || entry.score < node->beta)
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
    struct picker_hints hints = {.tt_entry = node->entry,
                                 .killer = frame->killer,
                                 .killer_merit = worker->tuning.killer_merit * MERIT_UNIT};
    if (worker->evaluation->offers != NULL && frame->assessment.tension != TENSION_FORCED)
        hints.offers = worker->evaluation->offers(&frame->position, &picker->list);
    picker_begin(picker, worker_rows(worker, frame), hints);
}

/* Searches the node's moves, and leaves the outcome in `best` and `choice`. */
static void search_moves(struct worker *worker, struct search_node *node)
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

/* ---- A node, before and after its moves are searched ---- */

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
    if (worker->tuning.trusts_bounds && !score_is_decided(node->entry.score) &&
        entry_bounds(node->entry, node->estimate))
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
    const bool trusted = tuning->trusts_bounds || score_is_decided(worst);
    const int bound = trusted ? worst : (node->estimate + node->beta) / 2;
    node->best = score_is_decided(node->beta) ? node->beta : bound;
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
    others.depth = (node->depth - 1) * worker->tuning.singular_share / 16;
    assert(others.depth > 0);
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
    if (settle(worker, frame, alpha, beta, &node.table_offset))
        return node.table_offset;
    if (score_of_ending(frame, 1) <= alpha)
        return score_of_ending(frame, 1);
    if (score_of_ending(frame, 0) >= beta)
        return score_of_ending(frame, 0);

    /* 3. A lone forced move is simply played. */
    if (extend_single_reply(worker, &node))
        return node.best;

    /* 4. An earlier search may have gone deep enough. */
    node.entry = probe_tt_evaluated(worker, &node);
    if (is_tt_cutoff(worker, node.entry, &node))
        return node.entry.score;

    /* 5. A position far from the window is cut short: razoring, reverse futility or ProbCut. */
    estimate(worker, &node);
    if (is_pruned(worker, &node))
        return node.best;

    /* 6. Without a hash move it is searched less deep (internal iterative reduction). */
    if (node.depth >= worker->tuning.iir_depth && node.entry.from == node.entry.to &&
        frame->evaluation != NO_EVALUATION)
        node.depth--;

    /* 7. The moves are searched, unless a shallower search of them settles the node. */
    if (!cuts_off_sooner(worker, &node) && !singular_search(worker, &node))
        search_moves(worker, &node);

    /* 8. The outcome is kept for later searches. */
    if (!worker->stopped)
        store_in_tt(worker, &node, alpha);
    return node.best;
}
