/* A slice as its table's file holds it. doc/endgames.md describes the format. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_PACKED_SLICE_H
#define BACKRANK_GAMES_CHECKERS_TABLES_PACKED_SLICE_H

#include "games/checkers/tables/bytes.h"
#include "games/checkers/tables/runs.h"

/* Counts and compresses a solved slice of so many positions, of which those in `quiet` are kept.
 * The caller frees the bytes, which are NULL when memory ran out. */
struct image packed_slice_make(const struct slice *slice, const uint64_t quiet[],
                               uint64_t positions, uint64_t seed);

/* Adds the wins, draws and losses of a slice that lies at `offset` to its file's summary, whose
 * bytes then reach at least to its end. */
void packed_slice_count(struct image packed, uint64_t offset, struct table_summary *summary);

enum {
    RUNS_BOUNDS_BYTES = 12
};

/* Where in its slice a block lies. */
struct runs_place {
    uint64_t begin;
    uint64_t end;
    uint32_t checksum;
};

/* Where in a slice the bytes are that give a block's place, and what they say. */
size_t packed_slice_bounds(uint32_t block);
struct runs_place packed_slice_place(const uint8_t bounds[RUNS_BOUNDS_BYTES]);

#endif
