/* One game's engine and solver behind one set of limits. The computer player, the coach, puzzles
 * and scenarios all put their questions to one of these. */
#ifndef BACKRANK_SOLVER_ANALYST_H
#define BACKRANK_SOLVER_ANALYST_H

#include "engine/engine.h"
#include "solver/solver.h"

enum table_use {
    TABLES_NONE,
    TABLES_DEFAULT, /* those that every machine has, and a search waits for them */
    TABLES_ALL      /* whichever are ready */
};

/* A zero means no limit, or the default. The memory is among the limits because a search of so
 * many nodes can find another move in a table of another size. */
struct analyst_limits {
    double seconds; /* for one search */
    uint64_t nodes;
    int threads;
    size_t megabytes; /* of the transposition table; 0 where no search is asked for */
    enum table_use tables;

    uint64_t proof_nodes;   /* for one question to the solver */
    double proof_seconds;   /* beside nodes: extra, for an open claim, where larger tables exist */
    size_t proof_megabytes; /* 0 where no proof is asked for */
    bool proof_tables;      /* the solver may look positions up */

    uint64_t seed;           /* decides the random choices of the levels below expert */
    const atomic_bool *stop; /* cuts any work short when set; or NULL */
};

/* It is used by one thread at a time. A zeroed one may be prepared or freed. */
struct analyst {
    const struct game *game;
    struct endgames *tables;      /* lent, or NULL */
    struct analyst_limits limits; /* the times, nodes, threads and seed may be changed in place */
    struct engine *engine;        /* NULL where the limits give it no memory */
    struct solver *solver;        /* likewise */
};

/* Limits under which a scenario or a puzzle gets the same verdict on every machine, whichever
 * tables have been built. */
struct analyst_limits analyst_repeatable_limits(void);

/* Readies the analyst for a game within these limits. What it has learned is kept while the game
 * and the memory stay the same. On failure it is freed. */
bool analyst_prepare(struct analyst *analyst, const struct game *game, struct endgames *tables,
                     const struct analyst_limits *limits, struct error *error);

/* Frees the memory and zeroes the analyst. */
void analyst_free(struct analyst *analyst);

/* Whether its work has been cut short, so that its answers decide nothing. */
bool analyst_is_stopped(const struct analyst *analyst);

/* The limits as a request for the expert level, to add to and hand to `engine_search`. */
struct search_request analyst_request(const struct analyst *analyst);

/* Searches afresh for the level's best line, among `only` unless that is NULL. There is a move. */
struct search_line analyst_best_line(struct analyst *analyst, const struct line *line,
                                     enum level level, const struct move_list *only);

/* Waits for any tables that the solver may use, and returns the limits to hand to it. */
struct solver_limits analyst_await_solver(const struct analyst *analyst);

void analyst_prove(struct analyst *analyst, const struct position *position,
                   const struct claim *claim, struct proof *proof);

void analyst_solve(struct analyst *analyst, const struct position *position,
                   struct solution *solution);

#endif
