#include "plain.h"

#include <ctype.h>
#include <stdlib.h>

/* Cells are '.', 'w' and 'b', and 'W' and 'B' for kings. */
struct grid {
    char cells[BOARD_WIDTH][BOARD_WIDTH]; /* by rank, then file */
    int files;
    int ranks;
    char mover;
    char other;
    int forward;
};

static struct grid to_grid(const struct position *position)
{
    const bool white = position->turn == SIDE_WHITE;
    struct grid grid = {.files = position->files,
                        .ranks = position->ranks,
                        .mover = white ? 'w' : 'b',
                        .other = white ? 'b' : 'w',
                        .forward = white ? 1 : -1};
    for (int square = 0; square < BOARD_SQUARES; square++) {
        const int piece = bits_has(position->pieces[SIDE_WHITE], square) +
                          2 * bits_has(position->pieces[SIDE_BLACK], square);
        grid.cells[square / BOARD_WIDTH][square % BOARD_WIDTH] =
            (bits_has(position->kings, square) ? ".WB" : ".wb")[piece];
    }
    return grid;
}

/* 'w', 'b' or '.', and '#' off the board. */
static int owner(const struct grid *grid, int file, int rank)
{
    const bool inside = file >= 0 && file < grid->files && rank >= 0 && rank < grid->ranks;
    return inside ? tolower(grid->cells[rank][file]) : '#';
}

static int count_pieces(const struct grid *grid, char side, int first_rank, int last_rank)
{
    int count = 0;
    for (int rank = first_rank; rank <= last_rank; rank++)
        for (int file = 0; file < grid->files; file++)
            count += owner(grid, file, rank) == side;
    return count;
}

static void add_move(struct plain_list *list, struct plain_move move, const struct grid *grid)
{
    move.after = (struct position){.turn = grid->mover == 'w' ? SIDE_BLACK : SIDE_WHITE,
                                   .files = (uint8_t)grid->files,
                                   .ranks = (uint8_t)grid->ranks};
    for (int square = 0; square < BOARD_SQUARES; square++) {
        const char cell = grid->cells[square / BOARD_WIDTH][square % BOARD_WIDTH];
        if (cell != '.')
            move.after.pieces[tolower(cell) == 'w' ? SIDE_WHITE : SIDE_BLACK] |= bit(square);
        if (isupper(cell))
            move.after.kings |= bit(square);
    }
    if (list->count == MAX_MOVES)
        abort();
    list->moves[list->count++] = move;
}

static struct plain_move starting_at(int file, int rank)
{
    return (struct plain_move){.count = 1, .squares = {(uint8_t)square_at(file, rank)}};
}

/* Carries the piece at the end of the move on to a square. */
static void carry(struct grid *grid, struct plain_move *move, int file, int rank)
{
    const int from = move->squares[move->count - 1];
    char *cell = &grid->cells[from / BOARD_WIDTH][from % BOARD_WIDTH];
    grid->cells[rank][file] = *cell;
    *cell = '.';
    move->squares[move->count++] = (uint8_t)square_at(file, rank);
}

static void breakthrough_steps(const struct grid *grid, int file, int rank, struct plain_list *list)
{
    for (int sideways = -1; sideways <= 1; sideways++) {
        const int target = owner(grid, file + sideways, rank + grid->forward);
        if (target != '.' && !(target == grid->other && sideways != 0))
            continue;
        struct grid after = *grid;
        struct plain_move move = starting_at(file, rank);
        move.captures = target != '.';
        carry(&after, &move, file + sideways, rank + grid->forward);
        add_move(list, move, &after);
    }
}

enum result plain_breakthrough(const struct position *position, struct plain_list *list)
{
    const struct grid grid = to_grid(position);
    const int top = grid.ranks - 1;
    list->count = 0;
    if (count_pieces(&grid, 'w', top, top) > 0 || count_pieces(&grid, 'b', 0, top) == 0)
        return RESULT_WHITE;
    if (count_pieces(&grid, 'b', 0, 0) > 0 || count_pieces(&grid, 'w', 0, top) == 0)
        return RESULT_BLACK;
    for (int rank = 0; rank < grid.ranks; rank++)
        for (int file = 0; file < grid.files; file++)
            if (owner(&grid, file, rank) == grid.mover)
                breakthrough_steps(&grid, file, rank, list);
    return RESULT_UNFINISHED;
}

/* Crowns a man that has reached the far row, and says whether it did. */
static bool crown(struct grid *grid, int file, int rank)
{
    char *cell = &grid->cells[rank][file];
    if (isupper(*cell) || owner(grid, file, rank + grid->forward) != '#')
        return false;
    *cell = (char)toupper(*cell);
    return true;
}

/* Adds every way on by steps of `reach` squares: 1 to step, 2 to jump. A jumped piece stays on the
 * board until the move ends, but a later leap could never land on its square anyway. */
static void checkers_ways(const struct grid *grid, struct plain_move move, int reach,
                          struct plain_list *list)
{
    const int file = square_file(move.squares[move.count - 1]);
    const int rank = square_rank(move.squares[move.count - 1]);
    const int before = list->count;
    for (int way = 0; way < 4; way++) {
        const int across = way % 2 ? 1 : -1;
        const int along = way / 2 ? 1 : -1;
        if ((along != grid->forward && islower(grid->cells[rank][file])) ||
            owner(grid, file + reach * across, rank + reach * along) != '.' ||
            (reach == 2 && owner(grid, file + across, rank + along) != grid->other))
            continue;
        struct grid after = *grid;
        struct plain_move longer = move;
        after.cells[rank + along][file + across] = '.';
        longer.captures += reach - 1;
        carry(&after, &longer, file + reach * across, rank + reach * along);
        if (crown(&after, file + reach * across, rank + reach * along) || reach == 1)
            add_move(list, longer, &after);
        else
            checkers_ways(&after, longer, reach, list);
    }
    if (list->count == before && move.count > 1)
        add_move(list, move, grid);
}

enum result plain_checkers(const struct position *position, struct plain_list *list)
{
    const struct grid grid = to_grid(position);
    list->count = 0;
    if (count_pieces(&grid, grid.other, 0, grid.ranks - 1) == 0)
        return grid.mover == 'w' ? RESULT_WHITE : RESULT_BLACK;
    for (int reach = 2; reach >= 1 && list->count == 0; reach--)
        for (int rank = 0; rank < grid.ranks; rank++)
            for (int file = 0; file < grid.files; file++)
                if (owner(&grid, file, rank) == grid.mover)
                    checkers_ways(&grid, starting_at(file, rank), reach, list);
    if (list->count > 0)
        return RESULT_UNFINISHED;
    return grid.mover == 'w' ? RESULT_BLACK : RESULT_WHITE;
}
