/* Building a table with lengths by retrograde analysis, whole in memory.
 *
 * With the men fixed, the kings' steps form a small closed game, which here is called a frame. A
 * man's move or a capture leaves the frame for good. So frames are solved from the most advanced
 * men backward, each within the processor's cache, and those of equal advance side by side.
 *
 * Each position first takes the value of its best way out. Then wins and losses are spread backward
 * along the kings' steps in order of length, and what is left is drawn. */
#include "base/machine.h"
#include "base/memory.h"
#include "games/checkers/tables/build.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_MAN_MOVES = 2 * MAX_GROUP,
    LAST_MAN_RANK = BOARD_WIDTH - 2,
    REPORT_CELLS = 1 << 18
};

/* What one thread works with. */
struct scratch {
    uint8_t *untried;    /* room for both halves of a frame */
    uint64_t unreported; /* cells */
    int thread;
    bool present[CELL_COUNT]; /* the cells that may occur in the frame */
};

struct analysis {
    struct work *work;
    struct table *tables[SIDES]; /* the table and its twin */
    uint8_t *advances[SIDES];    /* of each set of the mover's men in those */
    int advance;                 /* of the frames being solved */
    struct scratch *scratches;
};

struct man_move {
    uint64_t from;
    uint64_t to;
    const uint8_t *cells; /* of the half that it leads to; NULL when it crowns */
};

/* The part of a frame with one side to move, which plays White. A row is a set of the other side's
 * kings and a column a set of the mover's, so that the other half is the transpose. */
struct half {
    uint8_t *cells;   /* the best move so far */
    uint8_t *untried; /* the kings' steps whose value is still unknown */
    uint32_t rows;
    uint32_t columns;
    const struct set_list *other_kings;
    const struct set_list *mover_kings;
    uint64_t men[SIDES];
    int move_count;
    struct man_move moves[MAX_MAN_MOVES];
};

static struct half make_half(const struct analysis *analysis, int side, const uint32_t men[SIDES])
{
    const struct table *table = analysis->tables[side];
    const struct table *twin = analysis->tables[!side];
    const struct table_layout *layout = &table->layout;
    const struct set_list *lists = analysis->work->lists.of_size;
    struct half half;
    half.cells = table->cells + layout_index(layout, men[side], men[!side], 0, 0);
    half.rows = layout->sets[OTHER_KINGS];
    half.columns = layout->sets[MOVER_KINGS];
    half.other_kings = &lists[layout->pieces[OTHER_KINGS]];
    half.mover_kings = &lists[layout->pieces[MOVER_KINGS]];
    half.men[SIDE_WHITE] = lists[layout->pieces[MOVER_MEN]].squares[SIDE_WHITE][men[side]];
    half.men[SIDE_BLACK] = lists[layout->pieces[OTHER_MEN]].squares[SIDE_BLACK][men[!side]];
    half.move_count = 0;
    const uint64_t own = half.men[SIDE_WHITE];
    for (uint64_t left = own; left;) {
        const uint64_t from = bit(bits_pop(&left));
        for (uint64_t targets = steps_up(from) & ~(own | half.men[SIDE_BLACK]); targets;) {
            struct man_move move = {from, bit(bits_pop(&targets)), NULL};
            const uint32_t moved = set_number(own ^ from ^ move.to, SIDE_WHITE).number;
            if (moved < layout->sets[MOVER_MEN])
                move.cells = twin->cells + layout_index(&twin->layout, men[!side], moved, 0, 0);
            half.moves[half.move_count++] = move;
        }
    }
    return half;
}

static uint8_t after_crowning(struct tablebase *tablebase, struct position position,
                              const struct man_move *move)
{
    position.pieces[SIDE_WHITE] ^= move->from | move->to;
    position.kings |= move->to;
    position.turn = SIDE_BLACK;
    return lookup_cell(tablebase, &position);
}

/* The best move of a man, or CELL_UNKNOWN. `transposed` is the kings' place in any other half. */
static uint8_t best_man_move(struct tablebase *tablebase, const struct half *half,
                             const struct position *position, size_t transposed)
{
    uint8_t best = CELL_UNKNOWN;
    for (int i = 0; i < half->move_count; i++) {
        const struct man_move *move = &half->moves[i];
        /* A move onto a king leads to a cell that is no position, and so counts for nothing. */
        if (move->cells)
            best = cell_better(best, cell_before(move->cells[transposed]));
        else if (!(move->to & position->kings))
            best = cell_better(best, cell_before(after_crowning(tablebase, *position, move)));
    }
    return best;
}

