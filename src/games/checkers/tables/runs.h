/* A block of a slice as runs of equal values. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_RUNS_H
#define BACKRANK_GAMES_CHECKERS_TABLES_RUNS_H

#include "games/checkers/tables/slice.h"

#include <zstd.h>

enum {
    BLOCK_WORDS = 512, /* that are compressed together */
    MAX_RUN_BYTES = BLOCK_WORDS * WORD_LANES + 2,
    MAX_PACKED_RUNS = ZSTD_COMPRESSBOUND(MAX_RUN_BYTES)
};

/* Compresses up to a block of words, of which only the lanes in `kept` matter. Returns the size,
 * or 0 when memory ran out. */
size_t runs_pack(const value_word values[], const uint64_t kept[], size_t words, ZSTD_CCtx *packer,
                 uint8_t packed[MAX_PACKED_RUNS]);

/* Fills a whole block, or returns false where the bytes are not what `runs_pack` writes. */
bool runs_unpack(const uint8_t packed[], size_t size, ZSTD_DCtx *unpacker,
                 value_word values[BLOCK_WORDS]);

#endif
