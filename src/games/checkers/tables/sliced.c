/* Building a table with no lengths, and its twin, slice by slice. index.h explains armies,
 * bands and slices. A slice goes through these steps:
 *
 * 1. Its positions with a capture take their values from rows of smaller tables.
 * 2. The sides take turns to find wins and losses among the rest, until none is left.
 * 3. It is compressed into runs (file.c).
 * 4. It is added to the journal, NAME.wdl.part, which is renamed once it has every slice.
 *
 * Slices stay in the store up to a limit. One that was dropped is read back, and its captures are
 * resolved again. So memory depends on the largest slice and not on the table. Bands are never cut
 * among the kings, so that slice is larger than most: 45 MB with 7 pieces. */
#include "base/machine.h"
#include "base/memory.h"
#include "games/checkers/tables/build.h"

#include <stdlib.h>
#include <string.h>

/* ---- The store ---- */

struct slice_slot {
    value_word *_Atomic values; /* NULL while the slice is not in memory */
    atomic_uint used;           /* the round in which it was last asked for */
};

/* The values of a solved slice that is not in memory, or NULL on failure. */
static value_word *store_load(struct slice_store *store, const struct band *rows,
                              const struct band *lanes);

static inline struct slice_slot *store_slot(const struct slice_store *store,
                                            const struct band *rows, const struct band *lanes)
{
    struct tablebase *tablebase = store->work->tablebase;
    const struct table *table = tablebase_table(tablebase, lanes->force, rows->force);
    return &store->slots[table - tablebase->tables][table_slice_number(table, rows, lanes)];
}

/* What it is worth to have moved to an army, against each of a band's. NULL on failure. */
static inline const value_word *store_row(struct slice_store *store, struct army_place row,
                                          const struct band *lanes)
{
    struct slice_slot *slot = store_slot(store, row.band, lanes);
    value_word *values = atomic_load_explicit(&slot->values, memory_order_acquire);
    if (!values && !(values = store_load(store, row.band, lanes)))
        return NULL;
    if (atomic_load_explicit(&slot->used, memory_order_relaxed) != store->round)
        atomic_store_explicit(&slot->used, store->round, memory_order_relaxed);
    return slice_row(&(struct slice){row.band, lanes, values}, row.index);
}

static inline struct army store_army(const struct slice_store *store, const struct band *band,
                                     uint32_t index)
{
    assert(index < band->armies);
    const struct set_list *lists = store->work->lists.of_size;
    return (struct army){
        lists[band->force.men].squares[SIDE_WHITE][band->men[index / band->king_sets]],
        lists[band->force.kings].squares[SIDE_WHITE][index % band->king_sets]};
}

static inline struct army_place store_place(const struct slice_store *store, struct army army)
{
    return army_place(&store->work->tablebase->bandings, army);
}

void store_make(struct slice_store *store, struct work *work, uint64_t limit)
{
    *store = (struct slice_store){.work = work, .limit = limit};
    for (int i = 0; i < TABLE_COUNT; i++) {
        struct table *table = &work->tablebase->tables[i];
        if (layout_pieces(&table->layout) > work->job->pieces)
            continue;
        table_find_bands(table, &work->tablebase->bandings);
        store->slots[i] = xcalloc(table_slices(table), sizeof(struct slice_slot));
    }
}

/* Drops the slices that were last used before a round, until no more than `limit` bytes are left.
 * Returns the earliest round in which one that it kept was used. */
static unsigned drop_before(struct slice_store *store, unsigned round, uint64_t limit)
{
    unsigned earliest = store->round;
    for (int i = 0; i < TABLE_COUNT; i++) {
        const struct table *table = &store->work->tablebase->tables[i];
        for (uint32_t number = 0; store->slots[i] && number < table_slices(table); number++) {
            struct slice_slot *slot = &store->slots[i][number];
            if (!slot->values)
                continue;
            if (slot->used >= round || store->bytes <= limit) {
                earliest = slot->used < earliest ? slot->used : earliest;
                continue;
            }
            const struct slice slice = table_slice(table, number);
            store->bytes -= slice_words(&slice) * sizeof(value_word);
            free(atomic_exchange(&slot->values, NULL));
        }
    }
    return earliest;
}

