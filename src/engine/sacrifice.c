/* The search for deep sacrifices, on which a long analysis spends part of its time.
 *
 * The main search prunes lines in which a side is far behind, and so misses a win that first gives
 * away many pieces. This one asks only whether the mover at the root, the attacker, can reach a
 * target well above the score so far. It prunes by no evaluation. Instead a line has a budget, and
 * each move costs the logarithm of the number of its like. So forced replies are free, offers are
 * cheap, and a cramped defender is followed far. Where the attacker seems to have reached the
 * target, a short main search must agree.
 *
 * Nothing that it finds is shown. It leaves the lines in the transposition table, where the main
 * search takes them up and either confirms or refutes them. */
#include "engine/search.h"

#include <stdlib.h>

enum {
    FIRST_NODES = 500 * 1000, /* a shorter analysis is left to the main search */
    MAIN_SHARE = 3,           /* nodes of the main search for each of this one */
    TARGET_GAIN = SCORE_PIECE / 2,
    FIRST_CHECK_DEPTH = 4,
    LAST_PLY = MAX_SEARCH_PLIES - 2
};

/* A budget is counted in quarters of a binary choice. */
enum {
    BUDGET_STEP = 2,
    MOST_BUDGET = 400,
    BUDGET_PER_DEPTH = 4, /* for an entry's priority in the transposition table */
    OFFER_COST = 1,
    QUIET_COST = 4
};

/* A position that offers alone lead to may be won by slow play, as when the defender is shut in. It
 * gets a main search of its own, with an open window, and less deep after each offer. */
enum {
    OPEN_DEPTH_LAG = 20, /* at the root, behind twice the logarithm of the nodes spent */
    OPEN_DEPTH_STEP = 2,
    LEAST_OPEN_DEPTH = 8
};

/* One turn between two depths of the main search. */
struct turn {
    struct worker *worker;
    const struct sacrifice_search *search;
    uint64_t salt; /* keeps its own entries apart, and those of another target or check */
    uint64_t last_node;
};

/* What is left to spend on a line. */
struct allowance {
    int budget;
    int open_depth;
};

static bool is_over(const struct turn *turn)
{
    return turn->worker->stopped || turn->worker->nodes >= turn->last_node;
}

static bool is_attacking(const struct frame *frame)
{
    return frame->ply % 2 == 0;
}

static bool main_search_reaches(const struct turn *turn, struct frame *frame, int alpha, int depth)
{
    const int target = turn->search->target;
    frame->cut_node = alpha == target - 1;
    return alpha_beta(turn->worker, frame, alpha, target, depth) >= target;
}

/* Whether the attacker, who need not capture, has reached the target. */
static bool has_arrived(const struct turn *turn, struct frame *frame, int open_depth)
{
    struct worker *worker = turn->worker;
    const int target = turn->search->target;
    const int check_depth = turn->search->check_depth;
    if (probe_covers(&worker->job->probe, &frame->position))
        return main_search_reaches(turn, frame, target - 1, check_depth);
    if (worker_evaluate(worker, frame) >= target &&
        main_search_reaches(turn, frame, target - 1, 1) &&
        main_search_reaches(turn, frame, target - 1, check_depth))
        return true;
    if (open_depth < LEAST_OPEN_DEPTH)
        return false;
    for (int depth = OPEN_DEPTH_STEP + open_depth % OPEN_DEPTH_STEP;
         depth <= open_depth && !worker->stopped; depth += OPEN_DEPTH_STEP)
        if (main_search_reaches(turn, frame, -SCORE_INFINITE, depth) && depth >= check_depth)
            return true;
    return false;
}

/* What is left after one of a node's moves, of which `offers` force the opponent to capture. */
static struct allowance after_move(struct allowance left, const struct frame *frame, int moves,
                                   int offers, bool is_offer)
{
    if (frame->assessment.tension == TENSION_FORCED) {
        const int choice = logarithm(moves) / 8;
        return (struct allowance){left.budget - choice, left.open_depth - choice};
    }
    if (is_attacking(frame) && is_offer) {
        const int choice = logarithm(offers) / 8;
        return (struct allowance){left.budget - OFFER_COST - choice,
                                  left.open_depth - OPEN_DEPTH_STEP - choice};
    }
    const int choice = moves > offers ? logarithm(moves - offers) : 0;
    return (struct allowance){
        left.budget - (is_attacking(frame) ? QUIET_COST + choice / 8 : choice / 4), 0};
}

static bool succeeds(const struct turn *turn, struct frame *frame, struct allowance left);

/* Looks for a move with which the attacker succeeds, or the defender escapes. Returns whether there
 * is one, and then sets `choice`. */
static bool find_move(const struct turn *turn, struct frame *frame, struct allowance left,
                      struct move_picker *picker, struct tt_entry *choice)
{
    struct worker *worker = turn->worker;
    const bool attacking = is_attacking(frame);
    const bool forced = frame->assessment.tension == TENSION_FORCED;
    const int count = picker->list.count;
    const uint64_t offers =
        forced ? 0 : worker->evaluation->offers(&frame->position, &picker->list);
    picker_begin(picker, worker_rows(worker, frame),
                 (struct picker_hints){.tt_entry = *choice, .offers = offers});
    for (uint64_t rest = attacking ? 0 : offers; rest != 0;)
        picker->merits[bits_pop(&rest)] -= MERIT_CAPTURE;
    for (int place = 0; place < count && !is_over(turn); place++) {
        const struct move move = picker_take(picker);
        const bool is_offer = picker->codes[place] == move_code(move, true);
        const struct allowance next = after_move(left, frame, count, bits_count(offers), is_offer);
        if (attacking && !forced && !is_offer && next.budget < 0)
            continue;
        worker_descend(worker, frame, move);
        if (succeeds(turn, frame + 1, next) == attacking) {
            choice->from = move.from;
            choice->to = move.to;
            return true;
        }
    }
    return false;
}

