/* The solver and the races that it reads off the board, held against plain minimax on seeded
 * random positions. */
#include "common.h"

#include "core/game.h"
#include "core/proof.h"

enum {
    NODES = 60000
};

static const struct sample {
    const char *game;
    int files, ranks;
    int pieces; /* the most on each side */
    int depth;
    int count;
    bool tables;
} samples[] = {{"breakthrough", 2, 6, 3, 24, 150, false}, {"breakthrough", 3, 5, 4, 9, 300, false},
               {"breakthrough", 5, 5, 6, 6, 300, false},  {"breakthrough", 8, 8, 4, 5, 100, false},
               {"checkers", 8, 8, 3, 7, 60, false},       {"checkers", 8, 8, 4, 7, 100, true}};

static struct position draw_position(const struct sample *sample, struct random *random)
{
    const int white = 1 + (int)random_below(random, (uint32_t)sample->pieces);
    const int black = 1 + (int)random_below(random, (uint32_t)sample->pieces);
    return random_position(games_find(sample->game), sample->files, sample->ranks, white, black,
                           random);
}

/* Returns whether the position is decided within the depth. */
static bool check_solution(const struct game *game, const struct position *position, int depth,
                           const struct solution *solution)
{
    const char *name = formatted("%s", position_name(game, position).text);
    const struct position end = position_after(game, *position, &solution->line);
    require((solution->value == VALUE_UNKNOWN) == (solution->line.length == 0), "line of %s", name);
    for (int plies = 1; plies <= depth; plies++) {
        const enum side side = plies % 2 == 1 ? position->turn : side_other(position->turn);
        if (!wins_within(game, position, side, plies))
            continue;
        require(solution->value == (plies % 2 == 1 ? VALUE_WIN : VALUE_LOSS), "value of %s", name);
        require(solution->plies == plies, "%s takes %d, not %d", name, plies, solution->plies);
        require(solution->line.length == plies &&
                    game->rules.outcome(&end, NULL) == result_win_for(side),
                "line of %s", name);
        return true;
    }
    require(solution->plies == PLIES_UNKNOWN || solution->plies > depth, "plies of %s", name);
    return false;
}

TEST_EACH(solve_agrees_with_minimax, COUNT_OF(samples))
{
    const struct sample *sample = &samples[row];
    const struct game *game = games_find(sample->game);
    struct endgames *tables = sample->tables ? shared_tables() : NULL;
    struct solver *solver = new_solver(game, tables);
    struct random random = {(uint64_t)row};
    int decided = 0;
    for (int i = 0; i < sample->count; i++) {
        const struct position position = draw_position(sample, &random);
        struct solution solution;
        solver_solve(solver, &position, &(struct solver_limits){.nodes = NODES}, &solution);
        decided += check_solution(game, &position, sample->depth, &solution);
    }
    ck_assert_int_gt(decided, sample->count / 10);
    solver_free(solver);
    endgames_close(tables);
}

TEST_EACH(a_win_within_so_many_moves_agrees_with_minimax, COUNT_OF(samples))
{
    const struct sample *sample = &samples[row];
    const struct game *game = games_find(sample->game);
    struct endgames *tables = sample->tables ? shared_tables() : NULL;
    struct solver *solver = new_solver(game, tables);
    struct random random = {100 + (uint64_t)row};
    for (int i = 0; i < 2 * sample->count; i++) {
        const struct position position = draw_position(sample, &random);
        const struct claim claim = {CLAIM_WIN, (enum side)(i % 2), i / 2 % 4, 0};
        const int plies = 2 * claim.moves - (position.turn == claim.side);
        const bool wins = wins_within(game, &position, claim.side, plies);
        struct proof proof;
        solver_prove(solver, &position, &claim, &(struct solver_limits){.nodes = NODES}, &proof);
        const char *name = formatted("%s", position_name(game, &position).text);
        require(proof.status == (wins ? PROOF_HOLDS : PROOF_FAILS), "%s in %d", name, plies);
        position_after(game, position, &proof.line);
        if (plies <= 0 || wins != (position.turn == claim.side))
            continue;
        require(proof.line.length > 0, "no move for %s", name);
        const struct position after = game_after(game, &position, proof.line.moves[0]);
        require(wins_within(game, &after, claim.side, plies - 1) == wins, "move of %s", name);
    }
    solver_free(solver);
    endgames_close(tables);
}

