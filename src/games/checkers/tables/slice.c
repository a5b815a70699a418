#include "games/checkers/tables/slice.h"

enum {
    FEW_ROWS = 6 /* up to here, a tile is quicker to flip bit by bit than to transpose */
};

/* Swaps the two off-diagonal quarters of each square of twice `width` rows along the diagonal. */
static inline void swap_quarters(value_word tile[WORD_LANES], int width, uint64_t low)
{
    for (int square = 0; square < WORD_LANES; square += 2 * width) {
#pragma GCC unroll 4
        for (int row = square; row < square + width; row++) {
            const value_word differing = (tile[row] >> width ^ tile[row + width]) & low;
            tile[row] ^= differing << width;
            tile[row + width] ^= differing;
        }
    }
}

static void transpose(value_word tile[WORD_LANES])
{
    swap_quarters(tile, 32, UINT64_C(0x00000000ffffffff));
    swap_quarters(tile, 16, UINT64_C(0x0000ffff0000ffff));
    swap_quarters(tile, 8, UINT64_C(0x00ff00ff00ff00ff));
    swap_quarters(tile, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
    swap_quarters(tile, 2, UINT64_C(0x3333333333333333));
    swap_quarters(tile, 1, UINT64_C(0x5555555555555555));
}

/* Flips a tile into a column of words, `stride` apart, and returns the ones that it changed. */
static uint64_t flip_tile(value_word tile[WORD_LANES], uint64_t busy, value_word *column,
                          size_t stride)
{
    const bool few = bits_count(busy) <= FEW_ROWS;
    uint64_t touched = 0;
    while (busy) {
        const int row = bits_pop(&busy);
        uint64_t lanes = tile[row][PLANE_WON] | tile[row][PLANE_SAFE];
        touched |= lanes;
        while (few && lanes) {
            const int lane = bits_pop(&lanes);
            column[(size_t)lane * stride] ^= (tile[row] >> lane & 1) << row;
        }
    }
    if (few)
        return touched;
    transpose(tile);
    for (uint64_t lanes = touched; lanes;) {
        const int lane = bits_pop(&lanes);
        column[(size_t)lane * stride] ^= tile[lane];
    }
    return touched;
}

void slice_flip_across(const struct slice *slice, uint32_t first, uint32_t count,
                       const value_word flips[], uint64_t changed[])
{
    assert(first % WORD_LANES == 0 && count <= WORD_LANES);
    const size_t words = slice->rows->words;
    for (uint32_t word = 0; word < words; word++) {
        value_word tile[WORD_LANES];
        uint64_t busy = 0;
        for (uint32_t row = 0; row < count; row++) {
            tile[row] = flips[row * words + word];
            busy |= (uint64_t)((tile[row][PLANE_WON] | tile[row][PLANE_SAFE]) != 0) << row;
        }
        if (!busy)
            continue;
        for (uint32_t row = count; row < WORD_LANES; row++)
            tile[row] = both_planes(0);
        value_word *column = slice_row(slice, word * WORD_LANES) + first / WORD_LANES;
        const uint64_t touched = flip_tile(tile, busy, column, slice->lanes->words);
        if (changed)
            changed[word] |= touched;
    }
}
