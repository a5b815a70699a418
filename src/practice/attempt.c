#include "practice/attempt.h"

#include "core/game.h"

#include <assert.h>
#include <string.h>

enum {
    DRAW_MOVES = 8 /* for which a draw is held, where the puzzle does not say */
};

/* The share of the point that a move may give away before the expert level calls it refuted. */
static const double tolerated_loss = 0.1;

int attempt_moves_made(const struct puzzle *puzzle, const struct line *line)
{
    assert(position_equal(&line->steps[0].position, &puzzle->position));
    return (line->plies + (puzzle->position.turn == puzzle->goal.side)) / 2;
}

int attempt_draw_moves(const struct puzzle *puzzle)
{
    return puzzle->goal.within > 0 ? puzzle->goal.within : DRAW_MOVES;
}

/* How many of the line's first plies are the stored solution's. */
static int plies_as_stored(const struct puzzle *puzzle, const struct line *line)
{
    int ply = 0;
    while (ply < line->plies && ply < puzzle->solution.length &&
           move_equal(line->steps[ply + 1].move, puzzle->solution.moves[ply]))
        ply++;
    return ply;
}

bool attempt_follows_solution(const struct puzzle *puzzle, const struct line *line)
{
    return line->plies < puzzle->solution.length && plies_as_stored(puzzle, line) == line->plies;
}

/* Whether the goal is reached */

/* Finds a capture that is still to be played out: a compulsory one, or the defender's answer to
 * a capture. */
static bool find_pending_capture(const struct puzzle *puzzle, const struct line *line,
                                 struct move *capture)
{
    const struct move last = line->steps[line->plies].move;
    const bool answers =
        line->plies > 0 && last.captures > 0 && line_position(line)->turn != puzzle->goal.side;
    struct move_list list;
    puzzle->game->rules.generate(line_position(line), &list);
    for (int i = 0; i < list.count; i++) {
        *capture = list.moves[i];
        if (capture->captures > 0 &&
            (puzzle->game->rules.must_capture || (answers && capture->to == last.to)))
            return true;
    }
    return false;
}

/* Whether the pieces are won, and no capture can take them back. */
static bool has_gained(struct analyst *analyst, const struct puzzle *puzzle,
                       const struct line *line)
{
    const struct claim claim = puzzle_claim(puzzle, puzzle->goal.within);
    struct move capture;
    if (position_lead(line_position(line), claim.side) < claim.lead ||
        find_pending_capture(puzzle, line, &capture))
        return false;
    struct proof proof;
    analyst_prove(analyst, line_position(line), &claim, &proof);
    return proof.status == PROOF_HOLDS;
}

static bool is_kept(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line)
{
    struct proof proof;
    puzzle_ask(analyst, puzzle, line_position(line), attempt_moves_made(puzzle, line), &proof);
    return proof.status == PROOF_HOLDS;
}

/* Whether the other side has had its answer, any trade is complete, and that side has used up its
 * moves or threatens nothing. */
static bool has_held(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line)
{
    const int made = attempt_moves_made(puzzle, line);
    if (made == 0 || line_position(line)->turn != puzzle->goal.side)
        return false;
    const struct claim claim = puzzle_claim(puzzle, made);
    struct move capture;
    if (claim.kind == CLAIM_LEAD && (position_lead(line_position(line), claim.side) >= claim.lead ||
                                     find_pending_capture(puzzle, line, &capture)))
        return false;
    struct proof threat = {.status = PROOF_FAILS};
    if (made < puzzle->goal.within)
        puzzle_find_threat(analyst, puzzle, line_position(line), made, &threat);
    return threat.status == PROOF_FAILS && is_kept(analyst, puzzle, line);
}

bool attempt_is_solved(struct analyst *analyst, const struct puzzle *puzzle,
                       const struct line *line)
{
    const struct goal *goal = &puzzle->goal;
    const int made = attempt_moves_made(puzzle, line);
    const enum result result = line_result(line);
    if (result == result_win_for(goal->side))
        return goal->kind != GOAL_WIN || goal->within == 0 || made <= goal->within;
    if (result != RESULT_UNFINISHED)
        return result == RESULT_DRAW && goal_is_defensive(goal);
    if (puzzle->is_whole && made > 0 && line->plies == puzzle->solution.length &&
        plies_as_stored(puzzle, line) == line->plies)
        return true;
    if (goal->kind == GOAL_DRAW)
        return made >= attempt_draw_moves(puzzle) && is_kept(analyst, puzzle, line);
    if (goal->kind == GOAL_HOLD)
        return has_held(analyst, puzzle, line);
    return goal->kind == GOAL_GAIN && has_gained(analyst, puzzle, line);
}

