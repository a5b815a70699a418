/* A proof in jobs, the check of a proof, and a proof in another order. */
#include "common.h"

#include "solver/check.h"
#include "solver/search.h"
#include "solver/split.h"

/* ---- Jobs ---- */

static enum value value_of(struct solver *solver, const struct position *position)
{
    const struct claim claims[] = {{CLAIM_WIN, position->turn, MOVES_UNLIMITED, 0},
                                   {CLAIM_DRAW, position->turn, MOVES_UNLIMITED, 0}};
    for (int i = 0; i < 2; i++) {
        struct proof proof;
        solver_prove(solver, position, &claims[i], &(struct solver_limits){0}, &proof);
        if (proof.status == PROOF_HOLDS)
            return i == 0 ? VALUE_WIN : VALUE_DRAW;
    }
    return VALUE_LOSS;
}

static const struct {
    const char *game;
    int files, ranks, pieces;
} armies[] = {{"breakthrough", 3, 6, 3}, {"checkers", 8, 8, 2}};

/* With one node the expert is often wrong, and one job in three is lost. */
TEST_EACH(rounds_of_jobs_come_to_the_value_of_one_run, COUNT_OF(armies))
{
    const struct game *game = games_find(armies[row].game);
    struct endgames *tables = game->endgames ? shared_tables() : NULL;
    struct solver *solver = new_solver(game, tables);
    struct random random = {1};
    for (int i = 0; i < 12; i++) {
        const struct position root =
            random_position(game, armies[row].files, armies[row].ranks, armies[row].pieces,
                            armies[row].pieces, &random);
        struct jobs answers = {.game = game};
        struct solution joined;
        for (split_join(&answers, &root, &joined); joined.value == VALUE_UNKNOWN;
             split_join(&answers, &root, &joined)) {
            struct jobs needed = {.game = game};
            struct error error;
            ck_assert(split_plan(&answers, &root, 1 + i % 3, 1, &needed, &error));
            ck_assert_uint_gt(needed.count, 0);
            for (const struct job *job = needed.items; job < needed.items + needed.count; job++)
                if (random_below(&random, 3) > 0)
                    jobs_add(&answers, &job->position, value_of(solver, &job->position));
            jobs_free(&needed);
        }
        ck_assert_int_eq(joined.value, value_of(solver, &root));
        ck_assert_int_gt(joined.line.length, 0);
        const struct position after = game_after(game, &root, joined.line.moves[0]);
        ck_assert_int_eq(value_of(solver, &after), value_opposite(joined.value));
        jobs_free(&answers);
    }
    solver_free(solver);
    endgames_close(tables);
}

#define SPLIT "backrank solve --size 4x5 --nodes 20k --split 1"
#define JOIN "backrank solve --size 4x5 --json --join answers"
#define JOB "backrank solve --json --hash 4 --threads 1 --position"

TEST(a_job_that_is_killed_is_listed_again_and_one_that_is_repeated_does_no_harm)
{
    assert_status(shell(SPLIT " >jobs"), 0);
    assert_status(shell("parallel 'test {#} != 1 || kill -9 $$; " JOB " {}' <jobs >answers"), 1);
    assert_contains(shell(JOIN).out, "{\"value\":\"unknown\"");
    ck_assert_str_eq(shell(SPLIT " --join answers").out, shell("head -n 1 jobs").out);
    while (*shell(SPLIT " --join answers | tee jobs").out)
        assert_status(shell("parallel " JOB " {} <jobs >late && cat late late >>answers"), 0);
    assert_contains(shell(JOIN).out, "{\"value\":\"loss\"");
    assert_contains(shell("backrank solve --size 4x5 --hash 4 --threads 1 --json").out,
                    "{\"value\":\"loss\"");
}

#define ANSWER(value, position) "{\"value\":\"" value "\",\"position\":\"" position "\"}\n"

