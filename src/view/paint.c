#include "view/paint.h"

#include "core/notation.h"
#include "view/board.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* ---- Pieces ---- */

/* Pieces for the fixed display: solid in colour, and outlined or hatched without. */

enum {
    EIGHTHS = 8,
    OUTLINE_ROWS = 5
};

struct piece_colours {
    uint8_t body;
    uint8_t engraving;
    uint8_t crown;
    uint8_t badge; /* a body that shows on a terminal of the same colour */
};

static const struct piece_colours colours[SIDES] = {
    [SIDE_WHITE] = {INK_WHITE, 240, INK_CROWN_ON_WHITE, 254},
    [SIDE_BLACK] = {233, 250, INK_CROWN_ON_BLACK, INK_BLACK},
};

static struct brush brush_at(struct canvas *canvas, struct area area, int row, int width)
{
    struct brush brush = brush_in(canvas, area, row);
    brush.column += (area.columns - width) / 2;
    return brush;
}

/* The rows and columns of a piece's body, in the middle of its square. */
static struct area body_area(struct area area)
{
    const int rows = area.rows <= 3 ? area.rows - 1 : area.rows - 2;
    const int columns = 2 * rows + 1;
    return (struct area){area.top + 1, area.left + (area.columns - columns) / 2, rows, columns};
}

/* A large piece has room for a crown of two rows. */
static void paint_crown(struct canvas *canvas, struct area body, struct look look, bool unicode)
{
    static const char *const plain[2][2] = {{"\\^/", "[_]"}, {"\\^^^/", "[___]"}};
    static const char *const solid[2][2] = {{"▙█▟", "▀▀▀"}, {"▙▟█▙▟", "▀▀▀▀▀"}};
    const bool wide = body.rows >= 4;
    const int top = unicode ? (body.rows - 1) / 2 : body.rows / 2 - 1;
    for (int row = 0; row < 2; row++) {
        struct brush brush = brush_at(canvas, body, top + row, wide ? 5 : 3);
        brush.look = look;
        brush_print(&brush, "%s", (unicode ? solid : plain)[wide][row]);
    }
}

/* Writes on the middle of a piece whose body is painted. */
static void engrave(struct canvas *canvas, struct area body, const struct tile *tile, bool unicode)
{
    const struct piece_colours *own = &colours[tile->side];
    const char letter = piece_shape(tile->side, tile->king, false)[1];
    struct brush brush = brush_at(canvas, body, body.rows / 2, unicode ? 1 : 3);
    brush.look = tile->king ? (struct look){own->crown, own->body, LOOK_BOLD}
                            : (struct look){own->engraving, own->body, 0};
    if (tile->king && body.rows > (unicode ? 2 : 1))
        paint_crown(canvas, body, brush.look, unicode);
    else if (unicode)
        brush_print(&brush, "%s", tile->king ? "♛" : "");
    else if (tile->king || body.rows % 2 == 1)
        brush_print(&brush, tile->king ? "\\%c/" : "(%c)", letter);
}

/* As round as whole cells allow, with strokes at the rim to smooth the steps. */
static void paint_block(struct canvas *canvas, struct area body, const struct tile *tile)
{
    const struct piece_colours *own = &colours[tile->side];
    for (int row = 0; row < body.rows; row++) {
        const double height = (2.0 * row + 1) / body.rows - 1;
        const int width = body.rows <= 2
                              ? body.columns
                              : 2 * (int)(body.columns * sqrt(1 - height * height) / 2) + 1;
        const bool rimmed = body.rows > (tile->king ? 3 : 1); /* a crown needs the room */
        const bool top = rimmed && row == 0, bottom = rimmed && row == body.rows - 1;
        const char *rim = top == bottom ? "  " : top ? "/\\" : "\\/";
        struct brush brush = brush_at(canvas, body, row, width);
        brush.look = (struct look){own->engraving, own->body, 0};
        brush_put(&brush, &rim[0]);
        brush_repeat(&brush, bottom ? "_" : " ", width - 2);
        brush_put(&brush, &rim[1]);
    }
}

/* Block elements give each column a height to an eighth of a row. Those that fill a cell from its
 * top are the others with their colours exchanged. */