static uint8_t count_king_steps(uint64_t kings, uint64_t empty)
{
    /* A rank's shift puts one direction on the light squares, so two are counted at once. */
    const uint64_t up = (kings << 7 & empty) | (kings << 9 & empty) >> BOARD_WIDTH;
    const uint64_t down = (kings >> 7 & empty) | (kings >> 9 & empty) << BOARD_WIDTH;
    return (uint8_t)(bits_count(up) + bits_count(down));
}

/* Gives each position of a row the value of its best move out of the frame. */
static void open_row(struct tablebase *tablebase, const struct half *half, uint32_t row,
                     bool present[])
{
    uint8_t *cells = half->cells + (size_t)row * half->columns;
    uint8_t *untried = half->untried + (size_t)row * half->columns;
    const uint64_t men = half->men[SIDE_WHITE] | half->men[SIDE_BLACK];
    const uint64_t other_kings = half->other_kings->squares[SIDE_BLACK][row];
    memset(cells, CELL_UNKNOWN, half->columns);
    memset(untried, 0, half->columns);
    if ((other_kings & men) || (half->men[SIDE_WHITE] & half->men[SIDE_BLACK]))
        return;
    for (uint32_t column = 0; column < half->columns; column++) {
        const uint64_t kings = half->mover_kings->squares[SIDE_WHITE][column];
        if (kings & (men | other_kings))
            continue;
        const struct position position = {
            .pieces = {half->men[SIDE_WHITE] | kings, half->men[SIDE_BLACK] | other_kings},
            .kings = kings | other_kings};
        uint8_t cell;
        if (checkers_jumpers(&position, SIDE_WHITE)) {
            cell = lookup_cell(tablebase, &position);
        } else {
            untried[column] = count_king_steps(kings, CHECKERS_DARK & ~(men | position.kings));
            cell = best_man_move(tablebase, half, &position, (size_t)column * half->rows + row);
            if (untried[column] == 0)
                cell = cell_better(cell, CELL_LOSS);
        }
        cells[column] = cell;
        present[cell] = true;
    }
}

/* Tells the positions that lead by a king's step to the one at `place` what that step is worth.
 * Those with a capture, and cells that are no position, have no untried step and stay as they are.
 */
static void tell_predecessors(const struct half *half, uint32_t place, const struct half *before,
                              uint8_t worth)
{
    const uint32_t row = place / half->columns;
    const size_t start = (size_t)(place % half->columns) * half->rows;
    uint8_t *cells = before->cells + start;
    uint8_t *untried = before->untried + start;
    const uint32_t *step = half->other_kings->steps + half->other_kings->first_step[row];
    const uint32_t *end = half->other_kings->steps + half->other_kings->first_step[row + 1];
    /* A win counts at once, but a loss only when it is the last step left. */
    const unsigned deciding = worth > CELL_DRAW ? UINT8_MAX : 1;
    for (; step < end; step++) {
        const uint32_t column = *step;
        const unsigned left = untried[column];
        cells[column] = cell_better(cells[column], (uint8_t)(worth * (left - 1 < deciding)));
        untried[column] = (uint8_t)(left - (left > 0));
    }
}

/* Works back from every position of a half that has settled on `cell`. Returns whether one had. */
static bool spread(const struct half *half, uint8_t cell, const struct half *before)
{
    const uint8_t *end = half->cells + (size_t)half->rows * half->columns;
    bool found = false;
    for (const uint8_t *at = half->cells; (at = memchr(at, cell, (size_t)(end - at))); at++) {
        const uint32_t place = (uint32_t)(at - half->cells);
        if (cell > CELL_DRAW || half->untried[place] == 0) {
            tell_predecessors(half, place, before, cell_before(cell));
            found = true;
        }
    }
    return found;
}

/* A step that never got a value leads to a draw. */
static void close_half(const struct half *half)
{
    uint8_t *cells = half->cells;
    const uint8_t *untried = half->untried;
    const size_t count = (size_t)half->rows * half->columns;
    for (size_t place = 0; place < count; place++)
        cells[place] = cell_better(cells[place], (uint8_t)(CELL_DRAW * (untried[place] > 0)));
}

static void open_half(struct work *work, const struct half *half, struct scratch *scratch)
{
    for (uint32_t row = 0; row < half->rows && !table_job_is_stopped(work->job); row++) {
        open_row(work->tablebase, half, row, scratch->present);
        scratch->unreported += half->columns;
        if (scratch->unreported >= REPORT_CELLS) {
            work_advance(work, scratch->unreported, scratch->thread);
            scratch->unreported = 0;
        }
    }
}

