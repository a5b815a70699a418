/* What building and verifying share: their threads, their progress, and tables unpacked in full. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_WORK_H
#define BACKRANK_GAMES_CHECKERS_TABLES_WORK_H

#include "games/checkers/tables/tablebase.h"

struct work {
    struct tablebase *tablebase;
    const struct table_job *job;
    struct set_lists lists;
    int threads;
    uint64_t total;  /* cells, each times its weight */
    uint64_t weight; /* of the cells that are being worked on */
    _Atomic uint64_t done;
};

/* End the work even after a failure. */
bool work_begin(struct work *work, struct tablebase *tablebase, const struct table_job *job,
                struct error *error);

void work_end(struct work *work);

/* Drops the unpacked cells of all but the default tables. */
void work_drop_cells(struct work *work);

bool work_is_stopped(const struct work *work);

/* Fails with the code "stopped" once the job is told to stop. */
bool work_goes_on(const struct work *work, struct error *error);

/* Counts cells as done. Only thread 0 reports them. */
void work_advance(struct work *work, uint64_t cells, int thread);

/* Takes cells that turn out to need no work off the total. No other thread is working. */
void work_skip(struct work *work, uint64_t cells);

/* Unpacks all the cells of a mapped table, unless it is sliced or they are there. */
bool work_unpack(struct work *work, struct table *table, struct error *error);

/* Unpacks every table that a capture or a crowning leads to from this one or its twin, and drops
 * the large ones that it does not need. */
bool work_unpack_successors(struct work *work, const struct table *table, struct error *error);

/* Adds a position to a summary. */
void summary_add(struct table_summary *summary, uint8_t cell, uint64_t count);

#endif
