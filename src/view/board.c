/* The board as lines of text, and the squares and marks that every display shares. */
#include "view/board.h"

#include "core/notation.h"
#include "view/style.h"

#include <assert.h>
#include <string.h>

/* ---- Squares and pieces ---- */

const struct mark_look mark_looks[BOARD_MARKS] = {
    [BOARD_TRAIL] = {'~', '~', PAPER_TRAIL, "the last move"},
    [BOARD_TAKEN] = {'-', '-', PAPER_TAKEN, "just captured"},
    [BOARD_MOVABLE] = {'*', '*', PAPER_MOVABLE, "can move"},
    [BOARD_NOTED] = {'!', '!', PAPER_NOTED, "look here"},
    [BOARD_STEP] = {'o', 'o', PAPER_STEP, "can step here"},
    [BOARD_CAPTURE] = {'x', 'x', PAPER_CAPTURE, "captures here"},
    [BOARD_SELECTED] = {'>', '<', PAPER_SELECTED, "the piece to move"},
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

/* ---- The board in lines of text ---- */

enum {
    TILE_WIDTH = 5,
    MARGIN_WIDTH = 3, /* the rank's number, and the frame */
    GAP_WIDTH = 3     /* between the board and the text beside it */
};

struct board_drawing {
    FILE *out;
    const struct game *game;
    const struct position *position;
    const struct board_view *view;
    const char *beside; /* what is left of the text */
    int cell_width;
    bool lettered; /* the frame names the files and the ranks */
    bool ruled;    /* lines part the squares, as neither colour nor unused squares do */
};

static void paint(FILE *out, bool colour, int ink, int paper, bool bold)
{
    if (!colour)
        return;
    fprintf(out, "\033[%d", bold && palette_bears_bold((uint8_t)ink) ? 1 : 22);
    palette_print(out, (uint8_t)ink, (uint8_t)paper);
    fputc('m', out);
}

static void paint_piece(FILE *out, bool colour, enum side side, bool king)
{
    if (side == SIDE_WHITE)
        paint(out, colour, king ? INK_CROWN_ON_WHITE : INK_BLACK, INK_WHITE, king);
    else
        paint(out, colour, king ? INK_CROWN_ON_BLACK : INK_WHITE, INK_BLACK, king);
}

/* In colour, round pieces are both solid, and it is the ink that tells them apart. */
static void print_piece(FILE *out, const struct board_view *view, enum side side, bool king,
                        int paper, bool small)
{
    const char *shape = piece_shape(side, king, view->unicode);
    if (view->colour && view->unicode) {
        shape = piece_shape(SIDE_BLACK, king, true);
        paint(out, true, side == SIDE_WHITE ? INK_WHITE : INK_BLACK, paper, !palette_is_full());
    } else {
        paint_piece(out, view->colour, side, king);
    }
    fprintf(out, "%.*s", (int)strlen(shape) - 2 * small, shape + small);
}

static int file_in_column(const struct board_drawing *drawing, int column)
{
    return drawing->view->bottom == SIDE_WHITE ? column : drawing->position->files - 1 - column;
}

static int rank_in_row(const struct board_drawing *drawing, int row)
{
    return drawing->view->bottom == SIDE_WHITE ? drawing->position->ranks - 1 - row : row;
}

static const char *unused_tile(const struct board_drawing *drawing)
{
    return drawing->view->colour ? "     " : ":::::";
}

/* The upper line of a large square, which bears its name. */
static void draw_label(const struct board_drawing *drawing, const struct tile *cell)
{
    paint(drawing->out, drawing->view->colour, INK_LABEL, cell->paper, false);
    fprintf(drawing->out, "%-*s", TILE_WIDTH,
            !cell->used                 ? unused_tile(drawing)
            : drawing->view->unnumbered ? ""
                                        : square_name(drawing->game, cell->square).text);
}

/* The lower line of a large square. */
static void draw_contents(const struct board_drawing *drawing, const struct tile *cell)
{
    FILE *out = drawing->out;
    const bool colour = drawing->view->colour;
    paint(out, colour, INK_LABEL, cell->paper, true);
    if (!cell->used) {
        fputs(unused_tile(drawing), out);
    } else if (!cell->occupied) {
        fprintf(out, "  %c  ", cell->mark ? cell->mark->left : ' ');
    } else {
        fputc(cell->mark ? cell->mark->left : ' ', out);
        print_piece(out, drawing->view, cell->side, cell->king, cell->paper, false);
        paint(out, colour, INK_LABEL, cell->paper, true);
        fputc(cell->mark ? cell->mark->right : ' ', out);
    }
}

static void draw_small(const struct board_drawing *drawing, const struct tile *cell)
{
    FILE *out = drawing->out;
    const bool colour = drawing->view->colour;
    const bool numbered = drawing->game->notation.numbered && !drawing->view->unnumbered;
    paint(out, colour, INK_LABEL, cell->paper, false);
    fprintf(out, "%*s", drawing->cell_width - 2,
            numbered && cell->used ? square_name(drawing->game, cell->square).text : "");
    if (cell->occupied) {
        print_piece(out, drawing->view, cell->side, cell->king, cell->paper, true);
    } else {
        fputc(colour || numbered || !cell->used ? ' ' : '.', out);
    }
    paint(out, colour, INK_LABEL, cell->paper, true);
    fputc(cell->mark ? cell->mark->right : ' ', out);
}

static int board_width(const struct board_drawing *drawing)
{
    return MARGIN_WIDTH + drawing->position->files * drawing->cell_width + !drawing->ruled;
}

/* Ends a line that is `width` columns long so far, with the next line of the text beside. */
static void end_line(struct board_drawing *drawing, int width)
{
    const int length = (int)strcspn(drawing->beside, "\n");
    if (length > 0)
        fprintf(drawing->out, "%*s%.*s", board_width(drawing) - width + GAP_WIDTH, "", length,
                drawing->beside);
    drawing->beside += length + (drawing->beside[length] == '\n');
    fputc('\n', drawing->out);
}

static void draw_row(struct board_drawing *drawing, int row, bool numbered,
                     void (*draw_cell)(const struct board_drawing *, const struct tile *))
{
    FILE *out = drawing->out;
    const char frame = drawing->view->colour || drawing->view->small ? ' ' : '|';
    fprintf(out, "%c %c", numbered && drawing->lettered ? '1' + rank_in_row(drawing, row) : ' ',
            frame);
    for (int column = 0; column < drawing->position->files; column++) {
        const struct tile cell = tile_at(drawing->game, drawing->position, drawing->view->bottom,
                                         drawing->view->marks, column, row);
        draw_cell(drawing, &cell);
        if (drawing->ruled)
            fputc('|', out);
    }
    fputs(style_code(drawing->view->colour, STYLE_PLAIN), out);
    if (!drawing->ruled)
        fputc(frame, out);
    end_line(drawing, board_width(drawing));
}

/* A line across the board. A frame that has no other place for the files' letters bears them. */
static void draw_rule(struct board_drawing *drawing, bool lettered)
{
    fputs("  +", drawing->out);
    for (int column = 0; column < drawing->position->files; column++)
        fprintf(drawing->out, "--%c--%s", lettered ? 'a' + file_in_column(drawing, column) : '-',
                drawing->ruled ? "+" : "");
    fputs(drawing->ruled ? "" : "+", drawing->out);
    end_line(drawing, board_width(drawing));
}

static void draw_letters(struct board_drawing *drawing)
{
    if (!drawing->lettered)
        return;
    int width = 0;
    for (int column = 0; column < drawing->position->files; column++) {
        const int indent = MARGIN_WIDTH + (drawing->view->small ? drawing->cell_width - 1 : 3);
        width += fprintf(drawing->out, "%*c", column == 0 ? indent : drawing->cell_width,
                         'a' + file_in_column(drawing, column));
    }
    end_line(drawing, width);
}

static void draw_large_board(struct board_drawing *drawing)
{
    const bool framed = !drawing->view->colour;
    drawing->ruled = framed && drawing->game->rules.squares == UINT64_MAX;
    drawing->cell_width = TILE_WIDTH + drawing->ruled;
    if (framed)
        draw_rule(drawing, false);
    for (int row = 0; row < drawing->position->ranks; row++) {
        if (!drawing->ruled)
            draw_row(drawing, row, false, draw_label);
        draw_row(drawing, row, true, draw_contents);
        if (drawing->ruled)
            draw_rule(drawing, false);
    }
    if (framed && !drawing->ruled)
        draw_rule(drawing, drawing->lettered);
    else
        draw_letters(drawing);
}

static void draw_small_board(struct board_drawing *drawing)
{
    drawing->cell_width = drawing->game->notation.numbered ? 4 : 3;
    for (int row = 0; row < drawing->position->ranks; row++)
        draw_row(drawing, row, true, draw_small);
    draw_letters(drawing);
}

void board_draw(FILE *out, const struct game *game, const struct position *position,
                const struct board_view *view)
{
    assert((position->pieces[SIDE_WHITE] & position->pieces[SIDE_BLACK]) == 0);
    struct board_drawing drawing = {
        .out = out,
        .game = game,
        .position = position,
        .view = view,
        .beside = view->beside ? view->beside : "",
        .lettered = !view->bare_frame || !game->notation.numbered || view->unnumbered,
    };
    if (view->small)
        draw_small_board(&drawing);
    else
        draw_large_board(&drawing);
    while (*drawing.beside != '\0')
        end_line(&drawing, 0);
}

static uint64_t landings(struct move move)
{
    uint8_t squares[MAX_MOVE_SQUARES];
    uint64_t set = 0;
    for (int i = move_squares(move, squares) - 1; i > 0; i--)
        set |= bit(squares[i]);
    return set;
}

uint64_t board_trail(struct move move)
{
    return bit(move.from) | landings(move);
}

void board_mark_played(uint64_t marks[BOARD_MARKS], const struct game *game,
                       const struct position *before, struct move move)
{
    const struct position after = game_after(game, before, move);
    marks[BOARD_TRAIL] = board_trail(move);
    marks[BOARD_TAKEN] =
        position_occupied(before) & ~position_occupied(&after) & ~marks[BOARD_TRAIL];
}

void board_mark_offered(uint64_t marks[BOARD_MARKS], struct move move)
{
    marks[BOARD_SELECTED] |= bit(move.from);
    marks[move.captures > 0 ? BOARD_CAPTURE : BOARD_STEP] |= landings(move);
}

void board_print_legend(FILE *out, const struct board_view *view)
{
    for (int mark = BOARD_MARKS - 1; mark >= 0; mark--) {
        if (view->marks[mark] == 0)
            continue;
        const struct mark_look *look = &mark_looks[mark];
        paint(out, view->colour, INK_LABEL, look->paper, true);
        if (look->left == look->right)
            fprintf(out, " %c ", look->left);
        else
            fprintf(out, "%c %c", look->left, look->right);
        fprintf(out, "%s %s%s\n", style_code(view->colour, STYLE_FAINT), look->meaning,
                style_code(view->colour, STYLE_PLAIN));
    }
}

void board_print_piece(FILE *out, enum side side, const struct board_view *view)
{
    print_piece(out, view, side, false, PAPER_DARK, false);
    fputs(style_code(view->colour, STYLE_PLAIN), out);
}
