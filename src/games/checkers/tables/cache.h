/* Recently unpacked blocks of the tables that are too large to keep in memory. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_CACHE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_CACHE_H

#include "games/checkers/tables/table.h"

struct block_cache;

/* NULL when memory ran out. Its pages are touched only as blocks arrive. */
struct block_cache *block_cache_new(void);

/* Accepts NULL. */
void block_cache_free(struct block_cache *cache);

/* Any thread may ask for a cell of a mapped table. It is CELL_UNKNOWN where its block is damaged.
 * The first is for a table of cells, and the second for a sliced one. */
uint8_t block_cache_cell(struct block_cache *cache, const struct table *table, uint32_t index);
uint8_t block_cache_lane(struct block_cache *cache, const struct table *table,
                         struct army_place row, struct army_place lane);

/* Copies cells that follow each other, or returns false where a block is damaged. */
bool block_cache_copy(struct block_cache *cache, const struct table *table, uint32_t index,
                      uint32_t count, uint8_t cells[]);

#endif
