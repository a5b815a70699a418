/* The pattern search. Every result is a race pattern. One that refutes a move refutes all the
 * others that lead into it, so a loser's moves away from the fight cost nothing, and later
 * positions that fit are not searched at all.
 *
 * On the full board this is depth-first proof-number search (df-pn), guided by the network. On a
 * small one the numbers only rank the moves and have no limits, which makes it a plain depth-first
 * search. That takes several times fewer nodes there.
 *
 * Threads all search the same tree, and shy away from a move that another is inside.
 *
 * A pattern is the squares on which each side must have a piece, and those on which it must have
 * none; every position that fits has the same winner. The game supplies the wins in 1 and 3
 * plies. A win's pattern is that of the winning move, with the move taken back. A loss's is all
 * that the refutations ask for, and keeps impossible any move that none of them answers. No side
 * is assumed to pass, so zugzwang is exact. */
#include "solver/search.h"

#include <assert.h>

/* ---- First proof numbers, from the network ---- */

/* A guess is 2 to a power, in 256ths. The weights say how much a logit adds to that power: one of
 * the position's value, and one by which a move falls short of the policy's favourite. */
enum {
    POWER_ONE = 256,
    MIN_POWER = 8 * POWER_ONE, /* gives more than any count of plies */
    EVEN_POWER = 22 * POWER_ONE,
    MAX_POWER = 42 * POWER_ONE,
    VALUE_WEIGHT = 185,
    DOUBT_WEIGHT = 369,  /* such a move is harder to win with, */
    NEGLECT_WEIGHT = 130 /* and easier to refute */
};

static uint64_t power_of_two(int64_t power)
{
    power = power < MIN_POWER ? MIN_POWER : power > MAX_POWER ? MAX_POWER : power;
    return ((uint64_t)(POWER_ONE + power % POWER_ONE) << power / POWER_ONE) / POWER_ONE;
}

/* The network's policy. A seed adds up to half a logit to each move. */
static void ask_policy(const struct budget *budget, struct evaluator *evaluator,
                       const struct position *position, int ply, const struct move_list *moves,
                       int32_t logits[])
{
    evaluator_policy(evaluator, position, ply, moves, logits);
    if (!budget->limits.seed)
        return;
    struct random random = {position_hash(position) ^ budget->limits.seed};
    for (int i = 0; i < moves->count; i++)
        logits[i] += (int32_t)random_below(&random, POLICY_ONE / 2);
}

/* Writes first numbers for the position after each move, from the network's value and policy. */
static void proof_numbers_guess(const struct budget *budget, struct evaluator *evaluator,
                                const struct position *position, int ply,
                                const struct move_list *moves, struct proof_numbers numbers[])
{
    int32_t logits[MAX_MOVES];
    ask_policy(budget, evaluator, position, ply, moves, logits);
    const int64_t odds = evaluator_odds(evaluator, position, ply, POLICY_ONE);
    int32_t best = INT32_MIN;
    for (int i = 0; i < moves->count; i++)
        best = logits[i] > best ? logits[i] : best;
    for (int i = 0; i < moves->count; i++) {
        const int64_t shortfall = best - logits[i];
        const int64_t win = VALUE_WEIGHT * odds - NEGLECT_WEIGHT * shortfall;
        const int64_t loss = DOUBT_WEIGHT * shortfall - VALUE_WEIGHT * odds;
        numbers[i] = (struct proof_numbers){power_of_two(EVEN_POWER + win / POLICY_ONE),
                                            power_of_two(EVEN_POWER + loss / POLICY_ONE)};
    }
}

/* ---- A node with its moves: which are refuted, and which comes next ---- */

/* A move that has not been refuted yet. */
struct child {
    struct position position; /* after it */
    struct move move;
    uint64_t hash;                /* of that position */
    struct proof_numbers numbers; /* likewise */
};

struct pattern_node {
    const struct position *position;
    int ply;
    int moves; /* that there were, less those that lose to a threat */
    int count;
    int refutation_count;
    struct move move; /* that wins, or the most stubborn so far */
    int longest;      /* the plies of that move's refutation */
    struct child children[MAX_MOVES];
    struct pattern refutations[MAX_MOVES];
};

/* The child to search next, and the numbers of the node. */
struct choice {
    int index;
    uint64_t runner_up; /* the work that the next best way to win would take */
    struct proof_numbers numbers;
};

