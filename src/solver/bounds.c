#include "solver/bounds.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

/* The fields of an entry's data, from the lowest bit up. */
enum {
    WORTH_BITS = 11,
    TRIED_BITS = 7,
    EFFORT_BITS = 5,
    GENERATION_BITS = 9,
    AT_LOW = 0,
    AT_HIGH = AT_LOW + WORTH_BITS,
    AT_TRIED = AT_HIGH + WORTH_BITS,
    AT_EFFORT = AT_TRIED + SIDES * HORIZON_AIMS * TRIED_BITS,
    AT_GENERATION = AT_EFFORT + EFFORT_BITS
};

bool proof_table_init(struct proof_table *table, size_t bytes)
{
    assert(bytes >= sizeof(struct bucket) && !bits_several(bytes));
    const size_t count = bytes / sizeof(struct bucket);
    *table = (struct proof_table){large_alloc(bytes), count - 1, 1};
    return table->buckets != NULL;
}

void proof_table_free(struct proof_table *table)
{
    large_free(table->buckets);
}

void proof_table_forget(struct proof_table *table)
{
    if (++table->generation < bit(GENERATION_BITS))
        return;
    memset(table->buckets, 0, (table->mask + 1) * sizeof(struct bucket));
    table->generation = 1;
}

static int field(uint64_t data, int at, int bits)
{
    return (int)(data >> at & (bit(bits) - 1));
}

static int tried_at(int side, int aim)
{
    return AT_TRIED + (side * HORIZON_AIMS + aim) * TRIED_BITS;
}

static void raise_to(uint8_t *number, int least)
{
    if (*number < least)
        *number = (uint8_t)least;
}

static void absorb(struct bounds *bounds, uint64_t data)
{
    bounds_raise(bounds, SIDE_WHITE, field(data, AT_LOW, WORTH_BITS) - WORTH_WON);
    bounds_raise(bounds, SIDE_BLACK, WORTH_WON - field(data, AT_HIGH, WORTH_BITS));
    raise_to(&bounds->effort, field(data, AT_EFFORT, EFFORT_BITS));
    for (int side = 0; side < SIDES; side++)
        for (int aim = 0; aim < HORIZON_AIMS; aim++)
            raise_to(&bounds->tried[side][aim], field(data, tried_at(side, aim), TRIED_BITS));
}

static uint64_t pack(const struct bounds *bounds, uint64_t generation)
{
    assert(-WORTH_WON <= bounds->low && bounds->low <= bounds->high && bounds->high <= WORTH_WON);
    assert(bounds->effort <= MAX_EFFORT);
    uint64_t data = (uint64_t)(bounds->low + WORTH_WON) << AT_LOW |
                    (uint64_t)(bounds->high + WORTH_WON) << AT_HIGH |
                    (uint64_t)bounds->effort << AT_EFFORT | generation << AT_GENERATION;
    for (int side = 0; side < SIDES; side++)
        for (int aim = 0; aim < HORIZON_AIMS; aim++)
            data |= (uint64_t)bounds->tried[side][aim] << tried_at(side, aim);
    return data;
}

void bounds_merge(struct bounds *bounds, const struct bounds *more)
{
    absorb(bounds, pack(more, 0));
}

static uint64_t load(const _Atomic uint64_t *word)
{
    return atomic_load_explicit(word, memory_order_relaxed);
}

void proof_table_read(const struct proof_table *table, struct key key, struct bounds *bounds)
{
    const struct entry *entries = table->buckets[key.place & table->mask].entries;
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        const uint64_t data = load(&entries[i].data);
        if ((load(&entries[i].lock) ^ data) == key.check &&
            data >> AT_GENERATION == table->generation) {
            absorb(bounds, data);
            return;
        }
    }
}

void proof_table_write(const struct proof_table *table, struct key key, struct bounds bounds)
{
    struct entry *entries = table->buckets[key.place & table->mask].entries;
    struct entry *chosen = entries;
    int cheapest = MAX_EFFORT + 1;
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        const uint64_t data = load(&entries[i].data);
        const bool used = data >> AT_GENERATION == table->generation;
        if (used && (load(&entries[i].lock) ^ data) == key.check) {
            absorb(&bounds, data);
            chosen = &entries[i];
            break;
        }
        const int effort = used ? field(data, AT_EFFORT, EFFORT_BITS) : -1;
        if (effort < cheapest) {
            cheapest = effort;
            chosen = &entries[i];
        }
    }
    const uint64_t data = pack(&bounds, table->generation);
    atomic_store_explicit(&chosen->data, data, memory_order_relaxed);
    atomic_store_explicit(&chosen->lock, key.check ^ data, memory_order_relaxed);
}
