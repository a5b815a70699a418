#include "view/move_list.h"

#include "view/scoresheet.h"

#include <assert.h>
#include <string.h>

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

void move_list_paint(struct canvas *canvas, struct area area, const struct scene *scene,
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

void move_list_paint_row(struct brush brush, const struct scene *scene)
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
