/* The solver on positions whose answers are known, and its limits. */
#include "common.h"

#define SHOT "B:W19,20,29,30:B2,7,11,12"
#define UNLIMITED (&(struct solver_limits){0})

static const struct {
    const char *position;
    enum value value;
    int plies;
} classics[] = {{FIRST_POSITION, VALUE_WIN, 61},
                {"B:WK19,K23:B12,K28", VALUE_DRAW, PLIES_UNKNOWN},
                {"W:WK26,K27:B21,K25", VALUE_WIN, 11},
                {"B:WK22,K26:B13,K14,K15", VALUE_WIN, 9},
                {"W:W:B1", VALUE_LOSS, 0},
                {"B:W:B1", VALUE_WIN, 0},
                {"W:W29:B22,25", VALUE_LOSS, 0},
                {"P3/4/3p/4 b", VALUE_LOSS, 0}};

TEST_EACH(known_positions_get_their_values_and_lengths, COUNT_OF(classics))
{
    const struct game *game = games_for_position(classics[row].position);
    const struct position position = position_from(classics[row].position);
    struct endgames *tables = game->endgames ? shared_tables() : NULL;
    struct solver *solver = new_solver(game, tables);
    struct solution solution;
    solver_solve(solver, &position, UNLIMITED, &solution);
    ck_assert_int_eq(solution.value, classics[row].value);
    ck_assert_int_eq(solution.plies, classics[row].plies);
    if (solution.value != VALUE_DRAW)
        ck_assert_int_eq(solution.line.length, solution.plies);
    position_after(game, position, &solution.line);
    solver_free(solver);
    endgames_close(tables);
}

static const struct {
    int files, ranks;
    enum proof_status first_player_wins;
} boards[] = {{4, 4, PROOF_FAILS}, {2, 6, PROOF_HOLDS}, {3, 6, PROOF_HOLDS}};

TEST_EACH(small_boards_are_solved_on_several_threads, COUNT_OF(boards))
{
    const struct game *game = games_find("breakthrough");
    struct position start;
    struct error error;
    ck_assert(game->rules.start_sized(boards[row].files, boards[row].ranks, &start, &error));
    struct solver *solver = new_solver(game, NULL);
    const struct claim claim = {CLAIM_WIN, SIDE_WHITE, MOVES_UNLIMITED, 0};
    struct proof proof;
    solver_prove(solver, &start, &claim, &(struct solver_limits){.threads = 3}, &proof);
    ck_assert_int_eq(proof.status, boards[row].first_player_wins);
    const struct position end = position_after(game, start, &proof.line);
    ck_assert_int_eq(game->rules.outcome(&end, NULL),
                     proof.status == PROOF_HOLDS ? RESULT_WHITE : RESULT_BLACK);
    solver_free(solver);
}

static const struct {
    const char *position;
    struct claim claim;
    enum proof_status status;
    const char *line; /* how it begins */
} claims[] = {
    {FIRST_POSITION, {CLAIM_WIN, SIDE_WHITE, 31, 0}, PROOF_HOLDS, "23-27"},
    {FIRST_POSITION, {CLAIM_WIN, SIDE_WHITE, 30, 0}, PROOF_FAILS, "23-27"},
    {FIRST_POSITION, {CLAIM_DRAW, SIDE_BLACK, MOVES_UNLIMITED, 0}, PROOF_FAILS, "23-27"},
    {"B:WK19,K23:B12,K28", {CLAIM_DRAW, SIDE_BLACK, MOVES_UNLIMITED, 0}, PROOF_HOLDS, "28-32"},
    {"B:WK19,K23:B12,K28", {CLAIM_WIN, SIDE_WHITE, MOVES_UNLIMITED, 0}, PROOF_FAILS, "28-32"},
    /* A shot gives one man for two, and no more. */
    {SHOT, {CLAIM_LEAD, SIDE_BLACK, 2, 1}, PROOF_HOLDS, "11-16 20x11 7x16x23"},
    {SHOT, {CLAIM_LEAD, SIDE_BLACK, 2, 2}, PROOF_FAILS, ""},
    /* A capture that is answered gains nothing; with a second attacker it gains a piece. */
    {"8/8/4p3/3p4/2P5/8/8/P7 w", {CLAIM_LEAD, SIDE_WHITE, 1, 1}, PROOF_FAILS, "c4xd5 e6xd5"},
    {"p7/8/4p3/3p4/2P1P3/8/8/P7 w", {CLAIM_LEAD, SIDE_WHITE, 1, 1}, PROOF_HOLDS, "e4xd5"},
    /* Nor does a piece count when the game is lost next move. */
    {"p7/8/8/3p4/2P5/8/7p/P7 w", {CLAIM_LEAD, SIDE_WHITE, 1, 0}, PROOF_FAILS, ""}};

