/* Building a table with lengths, whole in memory.
 *
 * With the men fixed, the kings' steps form a small closed game, which here is called a frame. A
 * man's move or a capture leaves the frame for good. So frames are solved from the most advanced
 * men backward, each within the processor's cache, and those of equal advance side by side.
 *
 * Each position first takes the value of its best way out, or a draw if it may do better by a
 * king's step. Then the sides take turns to work every value out again from the steps, until none
 * changes. A draw can only become a win or a loss, and those only grow shorter.
 *
 * One set of the mover's kings is a row, and is played against every set of the other side's, the
 * lanes, at once. What a move leads to is then a run of cells in some table. So the work is done in
 * vectors, and the results are transposed into the table. The mover plays White. */
#include "base/machine.h"
#include "base/memory.h"
#include "games/checkers/tables/build.h"

#include <stdlib.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* ---- Vectors of cells ---- */

enum {
    VECTOR_CELLS = 16
};

typedef uint8_t cell_vector __attribute__((vector_size(VECTOR_CELLS)));

static inline uint32_t vectors_for(uint32_t cells)
{
    return (cells + VECTOR_CELLS - 1) / VECTOR_CELLS;
}

/* Reads no more than the cells that are `left`. */
static inline cell_vector vector_load(const uint8_t *cells, uint32_t left)
{
    cell_vector whole;
    if (left >= VECTOR_CELLS) {
        memcpy(&whole, cells, sizeof whole);
        return whole;
    }
    if (left == 1)
        return (cell_vector){cells[0]};
    cell_vector part = {0};
    memcpy(&part, cells, left);
    return part;
}

static inline cell_vector vector_better(cell_vector a, cell_vector b)
{
#ifdef __SSE2__
    return (cell_vector)_mm_max_epu8((__m128i)a, (__m128i)b);
#else
    return a ^ ((a ^ b) & (cell_vector)(a < b));
#endif
}

/* As `cell_before`. A comparison that holds is -1. */
static inline cell_vector vector_before(cell_vector cells)
{
    return -cells - (cell_vector)(cells > CELL_DRAW);
}

/* The first, and where that is CELL_UNKNOWN the second. */
static inline cell_vector vector_or_else(cell_vector first, cell_vector second)
{
    return first | (second & (cell_vector)(first == CELL_UNKNOWN));
}

static inline bool vector_any(cell_vector cells)
{
    return (((value_word)cells)[0] | ((value_word)cells)[1]) != 0;
}

/* Half of each, from cell `i` on, in turns. */
static inline cell_vector interleave(cell_vector a, cell_vector b, int i)
{
    return (cell_vector){a[i],     b[i],     a[i + 1], b[i + 1], a[i + 2], b[i + 2],
                         a[i + 3], b[i + 3], a[i + 4], b[i + 4], a[i + 5], b[i + 5],
                         a[i + 6], b[i + 6], a[i + 7], b[i + 7]};
}

/* Four perfect shuffles of 256 cells swap the halves of each one's index. */
static inline void transpose(cell_vector tile[VECTOR_CELLS])
{
    enum {
        HALF = VECTOR_CELLS / 2
    };
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
        cell_vector shuffled[VECTOR_CELLS];
#pragma GCC unroll 8
        for (size_t i = 0; i < HALF; i++) {
            shuffled[2 * i] = interleave(tile[i], tile[i + HALF], 0);
            shuffled[2 * i + 1] = interleave(tile[i], tile[i + HALF], HALF);
        }
        memcpy(tile, shuffled, sizeof shuffled);
    }
}

/* ---- Lanes ---- */

/* Every set of so many of the other side's kings. Squares are numbered among the dark ones. */
struct lanes {
    uint32_t count;
    uint32_t vectors;
    /* For each square, the lanes that have a king on it, and those beyond the last. */
    cell_vector *occupied;
    /* For each square, and each lane of one king fewer: the lane that also has a king there; or
     * where that is taken, the first cell beyond the vectors. */
    uint32_t *with_king;
};

static inline const cell_vector *lanes_on(const struct lanes *lanes, int square)
{
    return lanes->occupied + (size_t)(square / 2) * lanes->vectors;
}

