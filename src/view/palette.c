#include "view/palette.h"

#include <assert.h>

const struct mark_look mark_looks[BOARD_MARKS] = {
    [BOARD_TRAIL] = {'~', '~', 185, "the last move"},
    [BOARD_TAKEN] = {'-', '-', 131, "just captured"},
    [BOARD_MOVABLE] = {'*', '*', 73, "can move"},
    [BOARD_NOTED] = {'!', '!', 140, "look here"},
    [BOARD_STEP] = {'o', 'o', 71, "can step here"},
    [BOARD_CAPTURE] = {'x', 'x', 167, "captures here"},
    [BOARD_SELECTED] = {'>', '<', 68, "the piece to move"},
};

struct tile tile_at(const struct game *game, const struct position *position, enum side bottom,
                    const uint64_t marks[BOARD_MARKS], int column, int row)
{
    assert(column >= 0 && column < position->files && row >= 0 && row < position->ranks);
    const int file = bottom == SIDE_WHITE ? column : position->files - 1 - column;
    const int rank = bottom == SIDE_WHITE ? position->ranks - 1 - row : row;
    const int square = square_at(file, rank);
    struct tile tile = {
        .square = square,
        .dark = (file + rank) % 2 == 0,
        .used = bits_has(game->rules.squares, square),
        .occupied = bits_has(position_occupied(position), square),
        .king = bits_has(position->kings, square),
        .side = bits_has(position->pieces[SIDE_WHITE], square) ? SIDE_WHITE : SIDE_BLACK,
    };
    tile.paper = tile.dark ? PAPER_DARK : PAPER_LIGHT;
    for (int mark = 0; mark < BOARD_MARKS; mark++) {
        if (bits_has(marks[mark], square)) {
            tile.mark = &mark_looks[mark];
            tile.paper = tile.mark->paper;
        }
    }
    return tile;
}

const char *piece_shape(enum side side, bool king, bool unicode)
{
    static const char *const plain[SIDES][2] = {{"(w)", "=W="}, {"[b]", "=B="}};
    static const char *const round[SIDES][2] = {{" ○ ", " ♔ "}, {" ● ", " ♚ "}};
    return (unicode ? round : plain)[side][king];
}
