/* A depth-first search with a yes or no at each node. Every successor is looked up before any is
 * searched, since one that is already known often settles the matter.
 *
 * Threads all search the same tree, and put off any move but the first while another is inside it.
 */
#include "solver/search.h"

#include <assert.h>
#include <limits.h>

enum {
    MAX_PLY = 250,
    NO_ANCHOR = MAX_PLY + 1,
    TRIED_WEIGHT = 1000, /* in ordering: a defence that held before is likely to hold again */
    SEED_WEIGHT = 32,    /* a seed adds less than this to each move */
    KILLER_WEIGHT = 25
};

struct searcher {
    struct solver_thread thread;
    struct budget *budget;
    enum side prover;
    uint64_t path[MAX_PLY + 1];
    struct move killers[MAX_PLY + 1];
};

struct proof_node {
    struct position position;
    struct key key;
    struct move move; /* that led here */
    int target;
    int horizon;
    int order; /* the highest is searched first */
};

struct node_verdict {
    enum answer answer;
    int payoff;
    /* A draw may rest on repeating a position of the path. This is the ply of the earliest such:
     * the proof is complete, and may be stored, only once the search is back there. */
    int anchor;
    int effort;
};

/* The verdict on a node, as far as its successors have been weighed. */
struct node_tally {
    bool proving; /* whether the prover is to move */
    bool settled;
    struct node_verdict verdict;
    struct move move;
};

static int aim_of(const struct proof_node *node)
{
    return node->target > PAYOFF_DRAW;
}

/* Whether the bounds answer the node's question, and how. */
__attribute__((always_inline)) static inline bool judge(const struct searcher *searcher,
                                                        const struct proof_node *node,
                                                        const struct bounds *bounds,
                                                        struct node_verdict *verdict)
{
    const int least = bounds_least(bounds, searcher->prover);
    const int most = bounds_most(bounds, searcher->prover);
    *verdict = (struct node_verdict){ANSWER_BEYOND, most, NO_ANCHOR, bounds->effort};
    if (least >= node->target) {
        verdict->answer = ANSWER_YES;
        verdict->payoff = least;
    } else if (most < node->target) {
        verdict->answer = ANSWER_NO;
    }
    return verdict->answer != ANSWER_BEYOND ||
           bounds->tried[searcher->prover][aim_of(node)] > node->horizon;
}

/* Whether the mover would rather have the first verdict, of two that both do or do not settle. */
static bool prefers(bool proving, const struct node_verdict *a, const struct node_verdict *b)
{
    if (a->payoff != b->payoff)
        return proving == (a->payoff > b->payoff);
    const bool succeeds = proving == (a->answer == ANSWER_YES);
    return succeeds ? a->effort < b->effort : a->effort > b->effort;
}

static void weigh(struct node_tally *tally, struct node_verdict verdict, struct move move)
{
    const bool settles = tally->proving == (verdict.answer == ANSWER_YES);
    if (settles) {
        if (!tally->settled || prefers(tally->proving, &verdict, &tally->verdict))
            *tally = (struct node_tally){tally->proving, true, verdict, move};
    } else if (!tally->settled) {
        if (verdict.answer == ANSWER_BEYOND)
            tally->verdict.answer = ANSWER_BEYOND;
        if (verdict.anchor < tally->verdict.anchor)
            tally->verdict.anchor = verdict.anchor;
        if (prefers(tally->proving, &verdict, &tally->verdict)) {
            tally->verdict.payoff = verdict.payoff;
            tally->verdict.effort = verdict.effort;
            tally->move = move;
        }
    }
}

static bool repeats(const struct searcher *searcher, const struct proof_node *child, int ply,
                    struct node_verdict *verdict)
{
    for (int earlier = ply - 4; child->target == PAYOFF_DRAW && earlier >= 0; earlier -= 2) {
        if (searcher->path[earlier] == child->key.check) {
            *verdict = (struct node_verdict){ANSWER_YES, PAYOFF_DRAW, earlier, 0};
            return true;
        }
    }
    return false;
}

