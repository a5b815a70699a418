/* A hash table from keys, such as those of positions, to places in some array. */
#ifndef BACKRANK_CORE_KEY_INDEX_H
#define BACKRANK_CORE_KEY_INDEX_H

#include "base/error.h"
#include "core/position.h"

enum {
    NO_PLACE = -1
};

/* A zeroed one is empty. The keys are hashes already. */
struct key_index {
    struct key_slot *slots;
    size_t size; /* 0 or a power of two */
    size_t count;
};

/* A key that tells the sizes of board apart too. */
static inline uint64_t position_key(const struct position *position)
{
    return position_hash(position) + (uint64_t)square_at(position->files, position->ranks);
}

/* The key's place, or NO_PLACE. */
int key_index_find(const struct key_index *index, uint64_t key);

/* Adds a key that is not there. Fails only when memory runs out. */
bool key_index_add(struct key_index *index, uint64_t key, int place);

void key_index_free(struct key_index *index);

#endif