TEST(a_broken_or_open_answer_is_passed_over_and_a_contradiction_is_refused)
{
    write_file("answers", ANSWER("unknown", "pppp/pppp/P3/1PPP/PPPP b") "\n{\"value\":\"lo" ANSWER(
                              "loss", "pppp/pppp/P3/1PPP/PPPP b") ANSWER("loss", FIRST_POSITION));
    const struct run broken = shell(JOIN);
    assert_status(broken, 0);
    assert_contains(broken.out, "{\"value\":\"unknown\"");
    assert_contains(broken.err, "answers:3: warning: this is not a whole answer");
    assert_contains(broken.err, "answers:4: warning: ");

    write_file("answers", ANSWER("win", "pppp/pppp/P3/1PPP/PPPP b")
                              ANSWER("loss", "pppp/pppp/3P/PPP1/PPPP b"));
    const struct run contradicted = shell(JOIN);
    assert_status(contradicted, 1);
    assert_contains(contradicted.err, "answers:2: error: an earlier answer says");
}

/* ---- The check ---- */

static const char start[] = "ppp/ppp/3/PPP/PPP w"; /* which Black wins */

static struct solver *solver_after_proof(const struct position *position)
{
    struct solver *solver = new_solver(games_find("breakthrough"), NULL);
    struct budget budget;
    budget_begin(&budget, solver, position, &(struct solver_limits){0});
    ck_assert_int_eq(pattern_search(&budget, position).winner, SIDE_BLACK);
    return solver;
}

/* Stores that White wins just this position within so many plies. */
static void plant(struct solver *solver, const char *text, uint8_t plies)
{
    const struct position position = position_from(text);
    const uint64_t white = position.pieces[SIDE_WHITE];
    const uint64_t black = position.pieces[SIDE_BLACK];
    const struct pattern wrong = {
        {white, black}, {~white, ~black}, position.turn, SIDE_WHITE, plies};
    pattern_table_write(&solver->patterns, &position, &wrong, MAX_EFFORT);
}

TEST(minimax_catches_a_planted_wrong_pattern)
{
    const struct position position = position_from(start);
    struct solver *solver = solver_after_proof(&position);
    const struct check_plan plan = {.random_games = 5, .expert_games = 1, .patterns = 100000};
    struct check_tally tally;
    struct error error;
    ck_assert(check_proof(solver, solver->game, &position, SIDE_BLACK, &plan, &tally, &error));
    ck_assert_int_eq(tally.games, 6);
    ck_assert_uint_gt(tally.confirmed, 10);
    plant(solver, "p2/3/3/1P1/3 w", 3);
    ck_assert(!check_proof(solver, solver->game, &position, SIDE_BLACK, &plan, &tally, &error));
    assert_contains(error.message, "White win 'p2/3/3/1P1/3 w' within 3 plies");
    solver_free(solver);
}

TEST(play_catches_a_planted_pattern_that_is_too_deep_for_minimax)
{
    const struct position position = position_from(start);
    struct solver *solver = new_solver(games_find("breakthrough"), NULL);
    struct budget budget;
    budget_begin(&budget, solver, &position, &(struct solver_limits){0});
    plant(solver, "ppp/ppp/P2/1PP/PPP b", 30);
    ck_assert_int_eq(pattern_search(&budget, &position).winner, SIDE_WHITE);
    const struct check_plan plan = {.expert_games = 5};
    struct check_tally tally;
    struct error error;
    ck_assert(!check_proof(solver, solver->game, &position, SIDE_WHITE, &plan, &tally, &error));
    assert_contains(error.message, "where White has no win");
    solver_free(solver);
}

TEST(solve_verifies_its_proof)
{
    const struct run run = shell("backrank solve --size 2x5 --hash 1 --verify");
    assert_status(run, 0);
    assert_contains(run.out, "the strategy won all 120 games");
    assert_status(shell("backrank solve checkers --verify"), 2);
    assert_status(shell("backrank solve --size 2x5 --verify --split 1"), 2);
}

TEST(a_seed_gives_another_proof_of_the_same_value)
{
    const struct position position = position_from("pppp/pppp/4/PPPP/PPPP w");
    struct solver *solver = new_solver(games_find("breakthrough"), NULL);
    static const uint64_t seeds[] = {1, 2, 1};
    uint64_t nodes[COUNT_OF(seeds)];
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        struct budget budget;
        budget_begin(&budget, solver, &position, &(struct solver_limits){.seed = seeds[i]});
        ck_assert_int_eq(pattern_search(&budget, &position).winner, SIDE_BLACK);
        nodes[i] = budget.nodes;
    }
    ck_assert_uint_ne(nodes[0], nodes[1]);
    ck_assert_uint_eq(nodes[0], nodes[2]);
    solver_free(solver);
}
