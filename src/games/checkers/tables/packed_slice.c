#include "games/checkers/tables/packed_slice.h"

#include <stdlib.h>

/* Places in a slice, and in a block's entry. */
enum {
    AT_WINS = 0,
    AT_DRAWS = 8,
    AT_LOSSES = 16,
    AT_FIRST_BEGIN = 24, /* each block begins where the entry before its own says */
    AT_ENTRIES = 28,
    AT_BLOCK_CHECKSUM = 0,
    AT_BLOCK_END = 4,
    ENTRY_BYTES = 8
};

static void put_counts(const struct slice *slice, uint64_t positions, uint8_t bytes[])
{
    uint64_t losses = 0;
    uint64_t not_wins = 0;
    for (size_t word = 0, words = slice_words(slice); word < words; word++) {
        losses += (uint64_t)bits_count(slice->values[word][PLANE_WON]);
        not_wins += (uint64_t)bits_count(slice->values[word][PLANE_SAFE]);
    }
    assert(losses <= not_wins && not_wins <= positions);
    bytes_put(bytes + AT_WINS, LONG, positions - not_wins);
    bytes_put(bytes + AT_DRAWS, LONG, not_wins - losses);
    bytes_put(bytes + AT_LOSSES, LONG, losses);
}

static bool put_blocks(const struct slice *slice, const uint64_t quiet[], uint64_t seed,
                       ZSTD_CCtx *packer, struct image *packed)
{
    const size_t words = slice_words(slice);
    uint8_t *entry = packed->bytes + AT_ENTRIES;
    bytes_put(packed->bytes + AT_FIRST_BEGIN, SHORT, packed->size);
    for (size_t first = 0; first < words; first += BLOCK_WORDS, entry += ENTRY_BYTES) {
        struct image block = {packed->bytes + packed->size, 0};
        block.size = runs_pack(slice->values + first, quiet + first,
                               words - first < BLOCK_WORDS ? words - first : BLOCK_WORDS, packer,
                               block.bytes);
        if (block.size == 0)
            return false;
        packed->size += block.size;
        bytes_put(entry + AT_BLOCK_CHECKSUM, SHORT,
                  bytes_checksum(seed + first / BLOCK_WORDS, block));
        bytes_put(entry + AT_BLOCK_END, SHORT, packed->size);
    }
    return true;
}

struct image packed_slice_make(const struct slice *slice, const uint64_t quiet[],
                               uint64_t positions, uint64_t seed)
{
    const size_t blocks = (slice_words(slice) + BLOCK_WORDS - 1) / BLOCK_WORDS;
    struct image packed = {malloc(AT_ENTRIES + blocks * (ENTRY_BYTES + MAX_PACKED_RUNS)),
                           AT_ENTRIES + blocks * ENTRY_BYTES};
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    uint8_t *trimmed = NULL;
    if (packed.bytes && packer && put_blocks(slice, quiet, seed, packer, &packed)) {
        put_counts(slice, positions, packed.bytes);
        trimmed = realloc(packed.bytes, packed.size);
    }
    ZSTD_freeCCtx(packer);
    if (!trimmed)
        free(packed.bytes);
    return (struct image){trimmed, packed.size};
}

void packed_slice_count(struct image packed, uint64_t offset, struct table_summary *summary)
{
    assert(packed.size >= AT_ENTRIES);
    summary->wins += bytes_get(packed.bytes + AT_WINS, LONG);
    summary->draws += bytes_get(packed.bytes + AT_DRAWS, LONG);
    summary->losses += bytes_get(packed.bytes + AT_LOSSES, LONG);
    if (offset + packed.size > summary->bytes)
        summary->bytes = offset + packed.size;
}

size_t packed_slice_bounds(uint32_t block)
{
    return AT_FIRST_BEGIN + (size_t)block * ENTRY_BYTES;
}

struct runs_place packed_slice_place(const uint8_t bounds[RUNS_BOUNDS_BYTES])
{
    const uint8_t *entry = bounds + SHORT;
    return (struct runs_place){.begin = bytes_get(bounds, SHORT),
                               .end = bytes_get(entry + AT_BLOCK_END, SHORT),
                               .checksum = (uint32_t)bytes_get(entry + AT_BLOCK_CHECKSUM, SHORT)};
}
