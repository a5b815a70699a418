/* A code of one byte is a run's length and which of the two other values comes next. Zstandard then
 * finds the rows that repeat, and gives the common codes few bits. */
#include "games/checkers/tables/runs.h"

#include <string.h>

enum {
    BLOCK_LANES = BLOCK_WORDS * WORD_LANES,
    COMPRESSION_LEVEL = 1,
    /* A value is its two bits, PLANE_WON the lower. The three values' exclusive or is this. */
    ALL_VALUES = 0 ^ 2 ^ 3,
    FIRST_VALUE = 0,
    FIRST_EARLIER = 2,
    SHORT_RUNS = 120,            /* the lengths below this have codes of their own */
    FIRST_SKIP = 2 * SHORT_RUNS, /* from here, a code adds to the length of the next one */
    SKIP_UNIT = 64
};

static value_word spread_value(unsigned value)
{
    return (value_word){-(uint64_t)(value & 1), -(uint64_t)(value >> 1)};
}

/* The number from `low` to `high` that ends in the most zero bits. */
static uint32_t roundest(uint32_t low, uint32_t high)
{
    if (low == 0)
        return 0;
    return high & ~(uint32_t)(bit(bits_last((low - 1) ^ high)) - 1);
}

static uint8_t *put_run(uint8_t *codes, uint32_t length, bool third)
{
    while (length >= SHORT_RUNS) {
        const int power = bits_last(length / SKIP_UNIT);
        *codes++ = (uint8_t)(FIRST_SKIP + power);
        length -= (uint32_t)SKIP_UNIT << power;
    }
    *codes++ = (uint8_t)(2 * length + third);
    return codes;
}

/* A run may end anywhere among the lanes that do not matter, so it takes a round length. */
static size_t encode(const value_word values[], const uint64_t kept[], size_t words,
                     uint8_t codes[])
{
    uint8_t *end = codes;
    unsigned value = FIRST_VALUE;
    unsigned earlier = FIRST_EARLIER;
    uint32_t start = 0;   /* of the run */
    uint32_t covered = 0; /* it must reach this far */
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t left = kept[word]; left;) {
            const value_word other = values[word] ^ spread_value(value);
            const uint64_t differing = (other[PLANE_WON] | other[PLANE_SAFE]) & left;
            const uint64_t equal = left & (differing - 1) & ~differing;
            if (equal)
                covered = word * WORD_LANES + (uint32_t)bits_last(equal) + 1;
            if (!differing)
                break;
            const int lane = bits_first(differing);
            const value_word bits = values[word] >> lane & 1;
            const unsigned next = (unsigned)(bits[PLANE_WON] | bits[PLANE_SAFE] << 1);
            const uint32_t length =
                roundest(covered - start, word * WORD_LANES + (uint32_t)lane - start);
            end = put_run(end, length, next != earlier);
            start += length;
            earlier = value;
            value = next;
            left &= ~equal;
        }
    }
    return (size_t)(end - codes);
}

size_t runs_pack(const value_word values[], const uint64_t kept[], size_t words, ZSTD_CCtx *packer,
                 uint8_t packed[MAX_PACKED_RUNS])
{
    assert(words <= BLOCK_WORDS);
    uint8_t codes[MAX_RUN_BYTES];
    const size_t count = encode(values, kept, words, codes);
    const size_t size =
        ZSTD_compressCCtx(packer, packed, MAX_PACKED_RUNS, codes, count, COMPRESSION_LEVEL);
    return ZSTD_isError(size) ? 0 : size;
}

/* Sets a bit wherever a plane changes. */
static bool mark_changes(const uint8_t codes[], size_t count, value_word changes[BLOCK_WORDS])
{
    unsigned value = FIRST_VALUE;
    unsigned earlier = FIRST_EARLIER;
    size_t lane = 0;
    memset(changes, 0, BLOCK_WORDS * sizeof *changes);
    for (size_t i = 0; i < count; i++) {
        if (codes[i] >= FIRST_SKIP) {
            lane += (size_t)SKIP_UNIT << (codes[i] - FIRST_SKIP);
            continue;
        }
        lane += codes[i] / 2;
        if (lane >= BLOCK_LANES)
            return false;
        const unsigned next = codes[i] % 2 ? ALL_VALUES ^ value ^ earlier : earlier;
        changes[lane / WORD_LANES] ^= spread_value(value ^ next) & bit(lane % WORD_LANES);
        earlier = value;
        value = next;
    }
    return true;
}

bool runs_unpack(const uint8_t packed[], size_t size, ZSTD_DCtx *unpacker,
                 value_word values[BLOCK_WORDS])
{
    uint8_t codes[MAX_RUN_BYTES];
    const size_t count = ZSTD_decompressDCtx(unpacker, codes, sizeof codes, packed, size);
    if (ZSTD_isError(count) || !mark_changes(codes, count, values))
        return false;
    /* Each bit is the exclusive or of all the changes up to it. */
    value_word carry = spread_value(FIRST_VALUE);
    for (size_t word = 0; word < BLOCK_WORDS; word++) {
        value_word sum = values[word];
#pragma GCC unroll 6
        for (int shift = 1; shift < WORD_LANES; shift *= 2)
            sum ^= sum << shift;
        values[word] = sum ^ carry;
        carry ^= -(sum >> (WORD_LANES - 1));
    }
    return true;
}