/* Tells the main search of a success, in place of what it has found itself, however deep. */
static void hand_over(const struct turn *turn, const struct frame *frame, struct tt_entry choice)
{
    const struct transposition_table *tt = &turn->worker->job->tt;
    const uint64_t key = worker_key(turn->worker, frame);
    const int sign = is_attacking(frame) ? 1 : -1;
    const enum bound bound = is_attacking(frame) ? BOUND_LOWER : BOUND_UPPER;
    const struct tt_entry known = tt_find(tt, key);
    if ((tt_bound(known) & bound) != 0 && sign * known.score >= turn->search->target)
        return;
    tt_forget(tt, key);
    tt_store(tt, key,
             (struct tt_entry){.score = (int16_t)(sign * turn->search->target),
                               .evaluation = known.evaluation,
                               .from = choice.from,
                               .to = choice.to,
                               .depth = (uint8_t)turn->search->check_depth,
                               .bound_and_age = (uint8_t)bound});
}

/* Whether the attacker reaches the target against every defence. It is meaningless once the turn is
 * over. An entry of this search is a lower bound for a success, and its score is the budget. */
static bool succeeds(const struct turn *turn, struct frame *frame, struct allowance left)
{
    struct worker *worker = turn->worker;
    const struct job *job = worker->job;
    frame->evaluation = NO_EVALUATION;
    if (frame->ply >= LAST_PLY)
        return false;
    if (frame->ply > 0 && is_attacking(frame) && frame->assessment.tension != TENSION_FORCED) {
        if (has_arrived(turn, frame, left.open_depth))
            return true;
        if (left.budget <= 0 || probe_covers(&job->probe, &frame->position))
            return false;
    }
    struct move_picker picker;
    if (frame->ply == 0)
        picker.list = job->moves;
    else
        worker->rules->generate(&frame->position, &picker.list);
    const bool remembered = picker.list.count > 1;
    const uint64_t key = worker_key(worker, frame) ^ turn->salt;
    struct tt_entry entry = remembered ? tt_find(&job->tt, key) : (struct tt_entry){0};
    if (tt_bound(entry) == BOUND_LOWER)
        return true;
    if (tt_bound(entry) == BOUND_UPPER && entry.score >= left.budget)
        return false;

    const bool success = find_move(turn, frame, left, &picker, &entry) == is_attacking(frame);
    if (!remembered || is_over(turn))
        return success;
    entry.score = (int16_t)left.budget;
    entry.depth = (uint8_t)((left.budget > 0 ? left.budget / BUDGET_PER_DEPTH : 0) +
                            (success ? FIRST_CHECK_DEPTH : 0));
    entry.bound_and_age = success ? BOUND_LOWER : BOUND_UPPER;
    tt_store(&job->tt, key, entry);
    if (success)
        hand_over(turn, frame, entry);
    return success;
}

/* It begins again when the score has moved. If a success left the score as it was, the main search
 * has refuted it, and the next must pass a deeper check. */
static void aim(struct sacrifice_search *search, int score)
{
    const int target = score + TARGET_GAIN;
    if (search->check_depth == 0 || abs(target - search->target) > TARGET_GAIN / 2) {
        search->target = target;
        search->check_depth = FIRST_CHECK_DEPTH;
        search->budget = 1;
    } else if (search->found) {
        search->check_depth += 2;
        search->budget = 1;
    }
    search->found = false;
}

bool search_sacrifices(struct worker *worker, struct frame *root, struct sacrifice_search *search)
{
    assert(worker->index == 0 && root->ply == 0);
    const int score = worker->roots[0].line.score;
    const uint64_t first_node = worker->nodes;
    if (worker->evaluation->offers == NULL || first_node < FIRST_NODES || score_is_decided(score) ||
        probe_covers(&worker->job->probe, &root->position))
        return false;
    aim(search, score);
    const uint64_t spent = search->nodes;
    const struct turn turn = {
        .worker = worker,
        .search = search,
        .salt = bits_mix((uint64_t)search->target << 8 | (uint64_t)search->check_depth),
        .last_node = first_node - spent + (first_node - spent) / MAIN_SHARE};
    while (!search->found && !is_over(&turn) && search->budget < MOST_BUDGET &&
           search->check_depth < MAX_SEARCH_DEPTH) {
        const int open_depth = 2 * bits_last(search->nodes + 1) - OPEN_DEPTH_LAG;
        const bool success = succeeds(&turn, root, (struct allowance){search->budget, open_depth});
        search->nodes = spent + worker->nodes - first_node;
        if (!is_over(&turn)) {
            search->found = success;
            search->budget += BUDGET_STEP;
        }
    }
    return search->found;
}