void store_free(struct slice_store *store)
{
    if (store->work)
        drop_before(store, store->round + 1, 0);
    for (int i = 0; i < TABLE_COUNT; i++)
        free(store->slots[i]);
}

/* Ends a round, during which any threads may use the store and nothing leaves it. Drops the slices
 * that have been unused for longest, down to the limit. Fails if anything in the round did. */
static bool store_end_round(struct slice_store *store, struct error *error)
{
    for (unsigned earliest = 0; store->bytes > store->limit;)
        earliest = drop_before(store, earliest + 1, store->limit);
    store->round++;
    if (store->failed)
        *error = store->error;
    return !store->failed && table_job_goes_on(store->work->job, error);
}

/* Takes over the values of a slice. */
static void store_add(struct slice_store *store, const struct slice *slice)
{
    struct slice_slot *slot = store_slot(store, slice->rows, slice->lanes);
    value_word *none = NULL;
    slot->used = store->round;
    /* Two threads may have loaded it at once. */
    if (atomic_compare_exchange_strong(&slot->values, &none, slice->values))
        store->bytes += slice_words(slice) * sizeof(value_word);
    else
        free(slice->values);
}

/* Notes that memory ran out. Returns false. */
static bool store_out_of_memory(struct slice_store *store)
{
    if (!atomic_exchange(&store->failed, true))
        error_no_memory(&store->error);
    return false;
}

/* Whether nothing has failed, and the job has not been told to stop. */
static bool store_goes_on(const struct slice_store *store)
{
    return !store->failed && !table_job_is_stopped(store->work->job);
}

/* ---- Captures ----
 *
 * One army of the mover's is played against all the armies of a band at once. Its jumps are
 * followed with a mask of the lanes in which they can be made, and each ends in one row of a
 * smaller slice. Everything here is on the board as the mover sees it. */

/* Lanes that lose the piece on one square, and so become lanes of another band. The sets that hold
 * a square keep their order without it, so that neighbours mostly stay neighbours. */
struct lane_run {
    uint64_t lanes;
    const struct band *band;
    uint32_t word;
    uint32_t source_word;
    uint8_t first; /* the lowest of `lanes` */
    uint8_t source_first;
};

/* The armies of the side that is captured. Squares are numbered among the dark ones. */
struct prey {
    const struct band *band;
    int pieces;
    uint64_t squares; /* on which some lane has a piece */
    uint32_t words;
    uint64_t *whole;    /* the lanes whose men and kings do not overlap */
    uint64_t *occupied; /* for each square, the lanes that have a piece on it */
    struct lane_run *runs;
    struct lane_run *first_run[CHECKERS_SQUARES];
    struct lane_run *end_run[CHECKERS_SQUARES];
};

/* The lanes of one word in which a piece has come so far. Most words have none after a jump or two,
 * so a trail lists only those that do. */
struct trace {
    uint64_t lanes;
    uint64_t ended; /* those in which it cannot go on */
    uint32_t word;
};

struct trail {
    struct trace *traces;
    size_t count;
};

struct capture_search {
    struct slice_store *store;
    struct prey prey;
    struct trace *traces; /* room for a trail for each number of jumps */
    uint64_t *ended;      /* room for a row of lanes */
    value_word *best;     /* the best capture so far in each lane */
    struct army rest;     /* the mover's army without the piece that jumps */
    bool king;
    bool failed;
};

static const uint64_t *lanes_on(const struct prey *prey, int square)
{
    return prey->occupied + (size_t)(square / 2) * prey->words;
}

/* The army without the pieces on squares that are given as the mover sees them. */
static struct army army_without(struct army army, uint64_t squares)
{
    const uint64_t own_view = bits_reverse(squares);
    return (struct army){army.men & ~own_view, army.kings & ~own_view};
}