static void solve_frame(const struct analysis *analysis, const uint32_t men[SIDES],
                        struct scratch *scratch)
{
    /* Equal forces with their men placed alike make a frame whose halves are one and the same. */
    const int count = analysis->tables[0] == analysis->tables[1] && men[0] == men[1] ? 1 : SIDES;
    struct half halves[SIDES];
    memset(scratch->present, 0, sizeof scratch->present);
    for (int side = 0; side < count; side++) {
        struct half *half = &halves[side];
        *half = make_half(analysis, side, men);
        half->untried = scratch->untried + (size_t)side * half->rows * half->columns;
        open_half(analysis->work, half, scratch);
    }
    if (halves[0].rows * halves[0].columns == 1)
        return;
    for (int plies = 0; plies < MAX_CELL_PLIES; plies++) {
        const uint8_t cell = cell_lasting(plies);
        if (!scratch->present[cell] || table_job_is_stopped(analysis->work->job))
            continue;
        for (int side = 0; side < count; side++)
            if (spread(&halves[side], cell, &halves[count - 1 - side]))
                scratch->present[cell_before(cell)] = true;
    }
    for (int side = 0; side < count; side++)
        close_half(&halves[side]);
}

/* Solves the frames of the current advance that have one set of the mover's men. */
static void solve_frames(void *context, size_t item, int thread)
{
    const struct analysis *analysis = context;
    const int wanted = analysis->advance - analysis->advances[0][item];
    const uint8_t *advances = analysis->advances[1];
    const uint8_t *end = advances + analysis->tables[1]->layout.sets[MOVER_MEN];
    const uint8_t *at = analysis->tables[0] == analysis->tables[1] ? advances + item : advances;
    for (; wanted >= 0 && (at = memchr(at, wanted, (size_t)(end - at))); at++) {
        if (table_job_is_stopped(analysis->work->job))
            return;
        const uint32_t men[SIDES] = {(uint32_t)item, (uint32_t)(at - advances)};
        solve_frame(analysis, men, &analysis->scratches[thread]);
    }
}

/* Fills the allocated cells of a table and its twin, whose successors are unpacked. A position with
 * a capture gets its value too, and a cell that is no position gets CELL_UNKNOWN. */
static bool retrograde_solve(struct work *work, struct table *table, struct error *error)
{
    /* The threads share out the sets of the first table's men, so it is the one with more. */
    struct table *twin = tablebase_twin(work->tablebase, table);
    const bool swap = twin->summary.mover.men > table->summary.mover.men;
    struct analysis analysis = {.work = work, .tables = {swap ? twin : table, swap ? table : twin}};
    const struct table_layout *layout = &analysis.tables[0]->layout;
    const uint32_t items = layout->sets[MOVER_MEN];
    const int threads = items < (uint32_t)work->threads ? (int)items : work->threads;
    for (int side = 0; side < SIDES; side++)
        analysis.advances[side] = set_advances(analysis.tables[side]->layout.pieces[MOVER_MEN]);
    const size_t cells = (size_t)SIDES * layout->sets[OTHER_KINGS] * layout->sets[MOVER_KINGS];
    analysis.scratches = xcalloc((size_t)threads, sizeof *analysis.scratches);
    bool ready = true;
    for (int thread = 0; ready && thread < threads; thread++) {
        /* The spare bytes keep the smallest of these off each other's cache lines. */
        analysis.scratches[thread].untried = malloc(cells + CELL_COUNT);
        analysis.scratches[thread].thread = thread;
        ready = analysis.scratches[thread].untried != NULL;
    }

    analysis.advance = LAST_MAN_RANK * (layout->pieces[MOVER_MEN] + layout->pieces[OTHER_MEN]);
    for (; ready && analysis.advance >= 0; analysis.advance--)
        parallel_each(threads, items, solve_frames, &analysis);

    for (int thread = 0; thread < threads; thread++) {
        work_advance(work, analysis.scratches[thread].unreported, 0);
        free(analysis.scratches[thread].untried);
    }
    free(analysis.scratches);
    free(analysis.advances[0]);
    free(analysis.advances[1]);
    return ready ? table_job_goes_on(work->job, error) : error_no_memory(error);
}

/* ---- Compressing and storing ---- */

enum {
    QUICK_LEVEL = 3, /* of compression, for the tables that a player waits for */
    THOROUGH_LEVEL = 6
};

/* What one thread works with. */
struct packer {
    ZSTD_CCtx *compressor;
    uint64_t counts[CELL_COUNT];
};

struct packing {
    struct work *work;
    const struct table *table;
    struct packer *packers;
    struct image *blocks; /* one that was not made has no bytes */
};