static void paint_disc(struct canvas *canvas, struct area area, int width, double radius,
                       const struct tile *tile)
{
    static const char *const blocks[EIGHTHS] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    const uint8_t body = colours[tile->side].body;
    for (int row = 0; row < area.rows; row++) {
        const bool upper = 2 * row < area.rows;
        const double inner_edge = fabs(row + 0.5 - area.rows / 2.0) - 0.5;
        struct brush brush = brush_at(canvas, area, row, width);
        for (int column = 0; column < width; column++) {
            const double across = (2.0 * column + 1) / width - 1;
            const long filled = lround((radius * sqrt(1 - across * across) - inner_edge) * EIGHTHS);
            const bool from_below = upper && filled < EIGHTHS;
            brush.look = from_below ? (struct look){body, tile->paper, 0}
                                    : (struct look){tile->paper, body, 0};
            if (filled <= 0)
                brush.column++;
            else
                brush_put(&brush, blocks[filled >= EIGHTHS ? 0
                                         : upper           ? filled
                                                           : EIGHTHS - filled]);
        }
    }
}

/* Two rows leave no room beside a disc, so it bears its square's number itself. */
static void paint_small_disc(struct canvas *canvas, struct area area, const struct tile *tile,
                             const char *number)
{
    const struct piece_colours *own = &colours[tile->side];
    const struct look solid = {own->body, tile->paper, 0};
    const bool full = number[0] != '\0' || tile->king;
    struct brush upper = brush_in(canvas, area, 0);
    struct brush lower = brush_in(canvas, area, 1);
    upper.look = lower.look = solid;
    brush_print(&upper, "%s", full ? "▗▇█▇▖" : "▗▆▇▆▖");
    brush_print(&lower, "▝   ▘");
    lower = brush_at(canvas, area, 1, 3);
    lower.look = (struct look){tile->paper, own->body, 0};
    brush_print(&lower, "%s", number[0] != '\0' ? "   " : full ? "▁ ▁" : "▂▁▂");
    upper = brush_at(canvas, area, 0, 3);
    upper.look = (struct look){own->engraving, own->body, 0};
    if (number[0] != '\0')
        brush_print(&upper, "%2s ", number);
}

static struct area paint_round(struct canvas *canvas, struct area area, const struct tile *tile,
                               const char *number)
{
    const int width = area.columns - (area.rows < 6 ? 2 : area.rows < 9 ? 4 : 6);
    if (area.rows == 2)
        paint_small_disc(canvas, area, tile, number);
    else
        paint_disc(canvas, area, width, width / 4.0 - 0.05, tile);
    const int rows = area.rows <= 3 ? 1 : area.rows - 2;
    return (struct area){area.top + 1, area.left + (area.columns - width) / 2, rows, width};
}

/* A star in an outline is the piece's filling, and three at signs are its face. */
static void paint_outline_row(struct brush brush, const char *part, const struct tile *tile,
                              bool unicode)
{
    const char *shape = piece_shape(tile->side, tile->king, unicode);
    const char *filling = tile->side == SIDE_WHITE ? " " : "#";
    const char *flank = tile->king ? "=" : filling;
    brush.look.effects = tile->side == SIDE_BLACK || tile->king ? LOOK_BOLD : 0;
    if (strcmp(part, "@@@") == 0) {
        brush_print(&brush, "%s", shape);
        return;
    }
    for (; *part != '\0'; part += *part == '@' ? 3 : 1) {
        if (*part == '@')
            brush_print(&brush, "%s%.*s%s", flank, (int)strlen(shape) - 2, shape + 1, flank);
        else if (*part == ' ')
            brush.column++;
        else
            brush_put(&brush, *part == '*' ? filling : part);
    }
}

static struct area paint_outline(struct canvas *canvas, struct area area, const struct tile *tile,
                                 bool unicode)
{
    static const struct outline {
        int square_rows; /* that it needs */
        int rows;
        const char *text[OUTLINE_ROWS];
    } outlines[] = {
        {7, 5, {"  .-----.  ", " /*******\\ ", "(***@@@***)", " \\*******/ ", "  '-----'  "}},
        {6, 5, {"  .---.  ", " /*****\\ ", "(**@@@**)", " \\*****/ ", "  '---'  "}},
        {4, 3, {" .---. ", "(*@@@*)", " '---' "}},
        {3, 3, {" .-. ", "(@@@)", " '-' "}},
        {2, 1, {"@@@"}},
    };
    const struct outline *outline = outlines;
    while (outline->square_rows > area.rows)
        outline++;
    const int width = (int)strlen(outline->text[0]);
    const int top = (area.rows - outline->rows + 1) / 2;
    for (int row = 0; row < outline->rows; row++)
        paint_outline_row(brush_at(canvas, area, top + row, width), outline->text[row], tile,
                          unicode);
    return (struct area){area.top + top + outline->rows / 2, area.left + (area.columns - width) / 2,
                         1, width};
}

