#include "games/checkers/tables/table.h"

#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const uint8_t MAGIC[] = {'B', 'R', 'T', 'A', 'B', 'L', 'E', '\n'};

/* Places in the header, and in an entry of the directory that follows it. */
enum {
    FORMAT_CELLS = 1,
    FORMAT_SLICES = 2,
    AT_FORMAT = 8,
    AT_PIECES = 12,
    AT_ENTRIES = 16,
    AT_LONGEST = 20,
    AT_BAND_ARMIES = 20,
    AT_WINS = 24,
    AT_DRAWS = 32,
    AT_LOSSES = 40,
    AT_SIZE = 48,
    AT_CHECKSUM = 56,
    AT_BLOCK_END = 0,
    AT_BLOCK_CHECKSUM = 4,
    BLOCK_ENTRY_BYTES = 8,
    AT_SLICE_OFFSET = 0,
    AT_SLICE_SIZE = 8,
    AT_SLICE_CHECKSUM = 12
};

#define MAX_PACKED_BLOCK ((size_t)MAX_PACKED_RUNS)
static_assert(ZSTD_COMPRESSBOUND(BLOCK_CELLS) <= MAX_PACKED_BLOCK, "either format's block fits");

void table_set_format(struct table *table, bool sliced)
{
    assert(!table->file.bytes && !(sliced && table->counted));
    const struct force mover = table->summary.mover;
    const struct force other = table->summary.other;
    table->sliced = sliced;
    snprintf(table->name, sizeof table->name, "checkers-%cm%ck-%cm%ck.%s", '0' + mover.men,
             '0' + mover.kings, '0' + other.men, '0' + other.kings, sliced ? "wdl" : "table");
}

bool table_find_bands(struct table *table, struct bandings *bandings)
{
    table->rows = bandings_make(bandings, table->summary.other);
    table->lanes = bandings_make(bandings, table->summary.mover);
    table->band_armies = bandings->band_armies;
    return table->rows && table->lanes;
}

static uint32_t pieces_code(const struct table *table)
{
    uint32_t code = 0;
    for (int group = 0; group < GROUPS; group++)
        code |= (uint32_t)table->layout.pieces[group] << 8 * group;
    return code;
}

static uint32_t block_checksum(const struct table *table, uint32_t block, struct image packed)
{
    return (uint32_t)bytes_checksum((uint64_t)pieces_code(table) << 32 | block, packed);
}

uint64_t table_slice_seed(const struct table *table, uint32_t number)
{
    return bits_mix(bits_mix((uint64_t)pieces_code(table) << 32 | number) + table->band_armies);
}

static size_t block_entry_offset(uint32_t block)
{
    return TABLE_HEADER_BYTES + (size_t)block * BLOCK_ENTRY_BYTES;
}

void table_write_header(const struct table *table, const struct table_summary *summary,
                        uint8_t header[TABLE_HEADER_BYTES])
{
    memcpy(header, MAGIC, sizeof MAGIC);
    bytes_put(header + AT_FORMAT, SHORT, table->sliced ? FORMAT_SLICES : FORMAT_CELLS);
    bytes_put(header + AT_PIECES, SHORT, pieces_code(table));
    bytes_put(header + AT_ENTRIES, SHORT,
              table->sliced ? table_slices(table) : table_blocks(table));
    if (table->sliced)
        bytes_put(header + AT_BAND_ARMIES, SHORT, table->band_armies);
    else
        bytes_put(header + AT_LONGEST, SHORT, table->counted ? (uint64_t)summary->longest : 0);
    bytes_put(header + AT_WINS, LONG, summary->wins);
    bytes_put(header + AT_DRAWS, LONG, summary->draws);
    bytes_put(header + AT_LOSSES, LONG, summary->losses);
    bytes_put(header + AT_SIZE, LONG, summary->bytes);
    bytes_put(header + AT_CHECKSUM, LONG, bytes_checksum(0, (struct image){header, AT_CHECKSUM}));
}

/* Where this thread goes on after a bus error, while it is in `fetch`. */
static _Thread_local sigjmp_buf *volatile rescue;
static struct sigaction found_action;

