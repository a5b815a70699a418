/* The fixed display: each screen is painted whole on a canvas, and only what differs is sent. */
#include "view/fixed.h"

#include "base/memory.h"
#include "base/text.h"
#include "view/panel.h"
#include "view/scrollback.h"
#include "view/tiles.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A terminal that knows of synchronised output shows a frame all at once. */
#define FRAME_BEGIN "\033[?2026h\033[?25l"
#define FRAME_END "\033[?25h\033[?2026l"

#define QUESTION_END "[y/N] "

struct fixed_view {
    struct canvas shown;
    struct canvas next;
    struct typing typing;
    int cursor; /* its column, in the last row */
    bool clickable;
    int first_move_row; /* of the list of moves */

    struct scrollback scrollback;
    bool about_board; /* the new messages came with a board */
    int first_row;    /* of the text being read, from the first new row */
    bool reading;
    struct area reader; /* where the text was last painted, or would have been */
    int page_columns;   /* that a long reply would have */
    int more_rows;      /* below it */
};

struct fixed_view *fixed_view_new(void)
{
    return xcalloc(1, sizeof(struct fixed_view));
}

void fixed_view_free(struct fixed_view *view)
{
    if (!view)
        return;
    canvas_free(&view->shown);
    canvas_free(&view->next);
    scrollback_free(&view->scrollback);
    free(view);
}

void fixed_view_set_typing(struct fixed_view *view, struct typing typing, bool clickable)
{
    if (typing.prompt && !view->typing.prompt)
        canvas_forget_row(&view->shown, view->shown.rows - 1);
    view->typing = typing;
    view->clickable = clickable;
}

void fixed_view_turn_page(struct fixed_view *view)
{
    scrollback_age(&view->scrollback, view->reading);
    view->about_board = view->reading = false;
    view->first_row = view->more_rows = 0;
}

bool fixed_view_is_reading(const struct fixed_view *view)
{
    return view->reading;
}

bool fixed_view_scroll_rows(struct fixed_view *view, int rows)
{
    const int before = view->first_row;
    const int earliest = -scrollback_old_rows(&view->scrollback, view->reader.columns);
    view->first_row += rows < view->more_rows ? rows : view->more_rows;
    if (view->first_row < earliest)
        view->first_row = earliest;
    view->more_rows -= view->first_row - before;
    return view->first_row != before;
}

bool fixed_view_scroll_pages(struct fixed_view *view, int pages)
{
    return fixed_view_scroll_rows(view, pages * (view->reader.rows > 1 ? view->reader.rows : 1));
}

int fixed_view_page_columns(const struct fixed_view *view)
{
    return view->page_columns;
}

void fixed_view_forget(struct fixed_view *view)
{
    for (int row = 0; row < view->shown.rows; row++)
        canvas_forget_row(&view->shown, row);
}

struct target fixed_view_target(const struct fixed_view *view, int row, int column)
{
    const struct canvas_cell *cell = canvas_cell(&view->shown, row, column);
    return cell ? cell->target : (struct target){0};
}

struct sentence fixed_view_words(const struct fixed_view *view, int row, int column)
{
    struct sentence words = {""};
    while (fixed_view_target(view, row, column - 1).kind == TARGET_WORDS)
        column--;
    for (; fixed_view_target(view, row, column).kind == TARGET_WORDS; column++)
        sentence_add(&words, "%s", canvas_cell(&view->shown, row, column)->glyph);
    return words;
}

void fixed_view_print(const struct fixed_view *view, FILE *out)
{
    if (view->shown.rows > 0)
        canvas_print(out, &view->shown, view->shown.rows - 1);
}

/* With no board, the captions are the welcome. That stands until the board changes, as does a lone
 * faint reply, which says what is being waited for. The captions of a piece in hand soon mean
 * nothing. */
