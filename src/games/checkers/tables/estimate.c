/* The rates here are rounded from the measurements in doc/endgames.md. */
#include "games/checkers/tables/estimate.h"

#include "base/machine.h"
#include "base/words.h"

#include <math.h>
#include <sys/statvfs.h>

enum {
    COUNTED_NANOSECONDS = 100,
    SLICED_NANOSECONDS = 7,
    /* A table with lengths is in memory with its twin and the two that crownings lead to. */
    TABLES_AT_ONCE = 4,
    /* Bytes of memory for the slices of the largest tables. Each piece fewer needs a quarter. */
    SLICING_BASE = 900000000,
    SLICING_THREAD = 50000000,
    LEAST_STORE = 200000000,
    AMPLE_STORE = 1500000000,
    CACHE_BYTES = 150000000
};

/* What a byte more of stored slices costs, with the gaps that freed ones leave. */
static const double STORE_COST = 1.25;

/* Bytes on disk for a cell. Those of a close ending are the hardest to compress. */
static const double COUNTED_BYTES = 0.2;
static const double CLOSE_BYTES = 0.015;
static const double LOPSIDED_BYTES = 0.001;

struct room room_now(const struct tablebase *tablebase)
{
    struct room room = {machine_memory(""), UINT64_MAX};
    struct statvfs status;
    /* Where there is no such folder, the first file to be written says so. */
    if (statvfs(tablebase->folder, &status) == 0 && status.f_blocks > 0)
        room.disk = (uint64_t)status.f_bavail * status.f_frsize;
    return room;
}

uint64_t estimate_cell_time(const struct table *table)
{
    return table->counted ? COUNTED_NANOSECONDS : SLICED_NANOSECONDS;
}

static uint64_t disk_bytes(const struct table *table)
{
    const int lead = force_size(table->summary.mover) - force_size(table->summary.other);
    const double rate = lead * lead <= 1 ? CLOSE_BYTES : LOPSIDED_BYTES;
    return (uint64_t)((double)table->layout.cells * (table->counted ? COUNTED_BYTES : rate));
}

static uint64_t counted_memory(const struct tablebase *tablebase, const struct table *table)
{
    const int pieces = layout_pieces(&table->layout);
    uint64_t bytes = pieces == MAX_CELL_PIECES ? TABLES_AT_ONCE * table->layout.cells : 0;
    for (int i = 0; i < TABLE_COUNT; i++) {
        const struct table_layout *other = &tablebase->tables[i].layout;
        if (layout_pieces(other) <= pieces && layout_pieces(other) <= COUNTED_TABLE_PIECES)
            bytes += other->cells;
    }
    return bytes + 2 * disk_bytes(table);
}

static uint64_t scaled(const struct table *table, uint64_t bytes)
{
    return bytes >> 2 * (MAX_TABLE_PIECES - layout_pieces(&table->layout));
}

/* All that slicing needs but the store. */
static uint64_t slicing_memory(const struct work *work, const struct table *table)
{
    return CACHE_BYTES + scaled(table, SLICING_BASE + (uint64_t)work->threads * SLICING_THREAD);
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static bool refuse_memory(const struct work *work, uint64_t needed, uint64_t memory,
                          struct error *error)
{
    return error_set(error, "no-memory", "the %d-piece tables need %s of memory, and only %s is %s",
                     work->job->pieces, words_bytes_name(needed).text,
                     words_bytes_name(memory).text,
                     memory == work->job->memory ? "allowed" : "free");
}

bool estimate_build(const struct work *work, const bool missing[TABLE_COUNT], struct room room,
                    uint64_t *store_limit, struct error *error)
{
    const struct table_job *job = work->job;
    struct table_estimate estimate = {.seconds = (double)work->total * 1e-9 /
                                                 fmin(work->threads, machine_cores())};
    const struct table *sliced = NULL; /* one of the largest */
    for (int i = 0; i < TABLE_COUNT; i++) {
        const struct table *table = &work->tablebase->tables[i];
        if (!missing[i])
            continue;
        estimate.disk += disk_bytes(table);
        if (table->counted)
            estimate.memory = larger(estimate.memory, counted_memory(work->tablebase, table));
        else
            sliced = table;
    }
    const uint64_t memory =
        job->memory > 0 && job->memory < room.memory ? job->memory : room.memory;
    const uint64_t besides = sliced ? slicing_memory(work, sliced) : 0;
    const uint64_t least = sliced ? scaled(sliced, LEAST_STORE) : 0;
    if (larger(estimate.memory, besides + least) > memory)
        return refuse_memory(work, larger(estimate.memory, besides + least), memory, error);
    if (estimate.disk > room.disk)
        return error_set(error, "no-space",
                         "the %d-piece tables need %s of disk, and only %s is free in %s",
                         job->pieces, words_bytes_name(estimate.disk).text,
                         words_bytes_name(room.disk).text, work->tablebase->folder);
    if (sliced) {
        /* Unless it was told how much to take, it leaves half of what is spare to others. */
        const uint64_t spare = (memory - besides - least) / (job->memory > 0 ? 1 : 2);
        const double more =
            fmin((double)spare / STORE_COST, (double)(scaled(sliced, AMPLE_STORE) - least));
        *store_limit = least + (uint64_t)more;
        estimate.memory = larger(estimate.memory, besides + least + (uint64_t)(more * STORE_COST));
    }
    if (job->foretell)
        job->foretell(&estimate, job->context);
    return true;
}
