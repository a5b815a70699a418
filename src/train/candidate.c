#include "train/candidate.h"

#include "core/material.h"
#include "core/proof.h"
#include "practice/attempt.h"
#include "practice/theme.h"

enum {
    GLANCE_NODES = 1000,  /* for a first look at every position */
    STUDY_NODES = 20000,  /* for a second at the few that stand out */
    PROOF_NODES = 300000, /* keeps the whole collection quick to prove */
    LONGEST_WIN = 8,      /* in the player's moves */
    LONGEST_GAIN = 5,
    LARGEST_GAIN = 3,
    SHORTEST_THREAT = 3, /* in moves; a quicker win is there for all to see */
    LONGEST_THREAT = 5,
    LONGEST_RAID = 3, /* a threat to gain a piece */
    DRAW_HELD = 3,
    SHORTEST_SOLUTION = 3 /* plies */
};

/* In shares of the point: what the best move must promise, and its margin over any other,
 * unless it is the only one that is seen to win. */
static const double least_chances = 0.6;
static const double least_margin = 0.1;

/* A defence must leave a fair game, not put off the loss, and the other moves must leave none. */
static const double least_held_chances = 0.4;
static const double least_held_margin = 0.2;

/* A puzzle in the making. */
struct candidate {
    struct analyst *analyst;
    uint64_t wanted; /* themes */
    struct line line;
    struct move_list others; /* every legal move but the key */
    struct search_line best; /* begins with the key */
    int second;              /* the score of the best of the others */
    struct puzzle puzzle;
};

/* The player's chances, if the other side could pass after the key. */
static bool weigh_pass(struct candidate *candidate, int *score)
{
    const struct game *game = candidate->puzzle.game;
    const struct position after =
        game_after(game, &candidate->puzzle.position, candidate->best.moves[0]);
    const struct position passed = position_passed(&after);
    *score = SCORE_WIN;
    if (game->rules.outcome(&after, NULL) != RESULT_UNFINISHED ||
        game->rules.outcome(&passed, NULL) != RESULT_UNFINISHED)
        return true;
    struct line line = {0};
    const bool good = line_begin(&line, game, &passed);
    if (good)
        *score = analyst_best_line(candidate->analyst, &line, LEVEL_EXPERT, NULL).score;
    line_free(&line);
    return good;
}

static bool is_clearly_above(const struct game *game, int score, int other)
{
    return score_chances(game, score) - score_chances(game, other) >= least_margin ||
           (score_win_in(score) > 0 && !score_is_decided(other));
}

/* Whether the engine's line suggests a theme that is wanted, which spares most of the work. */
static bool promises_attack(struct candidate *candidate)
{
    const struct puzzle *puzzle = &candidate->puzzle;
    const struct search_line *best = &candidate->best;
    if (score_chances(puzzle->game, best->score) < least_chances)
        return false;
    if (themes_of_line(puzzle->game, &puzzle->position, best->moves, best->length) &
        candidate->wanted)
        return true;
    int passed;
    return bits_has(candidate->wanted, THEME_TEMPO) && best->moves[0].captures == 0 &&
           weigh_pass(candidate, &passed) && is_clearly_above(puzzle->game, best->score, passed);
}

/* A move that wins something is no mere defence, and to take the attacker is no puzzle. */
static bool promises_defence(const struct candidate *candidate)
{
    const struct puzzle *puzzle = &candidate->puzzle;
    const int score = candidate->best.score;
    return bits_has(candidate->wanted, THEME_DEFENCE) && candidate->best.moves[0].captures == 0 &&
           score < (game_is_finite(puzzle->game) ? SCORE_DECIDED : SCORE_PIECE) &&
           score_chances(puzzle->game, score) >= least_held_chances &&
           bits_several(puzzle->position.pieces[puzzle->goal.side]);
}

/* Whether the key is alone in leaving a fair game, and the other moves lose something that a proof
 * can show: the game, or where games can be drawn, a piece. */
static bool is_lone_defence(const struct candidate *candidate)
{
    const struct game *game = candidate->puzzle.game;
    return promises_defence(candidate) &&
           score_chances(game, candidate->best.score) - score_chances(game, candidate->second) >=
               least_held_margin &&
           (score_is_decided(candidate->second) || !game_is_finite(game));
}

static bool stands_out(struct candidate *candidate, uint64_t nodes)
{
    struct analyst *analyst = candidate->analyst;
    struct move_list *others = &candidate->others;
    analyst->game->rules.generate(&candidate->puzzle.position, others);
    analyst->limits.nodes = nodes;
    candidate->best = analyst_best_line(analyst, &candidate->line, LEVEL_EXPERT, NULL);
    const bool attacks = promises_attack(candidate);
    if (!attacks && !promises_defence(candidate))
        return false;
    const int key = move_list_find(others, candidate->best.moves[0]);
    others->moves[key] = others->moves[--others->count];
    candidate->second = analyst_best_line(analyst, &candidate->line, LEVEL_EXPERT, others).score;
    return is_lone_defence(candidate) ||
           (attacks && is_clearly_above(analyst->game, candidate->best.score, candidate->second));
}

static enum proof_status try_move(struct candidate *candidate, struct move move)
{
    return puzzle_try_first(candidate->analyst, &candidate->puzzle, move);
}

/* Sets the fewest moves in which the key reaches the goal, if there are few enough. */
static bool find_within(struct candidate *candidate, int most)
{
    struct goal *goal = &candidate->puzzle.goal;
    enum proof_status status = PROOF_FAILS;
    for (goal->within = 0; status == PROOF_FAILS && goal->within < most;) {
        goal->within++;
        status = try_move(candidate, candidate->best.moves[0]);
    }
    return status == PROOF_HOLDS;
}