static enum passage_life life_of(const struct message *message, const struct screen *screen)
{
    const struct scene *scene = &screen->scene;
    const bool caption = message->role == MESSAGE_CAPTION;
    if (!scene->game)
        return caption ? PASSAGE_STANDING : PASSAGE_FLEETING;
    if (message->role == MESSAGE_REPLY && message->style == STYLE_FAINT &&
        screen->message_count == 1)
        return PASSAGE_STANDING;
    if (message->role == MESSAGE_REFUSAL || (caption && scene->marks[BOARD_SELECTED] != 0))
        return PASSAGE_FLEETING;
    return message->is_page ? PASSAGE_FILED : PASSAGE_LASTING;
}

static void take_messages(struct fixed_view *view, const struct screen *screen)
{
    bool changed = screen->board_due;
    for (size_t i = 0; i < screen->message_count; i++)
        changed = changed || screen->messages[i].role == MESSAGE_CAPTION;
    if (changed)
        scrollback_withdraw_standing(&view->scrollback);
    if (screen->board_due && view->reading && !view->about_board)
        fixed_view_turn_page(view);
    view->about_board = view->about_board || screen->board_due;
    for (enum message_role role = MESSAGE_REPLY; role <= MESSAGE_REFUSAL; role++)
        for (size_t i = 0; i < screen->message_count; i++)
            if (screen->messages[i].role == role)
                scrollback_add(&view->scrollback, &screen->messages[i],
                               life_of(&screen->messages[i], screen));
}

/* Finds the room for the messages, and how much of them it shows. */
static void place_reader(struct fixed_view *view, const struct screen_layout *layout)
{
    struct scrollback *scrollback = &view->scrollback;
    const bool overflow =
        scrollback_new_rows(scrollback, layout->messages.columns) > layout->messages.rows;
    view->reader = overflow && view->about_board ? layout->long_captions : layout->long_replies;
    view->reader.rows -= view->reader.rows > 1; /* for the note below it */
    const int hidden = scrollback_new_rows(scrollback, view->reader.columns) - view->reader.rows;
    const int last = hidden > 0 ? hidden : 0;
    if (view->first_row > last)
        view->first_row = last;
    view->more_rows = last - view->first_row;
    view->reading = overflow || view->first_row < 0;
}

static bool is_covered(struct area area, const struct fixed_view *view)
{
    const struct area *reader = &view->reader;
    return view->reading && area.top <= reader->top + reader->rows &&
           reader->top < area.top + area.rows && area.left < reader->left + reader->columns &&
           reader->left < area.left + area.columns;
}

static void paint_reader(struct fixed_view *view)
{
    struct area area = view->reader;
    scrollback_paint_from(&view->scrollback, &view->next, area, view->first_row);
    area.rows++;
    struct brush brush = brush_in(&view->next, area, area.rows - 1);
    brush.look.effects = LOOK_REVERSE;
    brush.target.kind = TARGET_MORE;
    if (view->more_rows > 0)
        brush_print(&brush, " Enter: %d more line%s ", view->more_rows,
                    view->more_rows > 1 ? "s" : "");
    else
        brush_print(&brush, " Enter: go on ");
    brush.look.effects = LOOK_FAINT;
    brush.target.kind = TARGET_NONE;
    if (view->first_row > 0)
        brush_print(&brush, " PgUp: back");
}

/* Makes the two halves of a question's "[y/N]" its answers. */
static void mark_answers(struct canvas *canvas, int row, int end)
{
    for (int column = end - (int)strlen(QUESTION_END), i = 0; column < end - 1; column++, i++) {
        struct canvas_cell *cell = canvas_cell(canvas, row, column);
        if (cell && QUESTION_END[i] != '/')
            cell->target = (struct target){TARGET_ANSWER, i < 2};
    }
}