enum {
    RECALL_PLIES = 8, /* up to here, every child is looked up before any is searched */
    EVEN_RANK = 1 << 20,
    KILLER_WEIGHT = 40,
    LOGIT_WEIGHT = 50, /* in the unit of the game's guess */
    BUSY_FACTOR = 4
};

static void refute(struct pattern_node *node, const struct pattern *pattern)
{
    const int before = node->count;
    for (int i = node->count - 1; i >= 0; i--) {
        if (!pattern_fits(pattern, &node->children[i].position))
            continue;
        if (pattern->plies > node->longest) {
            node->longest = pattern->plies;
            node->move = node->children[i].move;
        }
        node->children[i] = node->children[--node->count];
    }
    if (node->count < before)
        node->refutations[node->refutation_count++] = *pattern;
}

/* Lists the moves, and returns how many are legal. `threats` are the other side's. */
static int expand(struct pattern_node *node, const struct game *game,
                  const struct pattern threats[], int threat_count)
{
    struct move_list list;
    game->rules.generate(node->position, &list);
    for (int i = 0; i < list.count; i++) {
        node->children[i].move = list.moves[i];
        game->rules.play(node->position, list.moves[i], &node->children[i].position);
    }
    node->count = list.count;
    node->refutation_count = node->longest = 0;
    for (int i = 0; i < threat_count; i++)
        refute(node, &threats[i]);
    node->moves = node->count;
    return list.count;
}

/* How many of its `moves` are known to lose, once the children have their numbers. */
static int count_refuted(const struct pattern_node *node)
{
    int refuted = node->moves - node->count;
    for (int i = 0; i < node->count; i++)
        refuted += node->children[i].numbers.loss == ENDLESS_WORK;
    return refuted;
}

/* Takes in the pattern of a child, and returns whether it wins. If not, every child that fits the
 * pattern is dropped, and the others may change places. */
static bool settle_child(struct pattern_node *node, int index, const struct pattern *pattern)
{
    assert(index < node->count && pattern_fits(pattern, &node->children[index].position));
    const bool wins = pattern->winner == node->position->turn;
    if (wins || pattern->plies > node->longest) {
        node->longest = pattern->plies;
        node->move = node->children[index].move;
    }
    if (!wins)
        refute(node, pattern);
    return wins;
}

static void list_children(const struct pattern_node *node, struct move_list *list)
{
    list->count = node->count;
    for (int i = 0; i < node->count; i++)
        list->moves[i] = node->children[i].move;
}

static void ask_network(struct pattern_node *node, const struct budget *budget,
                        struct evaluator *evaluator)
{
    struct move_list list;
    struct proof_numbers guesses[MAX_MOVES];
    list_children(node, &list);
    proof_numbers_guess(budget, evaluator, node->position, node->ply, &list, guesses);
    for (int i = 0; i < node->count; i++) {
        struct child *child = &node->children[i];
        struct progress_note note;
        if (!numbers_are_settled(child->numbers))
            child->numbers = note_table_read(&budget->solver->notes, child->hash, &note)
                                 ? note.numbers
                                 : guesses[i];
    }
}

/* The policy knows which moves win, and the game's guess which are quick to prove. Together they
 * take far fewer nodes than either. */
static void rank_moves(struct pattern_node *node, const struct budget *budget,
                       struct evaluator *evaluator, struct move killer)
{
    struct move_list list;
    int32_t logits[MAX_MOVES];
    list_children(node, &list);
    ask_policy(budget, evaluator, node->position, node->ply, &list, logits);
    for (int i = 0; i < node->count; i++) {
        struct child *child = &node->children[i];
        if (numbers_are_settled(child->numbers))
            continue;
        const int rank = EVEN_RANK + budget->game->proof->guess(&child->position) -
                         LOGIT_WEIGHT * logits[i] / POLICY_ONE -
                         KILLER_WEIGHT * move_equal(child->move, killer);
        child->numbers.loss = (uint64_t)rank;
    }
}

static struct proof_numbers known_numbers(const struct budget *budget,
                                          const struct position *position, int ply)
{
    const struct proof_outlook outlook = budget->game->proof->look(position);
    if (outlook.value != VALUE_UNKNOWN)
        return numbers_of_settled(outlook.value == VALUE_WIN, outlook.plies);
    struct pattern pattern;
    if (ply <= RECALL_PLIES &&
        pattern_table_read(&budget->solver->patterns, position, position->turn, &pattern))
        return numbers_of_settled(pattern.winner == position->turn, pattern.plies);
    return (struct proof_numbers){1, EVEN_RANK};
}

