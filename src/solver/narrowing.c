#include "solver/narrowing.h"

#include "base/words.h"
#include "solver/pattern_search.h"

#include <assert.h>

/* A finite game is tried in rounds of growing size: first for short wins, then to the very end. */
enum {
    FIRST_ROUND_NODES = 1 << 13,
    LONG_ROUND_NODES = 1 << 17,
    SHORT_WINS_SHARE = 16 /* of a long round, as a divisor */
};

struct narrowing narrowing_begin(struct budget *budget, const struct position *position)
{
    return (struct narrowing){
        .budget = budget, .position = *position, .bounds = budget_recall(budget, position)};
}

static int least(const struct narrowing *narrowing, enum side side)
{
    return bounds_least(&narrowing->bounds, side);
}

static int most(const struct narrowing *narrowing, enum side side)
{
    return bounds_most(&narrowing->bounds, side);
}

bool narrowing_knows(const struct narrowing *narrowing, enum side side)
{
    return least(narrowing, side) >= WORTH_WIN || most(narrowing, side) < WORTH_WIN;
}

/* Runs a proof search unless its answer is known. Returns whether the answer is a yes or a no. */
static bool attempt(struct narrowing *narrowing, struct proof_goal goal)
{
    if (least(narrowing, goal.prover) >= goal.target || most(narrowing, goal.prover) < goal.target)
        return true;
    const struct proof_result result = proof_search(narrowing->budget, &narrowing->position, goal);
    if (result.answer != ANSWER_YES && result.answer != ANSWER_NO)
        return false;
    const enum side gainer = result.answer == ANSWER_YES ? goal.prover : side_other(goal.prover);
    bounds_raise(&narrowing->bounds, gainer, gainer == goal.prover ? result.worth : -result.worth);
    if (gainer == narrowing->position.turn || !narrowing->has_move)
        narrowing->move = result.move;
    narrowing->has_move = true;
    if (goal.horizon != NO_HORIZON && goal.horizon > narrowing->horizon)
        narrowing->horizon = goal.horizon;
    return true;
}

static bool try_soonest_win(struct narrowing *narrowing, enum side side)
{
    return most(narrowing, side) > WORTH_COUNTED &&
           attempt(narrowing, (struct proof_goal){side, most(narrowing, side), NO_HORIZON});
}

/* A search with no guide stops for lessons, each once it has taken so many nodes. */
static const struct {
    uint64_t due;
    uint64_t nodes;
} lessons[] = {{8000000, 8000000}, {64000000, 100000000}, {4000000000, 600000000}};

static void give_due_lesson(const struct narrowing *narrowing)
{
    struct budget *budget = narrowing->budget;
    struct apprentice *apprentice = &budget->solver->apprentice;
    const size_t lesson = (size_t)apprentice->knowledge.lessons;
    if (budget->guide || lesson >= COUNT_OF(lessons) || budget->nodes < lessons[lesson].due)
        return;
    struct random random = {lesson};
    if (lesson == 0)
        apprentice_begin(apprentice, &random);
    const uint64_t nodes = lessons[lesson].nodes;
    struct meter meter = {.budget = budget};
    budget_allow(budget, UINT64_MAX);
    for (bool going = true; going && meter.nodes < nodes;) {
        const float haste = 1 - (float)meter.nodes / (float)nodes;
        going =
            meter_count(&meter, apprentice_play(apprentice, &narrowing->position, haste, &random));
    }
    meter_hand_in(&meter);
    if (meter.nodes < nodes)
        return;
    apprentice->knowledge.lessons++;
    if (budget->limits.checkpoint)
        budget->limits.checkpoint->knowledge = apprentice->knowledge;
}

static void try_any_win(struct narrowing *narrowing, uint64_t nodes)
{
    if (narrowing_knows(narrowing, narrowing->position.turn) || narrowing->budget->spent)
        return;
    pattern_table_grow(&narrowing->budget->solver->patterns, 2 * nodes);
    budget_allow(narrowing->budget, nodes);
    const struct pattern_result result = pattern_search(narrowing->budget, &narrowing->position);
    if (!result.answered)
        return;
    bounds_raise(&narrowing->bounds, result.winner, WORTH_WIN);
    narrowing->move = result.move;
    narrowing->has_move = true;
}

static void decide_finite(struct narrowing *narrowing)
{
    struct budget *budget = narrowing->budget;
    const enum side mover = narrowing->position.turn;
    for (uint64_t nodes = FIRST_ROUND_NODES; !narrowing_knows(narrowing, mover) && !budget->spent;
         nodes *= 2) {
        give_due_lesson(narrowing);
        budget_allow(budget, nodes < LONG_ROUND_NODES ? nodes : nodes / SHORT_WINS_SHARE);
        for (bool going = true; going && !narrowing_knows(narrowing, mover);) {
            const bool white = most(narrowing, SIDE_WHITE) > most(narrowing, SIDE_BLACK);
            going = try_soonest_win(narrowing, white ? SIDE_WHITE : SIDE_BLACK);
        }
        try_any_win(narrowing, nodes);
    }
}

/* Where play can go on for ever, failing to find a win proves nothing. So each win is argued from
 * both ends, ever deeper: that one side forces it, and that the other holds the draw. */
static void decide_endless(struct narrowing *narrowing, const bool wanted[SIDES])
{
    for (int horizon = 0; horizon <= MAX_HORIZON && !narrowing->budget->spent; horizon++) {
        for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
            if (wanted[side] && !attempt(narrowing, (struct proof_goal){side, WORTH_WIN, horizon}))
                attempt(narrowing, (struct proof_goal){side_other(side), WORTH_DRAW, horizon});
    }
}

void narrowing_decide(struct narrowing *narrowing, const bool wanted[SIDES])
{
    if (game_is_finite(narrowing->budget->game))
        decide_finite(narrowing);
    else
        decide_endless(narrowing, wanted);
}

void narrowing_count_up(struct narrowing *narrowing, enum side side, int target)
{
    while (most(narrowing, side) >= target && most(narrowing, side) > least(narrowing, side) &&
           try_soonest_win(narrowing, side))
        continue;
}

void narrowing_shorten(struct narrowing *narrowing, enum side winner, uint64_t nodes)
{
    assert(least(narrowing, winner) >= WORTH_WIN);
    budget_allow(narrowing->budget, nodes);
    /* A win that ends in a table with no lengths first needs a way to a table that has them. */
    const bool endless = !game_is_finite(narrowing->budget->game);
    for (int horizon = 0;
         endless && horizon <= MAX_HORIZON && !budget_is_exhausted(narrowing->budget); horizon++)
        if (attempt(narrowing, (struct proof_goal){winner, WORTH_COUNTED, horizon}))
            break;
    narrowing_count_up(narrowing, winner, WORTH_COUNTED);
}
