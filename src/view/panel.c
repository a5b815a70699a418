#include "view/panel.h"

#include "base/text.h"
#include "base/words.h"
#include "view/move_list.h"
#include "view/pieces.h"

#include <math.h>
#include <string.h>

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
