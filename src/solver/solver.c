#include "base/machine.h"
#include "solver/material_proof.h"
#include "solver/variation.h"

#include <assert.h>
#include <stdlib.h>

/* Proving a win the shortest can take far longer than proving it, so that work is rationed. */
enum {
    SOLVE_SHORTEN_NODES = 8000000,
    PROVE_SHORTEN_NODES = 50000,
    SHORTEN_SHARE = 8 /* of what the proof took, as a divisor, on top of those */
};

enum {
    MOST_BOUNDS_BYTES = 64 << 20,
    MOST_NOTES_BYTES = 256 << 20
};

static const double SHORTEN_SECONDS = 3;

/* Where there are patterns, they have most of the memory, and all of it beyond a point. */
static bool equip(struct solver *solver, size_t megabytes, struct error *error)
{
    const size_t bytes = (size_t)bit(bits_last(megabytes | 1)) << 20;
    if (!game_is_finite(solver->game))
        return proof_table_init(&solver->table, bytes) || error_no_memory(error);
    const size_t bounds = bytes / 4 < MOST_BOUNDS_BYTES ? bytes / 4 : MOST_BOUNDS_BYTES;
    const size_t notes = bytes / 8 < MOST_NOTES_BYTES ? bytes / 8 : MOST_NOTES_BYTES;
    if (!proof_table_init(&solver->table, bounds) || !note_table_init(&solver->notes, notes) ||
        !pattern_table_init(&solver->patterns, bytes - bounds - notes))
        return error_no_memory(error);
    solver->network = network_built_in(solver->game, error);
    if (!solver->network)
        return false;
    if (!network_has_policy(solver->network)) {
        network_free(solver->network);
        solver->network = NULL;
    }
    return true;
}

struct solver *solver_new(const struct game *game, size_t hash_megabytes, struct error *error)
{
    struct solver *solver = calloc(1, sizeof *solver);
    if (!solver) {
        error_no_memory(error);
        return NULL;
    }
    solver->game = solver->apprentice.game = game;
    if (equip(solver, hash_megabytes, error))
        return solver;
    solver_free(solver);
    return NULL;
}

void solver_free(struct solver *solver)
{
    if (!solver)
        return;
    proof_table_free(&solver->table);
    pattern_table_free(&solver->patterns);
    note_table_free(&solver->notes);
    network_free(solver->network);
    free(solver);
}

void solver_use_endgames(struct solver *solver, struct endgames *tables)
{
    solver->tables = tables;
}

struct solver_progress solver_progress_so_far(const struct solver *solver)
{
    return solver->progress;
}

static bool is_over(const struct narrowing *narrowing)
{
    return narrowing->budget->game->rules.outcome(&narrowing->position, NULL) != RESULT_UNFINISHED;
}

/* Writes the line by which a side gets its proven win or draw. */
static void show(struct narrowing *narrowing, enum side side, uint64_t shorten_nodes,
                 struct proof_line *line)
{
    if (is_over(narrowing))
        return;
    struct budget *budget = narrowing->budget;
    budget_hurry(budget, SHORTEN_SECONDS + (machine_seconds() - budget->started) / SHORTEN_SHARE);
    if (bounds_least(&narrowing->bounds, side) >= WORTH_WIN)
        narrowing_shorten(narrowing, side, shorten_nodes + budget->nodes / SHORTEN_SHARE);
    variation_success(narrowing, side, line);
}

/* The most pieces that can be left once the compulsory captures are made. */
static int pieces_at_rest(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count == 0)
        return 0;
    if (!variation_must_capture(&list))
        return bits_count(position_occupied(position));
    int most = 0;
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(game, position, list.moves[i]);
        const int pieces = pieces_at_rest(game, &after);
        most = pieces > most ? pieces : most;
    }
    return most;
}

static int tables_wanted(const struct solver *solver, const struct position *position)
{
    const struct game *game = solver->game;
    if (!game->endgames)
        return 0;
    const int pieces = pieces_at_rest(game, position);
    const bool lacking = pieces > endgames_pieces(solver->tables);
    return lacking && pieces <= game->endgames->max_pieces ? pieces : 0;
}