static void add_to_runs(struct prey *prey, int square, uint32_t lane, struct army_place source)
{
    const struct lane_run run = {bit(lane % WORD_LANES), source.band,
                                 lane / WORD_LANES,      source.index / WORD_LANES,
                                 lane % WORD_LANES,      source.index % WORD_LANES};
    struct lane_run *end = prey->end_run[square / 2];
    if (end > prey->first_run[square / 2] && end[-1].band == run.band && end[-1].word == run.word &&
        end[-1].source_word == run.source_word &&
        end[-1].first - end[-1].source_first == run.first - run.source_first)
        end[-1].lanes |= run.lanes;
    else
        *prey->end_run[square / 2]++ = run;
}

static void list_runs(struct prey *prey, const struct slice_store *store)
{
    struct lane_run *room = prey->runs;
    for (uint64_t squares = CHECKERS_DARK; squares;) {
        const int square = bits_pop(&squares);
        prey->first_run[square / 2] = prey->end_run[square / 2] = room;
        for (uint32_t word = 0; word < prey->words; word++) {
            for (uint64_t left = lanes_on(prey, square)[word]; left;) {
                const uint32_t lane = word * WORD_LANES + (uint32_t)bits_pop(&left);
                const struct army army = store_army(store, prey->band, lane);
                add_to_runs(prey, square, lane,
                            store_place(store, army_without(army, bit(square))));
            }
        }
        room = prey->end_run[square / 2];
    }
}

static void list_prey(struct prey *prey, const struct slice_store *store)
{
    for (uint32_t lane = 0; lane < prey->band->armies; lane++) {
        const struct army army = store_army(store, prey->band, lane);
        if (army.men & army.kings)
            continue;
        prey->whole[lane / WORD_LANES] |= bit(lane % WORD_LANES);
        const uint64_t squares = bits_reverse(army.men | army.kings);
        prey->squares |= squares;
        for (uint64_t left = squares; left;) {
            const size_t place = (size_t)bits_pop(&left) / 2;
            prey->occupied[place * prey->words + lane / WORD_LANES] |= bit(lane % WORD_LANES);
        }
    }
    if (prey->pieces > 1)
        list_runs(prey, store);
}

/* The row that a capture leads to, among the slices whose lanes are from `band`. */
struct outcome_row {
    struct army_place mover;
    const struct band *band;
    const value_word *values;
};

static inline bool turn_to(struct capture_search *search, struct outcome_row *row,
                           const struct band *band)
{
    if (band != row->band) {
        row->band = band;
        row->values = store_row(search->store, row->mover, band);
        search->failed |= !row->values;
    }
    return row->values != NULL;
}

static void take_one(struct capture_search *search, struct outcome_row *row, int victim,
                     struct trail trail)
{
    uint64_t *lanes = memset(search->ended, 0, search->prey.words * sizeof *lanes);
    for (size_t i = 0; i < trail.count; i++)
        lanes[trail.traces[i].word] = trail.traces[i].ended;
    value_word *best = search->best;
    const struct lane_run *end = search->prey.end_run[victim / 2];
    for (const struct lane_run *run = search->prey.first_run[victim / 2]; run < end; run++) {
        if (!turn_to(search, row, run->band))
            return;
        const value_word found = row->values[run->source_word] >> run->source_first << run->first;
        best[run->word] |= found & (run->lanes & lanes[run->word]);
    }
}

static void take_several(struct capture_search *search, struct outcome_row *row, uint64_t victims,
                         struct trail trail)
{
    for (size_t i = 0; i < trail.count; i++) {
        const uint32_t word = trail.traces[i].word;
        for (uint64_t left = trail.traces[i].ended & ~search->best[word][PLANE_WON]; left;) {
            const int lane = bits_pop(&left);
            const struct army army =
                store_army(search->store, search->prey.band, word * WORD_LANES + (uint32_t)lane);
            const struct army_place source =
                store_place(search->store, army_without(army, victims));
            if (!turn_to(search, row, source.band))
                return;
            const value_word found = row->values[source.index / WORD_LANES];
            search->best[word] |= (found >> source.index % WORD_LANES & 1) << lane;
        }
    }
}

