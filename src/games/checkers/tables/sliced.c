/* A slice needs only those whose bands have a lower sum of levels. So the slices of one sum are
 * solved side by side, in rounds, between which they are written and the store is trimmed. */
#include "games/checkers/tables/sliced.h"

#include "base/parallel.h"
#include "games/checkers/tables/captures.h"
#include "games/checkers/tables/journal.h"
#include "games/checkers/tables/sweep.h"

#include <stdlib.h>

enum {
    ROUND_PAIRS = 16, /* and one more for each thread */
    MAX_ROUND = ROUND_PAIRS + MAX_PARALLEL_THREADS
};

/* A slice of the table, and the slice of the twin that has the same armies. */
struct slice_pair {
    uint32_t numbers[SIDES];
    struct image packed[SIDES]; /* no bytes until it is solved */
};

struct slicing {
    struct slice_store *store;
    struct table *tables[SIDES];
    struct journal *journals[SIDES]; /* one and the same where the forces are equal */
    struct slice_pair round[MAX_ROUND];
    size_t count; /* in the round */
};

/* The lanes that are marked, or NULL on failure. */
static uint64_t *list_quiet(struct slice_store *store, const struct slice *slice)
{
    const size_t words = slice_words(slice);
    uint64_t *quiet = malloc(words * sizeof *quiet);
    if (!quiet)
        store_starve(store);
    for (size_t word = 0; quiet && word < words; word++)
        quiet[word] = marked_lanes(slice->values[word]);
    return quiet;
}

static uint64_t pair_cells(const struct slicing *slicing, const struct slice_pair *pair)
{
    const struct slice slice = table_slice(slicing->tables[0], pair->numbers[0]);
    return (uint64_t)slice.rows->armies * slice.lanes->armies *
           (slice.rows == slice.lanes ? 1 : SIDES);
}

static void solve_pair(void *context, size_t item, int thread)
{
    struct slicing *slicing = context;
    struct slice_store *store = slicing->store;
    struct slice_pair *pair = &slicing->round[item];
    struct slice slices[SIDES];
    uint64_t *quiet[SIDES] = {NULL, NULL};
    uint64_t positions = 0;
    bool solved = store_goes_on(store);
    for (int side = 0; side < SIDES; side++) {
        struct slice *slice = &slices[side];
        *slice = table_slice(slicing->tables[side], pair->numbers[side]);
        if (solved && captures_resolve(store, slice, &positions))
            quiet[side] = list_quiet(store, slice);
        solved = quiet[side] != NULL;
    }
    solved = solved && sweep_solve(store, slices);
    for (int side = 0; side < SIDES; side++) {
        if (solved) {
            const uint64_t seed = table_slice_seed(slicing->tables[side], pair->numbers[side]);
            pair->packed[side] = packed_slice_make(&slices[side], quiet[side], positions, seed);
            solved = pair->packed[side].bytes || store_starve(store);
            store_add(store, &slices[side]);
        } else {
            free(slices[side].values);
        }
        free(quiet[side]);
    }
    if (solved)
        work_advance(store->work, pair_cells(slicing, pair), thread);
}

/* Whatever was solved is written, even in a round that was cut short. */
static bool finish_round(struct slicing *slicing, struct error *error)
{
    parallel_each(slicing->store->work->threads, slicing->count, solve_pair, slicing);
    bool written = true;
    for (size_t i = 0; i < slicing->count; i++) {
        const struct slice_pair *pair = &slicing->round[i];
        for (int side = 0; side < SIDES; side++) {
            struct journal *journal = slicing->journals[side];
            if (written && pair->packed[side].bytes && !journal->done[pair->numbers[side]])
                written = journal_add(journal, pair->numbers[side], pair->packed[side], error);
            free(pair->packed[side].bytes);
        }
    }
    slicing->count = 0;
    return written && journal_publish(slicing->journals[0], error) &&
           journal_publish(slicing->journals[1], error) && store_end_round(slicing->store, error);
}

static bool solve_level(struct slicing *slicing, int level, struct error *error)
{
    struct work *work = slicing->store->work;
    const struct table *table = slicing->tables[0];
    for (uint32_t number = 0; number < table_slices(table); number++) {
        const struct slice slice = table_slice(table, number);
        const struct slice_pair pair = {
            .numbers = {number, table_slice_number(slicing->tables[1], slice.lanes, slice.rows)}};
        if (slice.rows->level + slice.lanes->level != level ||
            (table == slicing->tables[1] && pair.numbers[1] < number))
            continue;
        if (slicing->journals[0]->done[number] && slicing->journals[1]->done[pair.numbers[1]]) {
            work_skip(work, pair_cells(slicing, &pair));
            continue;
        }
        slicing->round[slicing->count++] = pair;
        if (slicing->count == ROUND_PAIRS + (size_t)work->threads && !finish_round(slicing, error))
            return false;
    }
    return slicing->count == 0 || finish_round(slicing, error);
}

static bool solve_all(struct slicing *slicing, struct error *error)
{
    struct tablebase *tablebase = slicing->store->work->tablebase;
    const struct slice last = table_slice(slicing->tables[0], table_slices(slicing->tables[0]) - 1);
    for (int level = 0; level <= last.rows->level + last.lanes->level; level++)
        if (!solve_level(slicing, level, error))
            return false;
    return journal_commit(slicing->journals[0], tablebase, error) &&
           (slicing->journals[1] == slicing->journals[0] ||
            journal_commit(slicing->journals[1], tablebase, error));
}

/* Whether another program finished both tables while this one waited for their journals. */
static bool was_overtaken(struct slicing *slicing)
{
    struct work *work = slicing->store->work;
    uint64_t cells = 0;
    for (int side = 0; side < SIDES; side++) {
        struct table finished = *slicing->tables[side];
        finished.file = (struct image){NULL, 0};
        const bool stored = tablebase_is_stored(work->tablebase, &finished);
        table_unmap(&finished);
        if (!stored)
            return false;
        cells += side == 0 || slicing->tables[1] != slicing->tables[0] ? finished.layout.cells : 0;
    }
    work_skip(work, cells);
    return true;
}

bool sliced_build(struct slice_store *store, struct table *table, struct error *error)
{
    struct tablebase *tablebase = store->work->tablebase;
    struct table *twin = tablebase_twin(tablebase, table);
    struct journal journals[SIDES] = {{0}, {0}};
    struct slicing slicing = {
        .store = store, .tables = {table, twin}, .journals = {journals, &journals[twin != table]}};
    bool built = journal_open(&journals[0], store->work, table, error) &&
                 (twin == table || journal_open(&journals[1], store->work, twin, error)) &&
                 (was_overtaken(&slicing) || solve_all(&slicing, error));
    for (int side = SIDES - 1; side >= 0; side--)
        journal_close(&journals[side]);
    for (int side = 0; built && side < SIDES; side++)
        built = tablebase_map(tablebase, slicing.tables[side]) == TABLE_SOUND ||
                tablebase_blame(tablebase, slicing.tables[side], error);
    return built;
}
