/* Recently unpacked blocks of the tables that are too large to keep in memory. */
#ifndef CHECKERS_TABLES_CACHE_H
#define CHECKERS_TABLES_CACHE_H

#include "table.h"

struct block_cache;

/* NULL when memory ran out. Its pages are touched only as blocks arrive. */
struct block_cache *block_cache_new(void);

/* Accepts NULL. */
void block_cache_free(struct block_cache *cache);

/* A cell of a mapped table, or CELL_UNKNOWN where its block is damaged. Any thread may ask. */
uint8_t block_cache_read(struct block_cache *cache, const struct table *table, uint32_t index);

#endif