static void lanes_make(struct lanes *lanes, const struct set_list *list, int kings)
{
    const size_t fewer = kings > 0 ? binomials[kings - 1][CHECKERS_SQUARES] : 1;
    lanes->count = binomials[kings][CHECKERS_SQUARES];
    lanes->vectors = vectors_for(lanes->count);
    lanes->occupied = xcalloc((size_t)CHECKERS_SQUARES * lanes->vectors, sizeof(cell_vector));
    lanes->with_king = xcalloc(CHECKERS_SQUARES * fewer, sizeof(uint32_t));
    for (size_t i = 0; i < CHECKERS_SQUARES * fewer; i++)
        lanes->with_king[i] = lanes->vectors * VECTOR_CELLS;
    for (uint32_t lane = 0; lane < lanes->vectors * VECTOR_CELLS; lane++) {
        const uint64_t set = lane < lanes->count ? list->squares[SIDE_BLACK][lane] : CHECKERS_DARK;
        for (uint64_t left = set; left;) {
            const int square = bits_pop(&left);
            const size_t place = (size_t)square / 2;
            ((uint8_t *)(lanes->occupied + place * lanes->vectors))[lane] = UINT8_MAX;
            if (lane < lanes->count)
                lanes->with_king[place * fewer + set_number(set ^ bit(square), SIDE_BLACK).number] =
                    lane;
        }
    }
}

/* ---- Captures ----
 *
 * Taking a man leaves the lanes as they are. Taking a king leads to the lanes of one king fewer.
 * What a lane that is no position gets does not matter. */

struct capture_search {
    struct tablebase *tablebase;
    const struct lanes *lanes; /* by the number of kings */
    struct army rest;          /* the mover's army without the piece that jumps */
    bool king;
};

/* What is left of the other side. */
struct prey {
    uint64_t men;
    int kings;
    uint64_t taken;
};

/* The cells of every lane once the piece has come to rest, or NULL where no prey is left. */
static const uint8_t *cells_after(const struct capture_search *search, int square, struct prey prey)
{
    if (!prey.men && prey.kings == 0)
        return NULL;
    const bool crowned = search->king || (bit(square) & checkers_crowning_row(SIDE_WHITE));
    const uint64_t king = crowned ? bit(square) : 0;
    const struct set_number men = set_number(search->rest.men | (bit(square) ^ king), SIDE_WHITE);
    const struct set_number kings = set_number(search->rest.kings | king, SIDE_WHITE);
    const struct set_number other = set_number(prey.men, SIDE_BLACK);
    const struct table *table =
        tablebase_table(search->tablebase, (struct force){other.size, prey.kings},
                        (struct force){men.size, kings.size});
    assert(table->has_captures);
    return table->cells + layout_index(&table->layout, other.number, men.number, kings.number, 0);
}

/* The squares that the piece could jump over, in some lane or other. */
static inline uint64_t leapable(const struct capture_search *search, int square, struct prey prey)
{
    const uint64_t foreign = CHECKERS_DARK & ~(search->rest.men | search->rest.kings);
    const uint64_t free = foreign & ~prey.men;
    const uint64_t from = bit(square);
    const uint64_t up = (from << 7 & free >> 7) | (from << 9 & free >> 9);
    const uint64_t down = (from >> 7 & free << 7) | (from >> 9 & free << 9);
    return (search->king ? up | down : up) & (prey.kings > 0 ? foreign & ~prey.taken : prey.men);
}

/* Betters each lane of `best` by the captures that go on from a square. There is room after it for
 * a spare vector, and for as much again for each jump. */
