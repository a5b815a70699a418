#include "view/canvas.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* The parameters of "select graphic rendition". */
enum {
    SGR_RESET = 0,
    SGR_BOLD = 1,
    SGR_FAINT = 2,
    SGR_NORMAL = 22
};

void canvas_reset(struct canvas *canvas, int rows, int columns, bool colour)
{
    assert(rows > 0 && columns > 0);
    const size_t count = (size_t)rows * (size_t)columns;
    struct canvas_cell *cells = xrealloc(canvas->cells, count * sizeof *cells);

    *canvas = (struct canvas){rows, columns, colour, cells};
    for (size_t i = 0; i < count; i++)
        cells[i] = (struct canvas_cell){.glyph = " "};
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

struct canvas_cell *canvas_cell(const struct canvas *canvas, int row, int column)
{
    if (row < 0 || row >= canvas->rows || column < 0 || column >= canvas->columns)
        return NULL;
    return &canvas->cells[(size_t)row * (size_t)canvas->columns + (size_t)column];
}

struct brush brush_in(struct canvas *canvas, struct area area, int row)
{
    const bool inside = row >= 0 && row < area.rows;
    return (struct brush){.canvas = canvas,
                          .row = inside ? area.top + row : -1,
                          .column = area.left,
                          .limit = area.left + area.columns};
}

static void add_combining_mark(const struct brush *brush, const char *mark, size_t length)
{
    struct canvas_cell *cell = canvas_cell(brush->canvas, brush->row, brush->column - 1);
    if (cell && cell->glyph[0] != '\0' && brush->column <= brush->limit &&
        strlen(cell->glyph) + length < GLYPH_SIZE)
        strncat(cell->glyph, mark, length);
}

size_t brush_put(struct brush *brush, const char *text)
{
    uint32_t code = 0;
    const size_t length = text_decode(text, &code);
    const bool harmless = length > 0 && code >= ' ' && !text_is_control(code);
    const int width = harmless && length > 1 ? text_width(text, length) : 1;
    if (width == 0)
        add_combining_mark(brush, text, length);
    for (int i = 0; i < width && brush->column + width <= brush->limit; i++) {
        struct canvas_cell *cell = canvas_cell(brush->canvas, brush->row, brush->column + i);
        if (!cell)
            break;
        *cell = (struct canvas_cell){.look = brush->look, .target = brush->target};
        if (!brush->canvas->colour)
            cell->look.ink = cell->look.paper = 0;
        if (i == 0)
            memcpy(cell->glyph, harmless ? text : "?", harmless ? length : 1);
    }
    brush->column += width;
    return length > 0 ? length : 1;
}

void brush_print(struct brush *brush, const char *format, ...)
{
    char text[SENTENCE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    for (const char *rest = text; *rest != '\0';)
        rest += brush_put(brush, rest);
}

void brush_repeat(struct brush *brush, const char *glyph, int count)
{
    if (count <= 0)
        return;
    const struct canvas_cell *first = canvas_cell(brush->canvas, brush->row, brush->column);
    const int end = brush->column + count;
    brush_put(brush, glyph);
    for (; first && brush->column < end && brush->column < brush->limit; brush->column++) {
        struct canvas_cell *cell = canvas_cell(brush->canvas, brush->row, brush->column);
        if (cell)
            *cell = *first;
    }
    brush->column = end;
}

size_t look_follow_escape(struct look *look, const char *text)
{
    assert(text[0] == '\033');
    if (text[1] != '[')
        return 1;
    const char *rest = text + 2;
    while (text_is_digit(*rest)) {
        const int parameter = palette_read_parameter(&rest);
        if (parameter == SGR_RESET) {
            *look = (struct look){0};
        } else if (parameter == SGR_BOLD || parameter == SGR_FAINT || parameter == SGR_NORMAL) {
            look->effects = parameter == SGR_BOLD    ? LOOK_BOLD
                            : parameter == SGR_FAINT ? LOOK_FAINT
                                                     : 0;
        } else {
            palette_follow(parameter, &rest, &look->ink, &look->paper);
        }
    }
    return (size_t)(rest - text) + (*rest == 'm');
}

struct look look_of_style(enum style style)
{
    struct look look = {0};
    look_follow_escape(&look, style_code(true, style));
    return look;
}

static bool look_equal(struct look a, struct look b)
{
    return a.ink == b.ink && a.paper == b.paper && a.effects == b.effects;
}

static void send_look(FILE *out, struct look *current, struct look look)
{
    if (look_equal(*current, look))
        return;
    *current = look;
    fprintf(out, "\033[0%s%s%s",
            look.effects & LOOK_BOLD && palette_bears_bold(look.ink) ? ";1" : "",
            look.effects & LOOK_FAINT ? ";2" : "", look.effects & LOOK_REVERSE ? ";7" : "");
    palette_print(out, look.ink, look.paper);
    fputc('m', out);
}

static bool cell_equal(const struct canvas_cell *a, const struct canvas_cell *b)
{
    return a && b && look_equal(a->look, b->look) && memcmp(a->glyph, b->glyph, GLYPH_SIZE) == 0;
}

/* The column after a row's last cell that is not blank. */
static int row_length(const struct canvas *canvas, int row)
{
    static const struct canvas_cell blank = {.glyph = " "};
    int length = canvas->columns;
    while (length > 0 && cell_equal(canvas_cell(canvas, row, length - 1), &blank))
        length--;
    return length;
}

static void send_cells(FILE *out, const struct canvas *canvas, int row, int first, int end)
{
    struct look current = {0};
    for (int column = first; column < end; column++) {
        const struct canvas_cell *cell = canvas_cell(canvas, row, column);
        send_look(out, &current, cell->look);
        fputs(cell->glyph, out);
    }
    send_look(out, &current, (struct look){0});
}

void canvas_forget_row(struct canvas *shown, int row)
{
    struct canvas_cell *cell;
    for (int column = 0; (cell = canvas_cell(shown, row, column)) != NULL; column++)
        cell->glyph[0] = '\n';
}

static void update_row(FILE *out, const struct canvas *shown, const struct canvas *wanted, int row)
{
    int first = 0;
    int end = wanted->columns;
    while (first < end &&
           cell_equal(canvas_cell(shown, row, first), canvas_cell(wanted, row, first)))
        first++;
    if (first == end)
        return;
    while (cell_equal(canvas_cell(shown, row, end - 1), canvas_cell(wanted, row, end - 1)))
        end--;
    const int length = row_length(wanted, row);
    fprintf(out, "\033[%d;%dH", row + 1, first + 1);
    send_cells(out, wanted, row, first, end < length ? end : length);
    if (end > length)
        fputs("\033[K", out);
}

void canvas_update(FILE *out, const struct canvas *shown, const struct canvas *wanted)
{
    static const struct canvas unknown = {0};
    const bool resized = shown->rows != wanted->rows || shown->columns != wanted->columns;
    for (int row = 0; row < wanted->rows; row++)
        update_row(out, resized ? &unknown : shown, wanted, row);
}

void canvas_print(FILE *out, const struct canvas *canvas, int rows)
{
    int first = 0;
    while (first < rows && row_length(canvas, first) == 0)
        first++;
    while (rows > first && row_length(canvas, rows - 1) == 0)
        rows--;
    for (int row = first; row < rows; row++) {
        send_cells(out, canvas, row, 0, row_length(canvas, row));
        fputc('\n', out);
    }
}