/* Whether the search goes by proof numbers. */
static bool is_guided(const struct position *position)
{
    return !position_is_small(position);
}

/* Gives each child its numbers, from what is known or else by a guess. Where they only rank the
 * moves, `killer` ranks higher. */
static void number_children(struct pattern_node *node, const struct budget *budget,
                            struct evaluator *evaluator, struct move killer)
{
    const bool guided = is_guided(node->position);
    int open = 0;
    bool won = false;
    for (int i = 0; i < node->count; i++) {
        struct child *child = &node->children[i];
        child->hash = guided || node->ply < SHARED_PLIES ? position_hash(&child->position) : 0;
        if (guided)
            note_table_prefetch(&budget->solver->notes, child->hash);
        child->numbers = known_numbers(budget, &child->position, node->ply + 1);
        open += !numbers_are_settled(child->numbers);
        won |= child->numbers.win == ENDLESS_WORK;
    }
    if (!won && guided && open > 0)
        ask_network(node, budget, evaluator);
    else if (!won && open > 1)
        rank_moves(node, budget, evaluator, killer);
}

/* `busy` is NULL, or the solver's: then a child that a thread is inside looks harder than it is.
 */
static struct choice choose_child(const struct pattern_node *node,
                                  const _Atomic uint64_t busy[BUSY_SLOTS], bool guided)
{
    assert(node->count > 0);
    struct choice choice = {0, ENDLESS_WORK, {ENDLESS_WORK, 0}};
    uint64_t best = UINT64_MAX;
    int lost = -1;
    for (int i = 0; i < node->count; i++) {
        const struct child *child = &node->children[i];
        uint64_t work = child->numbers.loss;
        lost = work == ENDLESS_WORK ? i : lost;
        choice.numbers.win = work_least(choice.numbers.win, work);
        choice.numbers.loss += child->numbers.win;
        if (busy && !numbers_are_settled(child->numbers) &&
            atomic_load_explicit(&busy[child->hash % BUSY_SLOTS], memory_order_relaxed) ==
                child->hash)
            work = work_least(work * BUSY_FACTOR, ENDLESS_WORK - 1);
        choice.runner_up = work_least(choice.runner_up, work < best ? best : work);
        if (work < best) {
            best = work;
            choice.index = i;
        }
    }
    /* A refutation that is to hand may drop other children, whose numbers would mislead. */
    if (guided && lost >= 0 && !numbers_are_settled(node->children[choice.index].numbers))
        choice.index = lost;
    choice.numbers.loss = work_least(choice.numbers.loss, ENDLESS_WORK - 1);
    return choice;
}

/* ---- The search ---- */

enum {
    MAX_PLY = 250,
    NO_PLY = -1,
    REVIEW_NODES = 1 << 14, /* between two looks at the whole path */
    KEPT_EFFORT = 6,        /* from here on, a pattern is also filed under its whole position */
    SLACK = 2               /* a child keeps the turn until it looks so many times the harder */
};

static const struct proof_numbers NO_LIMITS = {ENDLESS_WORK, ENDLESS_WORK};

enum verdict_kind {
    VERDICT_PATTERN,
    VERDICT_NUMBERS, /* one of which has reached its limit */
    VERDICT_NOTHING  /* the search is being halted, or cut back to an earlier ply */
};

/* What the search of a position comes back with. */
struct verdict {
    enum verdict_kind kind;
    struct pattern pattern;
    struct proof_numbers numbers;
};

struct searcher {
    struct solver_thread thread;
    struct budget *budget;
    struct solver *solver;
    const struct game_patterns *patterns;
    struct evaluator *evaluator;
    uint64_t review_due;
    enum side favourite; /* the winner of the last position that was settled */
    int overtaken;       /* the ply of the path that another thread has settled, or NO_PLY */
    struct pattern news; /* and how */
    const struct pattern_node *path[MAX_PLY];
    struct move killers[MAX_PLY];
};

static bool recall(const struct searcher *searcher, const struct position *position,
                   struct pattern *pattern)
{
    return pattern_table_read(&searcher->solver->patterns, position, searcher->favourite, pattern);
}

/* The chosen child keeps the turn until the node would reach a limit, or another child looks a
 * good deal easier. */
static struct proof_numbers limits_for(const struct child *child, const struct choice *choice,
                                       struct proof_numbers limits)
{
    const uint64_t others = choice->numbers.loss - child->numbers.win;
    return (struct proof_numbers){limits.loss == ENDLESS_WORK ? ENDLESS_WORK : limits.loss - others,
                                  work_least(limits.win, SLACK * choice->runner_up)};
}

