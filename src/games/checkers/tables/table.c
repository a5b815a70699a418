#include "table.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const uint8_t MAGIC[] = {'B', 'R', 'T', 'A', 'B', 'L', 'E', '\n'};

/* Places in the header, and in a block's entry of the directory that follows it. */
enum {
    FORMAT = 1,
    AT_FORMAT = 8,
    AT_PIECES = 12,
    AT_BLOCKS = 16,
    AT_LONGEST = 20,
    AT_WINS = 24,
    AT_DRAWS = 32,
    AT_LOSSES = 40,
    AT_SIZE = 48,
    AT_CHECKSUM = 56,
    HEADER_BYTES = 64,
    AT_BLOCK_END = 0,
    AT_BLOCK_CHECKSUM = 4,
    ENTRY_BYTES = 8,
    SHORT = 4,
    LONG = 8
};

static uint64_t get(const uint8_t *bytes, size_t width)
{
    uint64_t number = 0;
    for (size_t i = 0; i < width; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

static void put(uint8_t *bytes, size_t width, uint64_t number)
{
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static uint64_t checksum(uint64_t seed, const uint8_t *bytes, size_t size)
{
    uint64_t sum = bits_mix(seed) + size;
    for (; size >= LONG; size -= LONG, bytes += LONG)
        sum = bits_mix(sum ^ get(bytes, LONG));
    return bits_mix(sum ^ get(bytes, size));
}

static uint32_t pieces_code(const struct table *table)
{
    uint32_t code = 0;
    for (int group = 0; group < GROUPS; group++)
        code |= (uint32_t)table->layout.pieces[group] << 8 * group;
    return code;
}

/* The seed ties a block to its place, so that a sound block in the wrong one is refused too. */
static uint32_t block_checksum(const struct table *table, uint32_t block,
                               struct packed_block packed)
{
    return (uint32_t)checksum((uint64_t)pieces_code(table) << 32 | block, packed.bytes,
                              packed.size);
}

static size_t entry_offset(uint32_t block)
{
    return HEADER_BYTES + (size_t)block * ENTRY_BYTES;
}

static void write_header(const struct table *table, const struct table_summary *summary,
                         uint8_t header[HEADER_BYTES])
{
    memcpy(header, MAGIC, sizeof MAGIC);
    put(header + AT_FORMAT, SHORT, FORMAT);
    put(header + AT_PIECES, SHORT, pieces_code(table));
    put(header + AT_BLOCKS, SHORT, table_blocks(table));
    put(header + AT_LONGEST, SHORT, table->counted ? (uint64_t)summary->longest : 0);
    put(header + AT_WINS, LONG, summary->wins);
    put(header + AT_DRAWS, LONG, summary->draws);
    put(header + AT_LOSSES, LONG, summary->losses);
    put(header + AT_SIZE, LONG, summary->bytes);
    put(header + AT_CHECKSUM, LONG, checksum(0, header, AT_CHECKSUM));
}

/* A header is sound when it is the one that would be written for what it says. */
static bool read_header(struct table *table, struct image file)
{
    struct table_summary summary = table->summary;
    summary.longest = table->counted ? file.bytes[AT_LONGEST] : PLIES_UNKNOWN;
    summary.wins = get(file.bytes + AT_WINS, LONG);
    summary.draws = get(file.bytes + AT_DRAWS, LONG);
    summary.losses = get(file.bytes + AT_LOSSES, LONG);
    summary.bytes = file.size;
    uint8_t expected[HEADER_BYTES];
    write_header(table, &summary, expected);
    if (memcmp(expected, file.bytes, HEADER_BYTES) != 0)
        return false;
    table->summary = summary;
    return true;
}

enum table_state table_map(struct table *table, const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return TABLE_MISSING;
    struct stat status;
    struct image file = {MAP_FAILED, 0};
    if (fstat(descriptor, &status) == 0 &&
        (size_t)status.st_size > entry_offset(table_blocks(table))) {
        file.size = (size_t)status.st_size;
        file.bytes = mmap(NULL, file.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    }
    close(descriptor);
    if (file.bytes == MAP_FAILED)
        return TABLE_DAMAGED;
    table->file = file;
    if (read_header(table, file))
        return TABLE_SOUND;
    table_unmap(table);
    return TABLE_DAMAGED;
}

void table_unmap(struct table *table)
{
    if (table->file.bytes)
        munmap(table->file.bytes, table->file.size);
    table->file = (struct image){NULL, 0};
}

static bool find_block(const struct table *table, uint32_t block, struct packed_block *packed)
{
    const uint8_t *entry = table->file.bytes + entry_offset(block);
    const uint64_t begin = block == 0 ? entry_offset(table_blocks(table))
                                      : get(entry - ENTRY_BYTES + AT_BLOCK_END, SHORT);
    const uint64_t end = get(entry + AT_BLOCK_END, SHORT);
    if (begin >= end || end > table->file.size)
        return false;
    *packed = (struct packed_block){table->file.bytes + begin, end - begin};
    return block_checksum(table, block, *packed) == get(entry + AT_BLOCK_CHECKSUM, SHORT);
}

bool table_is_intact(const struct table *table)
{
    struct packed_block packed;
    for (uint32_t block = 0; block < table_blocks(table); block++)
        if (!find_block(table, block, &packed))
            return false;
    return true;
}

bool table_read_block(const struct table *table, uint32_t block, ZSTD_DCtx *unpacker,
                      uint8_t cells[])
{
    const size_t count = table_block_cells(table, block);
    struct packed_block packed;
    return find_block(table, block, &packed) &&
           ZSTD_decompressDCtx(unpacker, cells, count, packed.bytes, packed.size) == count;
}

bool table_assemble(const struct table *table, const struct packed_block blocks[],
                    struct image *image, struct error *error)
{
    const uint32_t count = table_blocks(table);
    struct table_summary summary = table->summary;
    summary.bytes = entry_offset(count);
    for (uint32_t block = 0; block < count; block++)
        summary.bytes += blocks[block].size;
    *image = (struct image){malloc(summary.bytes), summary.bytes};
    if (!image->bytes)
        return error_no_memory(error);
    write_header(table, &summary, image->bytes);
    size_t end = entry_offset(count);
    for (uint32_t block = 0; block < count; block++) {
        uint8_t *entry = image->bytes + entry_offset(block);
        memcpy(image->bytes + end, blocks[block].bytes, blocks[block].size);
        end += blocks[block].size;
        put(entry + AT_BLOCK_END, SHORT, end);
        put(entry + AT_BLOCK_CHECKSUM, SHORT, block_checksum(table, block, blocks[block]));
    }
    return true;
}