/* Judging a move */

static void copy_moves(struct proof_line *line, const struct move *moves, int length)
{
    assert(length >= 0 && length <= MAX_PROOF_PLIES);
    line->length = length;
    memcpy(line->moves, moves, (size_t)length * sizeof *moves);
}

static void ask_solver(struct analyst *analyst, const struct puzzle *puzzle,
                       const struct line *line, struct ruling *ruling)
{
    struct proof proof;
    puzzle_ask(analyst, puzzle, line_position(line), attempt_moves_made(puzzle, line), &proof);
    ruling->kind = proof.status == PROOF_FAILS ? RULING_REFUTED : RULING_KEPT;
    ruling->proven = proof.status != PROOF_OPEN;
    copy_moves(&ruling->line, proof.line.moves, ruling->proven ? proof.line.length : 0);
}

/* The expert level refutes a move that is clearly worse than its best, or where it is enough to
 * defend, than a level game. */
static void ask_expert(struct analyst *analyst, const struct puzzle *puzzle,
                       const struct line *line, struct move move, struct ruling *ruling)
{
    const struct search_line best = analyst_best_line(analyst, line, LEVEL_EXPERT, NULL);
    if (move_equal(best.moves[0], move))
        return;
    const struct move_list only = {.count = 1, .moves = {move}};
    const struct search_line played = analyst_best_line(analyst, line, LEVEL_EXPERT, &only);
    const int wanted = goal_is_defensive(&puzzle->goal) && best.score > 0 ? 0 : best.score;
    if (score_chances(puzzle->game, played.score) + tolerated_loss >=
        score_chances(puzzle->game, wanted))
        return;
    ruling->kind = RULING_REFUTED;
    copy_moves(&ruling->line, played.moves + 1, played.length - 1);
}

/* A move that the solver cannot settle passes only as the setter's, or as the first move of a proof
 * of the position before it. */
static void rule_on_open_move(struct analyst *analyst, const struct puzzle *puzzle,
                              const struct line *line, struct move move, struct ruling *ruling)
{
    const bool set = attempt_follows_solution(puzzle, line);
    if (set && move_equal(move, puzzle->solution.moves[line->plies]))
        return;
    ask_solver(analyst, puzzle, line, ruling);
    if (ruling->kind == RULING_REFUTED) {
        ruling->line.length = 0;
        return;
    }
    if (ruling->line.length > 0 && move_equal(move, ruling->line.moves[0])) {
        ruling->line.length = 0;
        return;
    }
    if (set)
        ruling->line.moves[0] = puzzle->solution.moves[line->plies];
    ruling->line.length = set || ruling->line.length > 0;
    ruling->kind = RULING_UNKNOWN;
    ruling->proven = false;
    ask_expert(analyst, puzzle, line, move, ruling);
}

/* Proofs ignore the game's history, so a draw by rule is looked for apart from them. */
static void look_for_draw(struct line *after, struct ruling *ruling)
{
    if (line_result(after) == RESULT_DRAW) {
        ruling->kind = RULING_DRAWN;
        return;
    }
    struct move_list replies;
    after->game->rules.generate(line_position(after), &replies);
    for (int i = 0; i < replies.count && ruling->kind == RULING_KEPT; i++) {
        line_play(after, replies.moves[i]);
        if (line_result(after) == RESULT_DRAW) {
            ruling->kind = RULING_DRAWN;
            copy_moves(&ruling->line, &replies.moves[i], 1);
        }
        line_rewind(after, after->plies - 1);
    }
}

/* A win is not known to stand where the rules cut short the very line that proves it. */
static void follow_proof(struct line *after, struct ruling *ruling)
{
    for (int i = 0; i < ruling->line.length && ruling->kind == RULING_KEPT; i++) {
        line_play(after, ruling->line.moves[i]);
        if (line_result(after) == RESULT_DRAW) {
            ruling->kind = RULING_DRAWN;
            ruling->line.length = i + 1;
        }
    }
}