/* Spares the solver where even the engine's own line wins no piece. */
static bool promises_gain(const struct candidate *candidate)
{
    int gained = 0;
    for (int ply = 0; ply < candidate->best.length && ply <= 2 * LONGEST_GAIN; ply++) {
        const int captures = candidate->best.moves[ply].captures;
        gained += ply % 2 == 0 ? captures : -captures;
        if (gained > 0 && (ply % 2 == 1 || ply == candidate->best.length - 1))
            return true;
    }
    return false;
}

static bool find_attack(struct candidate *candidate)
{
    struct goal *goal = &candidate->puzzle.goal;
    if (score_is_decided(candidate->best.score) && find_within(candidate, LONGEST_WIN))
        return true;
    goal->kind = GOAL_GAIN;
    goal->pieces = 1;
    if (!promises_gain(candidate) || !find_within(candidate, LONGEST_GAIN))
        return false;
    do
        goal->pieces++;
    while (goal->pieces <= LARGEST_GAIN &&
           try_move(candidate, candidate->best.moves[0]) == PROOF_HOLDS);
    goal->pieces--;
    return true;
}

static bool key_is_alone(struct candidate *candidate)
{
    for (int i = 0; i < candidate->others.count; i++) {
        if (try_move(candidate, candidate->others.moves[i]) != PROOF_FAILS)
            return false;
    }
    return true;
}

/* Sets the fewest moves in which every other move fails to hold. The key must hold for one more,
 * and answer a threat. */
static bool find_hold(struct candidate *candidate, int pieces, int least, int most)
{
    struct puzzle *puzzle = &candidate->puzzle;
    struct goal *goal = &puzzle->goal;
    *goal = (struct goal){GOAL_HOLD, goal->side, pieces, least - 1};
    if (goal->within > 0 && key_is_alone(candidate))
        return false;
    do
        goal->within++;
    while (goal->within <= most && !key_is_alone(candidate));
    if (goal->within > most)
        return false;
    struct proof threat;
    puzzle_find_threat(candidate->analyst, puzzle, &puzzle->position, 0, &threat);
    goal->within++;
    const bool lasts = try_move(candidate, candidate->best.moves[0]) == PROOF_HOLDS;
    goal->within--;
    return lasts && threat.status == PROOF_HOLDS;
}

static bool find_defence(struct candidate *candidate)
{
    struct goal *goal = &candidate->puzzle.goal;
    if (game_is_finite(candidate->puzzle.game))
        return find_hold(candidate, 0, SHORTEST_THREAT, LONGEST_THREAT);
    *goal = (struct goal){GOAL_DRAW, goal->side, 0, DRAW_HELD};
    if (score_is_decided(candidate->second) &&
        try_move(candidate, candidate->best.moves[0]) == PROOF_HOLDS && key_is_alone(candidate))
        return true;
    return find_hold(candidate, 1, 1, LONGEST_RAID);
}

static bool find_goal(struct candidate *candidate)
{
    return is_lone_defence(candidate) ? find_defence(candidate)
                                      : find_attack(candidate) && key_is_alone(candidate);
}

static bool label(struct puzzle *puzzle, uint64_t themes)
{
    while (themes != 0) {
        const char *name = theme_name((enum theme)bits_pop(&themes));
        record_add_text(&puzzle->themes, name);
    }
    puzzle->difficulty = puzzle_rate(puzzle);
    return true;
}

/* A gain that comes only by winning the game would be a misleading goal. */
static bool is_misnamed(const struct puzzle *puzzle)
{
    struct position position = puzzle->position;
    for (int ply = 0; ply < puzzle->solution.length; ply++)
        position = game_after(puzzle->game, &position, puzzle->solution.moves[ply]);
    return puzzle->goal.kind == GOAL_GAIN &&
           puzzle->game->rules.outcome(&position, NULL) != RESULT_UNFINISHED;
}

/* An attack must be more than taking what is on offer. A defence may be over with its first move.
 */
static bool is_slight(const struct puzzle *puzzle)
{
    return puzzle->solution.length < SHORTEST_SOLUTION - goal_is_defensive(&puzzle->goal);
}

static bool keep(struct candidate *candidate, struct puzzle_set *finds, struct error *error)
{
    struct puzzle *puzzle = &candidate->puzzle;
    struct proof_line solution;
    struct failure failure;
    if (!attempt_finish(candidate->analyst, puzzle, &candidate->line, &solution, error))
        return false;
    puzzle->solution = solution;
    if (is_slight(puzzle) || is_misnamed(puzzle))
        return true;
    uint64_t themes = puzzle_shown_themes(puzzle);
    if (puzzle_is_zugzwang(candidate->analyst, puzzle, solution.moves[0]))
        themes |= bit(THEME_TEMPO);
    if ((themes & candidate->wanted) == 0 || !puzzle_prove(candidate->analyst, puzzle, &failure))
        return true;
    if (label(puzzle, themes))
        return puzzle_set_add(finds, puzzle);
    puzzle_free(puzzle);
    return false;
}

bool candidate_try(struct analyst *analyst, const struct position *position, uint64_t wanted,
                   struct puzzle_set *finds, struct error *error)
{
    const struct game *game = analyst->game;
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count < 2 || game->evaluation->assess(position).tension == TENSION_FORCED)
        return true;
    struct candidate candidate = {
        .analyst = analyst,
        .wanted = wanted,
        .puzzle = {.game = game, .position = *position, .goal.side = position->turn}};
    analyst->limits.proof_nodes = PROOF_NODES;
    bool good = line_begin(&candidate.line, game, position);
    if (good && stands_out(&candidate, GLANCE_NODES) && stands_out(&candidate, STUDY_NODES) &&
        find_goal(&candidate))
        good = keep(&candidate, finds, error);
    line_free(&candidate.line);
    return good;
}
