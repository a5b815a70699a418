#include "view/tiles.h"

#include "core/notation.h"
#include "view/pieces.h"

enum {
    INK_NUMBER = 94,
    INK_NUMBER_ON_TINT = 240,
    INK_SIGN = 236,
    PAPER_FRAME = 238,
    /* Softer than the scrolling display's, since these squares are larger. */
    PAPER_TRAIL_DARK = 143,
    PAPER_TRAIL_LIGHT = 186
};

struct painting {
    struct canvas *canvas;
    const struct scene *scene;
    bool unicode;
    bool numbered;
};

static struct area tile_area(const struct screen_layout *layout, int column, int row)
{
    return (struct area){layout->board.top + row * layout->tile_rows,
                         layout->board.left + FRAME_COLUMNS + column * layout->tile_columns,
                         layout->tile_rows, layout->tile_columns};
}

static void fill(struct canvas *canvas, struct area area, const char *glyph, struct look look)
{
    for (int row = 0; row < area.rows; row++) {
        struct brush brush = brush_in(canvas, area, row);
        brush.look = look;
        brush_repeat(&brush, glyph, area.columns);
    }
}

/* In colour a tint says it all, but for where the piece in hand can go and what was taken. */
static bool shows_sign(const struct painting *painting, const struct tile *tile)
{
    if (!tile->mark || !painting->canvas->colour)
        return tile->mark != NULL;
    const ptrdiff_t mark = tile->mark - mark_looks;
    return mark == BOARD_CAPTURE || (mark == BOARD_STEP && !tile->occupied);
}

static void put_sign(const struct painting *painting, const struct tile *tile, int row, int column,
                     bool right)
{
    if (!shows_sign(painting, tile))
        return;
    struct brush brush = brush_in(painting->canvas, (struct area){row, column, 1, 1}, 0);
    brush.look = (struct look){INK_SIGN, tile->paper, LOOK_BOLD};
    brush_print(&brush, "%c", right ? tile->mark->right : tile->mark->left);
}

static struct square_name number_of(const struct painting *painting, const struct tile *tile)
{
    return painting->numbered && tile->used ? square_name(painting->scene->game, tile->square)
                                            : (struct square_name){""};
}

static void put_number(const struct painting *painting, const struct tile *tile, struct brush brush,
                       int width)
{
    brush.look = painting->canvas->colour
                     ? (struct look){tile->mark ? INK_NUMBER_ON_TINT : INK_NUMBER, tile->paper, 0}
                     : (struct look){.effects = LOOK_FAINT};
    if (painting->numbered && tile->used)
        brush_print(&brush, "%*s", width, square_name(painting->scene->game, tile->square).text);
}

static void paint_tall_tile(const struct painting *painting, const struct tile *tile,
                            struct area area)
{
    put_number(painting, tile, brush_in(painting->canvas, area, 0), 0);
    if (tile->occupied) {
        const struct area piece = piece_paint(painting->canvas, area, tile, painting->unicode,
                                              number_of(painting, tile).text);
        put_sign(painting, tile, piece.top, piece.left - 1, false);
        put_sign(painting, tile, piece.top, piece.left + piece.columns, true);
    } else {
        put_sign(painting, tile, area.top + area.rows / 2, area.left + area.columns / 2, false);
    }
    if (area.rows > 2)
        put_number(painting, tile, brush_in(painting->canvas, area, 0), 0);
}

/* A square of one row holds its number, then its piece, and then its sign. A piece in colour
 * bears the number itself. */
static void paint_flat_tile(const struct painting *painting, const struct tile *tile,
                            struct area area)
{
    const bool chip = painting->canvas->colour && !painting->unicode;
    const bool centred = chip || !painting->numbered;
    struct brush brush = brush_in(painting->canvas, area, 0);
    brush.column += centred;
    put_number(painting, tile, brush, 2);
    brush.column += centred ? 0 : 2;
    const int sign = tile->occupied || painting->numbered ? 3 : 1;
    if (tile->occupied)
        piece_paint_flat(&brush, tile, painting->unicode, number_of(painting, tile).text);
    put_sign(painting, tile, area.top, area.left + sign, true);
}