static void on_bus_error(int signal_number)
{
    if (rescue)
        siglongjmp(*rescue, 1);
    sigaction(signal_number, &found_action, NULL);
    raise(signal_number);
}

static void catch_bus_errors(void)
{
    const struct sigaction action = {.sa_handler = on_bus_error, .sa_flags = SA_NODEFER};
    sigaction(SIGBUS, &action, &found_action);
}

/* Copies bytes of the file, or returns false where it does not have them. Nothing else reads the
 * mapping, since another program may change the file at any moment: what has been checked must not
 * change before it is used, and a page that was cut off raises SIGBUS. Unlike `pread`, this takes
 * no system call in a probe, and no descriptor for each of some hundreds of tables. */
static bool fetch(const struct table *table, uint64_t offset, uint64_t size, uint8_t copy[])
{
    sigjmp_buf landing;
    if (offset > table->file.size || size > table->file.size - offset)
        return false;
    if (sigsetjmp(landing, 0) != 0) {
        rescue = NULL;
        return false;
    }
    rescue = &landing;
    atomic_signal_fence(memory_order_seq_cst);
    memcpy(copy, table->file.bytes + offset, size);
    atomic_signal_fence(memory_order_seq_cst);
    rescue = NULL;
    return true;
}

/* A header is sound when it is the one that would be written for what it says. */
static bool read_header(struct table *table)
{
    uint8_t header[TABLE_HEADER_BYTES];
    if (!fetch(table, 0, sizeof header, header))
        return false;
    struct table_summary summary = table->summary;
    summary.longest = table->counted ? header[AT_LONGEST] : PLIES_UNKNOWN;
    summary.wins = bytes_get(header + AT_WINS, LONG);
    summary.draws = bytes_get(header + AT_DRAWS, LONG);
    summary.losses = bytes_get(header + AT_LOSSES, LONG);
    summary.bytes = table->file.size;
    uint8_t expected[TABLE_HEADER_BYTES];
    table_write_header(table, &summary, expected);
    if (memcmp(expected, header, TABLE_HEADER_BYTES) != 0)
        return false;
    table->summary = summary;
    return true;
}

bool table_map_open(struct table *table, int descriptor, size_t least)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct stat status;
    pthread_once(&once, catch_bus_errors);
    table_unmap(table);
    if (fstat(descriptor, &status) != 0 || (size_t)status.st_size < least)
        return false;
    uint8_t *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (bytes != MAP_FAILED)
        table->file = (struct image){bytes, (size_t)status.st_size};
    return bytes != MAP_FAILED;
}