TEST_EACH(claims_are_proven_or_refuted, COUNT_OF(claims))
{
    const struct game *game = games_for_position(claims[row].position);
    const struct position position = position_from(claims[row].position);
    struct endgames *tables = game->endgames ? shared_tables() : NULL;
    struct solver *solver = new_solver(game, tables);
    struct proof proof;
    solver_prove(solver, &position, &claims[row].claim, UNLIMITED, &proof);
    ck_assert_int_eq(proof.status, claims[row].status);
    const char *text = line_text(game, &proof.line);
    ck_assert_msg(strncmp(text, claims[row].line, strlen(claims[row].line)) == 0, "%s", text);
    position_after(game, position, &proof.line);
    solver_free(solver);
    endgames_close(tables);
}

TEST(a_node_budget_gives_the_same_answer_whatever_came_before)
{
    const struct game *game = games_find("breakthrough");
    const struct position position = position_from("pppp/p2p/1p2/P1P1/PPPP w");
    const struct position over = position_from("P3/4/3p/4 b");
    const struct solver_limits limits = {.nodes = 30000, .threads = 4};
    struct solver *solver = new_solver(game, NULL);
    struct solution first;
    struct solution again;
    solver_solve(solver, &position, &limits, &first);
    /* Enough calls for the hash table's generation to come round to the same one. */
    for (int i = 0; i < 510; i++)
        solver_solve(solver, &over, &limits, &again);
    solver_solve(solver, &position, &limits, &again);
    ck_assert_uint_gt(first.nodes, 1000);
    ck_assert_uint_eq(again.nodes, first.nodes);
    ck_assert_str_eq(line_text(game, &again.line), line_text(game, &first.line));
    solver_free(solver);
}

static void stop_when_reported(uint64_t nodes, void *stop)
{
    atomic_store((atomic_bool *)stop, nodes > 0);
}

TEST_EACH(a_limit_leaves_the_question_open, GAME_COUNT)
{
    const struct game *game = games_at(row);
    struct solver *solver = new_solver(game, NULL);
    atomic_bool stop = false;
    const struct solver_limits limits[] = {
        {.nodes = 5000},
        {.seconds = 0.05, .threads = 2},
        {.threads = 2, .stop = &stop, .report = stop_when_reported, .context = &stop}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct solution solution;
        solver_solve(solver, &game->rules.start, &limits[i], &solution);
        ck_assert_int_eq(solution.value, VALUE_UNKNOWN);
        ck_assert_int_eq(solution.line.length + solution.tables_wanted, 0);
        for (enum claim_kind kind = CLAIM_WIN; kind <= CLAIM_LEAD; kind++) {
            struct proof proof;
            const struct claim claim = {kind, SIDE_WHITE, 40, 1};
            solver_prove(solver, &game->rules.start, &claim, &limits[i], &proof);
            ck_assert_int_eq(proof.status, PROOF_OPEN);
        }
    }
    solver_free(solver);
}
