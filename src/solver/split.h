/* A proof in pieces: the jobs into which a position splits, and the joining of their answers. A job
 * is a position, and its answer is that position's value, so neither depends on any other. */
#ifndef BACKRANK_SOLVER_SPLIT_H
#define BACKRANK_SOLVER_SPLIT_H

#include "solver/solver.h"

enum {
    MAX_SPLIT_PLIES = 4
};

struct job {
    struct position position;
    uint64_t hash;    /* of the position, by which jobs are sorted */
    enum value value; /* for the side to move; unknown until it is answered */
};

/* Different positions, where one and its mirror image count as the same. Set `game`, and leave the
 * rest zero. */
struct jobs {
    const struct game *game;
    struct job *items;
    size_t count;
    size_t capacity;
};

void jobs_free(struct jobs *jobs);

/* Adds a job unless its position is there. Returns the value that is then held for it. */
enum value jobs_add(struct jobs *jobs, const struct position *position, enum value value);

/* Writes the value that the answers prove, and a line as far as they go. It takes in those up to
 * MAX_SPLIT_PLIES from the position, and leaves the solution's nodes and seconds alone. */
void split_join(const struct jobs *answers, const struct position *position,
                struct solution *solution);

/* Adds the jobs, so many plies from the position, that would settle it if the expert is right about
 * who wins and how. There is one at least until the answers settle it. The expert has so many nodes
 * for each choice. Fails only for lack of memory. */
bool split_plan(const struct jobs *answers, const struct position *position, int plies,
                uint64_t nodes, struct jobs *needed, struct error *error);

#endif