/* Puts the jumping piece down where it cannot go on, and weighs the result. */
static void land(struct capture_search *search, int square, uint64_t victims, struct trail trail)
{
    struct army after = search->rest;
    const bool crowned = search->king || (bit(square) & checkers_crowning_row(SIDE_WHITE));
    *(crowned ? &after.kings : &after.men) |= bit(square);
    struct outcome_row row = {.mover = store_place(search->store, after)};
    if (bits_several(victims))
        take_several(search, &row, victims, trail);
    else
        take_one(search, &row, bits_first(victims), trail);
}

/* The squares that the piece could jump over, in some lane or other. */
static uint64_t leapable(const struct capture_search *search, int square, uint64_t victims)
{
    const uint64_t free = CHECKERS_DARK & ~(search->rest.men | search->rest.kings);
    const uint64_t from = bit(square);
    const uint64_t up = (from << 7 & free >> 7) | (from << 9 & free >> 9);
    const uint64_t down = (from >> 7 & free << 7) | (from >> 9 & free << 9);
    return (search->king ? up | down : up) & free & search->prey.squares & ~victims;
}

/* Follows every way on from `square`, which the piece has reached with so many jumps. */
static void jump(struct capture_search *search, int square, uint64_t victims, int jumps,
                 struct trail trail)
{
    if (jumps == search->prey.pieces) {
        for (size_t i = 0; i < trail.count; i++)
            search->best[trail.traces[i].word] |= trail.traces[i].lanes;
        return;
    }
    for (uint64_t left = leapable(search, square, victims); left;) {
        const int victim = bits_pop(&left);
        const int landing = 2 * victim - square;
        const uint64_t *over = lanes_on(&search->prey, victim);
        const uint64_t *blocked = lanes_on(&search->prey, landing);
        struct trail onward = {trail.traces + search->prey.words, 0};
        for (struct trace *trace = trail.traces; trace < trail.traces + trail.count; trace++) {
            const uint32_t word = trace->word;
            const uint64_t lanes = trace->lanes & over[word] & ~blocked[word];
            trace->ended &= ~lanes;
            onward.traces[onward.count] = (struct trace){lanes, lanes, word};
            onward.count += lanes != 0;
        }
        if (onward.count > 0)
            jump(search, landing, victims | bit(victim), jumps + 1, onward);
    }
    if (jumps > 0)
        land(search, square, victims, trail);
}

/* Writes the values of one army against every lane, and returns how many are positions. */
static uint64_t resolve_army(struct capture_search *search, struct army army, value_word values[])
{
    const struct trail start = {search->traces, search->prey.words};
    memset(values, 0, start.count * sizeof *values);
    if (army.men & army.kings)
        return 0;
    for (uint32_t word = 0; word < start.count; word++) {
        uint64_t valid = search->prey.whole[word];
        for (uint64_t left = army.men | army.kings; left;)
            valid &= ~lanes_on(&search->prey, bits_pop(&left))[word];
        start.traces[word] = (struct trace){valid, valid, word};
    }
    search->best = values;
    for (uint64_t left = army.men | army.kings; left;) {
        const int square = bits_pop(&left);
        search->rest = (struct army){army.men & ~bit(square), army.kings & ~bit(square)};
        search->king = bits_has(army.kings, square);
        jump(search, square, 0, 0, start);
    }
    uint64_t positions = 0;
    for (size_t word = 0; word < start.count; word++) {
        const uint64_t valid = start.traces[word].lanes;
        const uint64_t quiet = start.traces[word].ended;
        values[word] = (values_opposite(values[word]) & (valid & ~quiet)) | values_marked(quiet);
        positions += (uint64_t)bits_count(valid);
    }
    return positions;
}

