/* Every result is a race pattern. One that refutes a move refutes all the others that lead into it,
 * so a loser's moves away from the fight cost nothing, and later positions that fit are not
 * searched at all.
 *
 * With the game's network as its guide, this is depth-first proof-number search (df-pn). Without,
 * the numbers only rank the moves and have no limits, which makes it a plain depth-first search.
 *
 * Threads all search the same tree, and shy away from a move that another is inside. */
#include "solver/pattern_search.h"

#include "base/parallel.h"
#include "solver/fork.h"

#include <assert.h>

enum {
    MAX_PLY = 250,
    NO_PLY = -1,
    REVIEW_NODES = 1 << 14, /* between two looks at the whole path */
    KEPT_EFFORT = 6,        /* from here on, a pattern is also filed under its whole position */
    SLACK = 2               /* a branch keeps the turn until it looks so many times the harder */
};

static const struct proof_numbers NO_LIMITS = {ENDLESS_WORK, ENDLESS_WORK};

enum yield_kind {
    YIELD_PATTERN,
    YIELD_NUMBERS, /* one of which has reached its limit */
    YIELD_NOTHING  /* the search is being halted, or cut back to an earlier ply */
};

/* What the search of a position comes back with. */
struct yield {
    enum yield_kind kind;
    struct pattern pattern;
    struct proof_numbers numbers;
};

struct prover {
    struct meter meter;
    struct budget *budget;
    struct solver *solver;
    const struct game_patterns *patterns;
    struct evaluator *evaluator; /* of the budget's guide, or NULL */
    bool shared;                 /* whether other threads are at work */
    uint64_t last_node;
    uint64_t review_due;
    enum side favourite; /* the winner of the last position that was settled */
    int overtaken;       /* the ply of the path that another thread has settled, or NO_PLY */
    struct pattern news; /* and how */
    const struct fork *path[MAX_PLY];
    struct move killers[MAX_PLY];
};

static bool recall(const struct prover *prover, const struct position *position,
                   struct pattern *pattern)
{
    return pattern_table_read(&prover->solver->patterns, position, prover->favourite, pattern);
}

/* The chosen branch keeps the turn until the fork would reach a limit, or another branch looks a
 * good deal easier. */
static struct proof_numbers limits_for(const struct branch *branch,
                                       const struct fork_choice *choice,
                                       struct proof_numbers limits)
{
    const uint64_t others = choice->numbers.loss - branch->numbers.win;
    return (struct proof_numbers){limits.loss == ENDLESS_WORK ? ENDLESS_WORK : limits.loss - others,
                                  work_least(limits.win, SLACK * choice->runner_up)};
}

static struct yield search(struct prover *prover, const struct position *position, int ply,
                           struct proof_numbers limits);

static struct yield search_branch(struct prover *prover, const struct branch *branch, int ply,
                                  struct proof_numbers limits)
{
    if (!prover->shared || ply > SHARED_PLIES)
        return search(prover, &branch->position, ply, limits);
    _Atomic uint64_t *slot = &prover->solver->busy[branch->hash % BUSY_SLOTS];
    atomic_store_explicit(slot, branch->hash, memory_order_relaxed);
    const struct yield yield = search(prover, &branch->position, ply, limits);
    atomic_store_explicit(slot, 0, memory_order_relaxed);
    return yield;
}