/* A line that is too long loses its start, as far as the cursor needs. Returns the cursor. */
static int paint_typing(struct fixed_view *view, struct area area)
{
    const struct typing *typing = &view->typing;
    area.columns--; /* the terminal would scroll */
    const size_t length = strlen(typing->prompt);
    const int prompt_width = text_width(typing->prompt, length);
    const int cursor = prompt_width + text_width(typing->text, typing->point);
    const int shift = cursor > area.columns ? cursor - area.columns : 0;
    struct brush brush = brush_in(&view->next, area, 0);
    brush.column -= shift;
    brush.look = look_of_style(STYLE_STRONG);
    brush_print(&brush, "%s", typing->prompt);
    if (length >= strlen(QUESTION_END) &&
        strcmp(typing->prompt + length - strlen(QUESTION_END), QUESTION_END) == 0)
        mark_answers(&view->next, area.top, brush.column);
    brush.look = (struct look){0};
    int column = brush.column;
    for (size_t i = 0; typing->text[i] != '\0';) {
        i += brush_put(&brush, strchr("\n\r\t", typing->text[i]) ? " " : typing->text + i);
        column = i <= typing->point ? brush.column : column;
    }
    return column;
}

/* While no line is open, its row keeps what it has, and is lent to any line of progress. */
static void keep_prompt_row(struct fixed_view *view)
{
    const struct canvas *shown = &view->shown;
    if (shown->rows > 0 && shown->rows == view->next.rows && shown->columns == view->next.columns)
        memcpy(canvas_cell(&view->next, shown->rows - 1, 0), canvas_cell(shown, shown->rows - 1, 0),
               (size_t)shown->columns * sizeof *shown->cells);
}

static void paint_scene(struct fixed_view *view, const struct scene *scene,
                        const struct screen_layout *layout, const struct surface *surface)
{
    struct canvas *canvas = &view->next;
    if (is_covered(layout->board, view))
        return;
    if (!scene->game) {
        tiles_paint_name(canvas, layout);
    } else if (layout->board.rows == 0) {
        struct brush brush = brush_in(canvas, layout->status, 0);
        brush_print(&brush, "No room for the board");
    } else {
        tiles_paint_board(canvas, layout, scene, surface);
        const struct panel panel = {canvas,           layout->panel,   scene,
                                    surface->unicode, view->clickable, &view->first_move_row};
        if (!is_covered(layout->panel, view))
            panel_paint(&panel);
        struct area status = layout->status;
        if (is_covered(status, view))
            status.columns = view->reader.left - status.left - 1;
        panel_paint_status(canvas, status, scene);
    }
}

static void draw(const struct screen *screen, const struct surface *surface)
{
    struct fixed_view *view = surface->fixed;
    const struct scene *scene = &screen->scene;
    assert(view && !screen->page_open);
    view->scrollback.colour = surface->colour;
    take_messages(view, screen);
    struct screen_layout layout =
        layout_window(surface->rows, surface->columns, scene->game ? &scene->position : NULL);
    place_reader(view, &layout);
    view->page_columns = layout.long_replies.columns;

    canvas_reset(&view->next, surface->rows, surface->columns, surface->colour);
    paint_scene(view, scene, &layout, surface);
    if (view->reading) {
        paint_reader(view);
        if (view->reader.left < layout.prompt.left)
            layout.prompt.left = view->reader.left;
    } else {
        struct area messages = layout.messages;
        if (!scene->game)
            messages.rows = scrollback_new_rows(&view->scrollback, messages.columns);
        scrollback_paint_latest(&view->scrollback, &view->next, messages);
    }
    if (view->typing.prompt)
        view->cursor = paint_typing(view, layout.prompt);
    else
        keep_prompt_row(view);

    fputs(FRAME_BEGIN, surface->out);
    canvas_update(surface->out, &view->shown, &view->next);
    fprintf(surface->out, "\033[%d;%dH" FRAME_END, surface->rows, view->cursor + 1);
    const struct canvas sent = view->next;
    view->next = view->shown;
    view->shown = sent;
}

const struct renderer fixed_renderer = {.draw = draw};
