#include "games/checkers/tables/pack.h"

#include "base/parallel.h"
#include "games/checkers/tables/cell.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUICK_LEVEL = 3, /* of compression, for the tables that a player waits for */
    THOROUGH_LEVEL = 6
};

/* What one thread works with. */
struct packer {
    ZSTD_CCtx *compressor;
    uint64_t counts[CELL_COUNT];
};

struct packing {
    struct work *work;
    const struct table *table;
    struct packer *packers;
    struct image *blocks; /* one that was not made has no bytes */
};

/* Copies and counts a block's cells. Those that are never read become CELL_UNKNOWN. */
static void gather(const struct packing *packing, uint32_t block, uint64_t counts[], uint8_t kept[])
{
    const struct table *table = packing->table;
    const uint8_t *cells = table->cells + (size_t)block * BLOCK_CELLS;
    const uint32_t count = table_block_cells(table, block);
    struct index_walk walk = walk_from(&table->layout, &packing->work->lists, block * BLOCK_CELLS);
    for (uint32_t i = 0; i < count; i++) {
        struct position position;
        walk_next(&walk, &position);
        counts[cells[i]]++;
        kept[i] = (uint8_t)(cells[i] * (checkers_jumpers(&position, SIDE_WHITE) == 0));
    }
}

/* Gives the cells that are never read whatever compresses best: the value before them. */
static void fill_gaps(uint8_t cells[], uint32_t count)
{
    uint8_t last = CELL_DRAW;
    for (uint32_t i = 0; i < count; i++) {
        last = cells[i] == CELL_UNKNOWN ? last : cells[i];
        cells[i] = last;
    }
}

static void pack_block(void *context, size_t item, int thread)
{
    const struct packing *packing = context;
    struct packer *packer = &packing->packers[thread];
    if (!packer->compressor)
        packer->compressor = ZSTD_createCCtx();
    if (!packer->compressor || work_is_stopped(packing->work))
        return;
    const uint32_t count = table_block_cells(packing->table, (uint32_t)item);
    uint8_t cells[BLOCK_CELLS];
    uint8_t packed[ZSTD_COMPRESSBOUND(BLOCK_CELLS)];
    gather(packing, (uint32_t)item, packer->counts, cells);
    fill_gaps(cells, count);
    const size_t size =
        ZSTD_compressCCtx(packer->compressor, packed, sizeof packed, cells, count,
                          table_is_resident(packing->table) ? QUICK_LEVEL : THOROUGH_LEVEL);
    uint8_t *bytes = ZSTD_isError(size) ? NULL : malloc(size);
    if (bytes)
        packing->blocks[item] = (struct image){memcpy(bytes, packed, size), size};
}

static void summarize(const struct packing *packing, struct table *table)
{
    table->summary =
        (struct table_summary){.mover = table->summary.mover, .other = table->summary.other};
    for (int thread = 0; thread < packing->work->threads; thread++)
        for (int cell = 0; cell < CELL_COUNT; cell++)
            summary_add(&table->summary, (uint8_t)cell, packing->packers[thread].counts[cell]);
}

static bool pack_blocks(struct packing *packing, struct error *error)
{
    const uint32_t count = table_blocks(packing->table);
    parallel_each(packing->work->threads, count, pack_block, packing);
    for (int thread = 0; thread < packing->work->threads; thread++)
        ZSTD_freeCCtx(packing->packers[thread].compressor);
    for (uint32_t block = 0; block < count; block++)
        if (!packing->blocks[block].bytes)
            return work_goes_on(packing->work, error) && error_no_memory(error);
    return true;
}

bool pack_table(struct work *work, struct table *table, struct image *image, struct error *error)
{
    struct packing packing = {work, table, calloc((size_t)work->threads, sizeof(struct packer)),
                              calloc(table_blocks(table), sizeof(struct image))};
    const bool ready = packing.packers && packing.blocks;
    if (!ready)
        error_no_memory(error);
    bool packed = ready && pack_blocks(&packing, error);
    if (packed) {
        summarize(&packing, table);
        packed = table_assemble(table, packing.blocks, image, error);
    }
    for (uint32_t block = 0; packing.blocks && block < table_blocks(table); block++)
        free(packing.blocks[block].bytes);
    free(packing.blocks);
    free(packing.packers);
    return packed;
}
