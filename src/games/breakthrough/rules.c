#include "games/breakthrough/breakthrough.h"

#include "games/steps.h"

#include <assert.h>

static inline __attribute__((always_inline)) void generate_for(enum side side,
                                                               const struct position *position,
                                                               uint64_t targets,
                                                               struct move_list *list)
{
    const int forward = side == SIDE_WHITE ? BOARD_WIDTH : -BOARD_WIDTH;
    const uint64_t ahead = breakthrough_ahead(side, position->pieces[side]);
    const uint64_t left = (ahead & ~file_squares(0)) >> 1;
    const uint64_t right = (ahead & ~file_squares(BOARD_WIDTH - 1)) << 1;
    const uint64_t enemies = position->pieces[side_other(side)] & targets;
    const uint64_t empty = ~position_occupied(position) & targets;

    const struct move capture = {.captures = 1};
    struct move *end = list->moves;
    end = add_moves(end, left & enemies, forward - 1, capture);
    end = add_moves(end, right & enemies, forward + 1, capture);
    end = add_moves(end, left & empty, forward - 1, PLAIN_STEP);
    end = add_moves(end, ahead & empty, forward, PLAIN_STEP);
    end = add_moves(end, right & empty, forward + 1, PLAIN_STEP);
    list->count = (int)(end - list->moves);
}

void breakthrough_generate_onto(const struct position *position, uint64_t targets,
                                struct move_list *list)
{
    if (position->turn == SIDE_WHITE)
        generate_for(SIDE_WHITE, position, targets, list);
    else
        generate_for(SIDE_BLACK, position, targets, list);
}

void breakthrough_generate(const struct position *position, struct move_list *list)
{
    if (breakthrough_is_over(position))
        list->count = 0;
    else
        breakthrough_generate_onto(position, breakthrough_board(position), list);
}

void breakthrough_play(const struct position *before, struct move move, struct position *after)
{
    const enum side side = before->turn;
    const uint64_t own = before->pieces[side] ^ bit(move.from) ^ bit(move.to);
    const uint64_t other = before->pieces[side_other(side)] & ~own;
    after->pieces[side] = own;
    after->pieces[side_other(side)] = other;
    after->kings = 0;
    after->turn = (uint8_t)side_other(side);
    after->files = before->files;
    after->ranks = before->ranks;
}

/* Why the side has won, or NULL if it has not. */
static const char *victory(const struct position *position, enum side side)
{
    if ((position->pieces[side] & breakthrough_row(position, side_other(side), 0)) != 0)
        return "reached the far row";
    return position->pieces[side_other(side)] == 0 ? "took the last piece" : NULL;
}

enum result breakthrough_outcome(const struct position *position, const char **why)
{
    if (!breakthrough_is_over(position))
        return RESULT_UNFINISHED;
    const enum side winner = victory(position, SIDE_WHITE) != NULL ? SIDE_WHITE : SIDE_BLACK;
    if (why != NULL)
        *why = victory(position, winner);
    return result_win_for(winner);
}

bool breakthrough_reversible(const struct position *before, struct move move)
{
    (void)before;
    (void)move;
    return false;
}

static bool check_size(int files, int ranks, struct error *error)
{
    if (files >= BREAKTHROUGH_MIN_FILES && files <= BOARD_WIDTH &&
        ranks >= BREAKTHROUGH_MIN_RANKS && ranks <= BOARD_WIDTH)
        return true;
    return error_set(error, "bad-position",
                     "A Breakthrough board has %d to %d files and %d to %d ranks, not %dx%d.",
                     BREAKTHROUGH_MIN_FILES, BOARD_WIDTH, BREAKTHROUGH_MIN_RANKS, BOARD_WIDTH,
                     files, ranks);
}

bool breakthrough_validate(const struct position *position, struct error *error)
{
    if (!check_size(position->files, position->ranks, error))
        return false;
    if (position->kings != 0)
        return error_set(error, "bad-position", "Breakthrough has no kings.");
    if ((position->pieces[SIDE_WHITE] & position->pieces[SIDE_BLACK]) != 0)
        return error_set(error, "bad-position", "A square is used twice.");
    if ((position_occupied(position) & ~breakthrough_board(position)) != 0)
        return error_set(error, "bad-position", "A piece is off the board.");
    const int most = BREAKTHROUGH_HOME_ROWS * position->files;
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (bits_count(position->pieces[side]) > most)
            return error_set(error, "bad-position",
                             "%s has too many pieces: %d, where a side starts with %d.",
                             side_title(side), bits_count(position->pieces[side]), most);
    if (position_occupied(position) == 0)
        return error_set(error, "bad-position", "Neither side has a piece.");
    if (victory(position, SIDE_WHITE) != NULL && victory(position, SIDE_BLACK) != NULL)
        return error_set(error, "bad-position",
                         "Both sides have won: each has a piece on its far row.");
    return true;
}

bool breakthrough_start_sized(int files, int ranks, struct position *position, struct error *error)
{
    if (!check_size(files, ranks, error))
        return false;
    *position =
        (struct position){.turn = SIDE_WHITE, .files = (uint8_t)files, .ranks = (uint8_t)ranks};
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        for (int row = 0; row < BREAKTHROUGH_HOME_ROWS; row++)
            position->pieces[side] |=
                breakthrough_row(position, side, row) & breakthrough_board(position);
    return true;
}

void breakthrough_mirror(const struct position *position, struct position *twin)
{
    assert(twin != position);
    *twin = *position;
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        twin->pieces[side] =
            bits_reverse_in_bytes(position->pieces[side]) >> (BOARD_WIDTH - position->files);
}