/* Writes the successors that the game and the tables leave open, and weighs the rest. */
static int make_children(struct searcher *searcher, const struct proof_node *node,
                         struct node_tally *tally, struct proof_node children[],
                         struct bounds bounds[])
{
    const struct budget *budget = searcher->budget;
    struct move_list list;
    budget->game->proof->moves(&node->position, &list);
    count_nodes(&searcher->thread, list.count);
    int count = 0;
    for (int i = 0; i < list.count; i++) {
        struct proof_node *child = &children[count];
        child->move = list.moves[i];
        child->target = payoff_after(node->target);
        child->horizon = node->horizon - (node->horizon != NO_HORIZON && !child->move.captures);
        budget->game->rules.play(&node->position, child->move, &child->position);
        bounds[count] = budget_look(budget, &child->position);
        struct node_verdict verdict;
        if (judge(searcher, child, &bounds[count], &verdict)) {
            weigh(tally, verdict, child->move);
        } else if (!tally->settled) {
            child->key = budget_key(budget, &child->position);
            proof_table_prefetch(&budget->solver->table, child->key);
            count++;
        }
    }
    return tally->settled ? 0 : count;
}

/* The same with the hash table and the path, and gives those that are left their order. */
static int list_children(struct searcher *searcher, const struct proof_node *node, int ply,
                         struct node_tally *tally, struct proof_node children[])
{
    struct bounds all_bounds[MAX_MOVES];
    const int made = make_children(searcher, node, tally, children, all_bounds);
    int count = 0;
    for (int i = 0; i < made; i++) {
        struct proof_node *child = &children[i];
        struct bounds *bounds = &all_bounds[i];
        struct node_verdict verdict;
        proof_table_read(&searcher->budget->solver->table, child->key, bounds);
        if (repeats(searcher, child, ply + 1, &verdict) ||
            judge(searcher, child, bounds, &verdict)) {
            weigh(tally, verdict, child->move);
            continue;
        }
        child->order = KILLER_WEIGHT * move_equal(child->move, searcher->killers[ply]) -
                       (made > 1 ? searcher->budget->game->proof->guess(&child->position) : 0);
        if (searcher->budget->limits.seed)
            child->order +=
                (int)(bits_mix(child->key.check ^ searcher->budget->limits.seed) % SEED_WEIGHT);
        if (!tally->proving && child->target > PAYOFF_COUNTED)
            child->order += TRIED_WEIGHT * (PAYOFF_WON - verdict.payoff) * (bounds->effort > 0);
        else if (!tally->proving)
            child->order += TRIED_WEIGHT * bounds->tried[searcher->prover][aim_of(child)];
        children[count++] = *child;
    }
    return count;
}

static _Atomic uint64_t *busy_slot(const struct searcher *searcher, const struct proof_node *node)
{
    return &searcher->budget->solver->busy[node->key.check % BUSY_SLOTS];
}

/* Takes the best of the children off their list; with `polite`, one that no thread is inside. */
static struct proof_node take_child(const struct searcher *searcher, struct proof_node children[],
                                    int *count, bool polite)
{
    assert(*count > 0);
    int best = 0;
    int best_order = INT_MIN;
    for (int i = 0; i < *count; i++) {
        const bool busy = polite && *busy_slot(searcher, &children[i]) == children[i].key.check;
        const int order = children[i].order + (busy ? INT_MIN / 2 : 0);
        if (order > best_order) {
            best = i;
            best_order = order;
        }
    }
    const struct proof_node child = children[best];
    children[best] = children[--*count];
    return child;
}

static bool recall(const struct searcher *searcher, const struct proof_node *node,
                   struct node_verdict *verdict)
{
    struct bounds bounds = bounds_unknown();
    proof_table_read(&searcher->budget->solver->table, node->key, &bounds);
    return judge(searcher, node, &bounds, verdict);
}

static void record(const struct searcher *searcher, const struct proof_node *node,
                   const struct node_verdict *verdict)
{
    struct bounds bounds = bounds_unknown();
    bounds.effort = (uint8_t)verdict->effort;
    if (verdict->answer == ANSWER_YES)
        bounds_raise(&bounds, searcher->prover, verdict->payoff);
    else if (verdict->answer == ANSWER_NO)
        bounds_raise(&bounds, side_other(searcher->prover), -verdict->payoff);
    else if (node->horizon != NO_HORIZON)
        bounds.tried[searcher->prover][aim_of(node)] = (uint8_t)(node->horizon + 1);
    proof_table_write(&searcher->budget->solver->table, node->key, bounds);
    budget_journal(searcher->budget,
                   &(struct fact){node->position, FACT_BOUNDS, bounds.effort, .bounds = bounds});
}