static void jump(const struct capture_search *search, int square, struct prey prey,
                 cell_vector best[])
{
    cell_vector *onward = best + search->lanes[prey.kings].vectors + 1;
    for (uint64_t victims = leapable(search, square, prey); victims;) {
        const int victim = bits_pop(&victims);
        const int landing = 2 * victim - square;
        const bool man = bits_has(prey.men, victim);
        const struct prey left = {prey.men & ~bit(victim), prey.kings - !man,
                                  prey.taken | bit(victim)};
        const struct lanes *lanes = &search->lanes[left.kings];
        const uint8_t *cells = cells_after(search, landing, left);
        const bool goes_on = leapable(search, landing, left) != 0;
        if (goes_on) {
            memset(onward, CELL_UNKNOWN, lanes->vectors * sizeof *onward);
            jump(search, landing, left, onward);
        }
        for (uint32_t i = 0, lane = 0; i < lanes->vectors; i++, lane += VECTOR_CELLS) {
            const cell_vector ended = vector_before(
                cells ? vector_load(cells + lane, lanes->count - lane) : (cell_vector){CELL_LOSS});
            onward[i] =
                (goes_on ? vector_or_else(onward[i], ended) : ended) & ~lanes_on(lanes, landing)[i];
            if (man)
                best[i] = vector_better(best[i], onward[i]);
        }
        const uint32_t count = man ? 0 : lanes->count;
        const uint32_t *places = search->lanes[prey.kings].with_king + (size_t)(victim / 2) * count;
        for (uint32_t lane = 0; lane < count; lane++) {
            uint8_t *cell = (uint8_t *)best + places[lane];
            *cell = cell_better(*cell, ((const uint8_t *)onward)[lane]);
        }
    }
}

/* ---- Frames ---- */

enum {
    MAX_MAN_MOVES = 2 * MAX_GROUP,
    LAST_MAN_RANK = BOARD_WIDTH - 2,
    REPORT_CELLS = 1 << 18
};

/* Some positions of a row. */
struct open_cells {
    cell_vector cells; /* as they stand */
    cell_vector exit;  /* the best way out of the frame */
    cell_vector quiet; /* all ones where there is no capture to make */
};

/* What one thread works with. */
struct scratch {
    struct open_cells *rows[SIDES];
    cell_vector *changed[SIDES];
    cell_vector *line;   /* room for the rows of a capture search */
    uint64_t unreported; /* cells */
    int thread;
};

struct analysis {
    struct work *work;
    struct lanes lanes[MAX_COUNTED_GROUP + 1];
    struct table *tables[SIDES]; /* the table and its twin */
    bool restoring;              /* only the first table's captures are wanted */
    uint8_t *advances[SIDES];    /* of each set of the mover's men in those */
    int advance;                 /* of the frames being solved */
    int threads;
    struct scratch *scratches;
};

struct man_move {
    int to;
    bool crowns;
    const uint8_t *cells; /* of the half that it leads to */
};

/* The part of a frame with one side to move. Its rows are the other half's lanes. */
struct half {
    uint8_t *cells; /* in the table: lane after lane */
    struct open_cells *rows;
    cell_vector *changed; /* for each row, whether its cells in the other half are new */
    uint32_t row_count;
    const struct set_list *kings;
    const struct lanes *lanes;
    uint64_t men;
    struct prey prey;
    int move_count;
    struct man_move moves[MAX_MAN_MOVES];
};

static void list_man_moves(struct tablebase *tablebase, const struct table *table,
                           uint32_t other_men, struct half *half)
{
    const struct force mover = table->summary.mover;
    for (uint64_t left = half->men; left;) {
        const uint64_t from = bit(bits_pop(&left));
        for (uint64_t targets = steps_up(from) & ~(half->men | half->prey.men); targets;) {
            const int to = bits_pop(&targets);
            const bool crowns = bits_has(checkers_crowning_row(SIDE_WHITE), to);
            const uint32_t men =
                set_number(half->men ^ from ^ (crowns ? 0 : bit(to)), SIDE_WHITE).number;
            const struct table *next =
                tablebase_table(tablebase, table->summary.other,
                                (struct force){mover.men - crowns, mover.kings + crowns});
            half->moves[half->move_count++] = (struct man_move){
                to, crowns, next->cells + layout_index(&next->layout, other_men, men, 0, 0)};
        }
    }
}

/* False where the men overlap. */
static bool make_half(const struct analysis *analysis, int side, const uint32_t men[SIDES],
                      const struct scratch *scratch, struct half *half)
{
    const struct table *table = analysis->tables[side];
    const struct table_layout *layout = &table->layout;
    const struct set_list *lists = analysis->work->lists.of_size;
    half->men = lists[layout->pieces[MOVER_MEN]].squares[SIDE_WHITE][men[side]];
    half->prey = (struct prey){lists[layout->pieces[OTHER_MEN]].squares[SIDE_BLACK][men[!side]],
                               layout->pieces[OTHER_KINGS], 0};
    if (half->men & half->prey.men)
        return false;
    half->cells = table->cells + layout_index(layout, men[side], men[!side], 0, 0);
    half->rows = scratch->rows[side];
    half->changed = scratch->changed[side];
    half->row_count = layout->sets[MOVER_KINGS];
    half->kings = &lists[layout->pieces[MOVER_KINGS]];
    half->lanes = &analysis->lanes[half->prey.kings];
    half->move_count = 0;
    if (!analysis->restoring)
        list_man_moves(analysis->work->tablebase, table, men[!side], half);
    return true;
}