/* Rules on the move that ends `after`, which is then played on. */
static void judge_by_proof(struct analyst *analyst, const struct puzzle *puzzle, struct line *after,
                           struct ruling *ruling)
{
    const bool defends = goal_is_defensive(&puzzle->goal);
    if (!defends)
        look_for_draw(after, ruling);
    if (ruling->kind != RULING_KEPT || line_result(after) == RESULT_DRAW)
        return;
    ask_solver(analyst, puzzle, after, ruling);
    if (!defends)
        follow_proof(after, ruling);
}

void attempt_judge(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                   struct move move, struct ruling *ruling)
{
    assert(line_position(line)->turn == puzzle->goal.side);
    const struct goal *goal = &puzzle->goal;
    *ruling = (struct ruling){.kind = RULING_KEPT, .proven = true};
    if (goal->kind == GOAL_GAIN && attempt_moves_made(puzzle, line) >= goal->within &&
        move.captures == 0) {
        ruling->kind = RULING_LATE;
        return;
    }
    struct line after = {0};
    line_copy(&after, line);
    line_play(&after, move);
    judge_by_proof(analyst, puzzle, &after, ruling);
    if (!ruling->proven)
        rule_on_open_move(analyst, puzzle, line, move, ruling);
    line_free(&after);
}

/* Finding the next move */

/* To a proof all moves that leave a defence standing are alike, so the setter or the engine
 * chooses: for the player, only a move that is proven too. */
static void choose_among_equals(struct analyst *analyst, const struct puzzle *puzzle,
                                const struct line *line, struct ruling *ruling)
{
    const struct position *position = line_position(line);
    const struct move move = attempt_follows_solution(puzzle, line)
                                 ? puzzle->solution.moves[line->plies]
                                 : analyst_best_line(analyst, line, LEVEL_EXPERT, NULL).moves[0];
    struct proof proof = {.status = PROOF_HOLDS};
    if (position->turn == puzzle->goal.side && ruling->line.length > 0) {
        const struct position after = game_after(puzzle->game, position, move);
        puzzle_ask(analyst, puzzle, &after, attempt_moves_made(puzzle, line) + 1, &proof);
    }
    if (proof.status == PROOF_HOLDS)
        ruling->line.moves[0] = move;
    ruling->line.length = 1;
}

void attempt_survey(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                    struct ruling *ruling)
{
    ask_solver(analyst, puzzle, line, ruling);
    struct move capture;
    const bool defends_as_printed = puzzle->is_whole && ruling->kind == RULING_KEPT &&
                                    line_position(line)->turn != puzzle->goal.side;
    if (ruling->proven && ruling->kind == RULING_KEPT && goal_is_defensive(&puzzle->goal)) {
        choose_among_equals(analyst, puzzle, line, ruling);
    } else if (!ruling->proven && attempt_follows_solution(puzzle, line)) {
        copy_moves(&ruling->line, puzzle->solution.moves + line->plies,
                   puzzle->solution.length - line->plies);
    } else if (defends_as_printed && attempt_follows_solution(puzzle, line)) {
        copy_moves(&ruling->line, puzzle->solution.moves + line->plies, 1);
    } else if (ruling->line.length == 0 && ruling->proven && puzzle->goal.kind == GOAL_GAIN &&
               find_pending_capture(puzzle, line, &capture)) {
        copy_moves(&ruling->line, &capture, 1);
    } else if (ruling->line.length == 0) {
        const struct search_line best = analyst_best_line(analyst, line, LEVEL_EXPERT, NULL);
        copy_moves(&ruling->line, best.moves, best.length);
    }
}

/* Playing a puzzle out to its goal, for both sides */

enum {
    MOST_GUESSES = 8,       /* searches beyond proof, each of which keeps the player waiting */
    SHORT_ANSWER = 6,       /* plies */
    ONLY_MOVE_NODES = 20000 /* to refute one other move */
};

struct playout {
    struct analyst *analyst;
    const struct puzzle *puzzle;
    struct line line;
    struct proof_line *rest; /* the moves that have been added to the line */
};

static bool can_go_on(const struct playout *playout)
{
    return line_ending(&playout->line) == ENDING_NONE && playout->rest->length < MAX_PROOF_PLIES &&
           !analyst_is_stopped(playout->analyst);
}

