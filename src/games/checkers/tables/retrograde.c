/* With the men fixed, the kings' steps form a small closed game, which here is called a frame. A
 * man's move or a capture leaves the frame for good. So frames are solved from the most advanced
 * men backward, each within the processor's cache, and those of equal advance side by side. */
#include "games/checkers/tables/retrograde.h"

#include "base/parallel.h"
#include "games/checkers/tables/cell.h"
#include "games/checkers/tables/lookup.h"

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
    for (uint32_t row = 0; row < half->rows && !work_is_stopped(work); row++) {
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
        if (!scratch->present[cell] || work_is_stopped(analysis->work))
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
        if (work_is_stopped(analysis->work))
            return;
        const uint32_t men[SIDES] = {(uint32_t)item, (uint32_t)(at - advances)};
        solve_frame(analysis, men, &analysis->scratches[thread]);
    }
}

/* The sum of the ranks of each set of the mover's men, or NULL when memory ran out. */
static uint8_t *list_advances(const struct work *work, const struct table_layout *layout)
{
    const uint64_t *sets = work->lists.of_size[layout->pieces[MOVER_MEN]].squares[SIDE_WHITE];
    uint8_t *advances = calloc(layout->sets[MOVER_MEN], 1);
    for (uint32_t number = 0; advances && number < layout->sets[MOVER_MEN]; number++)
        for (uint64_t left = sets[number]; left;)
            advances[number] += (uint8_t)square_rank(bits_pop(&left));
    return advances;
}

static bool make_scratches(struct analysis *analysis, int threads)
{
    const struct table_layout *layout = &analysis->tables[0]->layout;
    const size_t cells = (size_t)SIDES * layout->sets[OTHER_KINGS] * layout->sets[MOVER_KINGS];
    analysis->scratches = calloc((size_t)threads, sizeof *analysis->scratches);
    for (int thread = 0; analysis->scratches && thread < threads; thread++) {
        /* The spare bytes keep the smallest of these off each other's cache lines. */
        analysis->scratches[thread].untried = malloc(cells + CELL_COUNT);
        analysis->scratches[thread].thread = thread;
        if (!analysis->scratches[thread].untried)
            return false;
    }
    return analysis->scratches != NULL;
}

bool retrograde_solve(struct work *work, struct table *table, struct error *error)
{
    /* The threads share out the sets of the first table's men, so it is the one with more. */
    struct table *twin = tablebase_twin(work->tablebase, table);
    const bool swap = twin->summary.mover.men > table->summary.mover.men;
    struct analysis analysis = {.work = work, .tables = {swap ? twin : table, swap ? table : twin}};
    const struct table_layout *layout = &analysis.tables[0]->layout;
    const uint32_t items = layout->sets[MOVER_MEN];
    const int threads = items < (uint32_t)work->threads ? (int)items : work->threads;
    for (int side = 0; side < SIDES; side++)
        analysis.advances[side] = list_advances(work, &analysis.tables[side]->layout);
    const bool ready =
        analysis.advances[0] && analysis.advances[1] && make_scratches(&analysis, threads);

    analysis.advance = LAST_MAN_RANK * (layout->pieces[MOVER_MEN] + layout->pieces[OTHER_MEN]);
    for (; ready && analysis.advance >= 0; analysis.advance--)
        parallel_each(threads, items, solve_frames, &analysis);

    for (int thread = 0; analysis.scratches && thread < threads; thread++) {
        work_advance(work, analysis.scratches[thread].unreported, 0);
        free(analysis.scratches[thread].untried);
    }
    free(analysis.scratches);
    free(analysis.advances[0]);
    free(analysis.advances[1]);
    return ready ? work_goes_on(work, error) : error_no_memory(error);
}