static void find_captures(const struct analysis *analysis, const struct half *half, uint64_t kings,
                          cell_vector best[])
{
    struct capture_search search = {analysis->work->tablebase, analysis->lanes, {0, 0}, false};
    for (uint32_t i = 0; i < half->lanes->vectors; i++)
        best[i] = (cell_vector){CELL_UNKNOWN};
    for (uint64_t left = half->men | kings; left;) {
        const int square = bits_pop(&left);
        search.rest = (struct army){half->men & ~bit(square), kings & ~bit(square)};
        search.king = bits_has(kings, square);
        if (leapable(&search, square, half->prey))
            jump(&search, square, half->prey, best);
    }
}

/* Gives each position of a row the value of its best move out of the frame. */
static void open_row(const struct analysis *analysis, const struct half *half, uint32_t row,
                     cell_vector captures[])
{
    const struct lanes *lanes = half->lanes;
    const uint64_t kings = half->kings->squares[SIDE_WHITE][row];
    const uint64_t men = half->men | half->prey.men;
    struct open_cells *open = half->rows + (size_t)row * lanes->vectors;
    if (kings & men) {
        memset(open, 0, lanes->vectors * sizeof *open);
        return;
    }
    find_captures(analysis, half, kings, captures);
    const uint8_t *exits[MAX_MAN_MOVES];
    const cell_vector *blocked[MAX_MAN_MOVES];
    int count = 0;
    for (const struct man_move *move = half->moves; move < half->moves + half->move_count; move++) {
        if (bits_has(kings, move->to))
            continue;
        const size_t next =
            move->crowns ? set_number(kings | bit(move->to), SIDE_WHITE).number : row;
        exits[count] = move->cells + next * lanes->count;
        blocked[count++] = lanes_on(lanes, move->to);
    }
    const uint8_t stuck = analysis->restoring ? CELL_UNKNOWN : CELL_LOSS;
    const uint8_t undecided = analysis->restoring || !kings ? CELL_UNKNOWN : CELL_DRAW;
    for (uint32_t i = 0, lane = 0; i < lanes->vectors; i++, lane += VECTOR_CELLS) {
        cell_vector overlap = {0};
        for (uint64_t left = men | kings; left;)
            overlap |= lanes_on(lanes, bits_pop(&left))[i];
        cell_vector exit = (cell_vector){0} + stuck;
        for (int move = 0; move < count; move++) {
            const cell_vector after = vector_load(exits[move] + lane, lanes->count - lane);
            exit = vector_better(exit, vector_before(after) & ~blocked[move][i]);
        }
        open[i].quiet = (cell_vector)(captures[i] == CELL_UNKNOWN) & ~overlap;
        open[i].exit = vector_or_else(captures[i], exit) & ~overlap;
        open[i].cells = vector_better(open[i].exit, open[i].quiet & undecided);
    }
}

/* Writes no more than the cells that are `left`, and none that is CELL_UNKNOWN. */
static inline void put_cells(uint8_t *cells, uint32_t left, cell_vector found)
{
    found = vector_or_else(found, vector_load(cells, left));
    if (left >= VECTOR_CELLS)
        memcpy(cells, &found, sizeof found);
    else
        for (uint32_t i = 0; i < left; i++)
            cells[i] = found[i];
}

/* Copies one vector of each of the rows from `first` into the table. */
static void put_tile(const struct half *half, uint32_t first, uint32_t vector)
{
    const size_t stride = half->lanes->vectors;
    const struct open_cells *open = half->rows + first * stride + vector;
    const uint32_t rows = half->row_count - first;
    const uint32_t lanes = half->lanes->count - vector * VECTOR_CELLS;
    uint8_t *cells = half->cells + (size_t)vector * VECTOR_CELLS * half->row_count + first;
    if (half->row_count == 1) {
        put_cells(cells, lanes, open->cells);
        return;
    }
    cell_vector tile[VECTOR_CELLS];
#pragma GCC unroll 16
    for (uint32_t row = 0; row < VECTOR_CELLS; row++)
        tile[row] = open[row * stride].cells;
    transpose(tile);
    for (uint32_t lane = 0; lane < VECTOR_CELLS && lane < lanes; lane++)
        put_cells(cells + (size_t)lane * half->row_count, rows, tile[lane]);
}

