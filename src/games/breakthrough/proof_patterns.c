/* How race patterns follow from one another. The rules give only the wins in 1 and 3 plies; every
 * other pattern is built from those, a move at a time.
 *
 * Every pattern keeps the loser off its far row, so a move that wins the game fits none. */
#include "core/proof.h"
#include "games/breakthrough/rules.h"

#include <assert.h>

enum {
    LEFT,
    STRAIGHT,
    RIGHT,
    DIRECTIONS
};

static inline uint64_t stepped(enum side side, uint64_t squares, int direction)
{
    const uint64_t ahead = breakthrough_ahead(side, squares);
    if (direction == STRAIGHT)
        return ahead;
    return direction == LEFT ? (ahead & ~file_squares(0)) >> 1
                             : (ahead & ~file_squares(BOARD_WIDTH - 1)) << 1;
}

/* The squares from which the side steps onto these. */
static inline uint64_t origins(enum side side, uint64_t squares, int direction)
{
    return stepped(side_other(side), squares, RIGHT - direction);
}

/* A pattern names no square off the board. */
static inline uint64_t row_of(const struct position *position, enum side side, int row)
{
    return breakthrough_row(position, side, row) & breakthrough_board(position);
}

static struct pattern before_win(struct move move, const struct pattern *after)
{
    const enum side winner = after->winner;
    const enum side loser = side_other(winner);
    const uint64_t from = bit(move.from);
    const uint64_t to = bit(move.to);
    const bool straight = square_file(move.from) == square_file(move.to);
    assert(after->turn == loser);
    struct pattern pattern = *after;
    pattern.held[winner] = (after->held[winner] & ~to) | from;
    pattern.clear[winner] = (after->clear[winner] & ~from) | to;
    pattern.clear[loser] = (after->clear[loser] & ~to) | from | (straight ? to : 0);
    pattern.turn = (uint8_t)winner;
    pattern.plies++;
    return pattern;
}

/* A piece on the last row but one has a diagonal step that nothing can stop. */
static struct pattern intruder_wins(const struct position *position, enum side side, uint64_t piece)
{
    struct pattern pattern = {.turn = (uint8_t)side, .winner = (uint8_t)side, .plies = 1};
    pattern.held[side] = piece;
    pattern.clear[side_other(side)] = piece | row_of(position, side, 0);
    return pattern;
}

/* So does one that gets there where no guard can take it, unless the other side is there first. */
static struct pattern entry_wins(const struct position *position, enum side side, uint64_t from,
                                 uint64_t to)
{
    const enum side other = side_other(side);
    struct pattern inside = intruder_wins(position, side, to);
    inside.clear[other] |=
        (breakthrough_attacks(side, to) & breakthrough_board(position)) | row_of(position, side, 1);
    inside.turn = (uint8_t)other;
    inside.plies++;
    const struct move entry = {.from = (uint8_t)bits_first(from), .to = (uint8_t)bits_first(to)};
    return before_win(entry, &inside);
}

static int threats(const struct position *position, enum side side,
                   struct pattern found[MAX_THREATS])
{
    const enum side other = side_other(side);
    const uint64_t own = position->pieces[side];
    const uint64_t foe = position->pieces[other];
    int count = 0;
    for (uint64_t inside = own & breakthrough_row(position, other, 1); inside;)
        found[count++] = intruder_wins(position, side, bit(bits_pop(&inside)));
    if (count > 0 || foe & breakthrough_row(position, side, 1))
        return count;
    const uint64_t guarded = breakthrough_attacks(other, foe);
    for (uint64_t near = own & breakthrough_row(position, other, 2); near;) {
        const uint64_t from = bit(bits_pop(&near));
        uint64_t entries = breakthrough_reach(position, side, from) & ~guarded;
        while (entries && count < MAX_THREATS)
            found[count++] = entry_wins(position, side, from, bit(bits_pop(&entries)));
    }
    return count;
}

/* Adds to `pattern` what `after` asks of the squares that a move into it leaves alone, and to
 * `answered` the first squares of all moves that then lead into it. A demand that the position
 * does not meet can be met by one move only. */
