/* One army of the mover's is played against all the armies of a band at once. Its jumps are
 * followed with a mask of the lanes in which they can be made, and each ends in one row of a
 * smaller slice. Everything here is on the board as the mover sees it. */
#include "games/checkers/tables/captures.h"

#include <stdlib.h>
#include <string.h>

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

struct hunt {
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

static inline bool turn_to(struct hunt *hunt, struct outcome_row *row, const struct band *band)
{
    if (band != row->band) {
        row->band = band;
        row->values = store_row(hunt->store, row->mover, band);
        hunt->failed |= !row->values;
    }
    return row->values != NULL;
}

static void take_one(struct hunt *hunt, struct outcome_row *row, int victim, struct trail trail)
{
    uint64_t *lanes = memset(hunt->ended, 0, hunt->prey.words * sizeof *lanes);
    for (size_t i = 0; i < trail.count; i++)
        lanes[trail.traces[i].word] = trail.traces[i].ended;
    value_word *best = hunt->best;
    const struct lane_run *end = hunt->prey.end_run[victim / 2];
    for (const struct lane_run *run = hunt->prey.first_run[victim / 2]; run < end; run++) {
        if (!turn_to(hunt, row, run->band))
            return;
        const value_word found = row->values[run->source_word] >> run->source_first << run->first;
        best[run->word] |= found & (run->lanes & lanes[run->word]);
    }
}

static void take_several(struct hunt *hunt, struct outcome_row *row, uint64_t victims,
                         struct trail trail)
{
    for (size_t i = 0; i < trail.count; i++) {
        const uint32_t word = trail.traces[i].word;
        for (uint64_t left = trail.traces[i].ended & ~hunt->best[word][PLANE_WON]; left;) {
            const int lane = bits_pop(&left);
            const struct army army =
                store_army(hunt->store, hunt->prey.band, word * WORD_LANES + (uint32_t)lane);
            const struct army_place source = store_place(hunt->store, army_without(army, victims));
            if (!turn_to(hunt, row, source.band))
                return;
            const value_word found = row->values[source.index / WORD_LANES];
            hunt->best[word] |= (found >> source.index % WORD_LANES & 1) << lane;
        }
    }
}

/* Puts the jumping piece down where it cannot go on, and weighs the result. */
static void land(struct hunt *hunt, int square, uint64_t victims, struct trail trail)
{
    struct army after = hunt->rest;
    const bool crowned = hunt->king || (bit(square) & checkers_crowning_row(SIDE_WHITE));
    *(crowned ? &after.kings : &after.men) |= bit(square);
    struct outcome_row row = {.mover = store_place(hunt->store, after)};
    if (bits_several(victims))
        take_several(hunt, &row, victims, trail);
    else
        take_one(hunt, &row, bits_first(victims), trail);
}

/* The squares that the piece could jump over, in some lane or other. */
static uint64_t leapable(const struct hunt *hunt, int square, uint64_t victims)
{
    const uint64_t free = CHECKERS_DARK & ~(hunt->rest.men | hunt->rest.kings);
    const uint64_t from = bit(square);
    const uint64_t up = (from << 7 & free >> 7) | (from << 9 & free >> 9);
    const uint64_t down = (from >> 7 & free << 7) | (from >> 9 & free << 9);
    return (hunt->king ? up | down : up) & free & hunt->prey.squares & ~victims;
}

/* Follows every way on from `square`, which the piece has reached with so many jumps. */
static void jump(struct hunt *hunt, int square, uint64_t victims, int jumps, struct trail trail)
{
    if (jumps == hunt->prey.pieces) {
        for (size_t i = 0; i < trail.count; i++)
            hunt->best[trail.traces[i].word] |= trail.traces[i].lanes;
        return;
    }
    for (uint64_t left = leapable(hunt, square, victims); left;) {
        const int victim = bits_pop(&left);
        const int landing = 2 * victim - square;
        const uint64_t *over = lanes_on(&hunt->prey, victim);
        const uint64_t *blocked = lanes_on(&hunt->prey, landing);
        struct trail onward = {trail.traces + hunt->prey.words, 0};
        for (struct trace *trace = trail.traces; trace < trail.traces + trail.count; trace++) {
            const uint32_t word = trace->word;
            const uint64_t lanes = trace->lanes & over[word] & ~blocked[word];
            trace->ended &= ~lanes;
            onward.traces[onward.count] = (struct trace){lanes, lanes, word};
            onward.count += lanes != 0;
        }
        if (onward.count > 0)
            jump(hunt, landing, victims | bit(victim), jumps + 1, onward);
    }
    if (jumps > 0)
        land(hunt, square, victims, trail);
}

/* Writes the values of one army against every lane, and returns how many are positions. */
static uint64_t resolve_army(struct hunt *hunt, struct army army, value_word values[])
{
    const struct trail start = {hunt->traces, hunt->prey.words};
    memset(values, 0, start.count * sizeof *values);
    if (army.men & army.kings)
        return 0;
    for (uint32_t word = 0; word < start.count; word++) {
        uint64_t valid = hunt->prey.whole[word];
        for (uint64_t left = army.men | army.kings; left;)
            valid &= ~lanes_on(&hunt->prey, bits_pop(&left))[word];
        start.traces[word] = (struct trace){valid, valid, word};
    }
    hunt->best = values;
    for (uint64_t left = army.men | army.kings; left;) {
        const int square = bits_pop(&left);
        hunt->rest = (struct army){army.men & ~bit(square), army.kings & ~bit(square)};
        hunt->king = bits_has(army.kings, square);
        jump(hunt, square, 0, 0, start);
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

static uint64_t resolve_slice(struct hunt *hunt, const struct slice *slice, value_word rows[])
{
    uint64_t positions = 0;
    const uint32_t armies = slice->lanes->armies;
    for (uint32_t first = 0; first < armies && !hunt->failed; first += WORD_LANES) {
        const uint32_t count = armies - first < WORD_LANES ? armies - first : WORD_LANES;
        for (uint32_t i = 0; i < count; i++)
            positions += resolve_army(hunt, store_army(hunt->store, slice->lanes, first + i),
                                      rows + (size_t)i * hunt->prey.words);
        slice_flip_across(slice, first, count, rows, NULL);
        hunt->failed |= !store_goes_on(hunt->store);
    }
    return positions;
}

bool captures_resolve(struct slice_store *store, struct slice *slice, uint64_t *positions)
{
    const struct band *band = slice->rows;
    const int pieces = band->force.men + band->force.kings;
    const size_t mask_bytes = band->words * sizeof(uint64_t);
    struct hunt hunt = {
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
    if (slice->values && hunt.prey.whole && hunt.prey.occupied && hunt.prey.runs && hunt.traces &&
        hunt.ended && rows) {
        list_prey(&hunt.prey, store);
        *positions = resolve_slice(&hunt, slice, rows);
    } else {
        hunt.failed = !store_starve(store);
    }
    free(hunt.prey.whole);
    free(hunt.prey.occupied);
    free(hunt.prey.runs);
    free(hunt.traces);
    free(hunt.ended);
    free(rows);
    return !hunt.failed;
}
