/* The check of a proof. It uses none of the solver's searches, nor the game's knowledge of races:
 * a game is won when the rules say so, and a pattern holds when plain minimax does. */
#include "solver/check.h"

#include "base/memory.h"
#include "core/notation.h"
#include "engine/engine.h"

#include <stdlib.h>
#include <string.h>

enum {
    MINIMAX_NODES = 50000, /* for one pattern */
    FITTING_TRIES = 16,
    EXPERT_NODES = 5000,
    EXPERT_MEGABYTES = 1,
    RANDOM_ONE_IN = 8 /* of the expert's moves, so that its games differ */
};

struct checker {
    struct solver *solver;
    const struct game *game;
    const struct position *root;
    enum side winner;
    const struct check_plan *plan;
    struct random random;
    struct check_tally *tally;
    struct error *error;
};

static bool may_go_on(const struct checker *checker)
{
    return !(checker->plan->stop && *checker->plan->stop) ||
           error_set(checker->error, "interrupted", "The check was stopped before its end.");
}

/* ---- Patterns against minimax ---- */

struct minimax {
    const struct game *game;
    enum side side;
    int nodes; /* that are left; below 0, an answer means nothing */
    struct move killers[MAX_PROOF_PLIES];
};

/* Whether the side wins within so many plies. The move that last decided a ply is tried first. */
static bool wins_within(struct minimax *minimax, const struct position *position, int plies)
{
    const enum result result = minimax->game->rules.outcome(position, NULL);
    if (--minimax->nodes < 0 || result != RESULT_UNFINISHED || plies == 0)
        return result == result_win_for(minimax->side);
    const bool attacking = position->turn == minimax->side;
    struct move_list list;
    minimax->game->rules.generate(position, &list);
    const int killer = move_list_find(&list, minimax->killers[plies]);
    if (killer > 0) {
        list.moves[killer] = list.moves[0];
        list.moves[0] = minimax->killers[plies];
    }
    for (int i = 0; i < list.count && minimax->nodes >= 0; i++) {
        const struct position after = game_after(minimax->game, position, list.moves[i]);
        if (wins_within(minimax, &after, plies - 1) == attacking) {
            minimax->killers[plies] = list.moves[i];
            return attacking;
        }
    }
    return !attacking;
}

bool check_fit_pattern(const struct game *game, const struct pattern *pattern,
                       struct random *random, struct position *position)
{
    position->turn = pattern->turn;
    for (int i = 0; i < FITTING_TRIES; i++) {
        const uint32_t sparseness = 3 + random_below(random, 2U * position->files);
        memcpy(position->pieces, pattern->held, sizeof position->pieces);
        for (int square = 0; square < BOARD_SQUARES; square++) {
            const uint32_t side = random_below(random, sparseness);
            if (side < SIDES && square_file(square) < position->files &&
                square_rank(square) < position->ranks &&
                !bits_has(position_occupied(position) | pattern->clear[side], square))
                position->pieces[side] |= bit(square);
        }
        struct error ignored;
        if (game->rules.outcome(position, NULL) == RESULT_UNFINISHED &&
            game->rules.validate(position, &ignored))
            return true;
    }
    return false;
}

static bool check_pattern(struct checker *checker, const struct pattern *pattern)
{
    struct position position = *checker->root;
    if (!check_fit_pattern(checker->game, pattern, &checker->random, &position))
        return true;
    struct minimax minimax = {
        .game = checker->game, .side = pattern->winner, .nodes = MINIMAX_NODES};
    const bool wins = wins_within(&minimax, &position, pattern->plies);
    if (minimax.nodes < 0)
        return true;
    if (!wins)
        return error_set(checker->error, "wrong-proof",
                         "The proof is wrong: a pattern has %s win '%s' within %d plies, and "
                         "minimax finds no such win.",
                         side_title(pattern->winner), position_name(checker->game, &position).text,
                         pattern->plies);
    checker->tally->confirmed++;
    if (pattern->plies > checker->tally->longest)
        checker->tally->longest = pattern->plies;
    return true;
}

static bool check_patterns(struct checker *checker)
{
    struct pattern *sample = xcalloc(checker->plan->patterns + 1, sizeof *sample);
    checker->tally->sampled =
        solver_sample_patterns(checker->solver, &checker->random, sample, checker->plan->patterns);
    bool sound = true;
    for (size_t i = 0; sound && i < checker->tally->sampled; i++)
        sound = may_go_on(checker) && check_pattern(checker, &sample[i]);
    free(sample);
    return sound;
}

/* ---- The strategy against defences ---- */

/* `expert` is NULL for a random defence. */
static struct move defend(struct checker *checker, struct engine *expert, const struct line *line)
{
    if (!expert || random_below(&checker->random, RANDOM_ONE_IN) == 0)
        return line_random_move(line, &checker->random);
    struct search_result result;
    engine_search(expert, line,
                  &(struct search_request){.level = LEVEL_EXPERT, .nodes = EXPERT_NODES}, &result);
    return result.lines[0].moves[0];
}

/* Plays until the game is over, or the solver has no legal move that it calls a win. */
static void play_strategy(struct checker *checker, struct engine *expert, struct line *line)
{
    const struct solver_limits limits = {.threads = checker->plan->threads,
                                         .stop = checker->plan->stop};
    while (line_result(line) == RESULT_UNFINISHED) {
        const struct position *position = line_position(line);
        struct move_list legal;
        struct move move;
        checker->game->rules.generate(position, &legal);
        if (position->turn != checker->winner)
            move = defend(checker, expert, line);
        else if (!solver_winning_move(checker->solver, position, &limits, &move) ||
                 move_list_find(&legal, move) < 0)
            return;
        line_play(line, move);
    }
}

static bool check_games(struct checker *checker, struct engine *expert, int games)
{
    bool won = true;
    for (int i = 0; won && i < games; i++) {
        struct line line = {0};
        line_begin(&line, checker->game, checker->root);
        play_strategy(checker, expert, &line);
        won = may_go_on(checker) &&
              (line_result(&line) == result_win_for(checker->winner) ||
               error_set(checker->error, "wrong-proof",
                         "The proof is wrong: its moves let %s defence reach '%s', where %s has "
                         "no win.",
                         expert ? "the expert's" : "a random",
                         position_name(checker->game, line_position(&line)).text,
                         side_title(checker->winner)));
        checker->tally->games += won;
        line_free(&line);
    }
    return won;
}

bool check_proof(struct solver *solver, const struct game *game, const struct position *position,
                 enum side winner, const struct check_plan *plan, struct check_tally *tally,
                 struct error *error)
{
    struct checker checker = {solver, game, position, winner, plan, {plan->seed}, tally, error};
    *tally = (struct check_tally){0};
    struct engine *expert = engine_new(game, EXPERT_MEGABYTES, error);
    /* The patterns come first, since the games add others. */
    const bool sound = expert && check_patterns(&checker) &&
                       check_games(&checker, NULL, plan->random_games) &&
                       check_games(&checker, expert, plan->expert_games);
    engine_free(expert);
    return sound;
}
