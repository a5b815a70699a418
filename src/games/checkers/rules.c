#include "games/checkers/checkers.h"

#include "games/steps.h"

/* What stays the same while one piece's jumps are followed. */
struct jumper {
    struct move_list *list;
    uint64_t empty;      /* includes the square that the piece left */
    unsigned directions; /* a bit for each direction of `jump_step` that it may take */
};

enum {
    DIRECTIONS_UP = 0x3,
    DIRECTIONS_DOWN = 0xc
};

/* Where the pieces on `squares` land by one leap over `prey` in the direction of `step`. */
static inline uint64_t leap_landings(uint64_t squares, uint64_t prey, uint64_t empty, int step)
{
    return (step > 0 ? (squares << step & prey) << step : (squares >> -step & prey) >> -step) &
           empty;
}

/* The directions in which the piece on `square` can leap over one of `prey`. */
static inline unsigned open_leaps(const struct jumper *jumper, int square, uint64_t prey)
{
    unsigned open = 0;
#pragma GCC unroll 4
    for (uint32_t direction = 0; direction < 4; direction++)
        open |=
            (unsigned)(leap_landings(bit(square), prey, jumper->empty, jump_step(direction)) != 0)
            << direction;
    return open & jumper->directions;
}

/* Adds every way to finish a jump that has come as far as `move` and can go on along `leaps`. A
 * man on the far row has no leap left, which is how crowning ends the turn. */
static void add_jumps(const struct jumper *jumper, struct move move, uint64_t prey, uint64_t leaps)
{
    while (leaps != 0) {
        const uint32_t direction = (uint32_t)bits_pop(&leaps);
        const int step = jump_step(direction);
        const struct move longer = {
            .from = move.from,
            .to = (uint8_t)(move.to + 2 * step),
            .captures = (uint8_t)(move.jumps + 1),
            .jumps = (uint8_t)(move.jumps + 1),
            .path = move.path | direction << 2 * move.jumps,
        };
        const uint64_t remaining = prey ^ bit(move.to + step);
        const unsigned onward = open_leaps(jumper, longer.to, remaining);
        if (onward != 0)
            add_jumps(jumper, longer, remaining, onward);
        else if (jumper->list->count < MAX_MOVES)
            jumper->list->moves[jumper->list->count++] = longer;
    }
}

__attribute__((noinline)) static void generate_jumps(const struct position *position,
                                                     uint64_t jumpers, struct move_list *list)
{
    const unsigned forward = position->turn == SIDE_WHITE ? DIRECTIONS_UP : DIRECTIONS_DOWN;
    const uint64_t prey = position->pieces[side_other(position->turn)];
    list->count = 0;
    while (jumpers != 0) {
        const int from = bits_pop(&jumpers);
        const struct jumper jumper = {
            .list = list,
            .empty = checkers_empty(position) | bit(from),
            .directions =
                bits_has(position->kings, from) ? DIRECTIONS_UP | DIRECTIONS_DOWN : forward,
        };
        const struct move start = {.from = (uint8_t)from, .to = (uint8_t)from};
        add_jumps(&jumper, start, prey, open_leaps(&jumper, from, prey));
    }
}

/* Most captures are a man's single leap, and those can be listed a direction at a time. Returns
 * false, with nothing listed, if any of the mover's captures may be of another kind. */
static inline __attribute__((always_inline)) bool
generate_single_leaps(enum side side, const struct position *position, uint64_t jumpers,
                      struct move_list *list)
{
    const uint64_t empty = checkers_empty(position);
    const uint64_t prey = position->pieces[side_other(side)];
    const uint32_t left = side == SIDE_WHITE ? 0 : 2;
    const uint32_t right = left + 1;
    const uint64_t leftward = leap_landings(jumpers, prey, empty, jump_step(left));
    const uint64_t rightward = leap_landings(jumpers, prey, empty, jump_step(right));
    const uint64_t onward = leap_landings(leftward | rightward, prey, empty, jump_step(left)) |
                            leap_landings(leftward | rightward, prey, empty, jump_step(right));
    if ((onward | (jumpers & position->kings)) != 0)
        return false;
    struct move *end = list->moves;
    end = add_moves(end, leftward, 2 * jump_step(left),
                    (struct move){.captures = 1, .jumps = 1, .path = left});
    end = add_moves(end, rightward, 2 * jump_step(right),
                    (struct move){.captures = 1, .jumps = 1, .path = right});
    list->count = (int)(end - list->moves);
    return true;
}

static inline __attribute__((always_inline)) void
generate_for(enum side side, const struct position *position, struct move_list *list)
{
    const uint64_t jumpers = checkers_jumpers(position, side);
    if (jumpers != 0) {
        if (!generate_single_leaps(side, position, jumpers, list))
            generate_jumps(position, jumpers, list);
        return;
    }
    const uint64_t empty = position->pieces[side_other(side)] != 0 ? checkers_empty(position) : 0;
    const uint64_t rising = checkers_rising(position, side);
    const uint64_t falling = checkers_falling(position, side);
    struct move *end = list->moves;
    end = add_moves(end, rising << 7 & empty, 7, PLAIN_STEP);
    end = add_moves(end, rising << 9 & empty, 9, PLAIN_STEP);
    end = add_moves(end, falling >> 9 & empty, -9, PLAIN_STEP);
    end = add_moves(end, falling >> 7 & empty, -7, PLAIN_STEP);
    list->count = (int)(end - list->moves);
}