static uint64_t resolve_slice(struct capture_search *search, const struct slice *slice,
                              value_word rows[])
{
    uint64_t positions = 0;
    const uint32_t armies = slice->lanes->armies;
    for (uint32_t first = 0; first < armies && !search->failed; first += WORD_LANES) {
        const uint32_t count = armies - first < WORD_LANES ? armies - first : WORD_LANES;
        for (uint32_t i = 0; i < count; i++)
            positions += resolve_army(search, store_army(search->store, slice->lanes, first + i),
                                      rows + (size_t)i * search->prey.words);
        slice_flip_across(slice, first, count, rows, NULL);
        search->failed |= !store_goes_on(search->store);
    }
    return positions;
}

/* Allocates a slice's values, fills in those positions, marks the quiet ones, and counts both kinds
 * into `positions`. Free the values even after a failure, of which the store knows the cause. */
static bool captures_resolve(struct slice_store *store, struct slice *slice, uint64_t *positions)
{
    const struct band *band = slice->rows;
    const int pieces = band->force.men + band->force.kings;
    const size_t mask_bytes = band->words * sizeof(uint64_t);
    struct capture_search search = {
        .store = store,
        .prey = {.band = band,
                 .pieces = pieces,
                 .words = band->words,
                 .whole = calloc(1, mask_bytes),
                 .occupied = calloc(CHECKERS_SQUARES, mask_bytes),
                 .runs = malloc((size_t)band->armies * (size_t)pieces * sizeof(struct lane_run))},
        .traces = malloc((size_t)(pieces + 1) * band->words * sizeof(struct trace)),
        .ended = malloc(mask_bytes)};
    value_word *rows = malloc((size_t)WORD_LANES * band->words * sizeof *rows);
    slice->values = calloc(slice_words(slice), sizeof *slice->values);
    if (slice->values && search.prey.whole && search.prey.occupied && search.prey.runs &&
        search.traces && search.ended && rows) {
        list_prey(&search.prey, store);
        *positions = resolve_slice(&search, slice, rows);
    } else {
        search.failed = !store_out_of_memory(store);
    }
    free(search.prey.whole);
    free(search.prey.occupied);
    free(search.prey.runs);
    free(search.traces);
    free(search.ended);
    free(rows);
    return !search.failed;
}

/* ---- Reading a solved slice back ---- */

static bool store_damaged(struct slice_store *store, const struct table *table)
{
    if (!atomic_exchange(&store->failed, true))
        tablebase_damaged(store->work->tablebase, table, &store->error);
    return false;
}

static void fill_marked(value_word *values, value_word stored)
{
    *values ^= (*values ^ stored) & marked_lanes(*values);
}

static bool read_runs(struct slice_store *store, const struct table *table,
                      const struct slice *slice)
{
    ZSTD_DCtx *unpacker = ZSTD_createDCtx();
    if (!unpacker)
        return store_out_of_memory(store);
    const uint32_t number = table_slice_number(table, slice->rows, slice->lanes);
    const size_t words = slice_words(slice);
    bool sound = true;
    for (size_t first = 0; sound && first < words; first += BLOCK_WORDS) {
        union block stored;
        sound = table_read_block(table, slice_block(number, first), unpacker, &stored);
        for (size_t i = 0; sound && i < BLOCK_WORDS && first + i < words; i++)
            fill_marked(&slice->values[first + i], stored.values[i]);
    }
    ZSTD_freeDCtx(unpacker);
    return sound || store_damaged(store, table);
}

static value_word values_of_cells(const uint8_t cells[WORD_LANES])
{
    uint64_t won = 0;
    uint64_t safe = 0;
    for (int lane = 0; lane < WORD_LANES; lane++) {
        won |= (uint64_t)(cells[lane] < CELL_DRAW) << lane;
        safe |= (uint64_t)(cells[lane] <= CELL_DRAW) << lane;
    }
    return (value_word){won, safe};
}

