/* What a checkpoint is made of. */
#ifndef BACKRANK_SOLVER_CHECKPOINT_H
#define BACKRANK_SOLVER_CHECKPOINT_H

#include "core/pattern.h"
#include "solver/apprentice.h"
#include "solver/bounds.h"
#include "solver/proof_numbers.h"
#include "solver/solver_checkpoint.h"

#include <pthread.h>

enum fact_kind {
    FACT_BOUNDS,
    FACT_PATTERN,
    FACT_NUMBERS
};

/* What a search found out about a position. */
struct fact {
    struct position position;
    enum fact_kind kind;
    uint8_t effort; /* as `effort_of` gives it; 0 for no fact */
    union {
        struct bounds bounds;
        struct pattern pattern;
        struct proof_numbers numbers;
    };
};

enum {
    NOTABLE_EFFORT = 11, /* a fact that took less is not worth keeping */
    FACT_WAYS = 8,
    FACT_SLOTS = 1 << 17
};

struct checkpoint {
    const struct game *game;
    struct position root;
    /* The apprentice's, since another order of the moves would lead away from the facts. Only the
     * solver's calling thread uses it. */
    struct knowledge knowledge;
    pthread_mutex_t mutex; /* guards the rest */
    size_t count;          /* of the slots that are filled */
    struct fact facts[FACT_SLOTS];
};

/* Adds a fact, in place of a cheaper one if need be. Any thread may call it. */
void checkpoint_add(struct checkpoint *checkpoint, const struct fact *fact);

/* Calls `take` with each fact. No search may be running. */
void checkpoint_each(const struct checkpoint *checkpoint,
                     void (*take)(const struct fact *fact, void *context), void *context);

#endif