static struct verdict search(struct searcher *searcher, const struct position *position, int ply,
                             struct proof_numbers limits);

static struct verdict search_child(struct searcher *searcher, const struct child *child, int ply,
                                   struct proof_numbers limits)
{
    if (!searcher->thread.shared || ply > SHARED_PLIES)
        return search(searcher, &child->position, ply, limits);
    _Atomic uint64_t *slot = &searcher->solver->busy[child->hash % BUSY_SLOTS];
    atomic_store_explicit(slot, child->hash, memory_order_relaxed);
    const struct verdict verdict = search(searcher, &child->position, ply, limits);
    atomic_store_explicit(slot, 0, memory_order_relaxed);
    return verdict;
}

/* Searches the children of a node until it is settled or reaches a limit. */
static struct verdict search_children(struct searcher *searcher, struct pattern_node *node,
                                      struct proof_numbers limits)
{
    const int ply = node->ply;
    const bool guided = is_guided(node->position);
    assert(ply < MAX_PLY);
    searcher->path[ply] = node;
    number_children(node, searcher->budget, searcher->evaluator, searcher->killers[ply]);
    for (bool first = true; node->count > 0; first = false) {
        const bool polite = searcher->thread.shared && ply < SHARED_PLIES && (guided || !first);
        const struct choice choice =
            choose_child(node, polite ? searcher->solver->busy : NULL, guided);
        struct child *child = &node->children[choice.index];
        struct proof_numbers allowed = NO_LIMITS;
        if (guided && !numbers_are_settled(child->numbers)) {
            /* The numbers after a lone move say more than a guess before it, so it is played. */
            if (node->count == 1 && first)
                allowed = (struct proof_numbers){limits.loss, limits.win};
            else if (choice.numbers.win < limits.win && choice.numbers.loss < limits.loss)
                allowed = limits_for(child, &choice, limits);
            else
                return (struct verdict){VERDICT_NUMBERS, .numbers = choice.numbers};
        }
        const struct verdict verdict = search_child(searcher, child, ply + 1, allowed);
        if (verdict.kind == VERDICT_NOTHING)
            return verdict;
        if (verdict.kind == VERDICT_NUMBERS) {
            child->numbers = verdict.numbers;
        } else if (settle_child(node, choice.index, &verdict.pattern)) {
            searcher->killers[ply] = node->move;
            return (struct verdict){VERDICT_PATTERN, .pattern = searcher->patterns->before_win(
                                                         node->move, &verdict.pattern)};
        }
    }
    return (struct verdict){VERDICT_PATTERN,
                            .pattern = searcher->patterns->before_loss(
                                node->position, node->refutations, node->refutation_count)};
}

/* Notes the numbers of a position, and returns the nodes that all its visits have taken. */
static uint64_t note_numbers(const struct searcher *searcher, const struct position *position,
                             const struct verdict *verdict, uint64_t nodes)
{
    if (!is_guided(position))
        return nodes;
    const uint64_t hash = position_hash(position);
    struct progress_note note;
    nodes += note_table_read(&searcher->solver->notes, hash, &note) ? note.nodes : 0;
    note.nodes = nodes;
    note.numbers =
        verdict->kind == VERDICT_NUMBERS
            ? verdict->numbers
            : numbers_of_settled(verdict->pattern.winner == position->turn, verdict->pattern.plies);
    note_table_write(&searcher->solver->notes, hash, &note);
    return nodes;
}

/* Stores what a search of so many nodes has found. */
static void record(struct searcher *searcher, const struct position *position,
                   const struct verdict *verdict, uint64_t nodes)
{
    const uint8_t effort = effort_of(nodes);
    if (verdict->kind == VERDICT_NUMBERS) {
        budget_journal(searcher->budget, &(struct fact){*position, FACT_NUMBERS, effort,
                                                        .numbers = verdict->numbers});
        return;
    }
    searcher->favourite = verdict->pattern.winner;
    budget_store_pattern(searcher->budget, position, &verdict->pattern,
                         effort >= KEPT_EFFORT ? effort : 0);
    budget_journal(searcher->budget,
                   &(struct fact){*position, FACT_PATTERN, effort, .pattern = verdict->pattern});
}