static uint32_t end_of_tile(const struct half *half, uint32_t first)
{
    return half->row_count - first < VECTOR_CELLS ? half->row_count : first + VECTOR_CELLS;
}

static void open_half(const struct analysis *analysis, const struct half *half,
                      struct scratch *scratch)
{
    for (uint32_t first = 0; first < half->row_count; first += VECTOR_CELLS) {
        for (uint32_t row = first; row < end_of_tile(half, first); row++)
            open_row(analysis, half, row, scratch->line);
        for (uint32_t vector = 0; vector < half->lanes->vectors; vector++)
            put_tile(half, first, vector);
        half->changed[first / VECTOR_CELLS] = ~(cell_vector){0};
    }
}

/* Works a row out again from the kings' steps, if any leads to news, and notes what changes. */
static void sweep_row(const struct half *half, const struct half *other, uint32_t row,
                      const uint8_t news[], cell_vector changes[])
{
    const uint32_t *steps = half->kings->steps + half->kings->first_step[row];
    const uint32_t count = half->kings->first_step[row + 1] - half->kings->first_step[row];
    const uint32_t lanes = half->lanes->count;
    if (half->kings->squares[SIDE_WHITE][row] & (half->men | half->prey.men))
        return;
    const uint8_t *after[KING_DIRECTIONS * MAX_COUNTED_GROUP];
    bool due = news[row]; /* kings with no step are stuck, and must hear of it */
    for (uint32_t step = 0; step < count; step++) {
        after[step] = other->cells + (size_t)steps[step] * lanes;
        due |= news[steps[step]] != 0;
    }
    struct open_cells *open = half->rows + (size_t)row * half->lanes->vectors;
    for (uint32_t i = 0, lane = 0; due && lane < lanes; i++, lane += VECTOR_CELLS) {
        /* Negated, the worst cell is the highest, and one that is no position still the lowest. */
        cell_vector best = {0};
        for (uint32_t step = 0; step < count; step++)
            best = vector_better(best, -vector_load(after[step] + lane, lanes - lane));
        const cell_vector cells = vector_better(open[i].exit, vector_before(-best) & open[i].quiet);
        changes[i] |= cells ^ open[i].cells;
        open[i].cells = cells;
    }
}

/* One side's turn. Returns whether it changed anything. `room` is a scratch's line. */
static bool sweep(const struct half *half, const struct half *other, cell_vector room[])
{
    if (half->row_count == 1)
        return false;
    const uint32_t vectors = half->lanes->vectors;
    const size_t news_bytes = vectors_for(half->row_count) * sizeof *room;
    const uint8_t *news = memcpy(room + vectors, half->changed, news_bytes);
    cell_vector *changes = memset(room, 0, vectors * sizeof *room);
    bool progress = false;
    memset(half->changed, 0, news_bytes);
    for (uint32_t first = 0; first < half->row_count; first += VECTOR_CELLS) {
        for (uint32_t row = first; row < end_of_tile(half, first); row++)
            sweep_row(half, other, row, news, changes);
        for (uint32_t vector = 0; vector < vectors; vector++) {
            if (!vector_any(changes[vector]))
                continue;
            put_tile(half, first, vector);
            other->changed[vector] |= changes[vector];
            changes[vector] = (cell_vector){0};
            progress = true;
        }
    }
    return progress;
}