/* The same from a table that has a cell for each position. */
static bool read_cells(struct slice_store *store, const struct table *table,
                       const struct slice *slice)
{
    const struct band *rows = slice->rows;
    const struct band *lanes = slice->lanes;
    uint8_t *cells = xcalloc(lanes->words, WORD_LANES);
    bool sound = true;
    for (uint32_t row = 0; sound && row < rows->armies; row++) {
        for (uint32_t set = 0; sound && set < lanes->men_sets; set++) {
            const uint32_t index =
                layout_index(&table->layout, lanes->men[set], rows->men[row / rows->king_sets],
                             row % rows->king_sets, 0);
            sound = block_cache_copy(store->work->tablebase->cache, table, index, lanes->king_sets,
                                     cells + (size_t)set * lanes->king_sets);
        }
        for (size_t word = 0; word < lanes->words; word++)
            fill_marked(&slice_row(slice, row)[word], values_of_cells(cells + word * WORD_LANES));
    }
    free(cells);
    return sound || store_damaged(store, table);
}

static value_word *store_load(struct slice_store *store, const struct band *rows,
                              const struct band *lanes)
{
    const struct table *table = tablebase_table(store->work->tablebase, lanes->force, rows->force);
    struct slice slice = {rows, lanes, NULL};
    uint64_t positions;
    /* A file holds only the quiet positions. The rest may have smaller slices loaded in turn. */
    if (!captures_resolve(store, &slice, &positions) ||
        !(table->counted ? read_cells : read_runs)(store, table, &slice)) {
        free(slice.values);
        return NULL;
    }
    store_add(store, &slice);
    return store_slot(store, rows, lanes)->values;
}

/* ---- Quiet positions ----
 *
 * Every quiet position starts as a draw. It is won once a move leads to a loss, and lost once every
 * move leads to a win; the sides take turns to look for those, until neither finds one. The rows of
 * a slice are the armies of the side that is sweeping, so that its moves lead from row to row, and
 * what it finds is flipped across into the twin. */

struct sweeper {
    const struct slice *after;  /* the positions that its moves lead to */
    const struct slice *before; /* those that it moves in */
    /* The undecided positions of `before`, laid out as `after`. A plane has those whose bit in it
     * may yet flip: PLANE_WON those that can still be lost, PLANE_SAFE those that can be won. */
    value_word *open;
    uint32_t *first_step; /* by row: where its steps begin; the next row's end them */
    uint32_t *steps;      /* the rows of `after` that moves lead to */
    uint64_t *changed;    /* the rows of `after` that have changed since the last sweep */
    uint64_t *unsettled;  /* the rows of `open` that are not empty */
    value_word *flips;    /* for as many rows as a word has lanes */
};

/* The rows of one army's moves. */
struct successors {
    const value_word *rows[KING_DIRECTIONS * MAX_GROUP];
    int count;
};

static inline value_word best_successor(const struct successors *successors, size_t word)
{
    value_word best = both_planes(0);
    for (int i = 0; i < successors->count; i++)
        best |= successors->rows[i][word];
    return best;
}

static uint32_t rows_from(const struct sweeper *sweeper, uint32_t first)
{
    const uint32_t left = sweeper->after->rows->armies - first;
    return left < WORD_LANES ? left : WORD_LANES;
}

/* Lists the steps of one row that stay in its band, and finds the rows of those that leave. */
static bool list_moves(struct slice_store *store, const struct sweeper *sweeper, uint32_t row,
                       struct successors *exits)
{
    const struct band *band = sweeper->after->rows;
    const struct army army = store_army(store, band, row);
    const uint64_t own = army.men | army.kings;
    uint32_t count = sweeper->first_step[row];
    exits->count = 0;
    for (uint64_t left = army.men & army.kings ? 0 : own; left;) {
        const uint64_t from = bit(bits_pop(&left));
        const bool king = (from & army.kings) != 0;
        for (uint64_t targets = (king ? steps_around(from) : steps_up(from)) & ~own; targets;) {
            const uint64_t to = bit(bits_pop(&targets));
            struct army moved = {army.men & ~from, army.kings & ~from};
            *(king || (to & checkers_crowning_row(SIDE_WHITE)) ? &moved.kings : &moved.men) |= to;
            const struct army_place place = store_place(store, moved);
            if (place.band == band)
                sweeper->steps[count++] = place.index;
            else if (!(exits->rows[exits->count++] =
                           store_row(store, place, sweeper->after->lanes)))
                return false;
        }
    }
    sweeper->first_step[row + 1] = count;
    return true;
}