/* Searches the branches of a fork until it is settled or reaches a limit. */
static struct yield work_through(struct prover *prover, struct fork *fork,
                                 struct proof_numbers limits)
{
    const int ply = fork->ply;
    const bool guided = prover->evaluator != NULL;
    assert(ply < MAX_PLY);
    prover->path[ply] = fork;
    fork_number(fork, prover->budget, prover->evaluator, prover->killers[ply]);
    for (bool first = true; fork->count > 0; first = false) {
        const bool polite = prover->shared && ply < SHARED_PLIES && (guided || !first);
        const struct fork_choice choice =
            fork_choose(fork, polite ? prover->solver->busy : NULL, guided);
        struct branch *branch = &fork->branches[choice.index];
        struct proof_numbers allowed = NO_LIMITS;
        if (guided && !numbers_are_settled(branch->numbers)) {
            /* The numbers after a lone move say more than a guess before it, so it is played. */
            if (fork->count == 1 && first)
                allowed = (struct proof_numbers){limits.loss, limits.win};
            else if (choice.numbers.win < limits.win && choice.numbers.loss < limits.loss)
                allowed = limits_for(branch, &choice, limits);
            else
                return (struct yield){YIELD_NUMBERS, .numbers = choice.numbers};
        }
        const struct yield yield = search_branch(prover, branch, ply + 1, allowed);
        if (yield.kind == YIELD_NOTHING)
            return yield;
        if (yield.kind == YIELD_NUMBERS) {
            branch->numbers = yield.numbers;
        } else if (fork_settle(fork, choice.index, &yield.pattern)) {
            prover->killers[ply] = fork->move;
            return (struct yield){
                YIELD_PATTERN, .pattern = prover->patterns->before_win(fork->move, &yield.pattern)};
        }
    }
    return (struct yield){
        YIELD_PATTERN, .pattern = prover->patterns->before_loss(fork->position, fork->refutations,
                                                                fork->refutation_count)};
}

/* Notes the numbers of a position, and returns the nodes that all its visits have taken. */
static uint64_t note_numbers(const struct prover *prover, const struct position *position,
                             const struct yield *yield, uint64_t nodes)
{
    if (!prover->evaluator)
        return nodes;
    const uint64_t hash = position_hash(position);
    struct progress_note note;
    nodes += note_table_read(&prover->solver->notes, hash, &note) ? note.nodes : 0;
    note.nodes = nodes;
    note.numbers =
        yield->kind == YIELD_NUMBERS
            ? yield->numbers
            : numbers_of_settled(yield->pattern.winner == position->turn, yield->pattern.plies);
    note_table_write(&prover->solver->notes, hash, &note);
    return nodes;
}

/* Stores what a search of so many nodes has found. */
static void record(struct prover *prover, const struct position *position,
                   const struct yield *yield, uint64_t nodes)
{
    const uint8_t effort = effort_of(nodes);
    if (yield->kind == YIELD_NUMBERS) {
        budget_journal(prover->budget,
                       &(struct fact){*position, FACT_NUMBERS, effort, .numbers = yield->numbers});
        return;
    }
    prover->favourite = yield->pattern.winner;
    budget_store_pattern(prover->budget, position, &yield->pattern,
                         effort >= KEPT_EFFORT ? effort : 0);
    budget_journal(prover->budget,
                   &(struct fact){*position, FACT_PATTERN, effort, .pattern = yield->pattern});
}

/* Takes the root's move for a win, so that every reply must be refuted, and so on down the path. */
static void estimate_progress(const struct prover *prover, int ply)
{
    struct solver_progress *progress = &prover->solver->progress;
    const struct fork *root = prover->path[0];
    *progress = (struct solver_progress){.moves = root->moves, .refuted = fork_refuted(root)};
    for (int i = 0; i < root->count; i++)
        if (&root->branches[i].position == prover->path[1]->position)
            progress->move = root->branches[i].move;
    double share = 1;
    for (int reply = 1; reply < ply; reply += 2) {
        const struct fork *fork = prover->path[reply];
        const int refuted = fork_refuted(fork);
        share /= fork->moves;
        progress->fraction += share * (refuted < fork->moves ? refuted : refuted - 1);
    }
}

/* Looks back along the path to this ply. Returns false if another thread has settled part of it. */
static bool review_path(struct prover *prover, int ply)
{
    prover->review_due = prover->meter.nodes + REVIEW_NODES;
    if (prover->meter.thread == 0 && ply > 1)
        estimate_progress(prover, ply);
    for (int earlier = 1; prover->shared && earlier < ply && earlier <= SHARED_PLIES; earlier++) {
        if (recall(prover, prover->path[earlier]->position, &prover->news)) {
            prover->overtaken = earlier;
            return false;
        }
    }
    return true;
}

