/* Endgame tables: exact values of positions with few pieces. */
#ifndef BACKRANK_CORE_ENDGAMES_H
#define BACKRANK_CORE_ENDGAMES_H

#include "core/game.h"

#include <stdatomic.h>

/* The value of a position for the side to move. */
enum value {
    VALUE_UNKNOWN,
    VALUE_LOSS,
    VALUE_DRAW,
    VALUE_WIN
};

enum {
    PLIES_UNKNOWN = -1
};

struct exact_value {
    enum value value;
    int plies; /* to the end of a decided game with best play, or PLIES_UNKNOWN */
};

/* "unknown", "loss", "draw" or "win". */
const char *value_name(enum value value);

/* The same value as the other side sees it. */
enum value value_opposite(enum value value);

/* The head of a game's open tables. The caller owns the handle and lends it to the engine. */
struct endgames {
    const struct game *game;
};

/* One side's pieces. */
struct force {
    int men;
    int kings;
};

static inline int force_size(struct force force)
{
    return force.men + force.kings;
}

/* What one table holds, counted for the side to move. */
struct table_summary {
    struct force mover;
    struct force other;
    uint64_t wins;
    uint64_t draws;
    uint64_t losses;
    int longest;    /* plies of the longest game, or PLIES_UNKNOWN where the table has no lengths */
    uint64_t bytes; /* on disk */
};

/* About what a build will take. */
struct table_estimate {
    double seconds;
    uint64_t memory; /* bytes */
    uint64_t disk;   /* bytes, beyond what is there */
};

/* Long work on the tables. */
struct table_job {
    int pieces;              /* the largest tables to work on */
    int threads;             /* 1 by default */
    const atomic_bool *stop; /* ends the work when set, with the code "stopped"; or NULL */
    /* Unless NULL, told on the caller's thread how much of the work is done. */
    void (*report)(uint64_t done, uint64_t total, void *context);
    void *context;

    /* For a build: */
    bool values_only; /* which is several times quicker; a later build adds the lengths */
    uint64_t memory;  /* the bytes that it may use; 0 for a share of what is free */
    /* Unless NULL, told before any work what it will take, if there is work and room for it. */
    void (*report_estimate)(const struct table_estimate *estimate, void *context);

    /* For a check: */
    struct force mover; /* unless it has no pieces, only the table of this and `other` */
    struct force other;
    uint64_t sample; /* unless 0, only so many positions or a few more, as `seed` picks them */
    uint64_t seed;
};

static inline bool table_job_is_stopped(const struct table_job *job)
{
    return job->stop && atomic_load_explicit(job->stop, memory_order_relaxed);
}

/* Fails with the code "stopped" once the job is told to stop. */
bool table_job_goes_on(const struct table_job *job, struct error *error);

struct game_endgames {
    int default_pieces;       /* tables up to here need no set-up */
    int max_pieces;           /* the largest tables that can be built */
    const char *name_example; /* of a table */

    /* The most pieces for which `probe` can answer now. */
    int (*pieces)(const struct endgames *tables);
    /* Looks a position up, ignoring the draw rules. Any thread may call it at any time. */
    struct exact_value (*probe)(struct endgames *tables, const struct position *position);
    /* A score that grows as the winner gets on with a win whose length the tables do not hold.
     * The loser has a piece. */
    int (*progress)(const struct position *position, enum side winner);
    /* Reads a table's name in any letter case. There need be no such table. */
    bool (*read_name)(const char *name, struct force *mover, struct force *other);

    /* Behind the functions of the same names below. A NULL folder is the user's cache. */
    struct endgames *(*open)(const struct game *game, const char *folder);
    void (*wait)(struct endgames *tables);
    bool (*take_warning)(struct endgames *tables, struct error *warning);
    void (*close)(struct endgames *tables);

    /* Builds and stores the tables that are missing or damaged, and keeps those it finished when
     * it is stopped. Where there is no room it fails at once, with "no-memory" or "no-space".
     * No other thread may use the handle meanwhile. */
    bool (*build)(struct endgames *tables, const struct table_job *job, struct error *error);
    /* What such a build in the user's cache would take, which is no time where nothing is missing.
     * It fails as the build would for want of room. */
    bool (*estimate)(const struct game *game, const struct table_job *job,
                     struct table_estimate *estimate, struct error *error);
    /* Checks values against those of their successors, and counts them into `checked`. A fault has
     * the code "bad-table". */
    bool (*verify)(struct endgames *tables, const struct table_job *job, uint64_t *checked,
                   struct error *error);
    /* Describes the table at `index`, from 0, among those that are there. False past the last. */
    bool (*summary)(struct endgames *tables, int index, struct table_summary *summary);
};

/* Opens the tables in the user's cache without stalling: default tables that are missing are built
 * in the background, and answer once they are ready. Returns NULL where the game has no tables or
 * memory ran out. Every function below accepts NULL, as the engine and the solver do. */
struct endgames *endgames_open(const struct game *game);

/* Returns once the default tables are ready. */
void endgames_wait(struct endgames *tables);

/* `endgames_open`, then `endgames_wait`. */
struct endgames *endgames_open_ready(const struct game *game);

/* Hands over, once, what the user should hear: that the cache cannot be written (the code is
 * "no-cache"; the tables then live in memory), or that a file is damaged ("bad-table"). */
bool endgames_take_warning(struct endgames *tables, struct error *warning);

/* Stops any background work and frees the handle. */
void endgames_close(struct endgames *tables);

/* The most pieces for which `endgames_probe` can answer now. */
int endgames_pieces(const struct endgames *tables);

/* The pieces of the tables that settle a position once its compulsory captures are made; or 0 where
 * the default tables do, or none that can be built. */
int endgames_needed(const struct game *game, const struct position *position);

/* The value of any position: unknown where it has too many pieces. */
struct exact_value endgames_probe(struct endgames *tables, const struct position *position);

/* Building in the background, on every core: first the values, and then the lengths. The build has
 * a handle of its own, so others must be opened anew to see what it has made. */

struct table_build;

enum build_stage {
    BUILD_VALUES,
    BUILD_LENGTHS,
    BUILD_DONE
};

struct build_status {
    enum build_stage stage;
    double fraction;           /* of the stage's work */
    const struct error *error; /* that ended the build in that stage, or NULL */
};

/* Begins to build a game's tables of up to so many pieces, or returns NULL with the error set. */
struct table_build *table_build_start(const struct game *game, int pieces, struct error *error);

struct build_status table_build_status(const struct table_build *build);

/* Stops the build, which keeps what it has finished. Accepts NULL. */
void table_build_free(struct table_build *build);

#endif
