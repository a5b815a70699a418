#include "games/checkers/tables/cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A block has one slot, and each lock guards a share of the slots. */
enum {
    SLOTS = 16384,
    LOCKS = 64
};

struct cache_slot {
    const struct table *table; /* NULL while the slot is empty */
    uint64_t block;
    bool sliced; /* a table that is rebuilt may change its format */
};

struct share {
    pthread_mutex_t lock;
    ZSTD_DCtx *unpacker; /* made when first needed */
};

struct block_cache {
    struct share shares[LOCKS];
    struct cache_slot slots[SLOTS];
    union block blocks[SLOTS];
};

struct block_cache *block_cache_new(void)
{
    struct block_cache *cache = calloc(1, sizeof *cache);
    for (int i = 0; cache && i < LOCKS; i++)
        pthread_mutex_init(&cache->shares[i].lock, NULL);
    return cache;
}

void block_cache_free(struct block_cache *cache)
{
    for (int i = 0; cache && i < LOCKS; i++) {
        pthread_mutex_destroy(&cache->shares[i].lock);
        ZSTD_freeDCtx(cache->shares[i].unpacker);
    }
    free(cache);
}

static bool fill(struct block_cache *cache, size_t place, struct cache_slot wanted)
{
    struct share *share = &cache->shares[place % LOCKS];
    if (!share->unpacker)
        share->unpacker = ZSTD_createDCtx();
    const bool read = share->unpacker && table_read_block(wanted.table, wanted.block,
                                                          share->unpacker, &cache->blocks[place]);
    cache->slots[place] = read ? wanted : (struct cache_slot){0};
    return read;
}

/* Copies some bytes of an unpacked block, or returns false where it is damaged. */
static inline bool copy_out(struct block_cache *cache, const struct table *table, uint64_t block,
                            size_t offset, size_t size, void *copy)
{
    assert(offset + size <= sizeof(union block));
    /* Neighbouring blocks never share a slot. */
    const size_t place = (bits_mix((uintptr_t)table ^ block >> 32 << 40) + block) % SLOTS;
    const struct cache_slot *slot = &cache->slots[place];
    pthread_mutex_t *lock = &cache->shares[place % LOCKS].lock;
    pthread_mutex_lock(lock);
    const bool there =
        (slot->table == table && slot->block == block && slot->sliced == table->sliced) ||
        fill(cache, place, (struct cache_slot){table, block, table->sliced});
    if (there)
        memcpy(copy, cache->blocks[place].cells + offset, size);
    pthread_mutex_unlock(lock);
    return there;
}

bool block_cache_copy(struct block_cache *cache, const struct table *table, uint32_t index,
                      uint32_t count, uint8_t cells[])
{
    assert(!table->sliced && index + count <= table->layout.cells);
    if (table->cells) {
        memcpy(cells, table->cells + index, count);
        return true;
    }
    for (uint32_t done = 0, size; done < count; done += size) {
        const uint32_t offset = (index + done) % BLOCK_CELLS;
        size = count - done < BLOCK_CELLS - offset ? count - done : BLOCK_CELLS - offset;
        if (!copy_out(cache, table, (index + done) / BLOCK_CELLS, offset, size, cells + done))
            return false;
    }
    return true;
}

uint8_t block_cache_cell(struct block_cache *cache, const struct table *table, uint32_t index)
{
    uint8_t cell = CELL_UNKNOWN;
    copy_out(cache, table, index / BLOCK_CELLS, index % BLOCK_CELLS, sizeof cell, &cell);
    return cell;
}

uint8_t block_cache_lane(struct block_cache *cache, const struct table *table,
                         struct army_place row, struct army_place lane)
{
    const size_t word = (size_t)row.index * lane.band->words + lane.index / WORD_LANES;
    const uint64_t block = slice_block(table_slice_number(table, row.band, lane.band), word);
    value_word values;
    if (!copy_out(cache, table, block, word % BLOCK_WORDS * sizeof values, sizeof values, &values))
        return CELL_UNKNOWN;
    return values_cell(values, lane.index % WORD_LANES);
}
