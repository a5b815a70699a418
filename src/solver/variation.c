#include "solver/variation.h"

#include "solver/pattern_search.h"

#include <assert.h>

enum {
    VARIATION_SHARE = 16 /* of the nodes that the proof took, as a divisor */
};

bool variation_move(const struct game *game, struct position *position, struct move move,
                    struct proof_line *line)
{
    line->moves[line->length++] = move;
    *position = game_after(game, position, move);
    return line->length < MAX_PROOF_PLIES &&
           game->rules.outcome(position, NULL) == RESULT_UNFINISHED;
}

bool variation_must_capture(const struct move_list *moves)
{
    for (int i = 0; i < moves->count; i++)
        if (!moves->moves[i].captures)
            return false;
    return true;
}

static bool has_stood(const struct narrowing *narrowing, const struct proof_line *line,
                      const struct position *position)
{
    struct position earlier = narrowing->position;
    for (int ply = 0; ply < line->length; ply++) {
        if (position_equal(&earlier, position))
            return true;
        earlier = game_after(narrowing->budget->game, &earlier, line->moves[ply]);
    }
    return false;
}

/* A line with no length to work off ends where it repeats, or comes to rest in the tables. */
static bool has_made_its_point(const struct narrowing *narrowing, const struct proof_line *line,
                               const struct position *position)
{
    struct move_list moves;
    narrowing->budget->game->proof->moves(position, &moves);
    const bool known = bits_count(position_occupied(position)) <= narrowing->budget->table_pieces;
    return (known && !variation_must_capture(&moves)) || has_stood(narrowing, line, position);
}

/* Follows a win that the pattern search has proven, until its end is in sight. Returns the worth
 * that is then known, or WORTH_WIN if the line cannot go on. */
static int follow_patterns(const struct narrowing *narrowing, enum side side,
                           struct position *position, struct proof_line *line)
{
    struct budget *budget = narrowing->budget;
    for (struct move move = narrowing->move; variation_move(budget->game, position, move, line);) {
        const struct bounds bounds = budget_look(budget, position);
        if (bounds_least(&bounds, side) > WORTH_COUNTED)
            return bounds_least(&bounds, side);
        const struct pattern_result result = pattern_search(budget, position);
        if (!result.answered)
            break;
        assert(result.winner == side);
        move = result.move;
    }
    return WORTH_WIN;
}

void variation_success(const struct narrowing *narrowing, enum side side, struct proof_line *line)
{
    struct budget *budget = narrowing->budget;
    struct position position = narrowing->position;
    int worth = bounds_least(&narrowing->bounds, side);
    const bool exact = worth == bounds_most(&narrowing->bounds, side);
    budget_extend(budget, VARIATION_NODES + budget->nodes / VARIATION_SHARE);
    if (game_is_finite(budget->game) && worth == WORTH_WIN) {
        worth = follow_patterns(narrowing, side, &position, line);
        if (worth == WORTH_WIN)
            return;
    }
    for (bool going = true; going;) {
        const bool counted = worth > WORTH_COUNTED;
        if (!counted && line->length > 0 && has_made_its_point(narrowing, line, &position))
            break;
        /* The longest defence is the move that refutes any quicker win. In a dead draw, each side
         * has its own half of the proof. */
        const bool defying = exact && counted && position.turn != side;
        const struct proof_goal goal = {exact && worth == WORTH_DRAW ? position.turn : side,
                                        worth + defying, counted ? NO_HORIZON : narrowing->horizon};
        struct proof_result result = proof_search(budget, &position, goal);
        if (result.answer != (defying ? ANSWER_NO : ANSWER_YES)) {
            if (line->length == 0 && narrowing->has_move)
                line->moves[line->length++] = narrowing->move;
            break;
        }
        worth = worth_after(exact ? worth : result.worth);
        going = variation_move(budget->game, &position, result.move, line);
    }
}

void variation_failure(const struct narrowing *narrowing, enum side side, int target,
                       struct proof_line *line)
{
    struct budget *budget = narrowing->budget;
    struct position position = narrowing->position;
    budget_extend(budget, VARIATION_NODES + budget->nodes / VARIATION_SHARE);
    for (bool going = true; going && (target < WORTH_WON || position.turn != side);
         target = worth_after(target)) {
        const struct proof_result result =
            proof_search(budget, &position, (struct proof_goal){side, target, NO_HORIZON});
        going = result.answer == ANSWER_NO &&
                variation_move(budget->game, &position, result.move, line) &&
                !has_stood(narrowing, line, &position);
    }
}
