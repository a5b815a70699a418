#include "view/panel.h"

#include "base/text.h"
#include "base/words.h"
#include "record/document.h"
#include "view/paint.h"
#include "view/scoresheet.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    GRAPH_ROWS = 4,
    HURRY_SECONDS = 10,
    STRIP_BAR_COLUMNS = 8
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

/* The course of a reviewed game, in which the side at the bottom has its chances rise from there.
 */
struct graph {
    const struct panel *panel;
    struct area area;
    const double *white; /* the chances after each ply of the main line, that of ply 1 first */
    int plies;
};

static double chances_at_bottom(const struct graph *graph, int ply)
{
    const double white = graph->white[ply - 1];
    return graph->panel->scene->bottom == SIDE_WHITE ? white : 1 - white;
}

static void paint_graph_column(const struct graph *graph, int column, int ply)
{
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const signs[] = {" ", " ", ".", ".", ":", ":", ":", "#", "#"};
    const struct panel *panel = graph->panel;
    const bool white = panel->scene->bottom == SIDE_WHITE;
    const uint8_t own = white ? PAPER_BAR_WHITE : PAPER_BAR_BLACK;
    const uint8_t other = white ? PAPER_BAR_BLACK : PAPER_BAR_WHITE;
    const int full = COUNT_OF(blocks) - 1;
    int height = (int)lround(chances_at_bottom(graph, ply) * graph->area.rows * full);
    for (int row = graph->area.rows - 1; row >= 0; row--, height -= full) {
        const int part = height < 0 ? 0 : height < full ? height : full;
        const char *glyph = (panel->unicode ? blocks : signs)[part];
        const bool solid = panel->canvas->colour && *signs[part] == '#' && !panel->unicode;
        struct brush brush = brush_in(panel->canvas, graph->area, row);
        brush.column += column;
        brush.target = (struct target){TARGET_GRAPH, ply};
        if (panel->canvas->colour)
            brush.look = (struct look){own, solid ? own : other, 0};
        brush_put(&brush, solid ? " " : glyph);
    }
}

/* Where moves share a column, it stands for a mistake among them, or else for the last. Below it is
 * a sign for a mistake, or for the move on the board. */
static void paint_graph_columns(const struct graph *graph, struct brush axis, int current)
{
    const int width = graph->area.columns;
    const struct node *node = graph->panel->scene->record->root->next;
    for (int column = 0; column < width; column++) {
        const int first = column * graph->plies / width + 1;
        const int last = (int)fmax(first, (column + 1.0) * graph->plies / width);
        while (node->ply < first)
            node = node->next;
        const struct node *shown = node;
        while (shown->ply < last && !node_is_marked_bad(shown))
            shown = shown->next;
        const bool here = current >= first && current <= last;
        const bool bad = node_is_marked_bad(shown);
        paint_graph_column(graph, column, shown->ply);
        axis.look = look_of_style(here ? STYLE_STRONG : bad ? STYLE_BAD : STYLE_FAINT);
        axis.target = (struct target){TARGET_GRAPH, shown->ply};
        brush_put(&axis, here ? "^" : bad ? "?" : graph->panel->unicode ? "─" : "-");
    }
}

