/* Every quiet position starts as a draw. It is won once a move leads to a loss, and lost once every
 * move leads to a win; the sides take turns to look for those, until neither finds one. The rows of
 * a slice are the armies of the side that is sweeping, so that its moves lead from row to row, and
 * what it finds is flipped across into the twin. */
#include "games/checkers/tables/sweep.h"

#include <stdlib.h>
#include <string.h>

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

bool sweep_solve(struct slice_store *store, const struct slice slices[SIDES])
{
    assert(slices[0].rows == slices[1].lanes && slices[1].rows == slices[0].lanes);
    struct sweeper sweepers[SIDES];
    bool ready = true;
    for (int side = 0; side < SIDES; side++)
        ready &= sweeper_make(&sweepers[side], &slices[side], &slices[!side]);
    ready = (ready || store_starve(store)) && open_rows(store, &sweepers[0]) &&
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
