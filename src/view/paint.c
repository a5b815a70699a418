/* Painting a scene on the fixed display's canvas: pieces, board, list of moves and panel. */
#include "view/paint.h"

#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "view/board.h"
#include "view/scoresheet.h"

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
    [SIDE_WHITE] = {INK_WHITE, 245, 160, 254},
    [SIDE_BLACK] = {233, 244, INK_CROWN_ON_BLACK, INK_BLACK},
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
    struct brush brush = brush_at(canvas, body, body.rows / 2, unicode || !tile->king ? 1 : 3);
    brush.look = tile->king ? (struct look){own->crown, own->body, LOOK_BOLD}
                            : (struct look){own->engraving, own->body, 0};
    if (tile->king && body.rows > (unicode ? 2 : 1))
        paint_crown(canvas, body, brush.look, unicode);
    else if (unicode)
        brush_print(&brush, "%s", tile->king ? "♛" : "");
    else
        brush_print(&brush, tile->king ? "\\%c/" : "%c", letter);
}

/* As round as whole cells allow. */
static void paint_block(struct canvas *canvas, struct area body, const struct tile *tile)
{
    for (int row = 0; row < body.rows; row++) {
        const double height = (2.0 * row + 1) / body.rows - 1;
        const int width = body.rows <= 2
                              ? body.columns
                              : 2 * (int)(body.columns * sqrt(1 - height * height) / 2) + 1;
        struct brush brush = brush_at(canvas, body, row, width);
        brush.look.paper = colours[tile->side].body;
        brush_repeat(&brush, " ", width);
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

/* Paints a man in three columns, to stand for its side in a text. */
static void piece_paint_badge(struct brush *brush, enum side side, bool unicode)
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

/* ---- The list of moves ---- */

/* The moves of the current line in the fixed display, each of which can be clicked. The cost
 * depends on the room, and not on the length of the game. */

enum {
    MOVE_COLUMNS = 11, /* with a space on either side */
    NUMBER_COLUMNS = 4
};

static void paint_move(struct brush *brush, const struct scene *scene, int ply, int columns)
{
    assert(ply >= 1 && ply <= scene->plies);
    const bool current = ply == scene->played->plies;
    const char *ends = current && !brush->canvas->colour ? "[]" : "  ";
    brush->look.effects = !current ? 0 : brush->canvas->colour ? LOOK_REVERSE : LOOK_BOLD;
    brush->target = (struct target){TARGET_MOVES, ply};
    brush_print(brush, "%c%s%c", ends[0],
                scoresheet_entry(scene->record, scene->nodes[ply], columns - 2).text, ends[1]);
}

static void paint_number(struct brush *brush, int number, int columns)
{
    brush->look.effects = LOOK_FAINT;
    brush->target = (struct target){TARGET_MOVES, 0};
    brush_print(brush, "%*d.", columns - 1, number);
}

/* Keeps a row in sight on either side of the current one, to be clicked. */
static int scroll_to(int first, int current, int room, int total)
{
    const int margin = room > 2;
    if (first > current - margin)
        first = current - margin;
    if (first < current + margin + 1 - room)
        first = current + margin + 1 - room;
    if (first > total - room)
        first = total - room;
    return first > 0 ? first : 0;
}

/* Paints a move of each side to a row, in as many columns as fit. `*first_row` is kept as it is
 * unless the move on the board would be out of sight. */
static void move_list_paint(struct canvas *canvas, struct area area, const struct scene *scene,
                            int *first_row)
{
    if (!scene->record || scene->plies == 0 || area.rows == 0)
        return;
    const int offset = scoresheet_half(scene->record, 1);
    const int total = (offset + scene->plies + 1) / 2;
    const int number_columns = NUMBER_COLUMNS + (total > 999) + (total > 9999);
    const int half_room = (area.columns - number_columns) / 2;
    const int move_columns = half_room < MOVE_COLUMNS ? half_room : MOVE_COLUMNS;
    const int pair_columns = number_columns + 2 * move_columns;
    const int room = area.rows * (area.columns / pair_columns);
    *first_row = scroll_to(*first_row, (offset + scene->played->plies - 1) / 2, room, total);
    for (int i = 0, row = *first_row; i < room && row < total; i++, row++) {
        struct brush brush = brush_in(canvas, area, i % area.rows);
        brush.column += i / area.rows * pair_columns;
        paint_number(&brush, row + 1, number_columns);
        for (int ply = 2 * row + 1 - offset; ply <= 2 * row + 2 - offset; ply++) {
            brush.limit = brush.column + move_columns;
            if (ply < 1)
                brush_print(&brush, " ...");
            else if (ply <= scene->plies)
                paint_move(&brush, scene, ply, move_columns);
            brush.look.effects = 0;
            brush_repeat(&brush, " ", brush.limit - brush.column);
            brush.column = brush.limit;
        }
    }
}

static void paint_in_row(struct brush *brush, const struct scene *scene, int ply)
{
    const int half = scoresheet_half(scene->record, ply);
    if (half % 2 == 0)
        paint_number(brush, half / 2 + 1, 1);
    paint_move(brush, scene, ply, MOVE_COLUMNS);
}

static int columns_in_row(struct brush brush, const struct scene *scene, int ply)
{
    brush.row = -1;
    brush.column = 0;
    paint_in_row(&brush, scene, ply);
    return brush.column;
}

/* Paints the moves around the one on the board in a single row. */
static void move_list_paint_row(struct brush brush, const struct scene *scene)
{
    if (!scene->record || scene->plies == 0)
        return;
    const int current = scene->played->plies;
    int first = current < scene->plies ? current + 1 : current;
    int room = brush.limit - brush.column - columns_in_row(brush, scene, first);
    while (first > 1 && (room -= columns_in_row(brush, scene, first - 1)) >= 0)
        first--;
    for (int ply = first;
         ply <= scene->plies && brush.column + columns_in_row(brush, scene, ply) <= brush.limit;
         ply++)
        paint_in_row(&brush, scene, ply);
}

/* ---- The panel ---- */

#define STATUS_JOINT " | "

enum {
    ROOMY_ROWS = 12,      /* a panel this tall has a title and rules */
    FEWEST_MOVE_ROWS = 2, /* that analysis and the legend leave to the list */
    HURRY_SECONDS = 10,
    STRIP_BAR_COLUMNS = 8,
    PAPER_BAR_WHITE = 253,
    PAPER_BAR_BLACK = 239
};

/* Takes the first row off an area, and returns a brush for it. */
static struct brush take_top(const struct panel *panel, struct area *area)
{
    const struct brush brush = brush_in(panel->canvas, *area, 0);
    area->top += area->rows > 0;
    area->rows -= area->rows > 0;
    return brush;
}

static struct brush take_bottom(const struct panel *panel, struct area *area)
{
    const struct brush brush = brush_in(panel->canvas, *area, area->rows - 1);
    area->rows -= area->rows > 0;
    return brush;
}

static void paint_rule(const struct panel *panel, struct brush brush)
{
    brush.look.effects = LOOK_FAINT;
    brush_repeat(&brush, panel->unicode ? "─" : "-", brush.limit - brush.column);
}

/* Paints at the end of the brush's room, and takes that off it. */
static void paint_clock(struct brush *brush, const struct clock_face *clock)
{
    const struct word time = clock_face_name(clock);
    struct brush face = *brush;
    face.column = brush->limit - (int)strlen(time.text) - 2;
    face.look = look_of_style(clock->seconds < HURRY_SECONDS ? STYLE_BAD : STYLE_PLAIN);
    face.look.effects = clock->running ? LOOK_BOLD | LOOK_REVERSE : 0;
    brush->limit = face.column - 1;
    brush_print(&face, " %s ", time.text);
}

static void paint_player(const struct panel *panel, struct brush brush, enum side side)
{
    const struct scene *scene = panel->scene;
    if (scene->clocks[side].shown)
        paint_clock(&brush, &scene->clocks[side]);
    piece_paint_badge(&brush, side, panel->unicode);
    brush.look.effects = scene->position.turn == side ? LOOK_BOLD : 0;
    brush_print(&brush, " %s", scene->players[side]);
}

static void paint_row(const struct panel *panel, struct brush *brush, const struct panel_row *row)
{
    if (row->has_side) {
        piece_paint_badge(brush, row->side, panel->unicode);
        brush->column++;
    }
    brush_print(brush, "%s", row->text);
}

/* White's share is on the left. */
static void paint_bar(const struct panel *panel, struct brush *brush, int columns)
{
    const int white = (int)lround(panel->scene->outlook.white_chances * columns);
    const bool colour = panel->canvas->colour;
    brush->look = (struct look){.paper = PAPER_BAR_WHITE};
    brush_repeat(brush, colour ? " " : "w", white);
    brush->look = (struct look){.paper = PAPER_BAR_BLACK};
    brush_repeat(brush, colour ? " " : "#", columns - white);
    brush->look = (struct look){0};
}

/* As many whole moves as fit. */
static void paint_outlook_line(struct brush brush, const struct outlook_line *line, int score_width)
{
    brush.look = look_of_style(STYLE_STRONG);
    brush_print(&brush, "%-*s", score_width, line->score);
    brush.look = look_of_style(STYLE_PLAIN);
    for (const char *move = line->moves; *move != '\0'; move += strspn(move, " ")) {
        const int length = (int)strcspn(move, " ");
        if (brush.column + 1 + length > brush.limit && move > line->moves)
            return;
        brush_print(&brush, " %.*s", length, move);
        move += length;
    }
}

static void paint_outlook(const struct panel *panel, struct area *area)
{
    const struct outlook *outlook = &panel->scene->outlook;
    struct brush brush = take_top(panel, area);
    paint_bar(panel, &brush, area->columns);
    if (area->rows > outlook->line_count + FEWEST_MOVE_ROWS) {
        brush = take_top(panel, area);
        brush.look.effects = LOOK_FAINT;
        brush_print(&brush, "%s", outlook->heading);
    }
    for (int i = 0; i < outlook->line_count && (i == 0 || area->rows > FEWEST_MOVE_ROWS); i++)
        paint_outlook_line(take_top(panel, area), &outlook->lines[i], outlook_score_width(outlook));
    if (area->rows > FEWEST_MOVE_ROWS)
        paint_rule(panel, take_top(panel, area));
}

static void paint_legend(const struct panel *panel, struct area *area)
{
    for (int mark = 0; mark < BOARD_MARKS && area->rows > FEWEST_MOVE_ROWS; mark++) {
        const struct mark_look *look = &mark_looks[mark];
        if (panel->scene->marks[mark] == 0)
            continue;
        struct brush brush = take_bottom(panel, area);
        brush.look.effects = LOOK_FAINT;
        if (look->left == look->right)
            brush_print(&brush, " %c  %s", look->left, look->meaning);
        else
            brush_print(&brush, "%c %c %s", look->left, look->right, look->meaning);
    }
}

/* A few commands to click, as many as fit beside the title. */
static void paint_heading(const struct panel *panel, struct brush brush)
{
    static const char *const commands[] = {"help", "flip", "undo", "hint"};
    brush.look = look_of_style(STYLE_STRONG);
    brush_print(&brush, "%s", panel->scene->game->title);
    struct brush button = brush;
    button.look = look_of_style(STYLE_FAINT);
    button.target.kind = TARGET_WORDS;
    for (size_t i = 0; panel->clickable && i < COUNT_OF(commands); i++) {
        button.column = button.limit - (int)strlen(commands[i]);
        if (button.column < brush.column + 2)
            return;
        brush_print(&button, "%s", commands[i]);
        button.limit -= (int)strlen(commands[i]) + 2;
    }
}

static void paint_column(const struct panel *panel)
{
    const struct scene *scene = panel->scene;
    const enum side top = side_other(scene->bottom);
    const bool roomy = panel->area.rows >= ROOMY_ROWS;
    struct area area = panel->area;
    if (roomy) {
        paint_heading(panel, take_top(panel, &area));
        take_top(panel, &area);
    }
    if (scene->players[top])
        paint_player(panel, take_top(panel, &area), top);
    if (scene->players[scene->bottom]) {
        paint_player(panel, take_bottom(panel, &area), scene->bottom);
        if (roomy)
            paint_rule(panel, take_bottom(panel, &area));
    }
    for (int i = 0; i < scene->panel_rows; i++) {
        struct brush brush = take_top(panel, &area);
        paint_row(panel, &brush, &scene->panel[i]);
    }
    if (roomy)
        paint_rule(panel, take_top(panel, &area));
    if (scene->outlook.shown)
        paint_outlook(panel, &area);
    if (!panel->canvas->colour)
        paint_legend(panel, &area);
    move_list_paint(panel->canvas, area, scene, panel->first_move_row);
}

/* Whoever plays on one row, and the analysis or the latest moves on the other. */
static void paint_strip(const struct panel *panel)
{
    const struct scene *scene = panel->scene;
    struct brush brush = brush_in(panel->canvas, panel->area, 0);
    if (scene->players[SIDE_WHITE] && scene->players[SIDE_BLACK]) {
        struct brush right = brush;
        right.column += panel->area.columns / 2 + 1;
        brush.limit = right.column - 1;
        paint_player(panel, brush, scene->bottom);
        paint_player(panel, right, side_other(scene->bottom));
    } else {
        /* The last rows are the ones that change. */
        const int first = scene->panel_rows > 2 ? scene->panel_rows - 2 : 0;
        for (int i = first; i < scene->panel_rows; i++, brush.column += 2)
            paint_row(panel, &brush, &scene->panel[i]);
    }
    brush = brush_in(panel->canvas, panel->area, 1);
    if (scene->outlook.shown && scene->outlook.line_count > 0) {
        paint_bar(panel, &brush, STRIP_BAR_COLUMNS);
        brush.column++;
        paint_outlook_line(brush, &scene->outlook.lines[0], 0);
    } else {
        move_list_paint_row(brush, scene);
    }
}

void panel_paint(const struct panel *panel)
{
    if (panel->area.rows > STRIP_ROWS)
        paint_column(panel);
    else
        paint_strip(panel);
}

/* The first part says whose turn it is. The rest grow more particular, and so more telling. */
void panel_paint_status(struct canvas *canvas, struct area area, const struct scene *scene)
{
    const char *text = scene->status.text;
    const char *rest = strstr(text, STATUS_JOINT);
    struct brush brush = brush_in(canvas, area, 0);
    brush.look = look_of_style(STYLE_STRONG);
    brush_print(&brush, "%.*s", rest ? (int)(rest - text) : (int)strlen(text), text);
    while (rest && brush.column + text_width(rest, strlen(rest)) > brush.limit)
        rest = strstr(rest + 1, STATUS_JOINT);
    brush.look = look_of_style(STYLE_PLAIN);
    brush_print(&brush, "%s", rest ? rest : "");
}
