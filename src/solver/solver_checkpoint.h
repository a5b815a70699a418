/* The costliest of what the solver has found out about one position, from which a later call, or a
 * later run of the program, goes on. It does not depend on the threads or the hash table's size. */
#ifndef BACKRANK_SOLVER_SOLVER_CHECKPOINT_H
#define BACKRANK_SOLVER_SOLVER_CHECKPOINT_H

#include "core/game.h"

struct checkpoint;

/* An empty one, or NULL with the error set. */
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