static bool is_wanted(const struct playout *playout)
{
    return can_go_on(playout) &&
           !attempt_is_solved(playout->analyst, playout->puzzle, &playout->line);
}

static void play(struct playout *playout, struct move move)
{
    playout->rest->moves[playout->rest->length++] = move;
    line_play(&playout->line, move);
}

/* Stops before a move that loses the goal. Beyond proof the setter is trusted to the end, but for a
 * whole solution: that may never have been proven, and its later moves are easier to judge. */
static void follow_setter(struct playout *playout)
{
    const struct puzzle *puzzle = playout->puzzle;
    const struct line *line = &playout->line;
    struct ruling ruling = {.kind = RULING_KEPT, .proven = true};
    while (can_go_on(playout) && attempt_follows_solution(puzzle, line)) {
        const struct move move = puzzle->solution.moves[line->plies];
        if ((ruling.proven || puzzle->is_whole) && line_position(line)->turn == puzzle->goal.side)
            attempt_judge(playout->analyst, puzzle, line, move, &ruling);
        if (ruling.kind != RULING_KEPT)
            return;
        play(playout, move);
    }
}

static void follow_analyst(struct playout *playout)
{
    for (int guesses = 0; guesses < MOST_GUESSES && is_wanted(playout);) {
        struct ruling ruling;
        attempt_survey(playout->analyst, playout->puzzle, &playout->line, &ruling);
        if (ruling.kind != RULING_KEPT)
            return;
        guesses += !ruling.proven;
        /* The far half of a search's line was hardly looked at. Within the near half nothing asks
         * whether the puzzle is solved, since each time that could take a whole proof's budget. */
        const int length = ruling.proven ? ruling.line.length : (ruling.line.length + 1) / 2;
        for (int i = 0; i < length && can_go_on(playout); i++) {
            if (i > 0 && ruling.proven && !is_wanted(playout))
                return;
            play(playout, ruling.line.moves[i]);
        }
    }
}

void attempt_finish(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                    struct proof_line *rest)
{
    struct playout playout = {.analyst = analyst, .puzzle = puzzle, .rest = rest};
    rest->length = 0;
    line_copy(&playout.line, line);
    follow_setter(&playout);
    follow_analyst(&playout);
    line_free(&playout.line);
}

/* Whether the player had a choice at this ply, and all else is proven to fail. */
static bool is_only_move(struct analyst *analyst, const struct puzzle *puzzle,
                         const struct line *line, int ply)
{
    const struct position *position = &line->steps[ply - 1].position;
    const int made = (ply + (puzzle->position.turn == puzzle->goal.side)) / 2;
    struct move_list legal;
    puzzle->game->rules.generate(position, &legal);
    bool only = position->turn == puzzle->goal.side && legal.count > 1;
    for (int i = 0; only && i < legal.count; i++) {
        const struct position after = game_after(puzzle->game, position, legal.moves[i]);
        struct proof proof = {.status = PROOF_FAILS};
        if (!move_equal(legal.moves[i], line->steps[ply].move))
            puzzle_ask(analyst, puzzle, &after, made, &proof);
        only = proof.status == PROOF_FAILS;
    }
    return only;
}

void attempt_answer(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                    struct answer *answer)
{
    struct proof_line rest;
    attempt_finish(analyst, puzzle, line, &rest);
    *answer = (struct answer){
        .line = answer->line, .first = line->plies + 1, .is_long = rest.length > SHORT_ANSWER};
    line_copy(&answer->line, line);
    for (int i = 0; i < rest.length; i++)
        line_play(&answer->line, rest.moves[i]);
    answer->reaches_goal = attempt_is_solved(analyst, puzzle, &answer->line);
    const int stored = plies_as_stored(puzzle, &answer->line);
    if (stored >= line->plies && stored < puzzle->solution.length &&
        answer->line.steps[stored].position.turn == puzzle->goal.side &&
        (stored < answer->line.plies || !answer->reaches_goal))
        answer->wrong_move = &puzzle->solution.moves[stored];

    const struct analyst_limits limits = analyst->limits;
    analyst->limits.proof_nodes = ONLY_MOVE_NODES;
    analyst->limits.proof_seconds = 0;
    for (int i = 0; answer->is_long && answer->reaches_goal && i < rest.length; i++)
        answer->only[i] = is_only_move(analyst, puzzle, &answer->line, answer->first + i);
    analyst->limits = limits;
}
