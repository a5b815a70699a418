#include "view/graph.h"

#include "view/style.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    HALF_HEIGHT = 4, /* rows on either side of the level line */
    MARGIN = 12,
    MOST_COLUMNS = 64,
    WIDEST_POINT = 3,
    LABEL_SPACING = 5 /* columns from one number on the axis to the next, at least */
};

struct column {
    int height; /* from -HALF_HEIGHT to HALF_HEIGHT */
    int number;
    char mark;
    int weight;
};

/* A column shows the last of its points, and a point that has several marks only the first. */
static int fill_columns(struct column *columns, int room, const struct graph_point *points,
                        int count)
{
    const int stretch = room / count < WIDEST_POINT ? room / count : WIDEST_POINT;
    const int width = stretch > 0 ? count * stretch : room;
    for (int i = 0; i < count; i++) {
        struct column *first = &columns[i * width / count];
        if (points[i].mark != 0 && points[i].weight >= first->weight) {
            first->mark = points[i].mark;
            first->weight = points[i].weight;
        }
        for (struct column *column = first; column == first || column < first + stretch; column++) {
            column->height = (int)lround((2 * points[i].white - 1) * HALF_HEIGHT);
            column->number = points[i].number;
        }
    }
    return width;
}

static void print_row(FILE *out, const char *label, const char *ink, const char *plain, char *cells)
{
    size_t length = strlen(cells);
    while (length > 0 && cells[length - 1] == ' ')
        cells[--length] = '\0';
    fprintf(out, "%*s%s%s%s\n", MARGIN, label, ink, cells, plain);
}

static const char *row_label(int row)
{
    if (row == HALF_HEIGHT || row == -HALF_HEIGHT)
        return row > 0 ? "White wins |" : "Black wins |";
    return row == 0 ? "level +" : "|";
}

static void write_axis(char *cells, const struct column *columns, int width)
{
    const int span = columns[width - 1].number - columns[0].number;
    int step = span > LABEL_SPACING ? 5 : 1;
    while (step * width < span * LABEL_SPACING)
        step *= 2;
    int used = 0;
    for (int i = 0; i < width; i++) {
        const int number = columns[i].number;
        const bool begins = i == 0 || number / step > columns[i - 1].number / step;
        if (begins && (i == 0 || i > used))
            used += sprintf(cells + used, "%*s%d", i - used, "", number);
    }
}

void graph_draw(FILE *out, bool colour, int window, const struct graph_point *points, int count)
{
    assert(count >= 1);
    struct column columns[MOST_COLUMNS] = {0};
    const int room = window - (SCREEN_COLUMNS - MOST_COLUMNS);
    const int width = fill_columns(columns,
                                   room < 1              ? 1
                                   : room < MOST_COLUMNS ? room
                                                         : MOST_COLUMNS,
                                   points, count);
    const char *plain = style_code(colour, STYLE_PLAIN);
    char cells[SCREEN_COLUMNS];
    for (int row = HALF_HEIGHT; row >= -HALF_HEIGHT; row--) {
        for (int i = 0; i < width; i++)
            cells[i] = row == 0 ? '-' : columns[i].height / row > 0 ? '#' : ' ';
        cells[width] = '\0';
        print_row(out, row_label(row), "", "", cells);
    }
    for (int i = 0; i < width; i++)
        cells[i] = columns[i].mark != 0 ? columns[i].mark : ' ';
    cells[width] = '\0';
    print_row(out, "", style_code(colour, STYLE_BAD), plain, cells);
    write_axis(cells, columns, width);
    print_row(out, "move  ", style_code(colour, STYLE_FAINT), plain, cells);
}
