/* What the solver knows of a position, and the hash table that keeps it. */
#ifndef BACKRANK_SOLVER_BOUNDS_H
#define BACKRANK_SOLVER_BOUNDS_H

#include "core/position.h"

#include <stdatomic.h>
#include <stddef.h>

/* A worth is the result of best play for one side. The other side's is its negative. */
enum {
    WORTH_DRAW = 0,
    WORTH_WIN = 1,     /* of any length */
    WORTH_COUNTED = 2, /* from here up, a win that takes WORTH_WON less so many plies */
    WORTH_WON = 1000
};

enum {
    HORIZON_AIMS = 2, /* to draw and to win */
    MAX_HORIZON = 126,
    MAX_EFFORT = 31
};

struct bounds {
    int low; /* of White's worth */
    int high;
    /* For each side and aim, one more than the greatest depth at which no proof was found. */
    uint8_t tried[SIDES][HORIZON_AIMS];
    uint8_t effort; /* about the logarithm of the nodes that this knowledge took */
};

/* Two independent hashes: one finds the bucket, and all 64 bits of the other must match. */
struct key {
    uint64_t place;
    uint64_t check;
};

enum {
    BUCKET_ENTRIES = 4
};

/* `lock` is the check xor the data, so an entry that two threads wrote at once matches nothing. */
struct bucket {
    struct entry {
        _Atomic uint64_t lock;
        _Atomic uint64_t data;
    } entries[BUCKET_ENTRIES];
};

struct proof_table {
    struct bucket *buckets;
    size_t mask;
    uint64_t generation; /* entries of any other are empty */
};

/* The size is a power of two. */
bool proof_table_init(struct proof_table *table, size_t bytes);
void proof_table_free(struct proof_table *table);

/* Narrows `bounds` by what else is known of the same position. */
void bounds_merge(struct bounds *bounds, const struct bounds *more);

/* Empties the table, in no time. */
void proof_table_forget(struct proof_table *table);

/* Narrows `bounds` by what is stored. Any thread may read and write at any time. */
void proof_table_read(const struct proof_table *table, struct key key, struct bounds *bounds);

/* Adds to what is stored, in place of the bucket's cheapest entry if need be. */
void proof_table_write(const struct proof_table *table, struct key key, struct bounds bounds);

static inline void proof_table_prefetch(const struct proof_table *table, struct key key)
{
    __builtin_prefetch(&table->buckets[key.place & table->mask]);
}

static inline struct key key_of(const struct position *position)
{
    const uint64_t white = bits_mix(position->pieces[SIDE_WHITE] ^ position->kings << 1);
    return (struct key){bits_mix(white + position->pieces[SIDE_BLACK]) + position->turn,
                        position_hash(position)};
}

/* About the logarithm of a count of nodes, from 1 to MAX_EFFORT. */
static inline uint8_t effort_of(uint64_t nodes)
{
    return (uint8_t)(nodes >> MAX_EFFORT ? MAX_EFFORT : bits_last(nodes + 2));
}

static inline struct bounds bounds_unknown(void)
{
    return (struct bounds){.low = -WORTH_WON, .high = WORTH_WON};
}

/* The least that the position is worth to a side. */
static inline int bounds_least(const struct bounds *bounds, enum side side)
{
    return side == SIDE_WHITE ? bounds->low : -bounds->high;
}

static inline int bounds_most(const struct bounds *bounds, enum side side)
{
    return -bounds_least(bounds, side_other(side));
}

/* Records that the position is worth at least so much to a side. */
static inline void bounds_raise(struct bounds *bounds, enum side side, int worth)
{
    if (side == SIDE_WHITE && worth > bounds->low)
        bounds->low = worth;
    if (side == SIDE_BLACK && -worth < bounds->high)
        bounds->high = -worth;
}

/* The worth of a position, given that of the one after the best move. */
static inline int worth_before(int worth)
{
    return worth - (worth > WORTH_COUNTED) + (worth < -WORTH_COUNTED);
}

/* What the position after a move must be worth, for this one to be worth `target`. */
static inline int worth_after(int target)
{
    return target + (target > WORTH_COUNTED);
}

#endif