/* Paints a square's piece over its area, which is more than one row high. Returns the part of its
 * middle row that the piece covers. One that hides its square's `number` bears it. */
static struct area piece_paint(struct canvas *canvas, struct area area, const struct tile *tile,
                               bool unicode, const char *number)
{
    assert(tile->occupied && area.rows > 1);
    if (!canvas->colour)
        return paint_outline(canvas, area, tile, unicode);
    struct area body = body_area(area);
    if (unicode)
        body = paint_round(canvas, area, tile, number);
    else
        paint_block(canvas, body, tile);
    engrave(canvas, body, tile, unicode);
    return (struct area){body.top + body.rows / 2, body.left, 1, body.columns};
}

/* Paints a piece in two columns of one row. In colour it bears any `number`. */
static void piece_paint_flat(struct brush *brush, const struct tile *tile, bool unicode,
                             const char *number)
{
    const struct piece_colours *own = &colours[tile->side];
    if (!brush->canvas->colour) {
        brush->look.effects = tile->side == SIDE_BLACK || tile->king ? LOOK_BOLD : 0;
        brush_put(brush, piece_shape(tile->side, tile->king, unicode) + 1);
    } else if (unicode) {
        brush->look = (struct look){own->body, tile->paper, 0};
        brush_put(brush, tile->king ? "♛" : "●");
    } else {
        /* Underscores in the square's colour part a piece from the one below it. */
        const uint8_t ink = tile->king ? own->crown : number[0] ? own->engraving : tile->paper;
        brush->look = (struct look){ink, own->body, tile->king || !number[0] ? LOOK_BOLD : 0};
        brush_print(brush, "%2s", number[0] != '\0' ? number : tile->king ? "\\/" : "__");
    }
}

void piece_paint_badge(struct brush *brush, enum side side, bool unicode)
{
    const struct look look = brush->look;
    const char *shape = piece_shape(side, false, unicode);
    if (!brush->canvas->colour) {
        brush_print(brush, "%s", shape);
    } else if (unicode) {
        brush->look = (struct look){colours[side].body, PAPER_DARK, 0};
        brush_print(brush, " ● ");
    } else {
        brush->look = (struct look){colours[side].engraving, colours[side].badge, 0};
        brush_print(brush, " %c ", shape[1]);
    }
    brush->look = look;
}

/* ---- The board ---- */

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

/* In colour a tint says it all, but for where the piece in hand can go and what it takes. */
static bool shows_sign(const struct painting *painting, const struct tile *tile)
{
    if (!tile->mark || !painting->canvas->colour)
        return tile->mark != NULL;
    const ptrdiff_t mark = tile->mark - mark_looks;
    if (!palette_is_full() && (mark == BOARD_TAKEN || mark == BOARD_NOTED))
        return true;
    return mark == BOARD_CAPTURE || (mark == BOARD_STEP && !tile->occupied);
}

static void put_sign(const struct painting *painting, const struct tile *tile, int row, int column,
                     bool right)
{
    if (!shows_sign(painting, tile))
        return;
    struct brush brush = brush_in(painting->canvas, (struct area){row, column, 1, 1}, 0);
    brush.look = (struct look){INK_LABEL, tile->paper, LOOK_BOLD};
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
    brush.look = (struct look){INK_LABEL, tile->paper, 0};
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

static void paint_tile(const struct painting *painting, struct tile tile, struct area area,
                       struct target target)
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
                cell->target = target;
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
            paint_tile(&painting, tile, area, (struct target){TARGET_SQUARE, tile.square});
            if (painting.numbered)
                continue;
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

void tiles_paint_samples(struct canvas *canvas, const struct screen_layout *layout)
{
    const int samples = BOARD_WIDTH / 2 - 1; /* a man of each side, and a king */
    for (int round = 0; round < 2; round++) {
        const struct painting painting = {.canvas = canvas, .unicode = round};
        for (int i = 0; i < samples; i++) {
            const struct tile tile = {.dark = true,
                                      .used = true,
                                      .occupied = true,
                                      .king = i == samples - 1,
                                      .side = i == 1 ? SIDE_BLACK : SIDE_WHITE,
                                      .paper = PAPER_DARK};
            paint_tile(&painting, tile, tile_area(layout, round * (BOARD_WIDTH - samples) + i, 0),
                       (struct target){TARGET_ANSWER, round});
        }
    }
}