enum table_state table_map(struct table *table, const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return TABLE_MISSING;
    const bool mapped = table_map_open(table, descriptor,
                                       table->sliced ? slice_entry_offset(table_slices(table))
                                                     : block_entry_offset(table_blocks(table)));
    close(descriptor);
    if (mapped && read_header(table))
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

/* Copies a block that matches its checksum into `packed`, which has room for any. */
static bool fetch_block(const struct table *table, uint32_t block, struct image *packed)
{
    uint8_t entries[2 * BLOCK_ENTRY_BYTES]; /* it begins where the one before ends */
    const uint8_t *entry = entries + BLOCK_ENTRY_BYTES;
    if (!fetch(table, block_entry_offset(block) - BLOCK_ENTRY_BYTES, sizeof entries, entries))
        return false;
    const uint64_t begin = block == 0 ? block_entry_offset(table_blocks(table))
                                      : bytes_get(entries + AT_BLOCK_END, SHORT);
    const uint64_t end = bytes_get(entry + AT_BLOCK_END, SHORT);
    packed->size = end - begin;
    return begin < end && packed->size <= MAX_PACKED_BLOCK &&
           fetch(table, begin, packed->size, packed->bytes) &&
           block_checksum(table, block, *packed) == bytes_get(entry + AT_BLOCK_CHECKSUM, SHORT);
}

/* The same for a block of a slice. */
static bool fetch_runs(const struct table *table, uint32_t number, uint32_t block,
                       struct image *packed)
{
    uint8_t entry[SLICE_ENTRY_BYTES];
    uint8_t bounds[RUNS_BOUNDS_BYTES];
    if (!fetch(table, slice_entry_offset(number), sizeof entry, entry))
        return false;
    const uint64_t slice = bytes_get(entry + AT_SLICE_OFFSET, LONG);
    if (!fetch(table, slice + packed_slice_bounds(block), sizeof bounds, bounds))
        return false;
    const struct runs_place place = packed_slice_place(bounds);
    packed->size = place.end - place.begin;
    return place.begin < place.end && packed->size <= MAX_PACKED_BLOCK &&
           fetch(table, slice + place.begin, packed->size, packed->bytes) &&
           (uint32_t)bytes_checksum(table_slice_seed(table, number) + block, *packed) ==
               place.checksum;
}

void table_write_slice_entry(const struct table *table, uint32_t number, size_t offset,
                             struct image packed, uint8_t entry[SLICE_ENTRY_BYTES])
{
    bytes_put(entry + AT_SLICE_OFFSET, LONG, offset);
    bytes_put(entry + AT_SLICE_SIZE, SHORT, packed.size);
    bytes_put(entry + AT_SLICE_CHECKSUM, SHORT,
              bytes_checksum(table_slice_seed(table, number), packed));
}

bool table_count_slice(const struct table *table, uint32_t number, struct table_summary *summary)
{
    uint8_t entry[SLICE_ENTRY_BYTES];
    if (!fetch(table, slice_entry_offset(number), sizeof entry, entry))
        return false;
    const uint64_t offset = bytes_get(entry + AT_SLICE_OFFSET, LONG);
    const uint64_t size = bytes_get(entry + AT_SLICE_SIZE, SHORT);
    const struct image packed = {size > 0 && size <= table->file.size ? malloc(size) : NULL, size};
    const bool intact = packed.bytes && fetch(table, offset, size, packed.bytes) &&
                        (uint32_t)bytes_checksum(table_slice_seed(table, number), packed) ==
                            bytes_get(entry + AT_SLICE_CHECKSUM, SHORT);
    if (intact)
        packed_slice_count(packed, offset, summary);
    free(packed.bytes);
    return intact;
}

bool table_is_intact(const struct table *table)
{
    uint8_t bytes[MAX_PACKED_BLOCK];
    struct image packed = {bytes, 0};
    struct table_summary summary = {0};
    const uint32_t count = table->sliced ? table_slices(table) : table_blocks(table);
    for (uint32_t i = 0; i < count; i++)
        if (!(table->sliced ? table_count_slice(table, i, &summary)
                            : fetch_block(table, i, &packed)))
            return false;
    return true;
}

bool table_read_block(const struct table *table, uint64_t block, ZSTD_DCtx *unpacker,
                      union block *unpacked)
{
    uint8_t bytes[MAX_PACKED_BLOCK];
    struct image packed = {bytes, 0};
    if (table->sliced)
        return fetch_runs(table, (uint32_t)(block >> 32), (uint32_t)block, &packed) &&
               runs_unpack(bytes, packed.size, unpacker, unpacked->values);
    const size_t count = table_block_cells(table, (uint32_t)block);
    return fetch_block(table, (uint32_t)block, &packed) &&
           ZSTD_decompressDCtx(unpacker, unpacked->cells, count, bytes, packed.size) == count;
}

bool table_assemble(const struct table *table, const struct image blocks[], struct image *image,
                    struct error *error)
{
    const uint32_t count = table_blocks(table);
    struct table_summary summary = table->summary;
    summary.bytes = block_entry_offset(count);
    for (uint32_t block = 0; block < count; block++)
        summary.bytes += blocks[block].size;
    *image = (struct image){malloc(summary.bytes), summary.bytes};
    if (!image->bytes)
        return error_no_memory(error);
    table_write_header(table, &summary, image->bytes);
    size_t end = block_entry_offset(count);
    for (uint32_t block = 0; block < count; block++) {
        uint8_t *entry = image->bytes + block_entry_offset(block);
        memcpy(image->bytes + end, blocks[block].bytes, blocks[block].size);
        end += blocks[block].size;
        bytes_put(entry + AT_BLOCK_END, SHORT, end);
        bytes_put(entry + AT_BLOCK_CHECKSUM, SHORT, block_checksum(table, block, blocks[block]));
    }
    return true;
}
