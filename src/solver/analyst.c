#include "solver/analyst.h"

#include <assert.h>

struct analyst_limits analyst_repeatable_limits(void)
{
    return (struct analyst_limits){
        .nodes = 200000,
        .megabytes = 2, /* ample for so few nodes, and quick to clear */
        .tables = TABLES_DEFAULT,
        .proof_nodes = 20000000,
        .proof_megabytes = DEFAULT_SOLVER_MEGABYTES,
        .proof_tables = true,
    };
}

static int table_pieces(const struct game *game, enum table_use use)
{
    return use == TABLES_ALL ? game->endgames->max_pieces : game->endgames->default_pieces;
}

static bool prepare_engine(struct analyst *analyst, const struct analyst_limits *limits,
                           struct error *error)
{
    if (limits->megabytes != analyst->limits.megabytes) {
        engine_free(analyst->engine);
        analyst->engine = NULL;
    }
    if (limits->megabytes == 0)
        return true;
    if (!analyst->engine)
        analyst->engine = engine_new(analyst->game, limits->megabytes, error);
    if (!analyst->engine)
        return false;
    if (analyst->tables && limits->tables != TABLES_NONE)
        engine_use_endgames(analyst->engine, analyst->tables,
                            table_pieces(analyst->game, limits->tables));
    else
        engine_use_endgames(analyst->engine, NULL, 0);
    return true;
}

static bool prepare_solver(struct analyst *analyst, const struct analyst_limits *limits,
                           struct error *error)
{
    if (limits->proof_megabytes != analyst->limits.proof_megabytes) {
        solver_free(analyst->solver);
        analyst->solver = NULL;
    }
    if (limits->proof_megabytes == 0)
        return true;
    if (!analyst->solver)
        analyst->solver = solver_new(analyst->game, limits->proof_megabytes, error);
    if (!analyst->solver)
        return false;
    solver_use_endgames(analyst->solver, limits->proof_tables ? analyst->tables : NULL);
    return true;
}

bool analyst_prepare(struct analyst *analyst, const struct game *game, struct endgames *tables,
                     const struct analyst_limits *limits, struct error *error)
{
    assert(!tables || tables->game == game);
    if (analyst->game != game)
        analyst_free(analyst);
    analyst->game = game;
    analyst->tables = tables;
    if (!prepare_engine(analyst, limits, error) || !prepare_solver(analyst, limits, error)) {
        analyst_free(analyst);
        return false;
    }
    analyst->limits = *limits;
    return true;
}

void analyst_free(struct analyst *analyst)
{
    engine_free(analyst->engine);
    solver_free(analyst->solver);
    *analyst = (struct analyst){0};
}

bool analyst_is_stopped(const struct analyst *analyst)
{
    return analyst->limits.stop && *analyst->limits.stop;
}

struct search_request analyst_request(const struct analyst *analyst)
{
    assert(analyst->engine);
    const struct analyst_limits *limits = &analyst->limits;
    return (struct search_request){.level = LEVEL_EXPERT,
                                   .seconds = limits->seconds,
                                   .nodes = limits->nodes,
                                   .threads = limits->threads,
                                   .seed = limits->seed,
                                   .stop = limits->stop};
}

struct search_line analyst_best_line(struct analyst *analyst, const struct line *line,
                                     enum level level, const struct move_list *only)
{
    assert(line->game == analyst->game);
    struct search_request request = analyst_request(analyst);
    request.level = level;
    request.only = only;
    if (level == LEVEL_EXPERT && analyst->limits.tables == TABLES_DEFAULT)
        endgames_wait(analyst->tables);
    struct search_result result;
    engine_clear(analyst->engine);
    engine_search(analyst->engine, line, &request, &result);
    assert(result.line_count > 0);
    return result.lines[0];
}

struct solver_limits analyst_await_solver(const struct analyst *analyst)
{
    assert(analyst->solver);
    const struct analyst_limits *limits = &analyst->limits;
    if (limits->proof_tables)
        endgames_wait(analyst->tables);
    if (limits->proof_nodes > 0)
        return (struct solver_limits){.nodes = limits->proof_nodes, .stop = limits->stop};
    return (struct solver_limits){
        .seconds = limits->proof_seconds, .threads = limits->threads, .stop = limits->stop};
}

static bool deserves_more_time(const struct analyst *analyst)
{
    return analyst->limits.proof_nodes > 0 && analyst->limits.proof_seconds > 0 &&
           analyst->tables &&
           endgames_pieces(analyst->tables) > analyst->game->endgames->default_pieces;
}

/* Whether the larger tables, which a budget of nodes does without, hold the position. */
static bool is_in_larger_tables(const struct analyst *analyst, const struct position *position)
{
    const int pieces = endgames_needed(analyst->game, position);
    return pieces > 0 && pieces <= endgames_pieces(analyst->tables);
}

void analyst_prove(struct analyst *analyst, const struct position *position,
                   const struct claim *claim, struct proof *proof)
{
    const struct solver_limits limits = analyst_await_solver(analyst);
    const struct solver_limits timed = {.seconds = analyst->limits.proof_seconds,
                                        .stop = limits.stop};
    const bool twice = deserves_more_time(analyst);
    const bool tables_first = twice && is_in_larger_tables(analyst, position);
    solver_prove(analyst->solver, position, claim, tables_first ? &timed : &limits, proof);
    if (proof->status == PROOF_OPEN && twice)
        solver_prove(analyst->solver, position, claim, tables_first ? &limits : &timed, proof);
}

void analyst_solve(struct analyst *analyst, const struct position *position,
                   struct solution *solution)
{
    const struct solver_limits limits = analyst_await_solver(analyst);
    solver_solve(analyst->solver, position, &limits, solution);
}