static void solve_frame(const struct analysis *analysis, const uint32_t men[SIDES],
                        struct scratch *scratch)
{
    /* Equal forces with their men placed alike make a frame whose halves are one and the same. */
    const int count = analysis->tables[0] == analysis->tables[1] && men[0] == men[1] ? 1 : SIDES;
    const uint32_t *sets = analysis->tables[0]->layout.sets;
    scratch->unreported += (uint64_t)count * sets[MOVER_KINGS] * sets[OTHER_KINGS];
    if (scratch->unreported >= REPORT_CELLS) {
        work_advance(analysis->work, scratch->unreported, scratch->thread);
        scratch->unreported = 0;
    }
    struct half halves[SIDES];
    for (int side = 0; side < count; side++) {
        if (!make_half(analysis, side, men, scratch, &halves[side]))
            return;
        open_half(analysis, &halves[side], scratch);
    }
    for (int turn = 0; !table_job_is_stopped(analysis->work->job); turn++) {
        const int side = turn % count;
        if (!sweep(&halves[side], &halves[count - 1 - side], scratch->line) && turn > 0)
            break;
    }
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

/* Fills in the captures, which a file leaves out, for one set of the mover's men. */
static void restore_frames(void *context, size_t item, int thread)
{
    const struct analysis *analysis = context;
    struct scratch *scratch = &analysis->scratches[thread];
    uint32_t men[SIDES] = {(uint32_t)item, 0};
    for (; men[1] < analysis->tables[0]->layout.sets[OTHER_MEN]; men[1]++) {
        struct half half;
        if (make_half(analysis, 0, men, scratch, &half))
            open_half(analysis, &half, scratch);
    }
}

/* ---- Tables ---- */

/* Gives the threads room for the frames of the analysis's tables. Free it even after a failure. */
static bool scratches_make(struct analysis *analysis, struct error *error)
{
    const uint32_t *sets = analysis->tables[0]->layout.sets;
    const size_t vectors[SIDES] = {vectors_for(sets[MOVER_KINGS]), vectors_for(sets[OTHER_KINGS])};
    const size_t line = (MAX_COUNTED_GROUP + 1) * (vectors[0] + vectors[1]);
    const int threads = analysis->work->threads;
    analysis->threads = sets[MOVER_MEN] < (uint32_t)threads ? (int)sets[MOVER_MEN] : threads;
    analysis->scratches = xcalloc((size_t)analysis->threads, sizeof *analysis->scratches);
    for (int thread = 0; thread < analysis->threads; thread++) {
        /* These have cache lines to themselves. */
        struct scratch *scratch = &analysis->scratches[thread];
        scratch->thread = thread;
        scratch->line = large_alloc(line * sizeof(cell_vector));
        for (int side = 0; side < SIDES; side++) {
            scratch->rows[side] =
                large_alloc(VECTOR_CELLS * vectors[0] * vectors[1] * sizeof(struct open_cells));
            scratch->changed[side] = large_alloc(line * sizeof(cell_vector));
            if (!scratch->line || !scratch->rows[side] || !scratch->changed[side])
                return error_no_memory(error);
        }
    }
    return true;
}

static void scratches_free(const struct analysis *analysis)
{
    for (int thread = 0; thread < analysis->threads; thread++) {
        const struct scratch *scratch = &analysis->scratches[thread];
        if (scratch->unreported > 0)
            work_advance(analysis->work, scratch->unreported, 0);
        large_free(scratch->line);
        for (int side = 0; side < SIDES; side++) {
            large_free(scratch->rows[side]);
            large_free(scratch->changed[side]);
        }
    }
    free(analysis->scratches);
}

/* Gives the positions with a capture their values, in the unpacked tables that come before one. */
static bool restore_before(struct analysis *analysis, const struct table *end, struct error *error)
{
    analysis->restoring = true;
    for (struct table *table = analysis->work->tablebase->tables; table < end; table++) {
        if (!table->cells || table->has_captures)
            continue;
        analysis->tables[0] = table;
        table->has_captures = scratches_make(analysis, error);
        if (table->has_captures)
            parallel_each(analysis->threads, table->layout.sets[MOVER_MEN], restore_frames,
                          analysis);
        scratches_free(analysis);
        if (!table->has_captures || !table_job_goes_on(analysis->work->job, error))
            return false;
    }
    analysis->restoring = false;
    return true;
}

/* Fills the zeroed cells of a table and its twin. A cell that is no position stays CELL_UNKNOWN. */
static bool solve_pair(struct analysis *analysis, struct table *table, struct table *twin,
                       struct error *error)
{
    /* The threads share out the sets of the first table's men, so it is the one with more. */
    const bool swap = twin->summary.mover.men > table->summary.mover.men;
    analysis->tables[swap] = table;
    analysis->tables[!swap] = twin;
    const struct table_layout *layout = &analysis->tables[0]->layout;
    for (int side = 0; side < SIDES; side++)
        analysis->advances[side] = set_advances(analysis->tables[side]->layout.pieces[MOVER_MEN]);
    const bool ready = scratches_make(analysis, error);
    analysis->advance = LAST_MAN_RANK * (layout->pieces[MOVER_MEN] + layout->pieces[OTHER_MEN]);
    for (; ready && analysis->advance >= 0; analysis->advance--)
        parallel_each(analysis->threads, layout->sets[MOVER_MEN], solve_frames, analysis);
    scratches_free(analysis);
    free(analysis->advances[0]);
    free(analysis->advances[1]);
    return ready && table_job_goes_on(analysis->work->job, error);
}

static bool allocate(struct table *table, struct error *error)
{
    table_drop_cells(table);
    table->cells = large_alloc(table->layout.cells);
    return table->cells || error_no_memory(error);
}

/* Gives a table and its twin their cells, or none. Their successors are unpacked. */
static bool retrograde_solve(struct work *work, struct table *table, struct error *error)
{
    struct table *twin = tablebase_twin(work->tablebase, table);
    struct analysis analysis = {.work = work};
    for (int kings = 0; kings <= MAX_COUNTED_GROUP && kings < layout_pieces(&table->layout);
         kings++)
        lanes_make(&analysis.lanes[kings], &work->lists.of_size[kings], kings);
    const bool solved = restore_before(&analysis, table < twin ? table : twin, error) &&
                        allocate(table, error) && allocate(twin, error) &&
                        solve_pair(&analysis, table, twin, error);
    table->has_captures = twin->has_captures = solved;
    if (!solved) {
        table_drop_cells(table);
        table_drop_cells(twin);
    }
    for (int kings = 0; kings <= MAX_COUNTED_GROUP; kings++) {
        free(analysis.lanes[kings].occupied);
        free(analysis.lanes[kings].with_king);
    }
    return solved;
}

/* ---- Compressing and storing ---- */

enum {
    COMPRESSION_LEVEL = 1 /* level 6 saves 8% of the disk, and takes half as long again in all */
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

/* Copies and counts a block's cells. Those that are never read get whatever compresses best: the
 * value before them. */
static void gather(const struct packing *packing, uint32_t block, uint64_t counts[], uint8_t kept[])
{
    const struct table *table = packing->table;
    const uint8_t *cells = table->cells + (size_t)block * BLOCK_CELLS;
    const uint32_t count = table_block_cells(table, block);
    struct index_walk walk = walk_from(&table->layout, &packing->work->lists, block * BLOCK_CELLS);
    uint8_t last = CELL_DRAW;
    for (uint32_t i = 0; i < count; walk_to_next_run(&walk)) {
        const uint64_t men = walk_squares(&walk, MOVER_MEN);
        const uint64_t prey = walk_squares(&walk, OTHER_MEN) | walk_squares(&walk, OTHER_KINGS);
        const uint64_t vacant = CHECKERS_DARK & ~(men | prey);
        const uint64_t *kings = walk.squares[MOVER_KINGS] + walk.numbers[MOVER_KINGS];
        const uint32_t run = table->layout.sets[MOVER_KINGS] - walk.numbers[MOVER_KINGS];
        for (const uint32_t end = count - i < run ? count : i + run; i < end; i++, kings++) {
            const uint8_t cell = cells[i];
            const bool quiet = !checkers_leapers(men | *kings, *kings, prey, vacant & ~*kings);
            counts[cell]++;
            /* A branch here would be a guess. */
            last ^= (uint8_t)((last ^ cell) * (quiet & (cell != CELL_UNKNOWN)));
            kept[i] = last;
        }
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
    const size_t size = ZSTD_compressCCtx(packer->compressor, packed, sizeof packed, cells, count,
                                          COMPRESSION_LEVEL);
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

bool retrograde_build(struct work *work, struct table *table, bool must_store, struct error *error)
{
    struct table *twin = tablebase_twin(work->tablebase, table);
    return work_unpack_successors(work, table, error) && retrograde_solve(work, table, error) &&
           store(work, table, must_store, error) &&
           (twin == table || store(work, twin, must_store, error));
}
