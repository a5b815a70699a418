/* Proofs, for any game. They rest on the rules, exact patterns and the tables, never on an
 * evaluation, and they ignore the game's history and the limit on quiet moves. */
#ifndef BACKRANK_SOLVER_SOLVER_H
#define BACKRANK_SOLVER_SOLVER_H

#include "base/random.h"
#include "core/proof.h"

enum {
    MAX_PROOF_PLIES = 256,
    MOVES_UNLIMITED = -1,
    DEFAULT_SOLVER_MEGABYTES = 16
};

/* The costliest of what the solver has found out about one position, from which a later call, or a
 * later run of the program, goes on. It does not depend on the threads or the hash table's size. */
struct checkpoint;

/* A zero means no limit, or the default. */
struct solver_limits {
    double seconds;
    /* A budget of nodes also means one thread, the default tables only and no memory of earlier
     * calls, so that the answer is the same on every machine once `endgames_wait` has returned. */
    uint64_t nodes;
    int threads;             /* 1 by default */
    uint64_t seed;           /* each tries the moves in an order of its own */
    const atomic_bool *stop; /* ends the work when set, by any thread or signal handler */
    /* Called on the caller's thread several times a second. */
    void (*report)(uint64_t nodes, void *context);
    void *context;
    /* Of the position that is given to `solver_solve`, which begins with what it holds and adds to
     * it. May be NULL, and must be for `solver_prove`. */
    struct checkpoint *checkpoint;
};

/* Moves from the position that was asked about. A line may stop before the game does. */
struct proof_line {
    int length;
    struct move moves[MAX_PROOF_PLIES];
};

struct solution {
    enum value value;       /* for the side to move */
    int plies;              /* to the end with best play; PLIES_UNKNOWN when not proven shortest */
    struct proof_line line; /* keeps the value; empty when that is unknown or the game is over */
    int tables_wanted;      /* with an unknown value, the pieces of tables that would settle it */
    uint64_t nodes;
    double seconds;
};

enum claim_kind {
    CLAIM_WIN,
    CLAIM_DRAW, /* at least a draw */
    CLAIM_LEAD  /* to be `lead` pieces ahead once the captures have run out, or to win */
};

/* What one side can force, whoever is to move. */
struct claim {
    enum claim_kind kind;
    enum side side;
    /* The most moves that `side` may make from here, 0 included, or MOVES_UNLIMITED. A lead needs
     * a limit, and the captures that follow the last move are free. A draw ignores it. */
    int moves;
    int lead; /* the pieces of `side` less the other's; see `position_lead` */
};

enum proof_status {
    PROOF_OPEN, /* the limits ran out */
    PROOF_HOLDS,
    PROOF_FAILS
};

struct proof {
    enum proof_status status;
    /* Where the claim holds, a way to make it good against a stubborn defence, quickest where the
     * limits let that be found. Where it fails, a try and its refutation: the line starts with the
     * refuting move when the other side is to move. Empty when there is nothing left to play. */
    struct proof_line line;
    uint64_t nodes;
};

/* How far the search for a winner has come. It takes the moves one at a time. */
struct solver_progress {
    int moves;        /* of the position; 0 where there is nothing to tell, as in an endless game */
    int refuted;      /* those that are proven to lose */
    struct move move; /* that is being tried */
    double fraction;  /* of the replies to it that are refuted, counting parts of the next */
};

struct solver;

/* A new solver with a hash table of this size, or NULL with the error set. It is used by one thread
 * at a time. A call costs nothing beyond its search, so keep one solver for many questions. */
struct solver *solver_new(const struct game *game, size_t hash_megabytes, struct error *error);

/* Accepts NULL. */
void solver_free(struct solver *solver);

/* Lends the solver tables; NULL takes them back. */
void solver_use_endgames(struct solver *solver, struct endgames *tables);

/* Finds the value of a position, and then spends a few seconds at most on the shortest win. */
void solver_solve(struct solver *solver, const struct position *position,
                  const struct solver_limits *limits, struct solution *solution);

/* Where the last call stopped, or from within `report`, where the present one stands. */
struct solver_progress solver_progress_so_far(const struct solver *solver);

/* Proves or refutes a claim. To judge a move, ask about the position after it with one move less.
 */
void solver_prove(struct solver *solver, const struct position *position, const struct claim *claim,
                  const struct solver_limits *limits, struct proof *proof);

/* These two tell what the last call has proven in a finite game, so that it can be checked. */

/* Finds the move by which the mover wins a position on the same board, which is not over. What is
 * no longer stored is searched again. Returns false where there is none, or the limits run out. */
bool solver_winning_move(struct solver *solver, const struct position *position,
                         const struct solver_limits *limits, struct move *move);

/* Writes up to `count` of the stored patterns, each as likely as any, and returns how many. */
size_t solver_sample_patterns(const struct solver *solver, struct random *random,
                              struct pattern sample[], size_t count);

/* An empty checkpoint, or NULL with the error set. */
struct checkpoint *checkpoint_new(const struct game *game, const struct position *position,
                                  struct error *error);

/* Accepts NULL. */
void checkpoint_free(struct checkpoint *checkpoint);

/* Fills an empty one from a file, and writes the nodes that went into it: 0 if it is missing or
 * empty. One that is damaged, or about another position, is refused whole with the code
 * "bad-checkpoint". */
bool checkpoint_load(struct checkpoint *checkpoint, const char *path, uint64_t *nodes,
                     struct error *error);

/* Replaces the file, whole or not at all. It may be called from the solver's `report`. */
bool checkpoint_save(struct checkpoint *checkpoint, const char *path, uint64_t nodes,
                     struct error *error);

#endif
