#include "solver/fork.h"

#include <assert.h>

enum {
    RECALL_PLIES = 8, /* up to here, every branch is looked up before any is searched */
    EVEN_RANK = 1 << 20,
    KILLER_WEIGHT = 40,
    BUSY_FACTOR = 4
};

static void refute(struct fork *fork, const struct pattern *pattern)
{
    const int before = fork->count;
    for (int i = fork->count - 1; i >= 0; i--) {
        if (!pattern_fits(pattern, &fork->branches[i].position))
            continue;
        if (pattern->plies > fork->longest) {
            fork->longest = pattern->plies;
            fork->move = fork->branches[i].move;
        }
        fork->branches[i] = fork->branches[--fork->count];
    }
    if (fork->count < before)
        fork->refutations[fork->refutation_count++] = *pattern;
}

int fork_grow(struct fork *fork, const struct game *game, const struct pattern threats[],
              int threat_count)
{
    struct move_list list;
    game->rules.generate(fork->position, &list);
    for (int i = 0; i < list.count; i++) {
        fork->branches[i].move = list.moves[i];
        game->rules.play(fork->position, list.moves[i], &fork->branches[i].position);
    }
    fork->count = list.count;
    fork->refutation_count = fork->longest = 0;
    for (int i = 0; i < threat_count; i++)
        refute(fork, &threats[i]);
    fork->moves = fork->count;
    return list.count;
}

int fork_refuted(const struct fork *fork)
{
    int refuted = fork->moves - fork->count;
    for (int i = 0; i < fork->count; i++)
        refuted += fork->branches[i].numbers.loss == ENDLESS_WORK;
    return refuted;
}

bool fork_settle(struct fork *fork, int index, const struct pattern *pattern)
{
    assert(index < fork->count && pattern_fits(pattern, &fork->branches[index].position));
    const bool wins = pattern->winner == fork->position->turn;
    if (wins || pattern->plies > fork->longest) {
        fork->longest = pattern->plies;
        fork->move = fork->branches[index].move;
    }
    if (!wins)
        refute(fork, pattern);
    return wins;
}

static void ask_network(struct fork *fork, const struct budget *budget, struct evaluator *evaluator)
{
    struct move_list list;
    struct proof_numbers guesses[MAX_MOVES];
    list.count = fork->count;
    for (int i = 0; i < fork->count; i++)
        list.moves[i] = fork->branches[i].move;
    proof_numbers_guess(evaluator, fork->position, fork->ply, &list, guesses);
    for (int i = 0; i < fork->count; i++) {
        struct branch *branch = &fork->branches[i];
        struct progress_note note;
        if (!numbers_are_settled(branch->numbers))
            branch->numbers = note_table_read(&budget->solver->notes, branch->hash, &note)
                                  ? note.numbers
                                  : guesses[i];
    }
}

static void rank_moves(struct fork *fork, const struct budget *budget, struct move killer)
{
    const struct apprentice *apprentice = &budget->solver->apprentice;
    struct apprentice_sums sums;
    const bool taught = apprentice->knowledge.lessons > 0;
    if (taught)
        apprentice_prepare(apprentice, fork->position, &sums);
    for (int i = 0; i < fork->count; i++) {
        struct branch *branch = &fork->branches[i];
        if (numbers_are_settled(branch->numbers))
            continue;
        const int guess = taught ? apprentice_guess(apprentice, &sums, &branch->position)
                                 : budget->game->proof->guess(&branch->position);
        const int rank = EVEN_RANK + guess - KILLER_WEIGHT * move_equal(branch->move, killer);
        branch->numbers.loss = (uint64_t)rank;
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

void fork_number(struct fork *fork, const struct budget *budget, struct evaluator *evaluator,
                 struct move killer)
{
    int open = 0;
    bool won = false;
    for (int i = 0; i < fork->count; i++) {
        struct branch *branch = &fork->branches[i];
        branch->hash = evaluator || fork->ply < SHARED_PLIES ? position_hash(&branch->position) : 0;
        if (evaluator)
            note_table_prefetch(&budget->solver->notes, branch->hash);
        branch->numbers = known_numbers(budget, &branch->position, fork->ply + 1);
        open += !numbers_are_settled(branch->numbers);
        won |= branch->numbers.win == ENDLESS_WORK;
    }
    if (!won && evaluator && open > 0)
        ask_network(fork, budget, evaluator);
    else if (!won && open > 1)
        rank_moves(fork, budget, killer);
}

struct fork_choice fork_choose(const struct fork *fork, const _Atomic uint64_t busy[BUSY_SLOTS],
                               bool guided)
{
    assert(fork->count > 0);
    struct fork_choice choice = {0, ENDLESS_WORK, {ENDLESS_WORK, 0}};
    uint64_t best = UINT64_MAX;
    int lost = -1;
    for (int i = 0; i < fork->count; i++) {
        const struct branch *branch = &fork->branches[i];
        uint64_t work = branch->numbers.loss;
        lost = work == ENDLESS_WORK ? i : lost;
        choice.numbers.win = work_least(choice.numbers.win, work);
        choice.numbers.loss += branch->numbers.win;
        if (busy && !numbers_are_settled(branch->numbers) &&
            atomic_load_explicit(&busy[branch->hash % BUSY_SLOTS], memory_order_relaxed) ==
                branch->hash)
            work = work_least(work * BUSY_FACTOR, ENDLESS_WORK - 1);
        choice.runner_up = work_least(choice.runner_up, work < best ? best : work);
        if (work < best) {
            best = work;
            choice.index = i;
        }
    }
    /* A refutation that is to hand may drop other branches, whose numbers would mislead. */
    if (guided && lost >= 0 && !numbers_are_settled(fork->branches[choice.index].numbers))
        choice.index = lost;
    choice.numbers.loss = work_least(choice.numbers.loss, ENDLESS_WORK - 1);
    return choice;
}