TEST(every_race_that_is_read_off_the_board_is_true)
{
    const struct game *game = games_find("breakthrough");
    struct random random = {7};
    int long_ones = 0;
    for (int i = 0; i < 30000; i++) {
        const struct sample sample = {"breakthrough", 2 + i % 7, 4 + i / 7 % 5, i % 7 ? 5 : 4, 0, 0,
                                      false};
        const struct position position = draw_position(&sample, &random);
        const struct proof_outlook outlook = game->proof->look(&position);
        if (outlook.value == VALUE_UNKNOWN || outlook.plies > (position.files > 3 ? 6 : 9))
            continue;
        const enum side winner =
            outlook.value == VALUE_WIN ? position.turn : side_other(position.turn);
        require(wins_within(game, &position, winner, outlook.plies) &&
                    !wins_within(game, &position, winner, outlook.soonest[winner] - 1),
                "%s", position_name(game, &position).text);
        long_ones += outlook.plies > 3;
    }
    ck_assert_int_gt(long_ones, 500);
}

/* Draws rest on repetition, where a hash table easily goes wrong; the tables know the truth. */
TEST(what_is_proven_without_the_tables_agrees_with_them)
{
    struct endgames *tables = shared_tables();
    struct solver *solver = new_solver(checkers(), NULL);
    struct random random = {8};
    int draws = 0;
    for (int i = 0; i < 2500; i++) {
        const struct position position = random_position(checkers(), 8, 8, 2, 1 + i % 2, &random);
        const enum value truth = endgames_probe(tables, &position).value;
        const enum side side = (enum side)(i / 2 % 2);
        const enum value own = position.turn == side ? truth : value_opposite(truth);
        const struct claim claim = {CLAIM_DRAW, side, MOVES_UNLIMITED, 0};
        struct proof proof;
        solver_prove(solver, &position, &claim, &(struct solver_limits){.nodes = 2000}, &proof);
        if (proof.status == PROOF_OPEN)
            continue;
        const struct position end = position_after(checkers(), position, &proof.line);
        const enum value at_end = endgames_probe(tables, &end).value;
        const bool lost_at_end = at_end == (end.turn == side ? VALUE_LOSS : VALUE_WIN);
        require((proof.status == PROOF_FAILS) == (own == VALUE_LOSS) &&
                    lost_at_end == (own == VALUE_LOSS),
                "%s", position_name(checkers(), &position).text);
        draws += truth == VALUE_DRAW;
    }
    ck_assert_int_gt(draws, 0);
    solver_free(solver);
    endgames_close(tables);
}

/* The side's lead in checkers once the compulsory captures are made. */
static bool leads_at_rest(const struct position *position, const struct claim *claim)
{
    struct move_list list;
    checkers()->rules.generate(position, &list);
    const bool hunting = position->turn == claim->side;
    if (list.count > 0 && !list.moves[0].captures)
        return position_lead(position, claim->side) >= claim->lead;
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(checkers(), position, list.moves[i]);
        if (leads_at_rest(&after, claim) == hunting)
            return hunting;
    }
    return !hunting;
}

static bool leads_within(const struct position *position, const struct claim *claim, int moves)
{
    const bool hunting = position->turn == claim->side;
    if (moves == 0 || (!hunting && leads_at_rest(position, claim)))
        return leads_at_rest(position, claim);
    struct move_list list;
    checkers()->rules.generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(checkers(), position, list.moves[i]);
        if (leads_within(&after, claim, moves - hunting) == hunting)
            return hunting;
    }
    return !hunting;
}

TEST(a_lead_agrees_with_minimax_and_its_line_shows_it)
{
    struct solver *solver = new_solver(checkers(), NULL);
    struct random random = {9};
    int held = 0;
    for (int i = 0; i < 800; i++) {
        const struct position position = random_position(checkers(), 8, 8, 4, 4, &random);
        const struct claim claim = {CLAIM_LEAD, (enum side)(i % 2), i / 2 % 4, 1};
        const bool leads = leads_within(&position, &claim, claim.moves);
        struct proof proof;
        solver_prove(solver, &position, &claim, &(struct solver_limits){0}, &proof);
        const struct position end = position_after(checkers(), position, &proof.line);
        require(proof.status == (leads ? PROOF_HOLDS : PROOF_FAILS) &&
                    leads_at_rest(&end, &claim) == leads,
                "%s in %d", position_name(checkers(), &position).text, claim.moves);
        held += leads;
    }
    ck_assert_int_gt(held, 100);
    solver_free(solver);
}
