/* One call to the solver: what its searches share, and when they must stop. */
#ifndef BACKRANK_SOLVER_BUDGET_H
#define BACKRANK_SOLVER_BUDGET_H

#include "core/proof.h"
#include "solver/apprentice.h"
#include "solver/checkpoint.h"
#include "solver/pattern_table.h"
#include "solver/solver.h"

enum {
    BUSY_SLOTS = 4096,
    SHARED_PLIES = 24, /* the threads keep out of each other's way up to here */
    SOLO_NODES = 50000 /* are searched before any thread is started */
};

struct solver {
    const struct game *game;
    struct endgames *tables;
    struct proof_table table;
    /* These four are for a game that has patterns. */
    struct pattern_table patterns;
    struct note_table notes;
    struct network *network; /* for the full board; NULL unless it has a policy */
    struct apprentice apprentice;
    struct solver_progress progress;
    _Atomic uint64_t busy[BUSY_SLOTS]; /* checks of positions that some thread is inside */
};

struct budget {
    struct solver *solver;
    const struct game *game;
    struct solver_limits limits;
    const struct network *guide; /* the network, where it suits the board; or NULL */
    int table_pieces;            /* the most for which the tables are asked */
    double started;
    double report_due;
    uint64_t last_node;     /* where the present stage must end */
    _Atomic uint64_t nodes; /* as far as the threads have handed them in */
    atomic_bool spent;      /* the caller's limits have run out */
    atomic_bool halt;       /* the present search is over, for whatever reason */
};

/* One thread's count of nodes. */
struct meter {
    struct budget *budget;
    int thread;
    uint64_t nodes;
    uint64_t handed_in;
};

/* Empties the solver's tables, and fills them from any checkpoint. */
void budget_begin(struct budget *budget, struct solver *solver, const struct position *position,
                  const struct solver_limits *limits);

/* Starts a stage that may take so many more nodes, within the caller's limits. */
void budget_allow(struct budget *budget, uint64_t nodes);

/* Lets what remains of the work take at most so long, unless it has a node budget. */
void budget_hurry(struct budget *budget, double seconds);

/* `budget_allow`, whatever is left of the caller's limits: a result is of little use without its
 * line. */
void budget_extend(struct budget *budget, uint64_t nodes);

/* Whether the stage, or the whole budget, has run out. */
bool budget_is_exhausted(const struct budget *budget);

/* What the game and the tables know of a position. */
struct bounds budget_look(const struct budget *budget, const struct position *position);

struct key budget_key(const struct budget *budget, const struct position *position);

/* All that is known of a position by now. */
struct bounds budget_recall(const struct budget *budget, const struct position *position);

/* Stores a pattern with the effort that it took, and where that was great, its mirror image too. */
void budget_store_pattern(const struct budget *budget, const struct position *position,
                          const struct pattern *pattern, int effort);

/* Adds a fact to the checkpoint, if there is one and the fact is worth it. */
static inline void budget_journal(const struct budget *budget, const struct fact *fact)
{
    if (fact->effort >= NOTABLE_EFFORT && budget->limits.checkpoint)
        checkpoint_add(budget->limits.checkpoint, fact);
}

/* Hands the count in, and halts the search if a limit is reached. */
void meter_hand_in(struct meter *meter);

/* Counts nodes, and returns whether the search may go on. */
static inline bool meter_count(struct meter *meter, int nodes)
{
    enum {
        BATCH = 512
    };
    meter->nodes += (uint64_t)nodes;
    if (meter->nodes - meter->handed_in >= BATCH)
        meter_hand_in(meter);
    return !atomic_load_explicit(&meter->budget->halt, memory_order_relaxed);
}

#endif