static void paint_tile(const struct painting *painting, struct tile tile, struct area area)
{
    struct canvas *canvas = painting->canvas;
    if (tile.mark == &mark_looks[BOARD_TRAIL])
        tile.paper = tile.dark ? PAPER_TRAIL_DARK : PAPER_TRAIL_LIGHT;
    if (canvas->colour || tile.dark || tile.occupied || tile.mark)
        fill(canvas, area, " ", (struct look){.paper = tile.paper});
    else
        fill(canvas, area, tile.used ? "." : ":", (struct look){.effects = LOOK_FAINT});
    if (area.rows > 1)
        paint_tall_tile(painting, &tile, area);
    else
        paint_flat_tile(painting, &tile, area);
    for (int row = area.top; row < area.top + area.rows; row++) {
        for (int column = area.left; column < area.left + area.columns; column++) {
            struct canvas_cell *cell = canvas_cell(canvas, row, column);
            if (cell && tile.used)
                cell->target = (struct target){TARGET_SQUARE, tile.square};
        }
    }
}

static void put_label(struct canvas *canvas, int row, int column, int label)
{
    struct brush brush = brush_in(canvas, (struct area){row, column, 1, 1}, 0);
    brush.look = (struct look){PAPER_LIGHT, PAPER_FRAME, 0};
    brush_print(&brush, "%c", label);
}

/* Its top is left out where the board begins in the first row. */
static void paint_frame(struct canvas *canvas, struct area board)
{
    const struct area frame = {board.top - 1, board.left, board.rows + 1, board.columns};
    if (canvas->colour) {
        fill(canvas, frame, " ", (struct look){.paper = PAPER_FRAME});
        return;
    }
    for (int row = 0; row < frame.rows; row++) {
        const bool edge = row == 0 || row == frame.rows - 1;
        struct brush brush = brush_in(canvas, frame, row);
        brush.column += FRAME_COLUMNS - 1;
        brush.look.effects = LOOK_FAINT;
        brush_put(&brush, edge ? "+" : "|");
        brush_repeat(&brush, edge ? "-" : " ", frame.columns - 2 * FRAME_COLUMNS);
        brush_put(&brush, edge ? "+" : "|");
    }
}

void tiles_paint_board(struct canvas *canvas, const struct screen_layout *layout,
                       const struct scene *scene, const struct surface *surface)
{
    const struct position *position = &scene->position;
    const struct painting painting = {canvas, scene, surface->unicode,
                                      scene->game->notation.numbered && !surface->unnumbered};
    paint_frame(canvas, layout->board);
    for (int row = 0; row < position->ranks; row++) {
        for (int column = 0; column < position->files; column++) {
            const struct area area = tile_area(layout, column, row);
            const struct tile tile =
                tile_at(scene->game, position, scene->bottom, scene->marks, column, row);
            paint_tile(&painting, tile, area);
            if (column == 0)
                put_label(canvas, area.top + area.rows / 2, layout->board.left,
                          '1' + square_rank(tile.square));
            if (row == position->ranks - 1)
                put_label(canvas, area.top + area.rows, area.left + (area.columns - 1) / 2,
                          'a' + square_file(tile.square));
        }
    }
}

void tiles_paint_name(struct canvas *canvas, const struct screen_layout *layout)
{
    static const char name[BOARD_WIDTH + 1] = "BACKRANK";
    for (int column = 0; column < BOARD_WIDTH; column++) {
        const struct area area = tile_area(layout, column, 0);
        const bool dark = column % 2 == 0;
        const struct look look = {dark ? INK_WHITE : INK_BLACK, dark ? PAPER_DARK : PAPER_LIGHT,
                                  canvas->colour || dark ? LOOK_BOLD : LOOK_BOLD | LOOK_REVERSE};
        fill(canvas, area, " ", look);
        struct brush brush = brush_in(canvas, area, area.rows / 2);
        brush.column += (area.columns - 1) / 2;
        brush.look = look;
        brush_put(&brush, &name[column]);
    }
}