/* Turns the marks into draws, or into wins where a move out of the band wins. */
static bool open_rows(struct slice_store *store, const struct sweeper *sweeper)
{
    const size_t words = sweeper->after->lanes->words;
    for (uint32_t first = 0; first < sweeper->after->rows->armies; first += WORD_LANES) {
        const uint32_t count = rows_from(sweeper, first);
        for (uint32_t i = 0; i < count; i++) {
            struct successors exits;
            if (!list_moves(store, sweeper, first + i, &exits))
                return false;
            value_word *open = sweeper->open + (first + i) * words;
            for (size_t word = 0; word < words; word++) {
                const uint64_t quiet = marked_lanes(open[word]);
                open[word] = values_opposite(best_successor(&exits, word)) & quiet;
                sweeper->flips[i * words + word] = (value_word){quiet, open[word][PLANE_SAFE]};
            }
        }
        slice_flip_across(sweeper->before, first, count, sweeper->flips, NULL);
        sweeper->unsettled[first / WORD_LANES] = UINT64_MAX >> (WORD_LANES - count);
    }
    return true;
}

/* Finds the rows of an army's steps, and returns whether any has changed. */
static bool list_steps(const struct sweeper *sweeper, uint32_t row, struct successors *steps)
{
    uint64_t changed = 0;
    const uint32_t *first = sweeper->steps + sweeper->first_step[row];
    steps->count = (int)(sweeper->first_step[row + 1] - sweeper->first_step[row]);
    for (int i = 0; i < steps->count; i++) {
        steps->rows[i] = slice_row(sweeper->after, first[i]);
        changed |= sweeper->changed[first[i] / WORD_LANES] >> first[i] % WORD_LANES;
    }
    return changed & 1;
}

/* Writes the flips for what is decided in one row, and returns whether anything is. */
static bool decide_row(const struct sweeper *sweeper, uint32_t row, const struct successors *steps,
                       value_word flips[])
{
    const size_t words = sweeper->after->lanes->words;
    value_word *open = sweeper->open + row * words;
    uint64_t decided = 0;
    uint64_t left = 0;
    for (size_t word = 0; word < words; word++) {
        const value_word best = best_successor(steps, word);
        const value_word found = open[word] & (value_word){~best[PLANE_SAFE], best[PLANE_WON]};
        const uint64_t lanes = found[PLANE_WON] | found[PLANE_SAFE];
        flips[word] = found;
        open[word] &= ~lanes;
        decided |= lanes;
        left |= open[word][PLANE_SAFE];
    }
    if (!left)
        sweeper->unsettled[row / WORD_LANES] &= ~bit(row % WORD_LANES);
    return decided != 0;
}

/* One side's turn. Returns whether it decided anything. */
static bool sweep(const struct sweeper *sweeper, const struct sweeper *other, bool every_row)
{
    const struct band *band = sweeper->after->rows;
    const size_t words = sweeper->after->lanes->words;
    bool progress = false;
    for (uint32_t first = 0; first < band->armies; first += WORD_LANES) {
        uint64_t decided = 0;
        for (uint64_t left = sweeper->unsettled[first / WORD_LANES]; left;) {
            const uint32_t i = (uint32_t)bits_pop(&left);
            struct successors steps;
            if ((list_steps(sweeper, first + i, &steps) || every_row) &&
                decide_row(sweeper, first + i, &steps, sweeper->flips + i * words))
                decided |= bit((int)i);
        }
        if (!decided)
            continue;
        const uint32_t count = (uint32_t)bits_last(decided) + 1;
        for (uint32_t i = 0; i < count; i++)
            if (!bits_has(decided, (int)i))
                memset(sweeper->flips + i * words, 0, words * sizeof(value_word));
        slice_flip_across(sweeper->before, first, count, sweeper->flips, other->changed);
        progress = true;
    }
    memset(sweeper->changed, 0, band->words * sizeof *sweeper->changed);
    return progress;
}

