#include "games/checkers/tables/lookup.h"

#include "games/checkers/tables/cell.h"

/* What a look-up has met on its way. */
struct lookup {
    struct tablebase *tablebase;
    bool counted; /* every table held lengths */
    bool spoiled; /* a file was damaged */
};

static uint32_t cell_index(const struct table *table, const struct set_number sets[GROUPS])
{
    return layout_index(&table->layout, sets[MOVER_MEN].number, sets[OTHER_MEN].number,
                        sets[OTHER_KINGS].number, sets[MOVER_KINGS].number);
}

static uint8_t read_packed(struct tablebase *tablebase, const struct table *table,
                           const struct set_number sets[GROUPS])
{
    uint8_t cell;
    if (table->sliced) {
        struct army_place row = table->rows->places[sets[OTHER_MEN].number];
        struct army_place lane = table->lanes->places[sets[MOVER_MEN].number];
        row.index += sets[OTHER_KINGS].number;
        lane.index += sets[MOVER_KINGS].number;
        cell = block_cache_lane(tablebase->cache, table, row, lane);
    } else {
        cell = block_cache_cell(tablebase->cache, table, cell_index(table, sets));
    }
    if (cell == CELL_UNKNOWN) {
        struct error warning;
        tablebase_blame(tablebase, table, &warning);
        tablebase_warn(tablebase, &warning);
    }
    return cell;
}

/* The cell of a position with no capture to make. */
static uint8_t read_cell(struct lookup *lookup, const struct position *position)
{
    const uint64_t white = position->pieces[SIDE_WHITE];
    const uint64_t black = position->pieces[SIDE_BLACK];
    const struct set_number men[SIDES] = {set_number(white & ~position->kings, SIDE_WHITE),
                                          set_number(black & ~position->kings, SIDE_BLACK)};
    const struct set_number kings[SIDES] = {set_number(white & position->kings, SIDE_WHITE),
                                            set_number(black & position->kings, SIDE_BLACK)};
    const enum side mover = position->turn;
    const enum side other = side_other(mover);
    const struct set_number sets[GROUPS] = {men[mover], men[other], kings[other], kings[mover]};
    const struct table *table =
        tablebase_table(lookup->tablebase, (struct force){men[mover].size, kings[mover].size},
                        (struct force){men[other].size, kings[other].size});
    lookup->counted &= table->counted;
    return table->cells ? table->cells[cell_index(table, sets)]
                        : read_packed(lookup->tablebase, table, sets);
}

static uint8_t find_cell(struct lookup *lookup, const struct position *position);

/* Puts the jumping piece down, and returns what the capture is worth. */
static uint8_t land(struct lookup *lookup, struct position after, uint64_t square, bool king)
{
    const uint64_t end_rows = rank_squares(0) | rank_squares(BOARD_WIDTH - 1);
    after.pieces[after.turn] |= square;
    after.kings |= king ? square : square & end_rows;
    after.turn = (uint8_t)side_other(after.turn);
    const uint8_t cell = after.pieces[after.turn] ? find_cell(lookup, &after) : CELL_LOSS;
    lookup->spoiled |= cell == CELL_UNKNOWN;
    return cell_before(cell);
}

/* The enemy pieces that a piece on `square` can jump. */
static uint64_t victims(const struct position *position, uint64_t square, bool king)
{
    const uint64_t empty = checkers_empty(position);
    const uint64_t up = (square << 7 & empty >> 7) | (square << 9 & empty >> 9);
    const uint64_t down = (square >> 7 & empty << 7) | (square >> 9 & empty << 9);
    const uint64_t forward = position->turn == SIDE_WHITE ? up : down;
    return (king ? up | down : forward) & position->pieces[side_other(position->turn)];
}

/* The best way on for a piece that has been lifted from the board at `square`. */
static uint8_t jump(struct lookup *lookup, const struct position *position, int square, bool king)
{
    uint64_t left = victims(position, bit(square), king);
    if (!left)
        return land(lookup, *position, bit(square), king);
    uint8_t best = CELL_UNKNOWN;
    while (left) {
        const int victim = bits_pop(&left);
        struct position after = *position;
        after.pieces[side_other(after.turn)] ^= bit(victim);
        after.kings &= ~bit(victim);
        best = cell_better(best, jump(lookup, &after, 2 * victim - square, king));
    }
    return best;
}

static uint8_t find_cell(struct lookup *lookup, const struct position *position)
{
    uint64_t jumpers = checkers_jumpers(position, position->turn);
    if (!jumpers)
        return read_cell(lookup, position);
    uint8_t best = CELL_UNKNOWN;
    while (jumpers) {
        const int square = bits_pop(&jumpers);
        struct position lifted = *position;
        lifted.pieces[lifted.turn] ^= bit(square);
        lifted.kings &= ~bit(square);
        best = cell_better(best, jump(lookup, &lifted, square, bits_has(position->kings, square)));
    }
    return lookup->spoiled ? CELL_UNKNOWN : best;
}

uint8_t lookup_cell(struct tablebase *tablebase, const struct position *position)
{
    return find_cell(&(struct lookup){.tablebase = tablebase}, position);
}

struct exact_value lookup_value(struct tablebase *tablebase, const struct position *position)
{
    if (!position->pieces[position->turn])
        return cell_value(CELL_LOSS);
    if (!position->pieces[side_other(position->turn)])
        return (struct exact_value){VALUE_WIN, 0};
    if (bits_count(position_occupied(position)) > atomic_load(&tablebase->pieces))
        return cell_value(CELL_UNKNOWN);
    struct lookup lookup = {.tablebase = tablebase, .counted = true};
    struct exact_value found = cell_value(find_cell(&lookup, position));
    if (!lookup.counted)
        found.plies = PLIES_UNKNOWN;
    return found;
}