void checkers_generate(const struct position *position, struct move_list *list)
{
    if (position->turn == SIDE_WHITE)
        generate_for(SIDE_WHITE, position, list);
    else
        generate_for(SIDE_BLACK, position, list);
}

bool checkers_allows_step(const struct position *position, struct move move)
{
    const enum side side = position->turn;
    const uint64_t movers =
        move.to > move.from ? checkers_rising(position, side) : checkers_falling(position, side);
    return bits_has(movers, move.from) && bits_has(checkers_empty(position), move.to) &&
           position->pieces[side_other(side)] != 0 && checkers_jumpers(position, side) == 0;
}

static inline uint64_t captured_squares(struct move move)
{
    uint64_t captured = 0;
    int square = move.from;
    for (int i = 0; i < move.jumps; i++) {
        const int step = jump_step(move.path >> 2 * i);
        captured |= bit(square + step);
        square += 2 * step;
    }
    return captured;
}

void checkers_play(const struct position *before, struct move move, struct position *after)
{
    const enum side side = before->turn;
    const uint64_t from = bit(move.from);
    const uint64_t to = bit(move.to);
    const uint64_t captured = captured_squares(move);
    /* A man cannot land on its own back row, so either edge row means a king. */
    const uint64_t edges = checkers_crowning_row(SIDE_WHITE) | checkers_crowning_row(SIDE_BLACK);
    const uint64_t crowned = (before->kings & from) != 0 ? to : to & edges;
    after->pieces[side] = before->pieces[side] ^ from ^ to;
    after->pieces[side_other(side)] = before->pieces[side_other(side)] ^ captured;
    after->kings = (before->kings & ~(from | captured)) | crowned;
    after->turn = (uint8_t)side_other(side);
    after->files = BOARD_WIDTH;
    after->ranks = BOARD_WIDTH;
}

enum result checkers_outcome(const struct position *position, const char **why)
{
    const enum side mover = position->turn;
    const bool wiped_out = position->pieces[SIDE_WHITE] == 0 || position->pieces[SIDE_BLACK] == 0;
    if (!wiped_out &&
        (checkers_steppers(position, mover) != 0 || checkers_jumpers(position, mover) != 0))
        return RESULT_UNFINISHED;
    if (why != NULL)
        *why = wiped_out ? "took the last piece" : "left the opponent with no move";
    return result_win_for(position->pieces[side_other(mover)] == 0 ? mover : side_other(mover));
}

bool checkers_reversible(const struct position *before, struct move move)
{
    return move.captures == 0 && bits_has(before->kings, move.from);
}

static bool validate_side(const struct position *position, enum side side, struct error *error)
{
    const uint64_t pieces = position->pieces[side];
    const uint64_t uncrowned = pieces & ~position->kings & checkers_crowning_row(side);
    if (bits_count(pieces) > CHECKERS_MOST_PIECES)
        return error_set(error, "bad-position",
                         "%s has too many pieces: %d, where a side starts with %d.",
                         side_title(side), bits_count(pieces), CHECKERS_MOST_PIECES);
    if (uncrowned == 0)
        return true;
    const int number = checkers_number(bits_first(uncrowned));
    return error_set(error, "bad-position",
                     "%s has an uncrowned man on %d, which is on its crowning row. A king is "
                     "written K%d.",
                     side_title(side), number, number);
}

bool checkers_validate(const struct position *position, struct error *error)
{
    if (position->files != BOARD_WIDTH || position->ranks != BOARD_WIDTH)
        return error_set(error, "bad-position", "Checkers is played on an 8x8 board, not %dx%d.",
                         position->files, position->ranks);
    const uint64_t light = position_occupied(position) & ~CHECKERS_DARK;
    if (light != 0)
        return error_set(error, "bad-position",
                         "The piece on %c%d is on a light square. With White at the bottom, a1 is "
                         "dark.",
                         'a' + square_file(bits_first(light)), 1 + square_rank(bits_first(light)));
    if ((position->pieces[SIDE_WHITE] & position->pieces[SIDE_BLACK]) != 0)
        return error_set(error, "bad-position", "A square is used twice.");
    if (position_occupied(position) == 0)
        return error_set(error, "bad-position", "Neither side has a piece.");
    return validate_side(position, SIDE_WHITE, error) && validate_side(position, SIDE_BLACK, error);
}

bool checkers_start_sized(int files, int ranks, struct position *position, struct error *error)
{
    if (files != BOARD_WIDTH || ranks != BOARD_WIDTH)
        return error_set(error, "bad-position", "Checkers is played on an 8x8 board only.");
    *position = (struct position)CHECKERS_START;
    return true;
}

void checkers_mirror(const struct position *position, struct position *twin)
{
    *twin = *position;
    twin->pieces[SIDE_WHITE] = bits_reverse(position->pieces[SIDE_BLACK]);
    twin->pieces[SIDE_BLACK] = bits_reverse(position->pieces[SIDE_WHITE]);
    twin->kings = bits_reverse(position->kings);
    twin->turn = (uint8_t)side_other(position->turn);
}
