#include "record/board.h"

#include "base/text.h"
#include "record/writer.h"

#include <string.h>

static const char empty_cell = '.';
static const char piece_cells[] = "wbWB"; /* by side, and then each side's king */

void board_write(FILE *stream, const struct position *position)
{
    fprintf(stream, "turn: %s\nboard: |\n", side_name(position->turn));
    for (int rank = position->ranks - 1; rank >= 0; rank--) {
        fputc(' ', stream);
        for (int file = 0; file < position->files; file++) {
            const int square = square_at(file, rank);
            const int piece = bits_has(position->pieces[SIDE_BLACK], square) +
                              SIDES * bits_has(position->kings, square);
            fprintf(stream, " %c",
                    bits_has(position_occupied(position), square) ? piece_cells[piece]
                                                                  : empty_cell);
        }
        fputc('\n', stream);
    }
}

/* Puts a row in as the lowest rank, below those read so far. */
static bool read_row(const char *text, size_t length, struct position *position,
                     struct error *error)
{
    struct position row = {0};
    for (const char *cell = text; cell < text + length; cell++) {
        const char *piece = strchr(piece_cells, *cell);
        if (text_space(cell) > 0) {
            cell += text_space(cell) - 1;
            continue;
        }
        if (piece == NULL && *cell != empty_cell)
            return error_set(error, "bad-position", "'%.*s' is no cell; write . w b W or B",
                             (int)text_prefix(cell, 1), cell);
        if (row.files == BOARD_WIDTH)
            return error_set(error, "bad-position",
                             "a row has at most %d cells; write `board: |` and one row a line",
                             BOARD_WIDTH);
        if (piece != NULL) {
            row.pieces[(piece - piece_cells) % SIDES] |= bit(row.files);
            row.kings |= piece - piece_cells >= SIDES ? bit(row.files) : 0;
        }
        row.files++;
    }
    if (row.files == 0)
        return true;
    if (position->ranks > 0 && row.files != position->files)
        return error_set(error, "bad-position", "this row has %d cells, and the first has %d",
                         row.files, position->files);
    if (position->ranks++ == BOARD_WIDTH)
        return error_set(error, "bad-position", "a board has at most %d rows", BOARD_WIDTH);
    position->files = row.files;
    position->kings = position->kings << BOARD_WIDTH | row.kings;
    for (int side = 0; side < SIDES; side++)
        position->pieces[side] = position->pieces[side] << BOARD_WIDTH | row.pieces[side];
    return true;
}

static bool check_board(const struct game *game, const struct position *position,
                        struct error *error)
{
    struct position start;
    const uint64_t astray = position_occupied(position) & ~game->rules.squares;
    if (!game->rules.start_sized(position->files, position->ranks, &start, error)) {
        error->code = "bad-position";
        return false;
    }
    if (position->kings != 0 && !game->rules.has_kings)
        return error_set(error, "bad-position", "%s has no kings; write w and b", game->title);
    if (astray != 0)
        return error_set(error, "bad-position",
                         "no piece can stand on %c%d; the board has White at the bottom and a1 in "
                         "play",
                         'a' + square_file(bits_first(astray)),
                         1 + square_rank(bits_first(astray)));
    return game->rules.validate(position, error);
}

bool board_read(const struct game *game, const struct yaml_value *board, enum side turn,
                struct position *start, struct error *error)
{
    struct position position = {.turn = (uint8_t)turn};
    size_t line = board->line;
    for (const char *row = board->text; *row != '\0';) {
        const size_t length = strcspn(row, "\n");
        line += board->block;
        if (!read_row(row, length, &position, error)) {
            error->line = line;
            error->column = board->block ? 1 : board->column;
            return false;
        }
        row += length + (row[length] == '\n');
    }
    if (!check_board(game, &position, error))
        return yaml_place(error, board);
    *start = position;
    return true;
}