/* Also copies `before`, transposed, into `open`. Free the sweeper even after a failure. */
static bool sweeper_make(struct sweeper *sweeper, const struct slice *after,
                         const struct slice *before)
{
    const struct band *band = after->rows;
    const size_t steps = KING_DIRECTIONS * (size_t)(band->force.men + band->force.kings);
    *sweeper = (struct sweeper){
        .after = after,
        .before = before,
        .open = calloc(slice_words(after), sizeof(value_word)),
        .first_step = calloc(band->armies + 1, sizeof(uint32_t)),
        .steps = malloc(band->armies * steps * sizeof(uint32_t)),
        .changed = calloc(band->words, sizeof(uint64_t)),
        .unsettled = calloc(band->words, sizeof(uint64_t)),
        .flips = malloc((size_t)WORD_LANES * after->lanes->words * sizeof(value_word))};
    if (!sweeper->open || !sweeper->first_step || !sweeper->steps || !sweeper->changed ||
        !sweeper->unsettled || !sweeper->flips)
        return false;
    const struct slice open = {after->rows, after->lanes, sweeper->open};
    for (uint32_t first = 0; first < before->rows->armies; first += WORD_LANES) {
        const uint32_t left = before->rows->armies - first;
        slice_flip_across(&open, first, left < WORD_LANES ? left : WORD_LANES,
                          slice_row(before, first), NULL);
    }
    return true;
}

static void sweeper_free(const struct sweeper *sweeper)
{
    free(sweeper->open);
    free(sweeper->first_step);
    free(sweeper->steps);
    free(sweeper->changed);
    free(sweeper->unsettled);
    free(sweeper->flips);
}

/* Gives values to the marked positions of two slices, each of which has the other's rows as its
 * lanes. Every other slice that a move leads to is solved. On failure the store knows why. */
static bool sweep_solve(struct slice_store *store, const struct slice slices[SIDES])
{
    assert(slices[0].rows == slices[1].lanes && slices[1].rows == slices[0].lanes);
    struct sweeper sweepers[SIDES];
    bool ready = true;
    for (int side = 0; side < SIDES; side++)
        ready &= sweeper_make(&sweepers[side], &slices[side], &slices[!side]);
    ready = (ready || store_out_of_memory(store)) && open_rows(store, &sweepers[0]) &&
            open_rows(store, &sweepers[1]);
    for (int turn = 0; ready; turn++) {
        const int side = turn % SIDES;
        if (!sweep(&sweepers[side], &sweepers[!side], turn < SIDES) && turn > 0)
            break;
        ready = store_goes_on(store);
    }
    for (int side = 0; side < SIDES; side++)
        sweeper_free(&sweepers[side]);
    return ready;
}

/* ---- The order of work ----
 *
 * A slice needs only those whose bands have a lower sum of levels. So the slices of one sum are
 * solved side by side, in rounds, between which they are written and the store is trimmed. */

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
        store_out_of_memory(store);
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
            solved = pair->packed[side].bytes || store_out_of_memory(store);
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
    const struct slice last = table_slice(slicing->tables[0], table_slices(slicing->tables[0]) - 1);
    for (int level = 0; level <= last.rows->level + last.lanes->level; level++)
        if (!solve_level(slicing, level, error))
            return false;
    return journal_commit(slicing->journals[0], error) &&
           (slicing->journals[1] == slicing->journals[0] ||
            journal_commit(slicing->journals[1], error));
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
    const struct table_job *job = store->work->job;
    bool built =
        tablebase_has_folder(tablebase, error) &&
        journal_open(&journals[0], table, tablebase->folder, job, error) &&
        (twin == table || journal_open(&journals[1], twin, tablebase->folder, job, error)) &&
        (was_overtaken(&slicing) || solve_all(&slicing, error));
    for (int side = SIDES - 1; side >= 0; side--)
        journal_close(&journals[side]);
    for (int side = 0; built && side < SIDES; side++)
        built = tablebase_map(tablebase, slicing.tables[side]) == TABLE_SOUND ||
                tablebase_damaged(tablebase, slicing.tables[side], error);
    return built;
}