static struct node_verdict search(struct searcher *searcher, const struct proof_node *node, int ply,
                                  struct move *move);

static struct node_verdict search_child(struct searcher *searcher, const struct proof_node *child,
                                        int ply)
{
    struct move move;
    if (ply == MAX_PLY)
        return (struct node_verdict){ANSWER_BEYOND, PAYOFF_WON, NO_ANCHOR, 0};
    if (!searcher->thread.shared || ply > SHARED_PLIES)
        return search(searcher, child, ply, &move);
    atomic_store_explicit(busy_slot(searcher, child), child->key.check, memory_order_relaxed);
    const struct node_verdict verdict = search(searcher, child, ply, &move);
    atomic_store_explicit(busy_slot(searcher, child), 0, memory_order_relaxed);
    return verdict;
}

static struct node_verdict search(struct searcher *searcher, const struct proof_node *node, int ply,
                                  struct move *move)
{
    if (!count_nodes(&searcher->thread, 0) || searcher->thread.nodes > searcher->thread.last_node)
        return (struct node_verdict){.answer = ANSWER_HALTED};
    const uint64_t first_node = searcher->thread.nodes;
    const bool proving = node->position.turn == searcher->prover;
    const bool sharing = searcher->thread.shared && ply < SHARED_PLIES;
    struct node_tally tally = {
        .proving = proving,
        .verdict = {proving ? ANSWER_NO : ANSWER_YES, proving ? INT_MIN : INT_MAX, NO_ANCHOR, 0}};
    struct proof_node children[MAX_MOVES];
    assert(ply <= MAX_PLY);
    searcher->path[ply] = node->key.check;
    int count = list_children(searcher, node, ply, &tally, children);
    for (bool first = true; count > 0 && !tally.settled; first = false) {
        struct node_verdict verdict;
        if (sharing && ply > 0 && !first && recall(searcher, node, &verdict))
            return verdict;
        const struct proof_node child = take_child(searcher, children, &count, sharing && !first);
        if (first || !recall(searcher, &child, &verdict))
            verdict = search_child(searcher, &child, ply + 1);
        if (verdict.answer == ANSWER_HALTED)
            return verdict;
        weigh(&tally, verdict, child.move);
        if (tally.settled)
            searcher->killers[ply] = child.move;
    }
    struct node_verdict verdict = tally.verdict;
    verdict.payoff = payoff_before(verdict.payoff);
    verdict.effort = effort_of(searcher->thread.nodes - first_node);
    if (verdict.answer != ANSWER_YES || verdict.anchor >= ply) {
        verdict.anchor = NO_ANCHOR;
        record(searcher, node, &verdict);
    }
    *move = tally.move;
    return verdict;
}

struct question {
    struct proof_node root;
    enum side prover;
    struct proof_result result;
};

static void search_root(struct solver_thread thread, void *context)
{
    struct question *question = context;
    struct searcher searcher = {
        .thread = thread, .budget = thread.budget, .prover = question->prover};
    struct move move;
    const struct node_verdict verdict = search(&searcher, &question->root, 0, &move);
    hand_in_nodes(&searcher.thread);
    if (verdict.answer != ANSWER_HALTED && budget_claim_answer(thread.budget))
        question->result = (struct proof_result){verdict.answer, verdict.payoff, move};
}

struct proof_result proof_search(struct budget *budget, const struct position *position,
                                 struct proof_goal goal)
{
    assert(goal.target >= PAYOFF_DRAW);
    assert(goal.horizon >= 0 && goal.horizon <= NO_HORIZON);
    struct question question = {.root = {.position = *position,
                                         .key = budget_key(budget, position),
                                         .target = goal.target,
                                         .horizon = goal.horizon},
                                .prover = goal.prover,
                                .result = {.answer = ANSWER_HALTED}};
    budget_search(budget, search_root, &question);
    return question.result;
}
