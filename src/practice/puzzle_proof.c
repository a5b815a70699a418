/* What the solver says of a puzzle's goal. */
#include "base/words.h"
#include "core/game.h"
#include "core/notation.h"
#include "practice/puzzle.h"

#include <assert.h>

enum {
    PROPOSED_MOVES = 3, /* the longest gain that is looked for unasked */
    SPARE_MOVES = 2     /* that do not help where a move gains by zugzwang */
};

struct claim puzzle_claim(const struct puzzle *puzzle, int moves_made)
{
    static const enum claim_kind kinds[] = {[GOAL_WIN] = CLAIM_WIN,
                                            [GOAL_DRAW] = CLAIM_DRAW,
                                            [GOAL_GAIN] = CLAIM_LEAD,
                                            [GOAL_HOLD] = CLAIM_WIN};
    const struct goal *goal = &puzzle->goal;
    const enum side side = goal->kind == GOAL_HOLD ? side_other(goal->side) : goal->side;
    struct claim claim = {.kind = goal->pieces > 0 ? CLAIM_LEAD : kinds[goal->kind],
                          .side = side,
                          .moves = MOVES_UNLIMITED,
                          .lead = position_lead(&puzzle->position, side) + goal->pieces};
    if (goal->within > 0)
        claim.moves = goal->within > moves_made ? goal->within - moves_made : 0;
    return claim;
}

void puzzle_ask(struct analyst *analyst, const struct puzzle *puzzle,
                const struct position *position, int moves_made, struct proof *proof)
{
    const bool holds = puzzle->goal.kind == GOAL_HOLD;
    const bool unanswered = holds && position->turn != puzzle->goal.side;
    const struct claim claim = puzzle_claim(puzzle, moves_made - unanswered);
    analyst_prove(analyst, position, &claim, proof);
    if (holds && proof->status != PROOF_OPEN)
        proof->status = proof->status == PROOF_HOLDS ? PROOF_FAILS : PROOF_HOLDS;
}

enum proof_status puzzle_try_first(struct analyst *analyst, const struct puzzle *puzzle,
                                   struct move move)
{
    assert(puzzle->position.turn == puzzle->goal.side);
    const struct position after = game_after(puzzle->game, &puzzle->position, move);
    struct proof proof;
    puzzle_ask(analyst, puzzle, &after, 1, &proof);
    return proof.status;
}

void puzzle_sort_first_moves(struct analyst *analyst, const struct puzzle *puzzle,
                             struct first_moves *moves)
{
    struct move_list legal;
    puzzle->game->rules.generate(&puzzle->position, &legal);
    moves->proven.count = moves->open.count = 0;
    for (int i = 0; i < legal.count; i++) {
        const enum proof_status status = puzzle_try_first(analyst, puzzle, legal.moves[i]);
        struct move_list *list = status == PROOF_HOLDS ? &moves->proven : &moves->open;
        if (status != PROOF_FAILS)
            list->moves[list->count++] = legal.moves[i];
    }
}

void puzzle_find_threat(struct analyst *analyst, const struct puzzle *puzzle,
                        const struct position *position, int moves_made, struct proof *threat)
{
    assert(puzzle->goal.kind == GOAL_HOLD && position->turn == puzzle->goal.side);
    const struct position passed = position_passed(position);
    const struct claim claim = puzzle_claim(puzzle, moves_made);
    analyst_prove(analyst, &passed, &claim, threat);
}

bool puzzle_is_zugzwang(struct analyst *analyst, const struct puzzle *puzzle, struct move move)
{
    if (move.captures > 0 || goal_is_defensive(&puzzle->goal))
        return false;
    const struct position after = game_after(puzzle->game, &puzzle->position, move);
    struct move_list captures;
    material_captures(puzzle->game, &after, &captures);
    for (int i = 0; i < captures.count; i++)
        if (puzzle->game->rules.must_capture || captures.moves[i].to == move.to)
            return false;
    struct claim claim = puzzle_claim(puzzle, 1 - SPARE_MOVES);
    if (claim.kind == CLAIM_WIN)
        claim.moves = MOVES_UNLIMITED;
    const struct position passed = position_passed(&after);
    struct proof proof;
    analyst_prove(analyst, &passed, &claim, &proof);
    return proof.status == PROOF_FAILS;
}