static void paint_graph(const struct panel *panel, struct area *area)
{
    const struct scene *scene = panel->scene;
    const int room = (area->rows - FEWEST_MOVE_ROWS - 2) / 2 * 2; /* so that 50% is a row's edge */
    if (room <= 0 || !scene->record || !record_tag(scene->record, CHANCES_TAG))
        return;
    struct line line = {0};
    record_line(scene->record, node_last(scene->record->root), &line);
    double *white = xcalloc((size_t)line.plies + 1, sizeof *white);
    struct graph graph = {panel, .white = white,
                          .plies = chances_read(scene->record, &line, white)};
    if (graph.plies > 0) {
        struct node *cursor = scene->nodes[scene->played->plies];
        const int current = node_branch_point(cursor)->ply;
        struct brush title = take_top(panel, area);
        title.look.effects = LOOK_FAINT;
        brush_print(&title, "%s's chances", side_title(scene->bottom));
        if (current == cursor->ply && current >= 1 && current <= graph.plies)
            brush_print(&title, ": %ld%%", lround(100 * chances_at_bottom(&graph, current)));
        graph.area = *area;
        graph.area.rows = room < GRAPH_ROWS ? room : GRAPH_ROWS;
        area->top += graph.area.rows;
        area->rows -= graph.area.rows;
        paint_graph_columns(&graph, take_top(panel, area), current);
    }
    free(white);
    line_free(&line);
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

static void paint_button(struct brush *brush, const char *command, int length)
{
    brush->look = look_of_style(STYLE_FAINT);
    brush_print(brush, "[");
    struct brush words = *brush;
    words.look = look_of_style(STYLE_TYPED);
    words.target.kind = TARGET_WORDS;
    brush_print(&words, "%.*s", length, command);
    brush->column = words.column;
    brush_print(brush, "] ");
}

/* Paints as many as the area has room for, and returns the rows that all of them need. */
static int paint_buttons(const struct panel *panel, struct area area)
{
    if (!panel->clickable)
        return 0;
    struct sentence commands = {""};
    sentence_add(&commands, "%s|flip|help", panel->scene->buttons ? panel->scene->buttons : "");
    struct brush brush = brush_in(panel->canvas, area, 0);
    int row = 0;
    for (const char *command = commands.text; *(command += strspn(command, "|")) != '\0';) {
        const int length = (int)strcspn(command, "|");
        if (brush.column + length + (int)strlen("[]") > brush.limit)
            brush = brush_in(panel->canvas, area, ++row);
        paint_button(&brush, command, length);
        command += length;
    }
    return row + 1;
}

/* Takes their rows off the bottom of the area. */
static void place_buttons(const struct panel *panel, struct area *area)
{
    const int needed = paint_buttons(panel, (struct area){.columns = area->columns});
    const int spare = area->rows - panel->scene->panel_rows - SIDES - FEWEST_MOVE_ROWS;
    const int rows = needed < spare ? needed : spare > 0 ? spare : 0;
    area->rows -= rows;
    paint_buttons(panel, (struct area){area->top + area->rows, area->left, rows, area->columns});
}

static void paint_column(const struct panel *panel)
{
    const struct scene *scene = panel->scene;
    const enum side top = side_other(scene->bottom);
    const bool roomy = panel->area.rows >= ROOMY_ROWS;
    struct area area = panel->area;
    if (roomy) {
        struct brush brush = take_top(panel, &area);
        brush.look = look_of_style(STYLE_STRONG);
        brush_print(&brush, "%s", scene->game->title);
    }
    place_buttons(panel, &area);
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
    paint_graph(panel, &area);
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
    struct area rest = panel->area;
    rest.top += STRIP_ROWS;
    rest.rows -= STRIP_ROWS;
    paint_buttons(panel, rest);
}

static bool is_column(const struct panel *panel)
{
    return panel->area.rows > STRIP_ROWS + 1;
}

void panel_paint(const struct panel *panel)
{
    if (is_column(panel))
        paint_column(panel);
    else
        paint_strip(panel);
}

/* The first part says whose turn it is. The rest grow more particular, and so more telling. */
void panel_paint_status(const struct panel *panel, struct area area)
{
    const char *text = panel->scene->status.text;
    const char *rest = strstr(text, STATUS_JOINT);
    struct brush brush = brush_in(panel->canvas, area, 0);
    if (panel->scene->unsaved && !is_column(panel)) {
        struct brush corner = brush;
        corner.column = brush.limit -= (int)strlen(" unsaved");
        corner.look = look_of_style(STYLE_WARNING);
        brush_print(&corner, " unsaved");
    }
    brush.look = look_of_style(STYLE_STRONG);
    brush_print(&brush, "%.*s", rest ? (int)(rest - text) : (int)strlen(text), text);
    while (rest && brush.column + text_width(rest, strlen(rest)) > brush.limit)
        rest = strstr(rest + 1, STATUS_JOINT);
    brush.look = look_of_style(STYLE_PLAIN);
    brush_print(&brush, "%s", rest ? rest : "");
}