static struct yield search(struct prover *prover, const struct position *position, int ply,
                           struct proof_numbers limits)
{
    const uint64_t first_node = prover->meter.nodes;
    if (!meter_count(&prover->meter, 1) || first_node > prover->last_node ||
        (first_node >= prover->review_due && !review_path(prover, ply)))
        return (struct yield){.kind = YIELD_NOTHING};
    struct pattern threats[MAX_THREATS];
    if (prover->patterns->threats(position, position->turn, threats) > 0)
        return (struct yield){YIELD_PATTERN, .pattern = threats[0]};
    const int count = prover->patterns->threats(position, side_other(position->turn), threats);
    /* A forced move is made sooner than it is looked up. */
    const bool forced = count > 0 && threats[0].plies == 1;
    struct yield yield = {.kind = YIELD_PATTERN};
    if (!forced && recall(prover, position, &yield.pattern)) {
        note_numbers(prover, position, &yield, 1);
        return yield;
    }

    struct fork fork;
    fork.position = position;
    fork.ply = ply;
    meter_count(&prover->meter, fork_grow(&fork, prover->budget->game, threats, count));
    yield = work_through(prover, &fork, limits);
    if (yield.kind == YIELD_NOTHING && prover->overtaken == ply) {
        prover->overtaken = NO_PLY;
        return (struct yield){YIELD_PATTERN, .pattern = prover->news};
    }
    if (yield.kind == YIELD_NOTHING || (forced && fork.moves == 0))
        return yield;
    const uint64_t nodes = note_numbers(prover, position, &yield, prover->meter.nodes - first_node);
    if (!forced)
        record(prover, position, &yield, nodes);
    return yield;
}

struct joint_search {
    struct budget *budget;
    const struct position *position;
    bool shared;
    uint64_t nodes; /* for each thread */
    atomic_bool answered;
    struct pattern_result result;
};

static void search_on_thread(void *context, size_t item, int thread)
{
    (void)item;
    struct joint_search *joint = context;
    struct budget *budget = joint->budget;
    struct evaluator evaluator;
    if (budget->guide)
        evaluator_begin(&evaluator, budget->guide, budget->game);
    struct prover prover = {.meter = {.budget = budget, .thread = thread},
                            .budget = budget,
                            .solver = budget->solver,
                            .patterns = budget->game->proof->patterns,
                            .evaluator = budget->guide ? &evaluator : NULL,
                            .shared = joint->shared,
                            .last_node = joint->nodes,
                            .review_due = REVIEW_NODES,
                            .favourite = joint->position->turn,
                            .overtaken = NO_PLY};
    struct fork root = {.position = joint->position};
    meter_count(&prover.meter, fork_grow(&root, budget->game, NULL, 0));
    const struct yield yield = work_through(&prover, &root, NO_LIMITS);
    assert(yield.kind != YIELD_NUMBERS);
    meter_hand_in(&prover.meter);
    if (yield.kind == YIELD_PATTERN && !atomic_exchange(&joint->answered, true)) {
        joint->result = (struct pattern_result){true, yield.pattern.winner, root.move};
        budget->halt = true;
    }
}

struct pattern_result pattern_search(struct budget *budget, const struct position *position)
{
    assert(budget->game->proof->look(position).value == VALUE_UNKNOWN);
    const int threads = budget->limits.threads;
    struct joint_search joint = {
        .budget = budget, .position = position, .nodes = threads > 1 ? SOLO_NODES : UINT64_MAX};
    budget->halt = budget_is_exhausted(budget);
    search_on_thread(&joint, 0, 0);
    if (!budget->halt) {
        joint.shared = true;
        joint.nodes = UINT64_MAX;
        parallel_each(threads, (size_t)threads, search_on_thread, &joint);
    }
    return joint.result;
}