/* Proves the goal from `position`, or else fills in all of the failure but its message. */
static enum proof_status prove_from(struct analyst *analyst, const struct puzzle *puzzle,
                                    const struct position *position, int moves_made,
                                    struct failure *failure)
{
    struct proof proof;
    puzzle_ask(analyst, puzzle, position, moves_made, &proof);
    if (proof.status == PROOF_HOLDS)
        return PROOF_HOLDS;
    *failure = (struct failure){.has_position = true, .position = *position};
    sentence_add(&failure->expected, "%s can %s", side_title(puzzle->goal.side),
                 goal_name(&puzzle->goal).text);
    if (proof.status == PROOF_OPEN) {
        sentence_add(&failure->found, "neither proven nor refuted in %s nodes; --nodes allows more",
                     words_count_name(analyst->limits.proof_nodes).text);
    } else {
        sentence_add(&failure->found, "%s can prevent it",
                     side_title(side_other(puzzle->goal.side)));
        sentence_add_line(&failure->play, puzzle->game, proof.line.moves, proof.line.length);
    }
    return proof.status;
}

bool puzzle_check_draw_rules(const struct puzzle *puzzle, struct failure *failure)
{
    struct line line = {0};
    line_begin(&line, puzzle->game, &puzzle->position);
    bool good = true;
    for (int ply = 0; good && ply < puzzle->solution.length; ply++) {
        const struct move move = puzzle->solution.moves[ply];
        line_play(&line, move);
        if (line_result(&line) == RESULT_DRAW && !goal_is_defensive(&puzzle->goal)) {
            *failure = (struct failure){.has_position = true, .position = *line_position(&line)};
            good = error_set(&failure->error, "refuted", "%s draws the solution by rule",
                             move_name(puzzle->game, move).text);
        }
    }
    line_free(&line);
    return good;
}

bool puzzle_prove(struct analyst *analyst, const struct puzzle *puzzle, struct failure *failure)
{
    assert(analyst->game == puzzle->game);
    struct position position = puzzle->position;
    enum proof_status status = prove_from(analyst, puzzle, &position, 0, failure);
    if (status != PROOF_HOLDS) {
        const char *verdict = status == PROOF_OPEN ? "unproven" : "refuted";
        return error_set(&failure->error, verdict, "the goal is %s", verdict);
    }
    int moves_made = 0;
    for (int ply = 0; ply < puzzle->solution.length; ply++) {
        const struct move move = puzzle->solution.moves[ply];
        const bool own = position.turn == puzzle->goal.side;
        position = game_after(puzzle->game, &position, move);
        status = own ? prove_from(analyst, puzzle, &position, ++moves_made, failure) : PROOF_HOLDS;
        if (status != PROOF_HOLDS) {
            const char *verdict = status == PROOF_OPEN ? "unproven" : "refuted";
            return error_set(&failure->error, verdict, "%s, ply %d of the solution, is %s",
                             move_name(puzzle->game, move).text, ply + 1, verdict);
        }
    }
    return puzzle_check_draw_rules(puzzle, failure);
}

static bool try_goal(struct analyst *analyst, struct puzzle *puzzle, struct goal goal)
{
    goal.side = puzzle->position.turn;
    puzzle->goal = goal;
    struct proof proof;
    puzzle_ask(analyst, puzzle, &puzzle->position, 0, &proof);
    if (proof.status == PROOF_HOLDS)
        puzzle->solution = proof.line;
    return proof.status == PROOF_HOLDS;
}

bool puzzle_propose(struct analyst *analyst, struct puzzle *puzzle)
{
    if (try_goal(analyst, puzzle, (struct goal){.kind = GOAL_WIN}))
        return true;
    for (int within = 1; within <= PROPOSED_MOVES; within++) {
        if (try_goal(analyst, puzzle,
                     (struct goal){.kind = GOAL_GAIN, .pieces = 1, .within = within}))
            return true;
    }
    if (try_goal(analyst, puzzle, (struct goal){.kind = GOAL_DRAW}))
        return true;
    puzzle->goal.kind = GOAL_WIN;
    return false;
}
