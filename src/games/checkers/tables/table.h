/* One table, and its file. doc/endgames.md describes the two formats: a cell for each position, and
 * slices with no lengths. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_TABLE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_TABLE_H

#include "games/checkers/tables/packed_slice.h"

enum {
    BLOCK_CELLS = 8192, /* the cells that are compressed together */
    TABLE_NAME_SIZE = 32,
    TABLE_HEADER_BYTES = 64,
    SLICE_ENTRY_BYTES = 16
};

struct table {
    struct table_layout layout;
    struct table_summary summary; /* the forces always; the rest once the table is there */
    bool counted;                 /* whether it holds lengths */
    bool sliced;                  /* the format of its file */
    char name[TABLE_NAME_SIZE];   /* of its file */
    struct image file;            /* mapped into memory, or empty; only table.c reads it */
    uint8_t *cells;               /* all of them unpacked, or NULL */
    /* After `table_find_bands`: those of the side that has just moved and of the mover. */
    const struct banding *rows;
    const struct banding *lanes;
    uint32_t band_armies;
};

/* One block, unpacked. */
union block {
    uint8_t cells[BLOCK_CELLS];
    value_word values[BLOCK_WORDS];
};

/* Says which format the table's file is to have, and names it so. */
void table_set_format(struct table *table, bool sliced);

enum table_state {
    TABLE_MISSING,
    TABLE_DAMAGED, /* or of another format */
    TABLE_SOUND
};

/* Maps the file at `path` and reads its summary, if its header is sound. */
enum table_state table_map(struct table *table, const char *path);

/* Maps an open file as it now is, whatever it holds. It must have at least `least` bytes. */
bool table_map_open(struct table *table, int descriptor, size_t least);

/* Accepts a table that is not mapped. */
void table_unmap(struct table *table);

/* Whether everything in a mapped table matches its checksum. */
bool table_is_intact(const struct table *table);

/* Unpacks a block of a mapped table, or returns false where it is damaged. In a sliced table,
 * `slice_block` gives its number. */
bool table_read_block(const struct table *table, uint64_t block, ZSTD_DCtx *unpacker,
                      union block *unpacked);

/* The header of a file with this summary. */
void table_write_header(const struct table *table, const struct table_summary *summary,
                        uint8_t header[TABLE_HEADER_BYTES]);

/* Tables of cells. */

static inline uint32_t table_blocks(const struct table *table)
{
    return (uint32_t)((table->layout.cells + BLOCK_CELLS - 1) / BLOCK_CELLS);
}

/* The cells in a block: only the last may be short. */
static inline uint32_t table_block_cells(const struct table *table, uint32_t block)
{
    const uint64_t left = table->layout.cells - (uint64_t)block * BLOCK_CELLS;
    return left < BLOCK_CELLS ? (uint32_t)left : BLOCK_CELLS;
}

/* Puts together the file of a table from its summary and blocks. The caller frees the bytes. */
bool table_assemble(const struct table *table, const struct image blocks[], struct image *image,
                    struct error *error);

/* Slices. */

/* The functions below need this first. Fails when memory ran out. */
bool table_find_bands(struct table *table, struct bandings *bandings);

static inline uint32_t table_slices(const struct table *table)
{
    return table->rows->count * table->lanes->count;
}

static inline uint32_t table_slice_number(const struct table *table, const struct band *rows,
                                          const struct band *lanes)
{
    return rows->number * table->lanes->count + lanes->number;
}

/* The slice with this number, without its values. */
static inline struct slice table_slice(const struct table *table, uint32_t number)
{
    return (struct slice){&table->rows->bands[number / table->lanes->count],
                          &table->lanes->bands[number % table->lanes->count], NULL};
}

/* The block that holds a word of a slice. */
static inline uint64_t slice_block(uint32_t number, size_t word)
{
    return (uint64_t)number << 32 | word / BLOCK_WORDS;
}

/* Where a slice's entry lies in the file. The slices follow the last. */
static inline size_t slice_entry_offset(uint32_t number)
{
    return TABLE_HEADER_BYTES + (size_t)number * SLICE_ENTRY_BYTES;
}

/* What a slice's checksums start from. */
uint64_t table_slice_seed(const struct table *table, uint32_t number);

/* The entry of a slice that lies at `offset` in the file. */
void table_write_slice_entry(const struct table *table, uint32_t number, size_t offset,
                             struct image packed, uint8_t entry[SLICE_ENTRY_BYTES]);

/* Counts a slice of the mapped file as `packed_slice_count` does, unless it is missing or damaged.
 */
bool table_count_slice(const struct table *table, uint32_t number, struct table_summary *summary);

#endif