static void answer_with(const struct position *position, const struct pattern *after,
                        struct pattern *pattern, uint64_t answered[DIRECTIONS])
{
    const enum side loser = position->turn;
    const enum side winner = side_other(loser);
    const uint64_t own = position->pieces[loser];
    const uint64_t foe = position->pieces[winner];
    const uint64_t to_leave = after->clear[loser] & own;
    const uint64_t to_enter = (after->clear[winner] & foe) | (after->held[loser] & ~own);
    assert(after->winner == winner && after->turn == winner);
    assert(!bits_several(to_leave) && !bits_several(to_enter) && !(after->held[winner] & ~foe));
    const uint64_t from = (to_leave ? to_leave : UINT64_MAX) & ~after->held[loser];
    const uint64_t to =
        (to_enter ? to_enter : UINT64_MAX) & ~after->clear[loser] & ~after->held[winner];
    for (int direction = LEFT; direction < DIRECTIONS; direction++)
        answered[direction] |= from & origins(loser, to, direction);
    pattern->held[winner] |= after->held[winner];
    pattern->clear[winner] |= after->clear[winner] & ~foe;
    pattern->held[loser] |= after->held[loser] & own;
    pattern->clear[loser] |= after->clear[loser] & ~own;
    if (after->plies >= pattern->plies)
        pattern->plies = (uint8_t)(after->plies + 1);
}

/* A move with no answer must be as impossible in the pattern as it is in the position: either no
 * piece stands on its first square, or one stands in its way. */
static struct pattern before_loss(const struct position *position, const struct pattern after[],
                                  int count)
{
    const enum side loser = position->turn;
    const enum side winner = side_other(loser);
    const uint64_t own = position->pieces[loser];
    const uint64_t board = breakthrough_board(position);
    struct pattern pattern = {.turn = (uint8_t)loser, .winner = (uint8_t)winner};
    uint64_t answered[DIRECTIONS] = {0};
    for (int i = 0; i < count; i++)
        answer_with(position, &after[i], &pattern, answered);
    answered[STRAIGHT] |= origins(loser, pattern.held[winner], STRAIGHT);
    pattern.clear[loser] |= row_of(position, winner, 0);
    for (int direction = LEFT; direction < DIRECTIONS; direction++) {
        const uint64_t open = origins(loser, board, direction) & board & ~answered[direction];
        const uint64_t obstacles = stepped(loser, open & own, direction);
        assert(!(obstacles & ~(direction == STRAIGHT ? position_occupied(position) : own)));
        pattern.clear[loser] |= open & ~own;
        pattern.held[loser] |= obstacles & own;
        pattern.held[winner] |= obstacles & ~own;
    }
    return pattern;
}

/* The rows nearest to a side's home. */
static uint64_t home_rows(const struct position *position, enum side side, int count)
{
    uint64_t rows = 0;
    for (int row = 0; row < count; row++)
        rows |= breakthrough_row(position, side, row);
    return rows;
}

/* The first square of the four rows that follow so many from a side's home, or as near as fit. */
static int rows_beyond(const struct position *position, enum side side, int skipped)
{
    const int rows = SIGNATURE_SQUARES / BOARD_WIDTH;
    const int first = side == SIDE_WHITE ? skipped : position->ranks - skipped - rows;
    return first > 0 ? first * BOARD_WIDTH : 0;
}

/* A proof is mostly about the loser's end of the board. */
static struct pattern_filing filing(const struct position *position, enum side winner)
{
    const int cut = position->ranks < 6; /* a short board's views would leave too little out */
    const struct {
        int winner_rows, loser_rows;
    } views[PATTERN_VIEWS] = {{4 - cut, 1}, {3 - cut, 3 - cut}};
    const enum side loser = side_other(winner);
    struct pattern_filing result;
    for (int i = 0; i < PATTERN_VIEWS; i++) {
        result.views[i][winner] = home_rows(position, loser, views[i].winner_rows);
        result.views[i][loser] = home_rows(position, loser, views[i].loser_rows);
    }
    result.signatures[winner] = rows_beyond(position, loser, views[1].winner_rows);
    result.signatures[loser] = rows_beyond(position, loser, views[0].loser_rows);
    return result;
}

static void mover_view(const struct position *position, uint64_t pieces[SIDES])
{
    const int unused = (BOARD_WIDTH - position->ranks) * BOARD_WIDTH;
    for (int side = 0; side < SIDES; side++)
        pieces[side] = position->turn == SIDE_WHITE
                           ? position->pieces[side]
                           : __builtin_bswap64(position->pieces[!side]) >> unused;
}

const struct game_patterns breakthrough_patterns = {.threats = threats,
                                                    .before_win = before_win,
                                                    .before_loss = before_loss,
                                                    .filing = filing,
                                                    .mover_view = mover_view};