/* Copies and counts a block's cells. Those that are never read become CELL_UNKNOWN. */
static void gather(const struct packing *packing, uint32_t block, uint64_t counts[], uint8_t kept[])
{
    const struct table *table = packing->table;
    const uint8_t *cells = table->cells + (size_t)block * BLOCK_CELLS;
    const uint32_t count = table_block_cells(table, block);
    struct index_walk walk = walk_from(&table->layout, &packing->work->lists, block * BLOCK_CELLS);
    for (uint32_t i = 0; i < count; i++) {
        struct position position;
        walk_next(&walk, &position);
        counts[cells[i]]++;
        kept[i] = (uint8_t)(cells[i] * (checkers_jumpers(&position, SIDE_WHITE) == 0));
    }
}

/* Gives the cells that are never read whatever compresses best: the value before them. */
static void fill_gaps(uint8_t cells[], uint32_t count)
{
    uint8_t last = CELL_DRAW;
    for (uint32_t i = 0; i < count; i++) {
        last = cells[i] == CELL_UNKNOWN ? last : cells[i];
        cells[i] = last;
    }
}

static void pack_block(void *context, size_t item, int thread)
{
    const struct packing *packing = context;
    struct packer *packer = &packing->packers[thread];
    if (!packer->compressor)
        packer->compressor = ZSTD_createCCtx();
    if (!packer->compressor || table_job_is_stopped(packing->work->job))
        return;
    const uint32_t count = table_block_cells(packing->table, (uint32_t)item);
    uint8_t cells[BLOCK_CELLS];
    uint8_t packed[ZSTD_COMPRESSBOUND(BLOCK_CELLS)];
    gather(packing, (uint32_t)item, packer->counts, cells);
    fill_gaps(cells, count);
    const size_t size =
        ZSTD_compressCCtx(packer->compressor, packed, sizeof packed, cells, count,
                          table_is_resident(packing->table) ? QUICK_LEVEL : THOROUGH_LEVEL);
    uint8_t *bytes = ZSTD_isError(size) ? NULL : malloc(size);
    if (bytes)
        packing->blocks[item] = (struct image){memcpy(bytes, packed, size), size};
}

static void summarize(const struct packing *packing, struct table *table)
{
    table->summary =
        (struct table_summary){.mover = table->summary.mover, .other = table->summary.other};
    for (int thread = 0; thread < packing->work->threads; thread++)
        for (int cell = 0; cell < CELL_COUNT; cell++)
            summary_add(&table->summary, (uint8_t)cell, packing->packers[thread].counts[cell]);
}

static bool pack_blocks(struct packing *packing, struct error *error)
{
    const uint32_t count = table_blocks(packing->table);
    parallel_each(packing->work->threads, count, pack_block, packing);
    for (int thread = 0; thread < packing->work->threads; thread++)
        ZSTD_freeCCtx(packing->packers[thread].compressor);
    for (uint32_t block = 0; block < count; block++)
        if (!packing->blocks[block].bytes)
            return table_job_goes_on(packing->work->job, error) && error_no_memory(error);
    return true;
}

/* Counts a freshly solved table into its summary, and makes its file. The caller frees the bytes.
 */
static bool pack_table(struct work *work, struct table *table, struct image *image,
                       struct error *error)
{
    struct packing packing = {work, table, xcalloc((size_t)work->threads, sizeof(struct packer)),
                              xcalloc(table_blocks(table), sizeof(struct image))};
    bool packed = pack_blocks(&packing, error);
    if (packed) {
        summarize(&packing, table);
        packed = table_assemble(table, packing.blocks, image, error);
    }
    for (uint32_t block = 0; block < table_blocks(table); block++)
        free(packing.blocks[block].bytes);
    free(packing.blocks);
    free(packing.packers);
    return packed;
}

static bool store(struct work *work, struct table *table, bool must_store, struct error *error)
{
    struct tablebase *tablebase = work->tablebase;
    struct image image;
    if (!pack_table(work, table, &image, error))
        return false;
    const bool written = tablebase_write(tablebase, table, image, error);
    free(image.bytes);
    if (written)
        return tablebase_map(tablebase, table) == TABLE_SOUND ||
               tablebase_damaged(tablebase, table, error);
    if (must_store)
        return false;
    struct error warning;
    error_set(&warning, "no-cache", "the endgame tables will not be kept: %s", error->message);
    tablebase_warn(tablebase, &warning);
    return true;
}

static bool allocate(struct table *table, struct error *error)
{
    if (!table->cells)
        table->cells = large_alloc(table->layout.cells);
    return table->cells || error_no_memory(error);
}

bool retrograde_build(struct work *work, struct table *table, bool must_store, struct error *error)
{
    struct table *twin = tablebase_twin(work->tablebase, table);
    return work_unpack_successors(work, table, error) && allocate(table, error) &&
           allocate(twin, error) && retrograde_solve(work, table, error) &&
           store(work, table, must_store, error) &&
           (twin == table || store(work, twin, must_store, error));
}