/* Takes the root's move for a win, so that every reply must be refuted, and so on down the path. */
static void estimate_progress(const struct searcher *searcher, int ply)
{
    struct solver_progress *progress = &searcher->solver->progress;
    const struct pattern_node *root = searcher->path[0];
    *progress = (struct solver_progress){.moves = root->moves, .refuted = count_refuted(root)};
    for (int i = 0; i < root->count; i++)
        if (&root->children[i].position == searcher->path[1]->position)
            progress->move = root->children[i].move;
    double share = 1;
    for (int reply = 1; reply < ply; reply += 2) {
        const struct pattern_node *node = searcher->path[reply];
        const int refuted = count_refuted(node);
        share /= node->moves;
        progress->fraction += share * (refuted < node->moves ? refuted : refuted - 1);
    }
}

/* Looks back along the path to this ply. Returns false if another thread has settled part of it. */
static bool review_path(struct searcher *searcher, int ply)
{
    searcher->review_due = searcher->thread.nodes + REVIEW_NODES;
    if (searcher->thread.index == 0 && ply > 1)
        estimate_progress(searcher, ply);
    for (int earlier = 1; searcher->thread.shared && earlier < ply && earlier <= SHARED_PLIES;
         earlier++) {
        if (recall(searcher, searcher->path[earlier]->position, &searcher->news)) {
            searcher->overtaken = earlier;
            return false;
        }
    }
    return true;
}

static struct verdict search(struct searcher *searcher, const struct position *position, int ply,
                             struct proof_numbers limits)
{
    const uint64_t first_node = searcher->thread.nodes;
    if (!count_nodes(&searcher->thread, 1) || first_node > searcher->thread.last_node ||
        (first_node >= searcher->review_due && !review_path(searcher, ply)))
        return (struct verdict){.kind = VERDICT_NOTHING};
    struct pattern threats[MAX_THREATS];
    if (searcher->patterns->threats(position, position->turn, threats) > 0)
        return (struct verdict){VERDICT_PATTERN, .pattern = threats[0]};
    const int count = searcher->patterns->threats(position, side_other(position->turn), threats);
    /* A forced move is made sooner than it is looked up. */
    const bool forced = count > 0 && threats[0].plies == 1;
    struct verdict verdict = {.kind = VERDICT_PATTERN};
    if (!forced && recall(searcher, position, &verdict.pattern)) {
        note_numbers(searcher, position, &verdict, 1);
        return verdict;
    }

    struct pattern_node node;
    node.position = position;
    node.ply = ply;
    count_nodes(&searcher->thread, expand(&node, searcher->budget->game, threats, count));
    verdict = search_children(searcher, &node, limits);
    searcher->path[ply] = NULL;
    if (verdict.kind == VERDICT_NOTHING && searcher->overtaken == ply) {
        searcher->overtaken = NO_PLY;
        return (struct verdict){VERDICT_PATTERN, .pattern = searcher->news};
    }
    if (verdict.kind == VERDICT_NOTHING || (forced && node.moves == 0))
        return verdict;
    const uint64_t nodes =
        note_numbers(searcher, position, &verdict, searcher->thread.nodes - first_node);
    if (!forced)
        record(searcher, position, &verdict, nodes);
    return verdict;
}

struct question {
    const struct position *position;
    struct pattern_result result;
};

static void search_root(struct solver_thread thread, void *context)
{
    struct question *question = context;
    struct budget *budget = thread.budget;
    struct evaluator evaluator;
    evaluator_begin(&evaluator, budget->network, budget->game);
    struct searcher searcher = {.thread = thread,
                                .budget = budget,
                                .solver = budget->solver,
                                .patterns = budget->game->proof->patterns,
                                .evaluator = &evaluator,
                                .review_due = REVIEW_NODES,
                                .favourite = question->position->turn,
                                .overtaken = NO_PLY};
    struct pattern_node root = {.position = question->position};
    count_nodes(&searcher.thread, expand(&root, budget->game, NULL, 0));
    const struct verdict verdict = search_children(&searcher, &root, NO_LIMITS);
    assert(verdict.kind != VERDICT_NUMBERS);
    hand_in_nodes(&searcher.thread);
    if (verdict.kind == VERDICT_PATTERN && budget_claim_answer(budget))
        question->result = (struct pattern_result){true, verdict.pattern.winner, root.move};
}

struct pattern_result pattern_search(struct budget *budget, const struct position *position)
{
    assert(budget->game->proof->look(position).value == VALUE_UNKNOWN);
    struct question question = {.position = position};
    budget_search(budget, search_root, &question);
    return question.result;
}
