/* A window's worth of character cells, which is painted in any order and then sent to a terminal.
 * Painting outside it does nothing. */
#ifndef BACKRANK_VIEW_CANVAS_H
#define BACKRANK_VIEW_CANVAS_H

#include "view/fixed.h"

enum {
    GLYPH_SIZE = 12 /* a character and a few combining marks */
};

enum {
    LOOK_BOLD = 1,
    LOOK_FAINT = 2,
    LOOK_REVERSE = 4
};

/* Colours are numbers in the terminal's palette of 256, with 0 for its usual one. So black is 16.
 */
struct look {
    uint8_t ink;
    uint8_t paper;
    uint8_t effects;
};

struct canvas_cell {
    char glyph[GLYPH_SIZE]; /* empty in the right half of a wide character */
    struct look look;
    struct target target;
};

struct area {
    int top;
    int left;
    int rows;
    int columns;
};

/* A zeroed one has no cells. */
struct canvas {
    int rows;
    int columns;
    bool colour;
    struct canvas_cell *cells;
};

/* Where and how the next text goes. */
struct brush {
    struct canvas *canvas;
    int row;
    int column;
    int limit; /* the first column that stays untouched */
    struct look look;
    struct target target;
};

/* Makes the canvas blank, at this size.  */
void canvas_reset(struct canvas *canvas, int rows, int columns, bool colour);

void canvas_free(struct canvas *canvas);

/* NULL outside the canvas. */
struct canvas_cell *canvas_cell(const struct canvas *canvas, int row, int column);

/* A plain brush at the start of one of an area's rows. */
struct brush brush_in(struct canvas *canvas, struct area area, int row);

/* Paints the character at the start of a text, and returns its bytes. */
size_t brush_put(struct brush *brush, const char *text);

void brush_print(struct brush *brush, const char *format, ...) PRINTF_LIKE(2, 3);

/* The glyph is one column wide. */
void brush_repeat(struct brush *brush, const char *glyph, int count);

/* Changes a look as the escape sequence at the start of a text would, and returns its bytes. */
size_t look_follow_escape(struct look *look, const char *text);

struct look look_of_style(enum style style);

/* Has the next `canvas_update` send a row whatever it holds. */
void canvas_forget_row(struct canvas *shown, int row);

/* Sends what turns a terminal that shows `shown` into one that shows `wanted`. Nothing is erased
 * first, so nothing flickers. The two may differ in size. */
void canvas_update(FILE *out, const struct canvas *shown, const struct canvas *wanted);

/* Prints the first `rows` as ordinary lines, less those that are blank at either end. */
void canvas_print(FILE *out, const struct canvas *canvas, int rows);

#endif