void solver_solve(struct solver *solver, const struct position *position,
                  const struct solver_limits *limits, struct solution *solution)
{
    struct budget budget;
    budget_begin(&budget, solver, position, limits);
    struct narrowing narrowing = narrowing_begin(&budget, position);
    narrowing_decide(&narrowing, (const bool[SIDES]){true, true});

    const enum side mover = position->turn;
    solution->value = VALUE_UNKNOWN;
    solution->plies = PLIES_UNKNOWN;
    solution->line.length = 0;
    solution->tables_wanted = 0;
    if (narrowing_knows(&narrowing, SIDE_WHITE) && narrowing_knows(&narrowing, SIDE_BLACK)) {
        const bool lost = bounds_most(&narrowing.bounds, mover) < WORTH_DRAW;
        const bool won = bounds_least(&narrowing.bounds, mover) > WORTH_DRAW;
        solution->value = lost ? VALUE_LOSS : won ? VALUE_WIN : VALUE_DRAW;
        show(&narrowing, lost ? side_other(mover) : mover, SOLVE_SHORTEN_NODES, &solution->line);
        if (narrowing.bounds.low == narrowing.bounds.high &&
            abs(narrowing.bounds.low) > WORTH_COUNTED)
            solution->plies = WORTH_WON - abs(narrowing.bounds.low);
    } else {
        solution->tables_wanted = tables_wanted(solver, position);
    }
    solution->nodes = budget.nodes;
    solution->seconds = machine_seconds() - budget.started;
}

static void prove_value(struct narrowing *narrowing, const struct claim *claim, struct proof *proof)
{
    /* To draw is to keep the other side from winning. */
    const enum side attacker = claim->kind == CLAIM_WIN ? claim->side : side_other(claim->side);
    narrowing_decide(narrowing,
                     (const bool[SIDES]){attacker == SIDE_WHITE, attacker == SIDE_BLACK});
    if (!narrowing_knows(narrowing, attacker))
        return;
    const bool wins = bounds_least(&narrowing->bounds, attacker) >= WORTH_WIN;
    const enum side victor = wins ? attacker : side_other(attacker);
    proof->status = victor == claim->side ? PROOF_HOLDS : PROOF_FAILS;
    show(narrowing, victor, PROVE_SHORTEN_NODES, &proof->line);
}

static void prove_quick_win(struct narrowing *narrowing, const struct claim *claim,
                            struct proof *proof)
{
    const enum side side = claim->side;
    const int moves = claim->moves < MAX_PROOF_PLIES ? claim->moves : MAX_PROOF_PLIES;
    const int target = WORTH_WON - 2 * moves + (moves > 0 && narrowing->position.turn == side);
    if (bounds_least(&narrowing->bounds, side) < target)
        narrowing_count_up(narrowing, side, target);
    if (bounds_least(&narrowing->bounds, side) >= target) {
        proof->status = PROOF_HOLDS;
        show(narrowing, side, PROVE_SHORTEN_NODES, &proof->line);
    } else if (bounds_most(&narrowing->bounds, side) < WORTH_WIN) {
        proof->status = PROOF_FAILS;
        show(narrowing, side_other(side), PROVE_SHORTEN_NODES, &proof->line);
    } else if (bounds_most(&narrowing->bounds, side) < target) {
        proof->status = PROOF_FAILS;
        variation_failure(narrowing, side, target, &proof->line);
    }
}

void solver_prove(struct solver *solver, const struct position *position, const struct claim *claim,
                  const struct solver_limits *limits, struct proof *proof)
{
    struct budget budget;
    assert(!limits->checkpoint);
    budget_begin(&budget, solver, position, limits);
    proof->status = PROOF_OPEN;
    proof->line.length = 0;
    if (claim->kind == CLAIM_LEAD) {
        material_prove(&budget, position, claim, proof);
    } else {
        struct narrowing narrowing = narrowing_begin(&budget, position);
        if (claim->kind == CLAIM_WIN && claim->moves != MOVES_UNLIMITED)
            prove_quick_win(&narrowing, claim, proof);
        else
            prove_value(&narrowing, claim, proof);
    }
    proof->nodes = budget.nodes;
}
