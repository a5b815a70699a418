#include "view/list.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

static int width_of(const char *text)
{
    return text_width(text, strlen(text));
}

/* ---- The rows, and the player's place among them ---- */

void list_free(struct list *list)
{
    buffer_free(&list->command);
    free(list->rows);
    *list = (struct list){0};
}

void list_begin(struct list *list, const struct list_column *columns, int count)
{
    assert(count > 0 && count <= LIST_COLUMNS);
    list_free(list);
    memcpy(list->columns, columns, (size_t)count * sizeof *columns);
    list->column_count = count;
}

struct list_row *list_add(struct list *list)
{
    assert(!list->fill);
    list->rows = array_reserve(list->rows, &list->capacity, list->count + 1, sizeof *list->rows);
    return memset(&list->rows[list->count++], 0, sizeof *list->rows);
}

void list_cell(struct list_row *row, int column, const char *format, ...)
{
    assert(column >= 0 && column < LIST_COLUMNS);
    char text[LIST_CELL_SIZE + TEXT_MAX_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    text_scrub(text);
    size_t length = strnlen(text, LIST_CELL_SIZE - 1);
    while (text_is_continuation(text[length]))
        length--;
    memcpy(row->cells[column], text, length);
    row->cells[column][length] = '\0';
}

void list_add_to_command(struct list *list, const char *word)
{
    for (; *word != '\0'; word++) {
        if (strchr("\"'\\#", *word) || text_space(word) > 0)
            buffer_add(&list->command, "\\", 1);
        buffer_add(&list->command, word, 1);
    }
    buffer_add(&list->command, " ", 1);
}

static struct list_row row_at(const struct list *list, size_t index, bool brief)
{
    assert(index < list->count);
    if (!list->fill)
        return list->rows[index];
    struct list_row row = {0};
    list->fill(list, index, brief, &row);
    return row;
}

char *list_choose(struct list *list, size_t index)
{
    const struct list_row row = row_at(list, index, true);
    struct buffer line = {0};
    buffer_add(&line, buffer_text(&list->command), list->command.length);
    buffer_add(&line, row.choice, strlen(row.choice));
    list->cursor = index;
    return line.bytes;
}

/* A place that is so many rows on, and below `end` unless that is 0. */
static size_t advance(size_t place, long rows, size_t end)
{
    const size_t distance = (size_t)labs(rows);
    place = rows > 0 ? place + distance : place > distance ? place - distance : 0;
    return place < end ? place : end - (end > 0);
}

void list_move_cursor(struct list *list, long rows)
{
    list->cursor = advance(list->cursor, rows, list->count);
    list->scrolled = false;
}

void list_scroll(struct list *list, long rows)
{
    list->first = advance(list->first, rows, list->count);
    list->scrolled = true;
}

/* ---- The widths of the columns ---- */

enum {
    MEASURED_ROWS = 500, /* of a long list, evenly spread, so that scrolling changes no width */
    AIRY_COLUMNS = 56    /* from which there are two spaces between the cells */
};

struct widths {
    int whole[LIST_COLUMNS]; /* 0 for a column that is empty */
    int shown[LIST_COLUMNS]; /* 0 for one that is left out */
    int gap;
};

static const char *title_of(const struct list_column *column, bool brief)
{
    return brief && column->brief ? column->brief : column->title;
}

static void measure(const struct list *list, size_t count, bool brief, struct widths *widths)
{
    const size_t measured = list->fill && count > MEASURED_ROWS ? MEASURED_ROWS : count;
    for (size_t i = 1; i <= measured; i++) {
        const struct list_row row = row_at(list, i * count / measured - 1, brief);
        for (int column = 0; column < list->column_count; column++)
            widths->whole[column] = most(widths->whole[column], width_of(row.cells[column]));
    }
    for (int column = 0; column < list->column_count; column++)
        if (widths->whole[column] > 0)
            widths->whole[column] =
                most(widths->whole[column], width_of(title_of(&list->columns[column], brief)));
}

/* Shows the columns up to a rank at their least widths, and returns the room that is left. */
static int squeeze(const struct list *list, int rank, int room, struct widths *widths)
{
    room += widths->gap;
    for (int i = 0; i < list->column_count; i++) {
        const struct list_column *column = &list->columns[i];
        const int whole = widths->whole[i];
        widths->shown[i] = column->rank > rank ? 0
                           : column->least > 0 ? least(column->least, whole)
                                               : whole;
        room -= widths->shown[i] > 0 ? widths->shown[i] + widths->gap : 0;
    }
    return room;
}

static struct widths fit_columns(const struct list *list, size_t count, bool brief, int room)
{
    struct widths widths = {.gap = room >= AIRY_COLUMNS ? 2 : 1};
    measure(list, count, brief, &widths);
    int top_rank = LIST_COLUMNS;
    while (top_rank > 0 && squeeze(list, top_rank, room, &widths) < 0)
        top_rank--;
    int spare = squeeze(list, top_rank, room, &widths);
    for (int rank = 0; rank <= top_rank && spare > 0;) {
        const int before = spare;
        for (int i = 0; i < list->column_count && spare > 0; i++) {
            const bool grows = list->columns[i].rank == rank && widths.shown[i] < widths.whole[i];
            widths.shown[i] += grows;
            spare -= grows;
        }
        rank += spare == before;
    }
    if (widths.gap == 1 && spare >= list->column_count - 1)
        widths.gap = 2;
    return widths;
}

size_t list_fit_name(const char *name, int columns)
{
    const size_t length = text_fit(name, columns);
    const size_t surname = strcspn(name, ",");
    if (name[length] == '\0' || surname <= length)
        return name[length] == '\0' ? length : surname;
    size_t end = length;
    while (end > 0 && name[end] != ' ')
        end--;
    return 2 * end > length ? end : length;
}

/* A name that has lost its initials is not worth repeating. */
static bool is_hidden(const struct list *list, const struct widths *widths, int column, int width,
                      bool brief)
{
    return width > widths->shown[column] &&
           (widths->shown[column] == 0 || (brief && !list->columns[column].names));
}

/* The cells of a row that have no column, or in the panel too narrow a one. */
static struct sentence rest_of(const struct list *list, const struct list_row *row,
                               const struct widths *widths, bool brief)
{
    struct sentence rest = {""};
    for (int i = 0; i < list->column_count; i++) {
        const struct list_column *column = &list->columns[i];
        if (is_hidden(list, widths, i, width_of(row->cells[i]), brief))
            sentence_add(&rest, "%s%s%s%s", sentence_is_empty(&rest) ? "" : ", ",
                         column->right ? column->title : "", column->right ? " " : "",
                         row->cells[i]);
    }
    return rest;
}

static struct list_row titles_of(const struct list *list, bool brief, bool *any)
{
    struct list_row titles = {0};
    *any = false;
    for (int i = 0; i < list->column_count; i++) {
        list_cell(&titles, i, "%s", title_of(&list->columns[i], brief));
        *any = *any || titles.cells[i][0] != '\0';
    }
    return titles;
}

/* ---- As text ---- */

/* Only the last cell is cut. After any other that is too long, the row goes on below. */
static void print_row(const struct surface *surface, const struct list *list,
                      const struct list_row *row, const struct widths *widths)
{
    int used = 0;
    for (int i = 0, left = 0; i < list->column_count; i++) {
        const char *cell = row->cells[i];
        const int start =
            left + (list->columns[i].right ? most(widths->shown[i] - width_of(cell), 0) : 0);
        if (widths->shown[i] == 0)
            continue;
        left += widths->shown[i] + widths->gap;
        if (*cell == '\0')
            continue;
        if (used > 0 && used >= start) {
            fputc('\n', surface->out);
            used = 0;
        }
        const size_t length = text_fit(cell, most(surface->columns - 1 - start, 0));
        fprintf(surface->out, "%*s%.*s", start - used, "", (int)length, cell);
        used = start + text_width(cell, length);
    }
    fputc('\n', surface->out);
}

static void say_row(const struct surface *surface, const struct list *list,
                    const struct list_row *row)
{
    struct sentence words = {""};
    const char *joint = ": ";
    sentence_add(&words, "%.*s", (int)text_trim(row->cells[0], strlen(row->cells[0])),
                 row->cells[0]);
    for (int i = 1; i < list->column_count; i++) {
        const char *title = list->columns[i].title;
        if (row->cells[i][0] == '\0')
            continue;
        sentence_add(&words, "%s%s%s%s", joint, title, *title != '\0' ? " " : "", row->cells[i]);
        joint = "; ";
    }
    sentence_add(&words, ".");
    surface_print(surface, STYLE_PLAIN, words.text);
}

void list_print(const struct surface *surface, const struct list *list, size_t limit)
{
    const size_t count = list->count < limit ? list->count : limit;
    const struct widths widths = fit_columns(list, count, false, surface->columns - 1);
    const int indent = widths.shown[0] + widths.gap;
    bool titled = false;
    const struct list_row titles = titles_of(list, false, &titled);
    surface_print(surface, STYLE_STRONG, list->heading.text);
    if (titled && count > 0 && !surface->spoken)
        print_row(surface, list, &titles, &widths);
    for (size_t i = 0; i < count; i++) {
        const struct list_row row = row_at(list, i, false);
        const struct sentence rest = rest_of(list, &row, &widths, false);
        if (surface->spoken) {
            say_row(surface, list, &row);
            continue;
        }
        print_row(surface, list, &row, &widths);
        if (!sentence_is_empty(&rest))
            fprintf(surface->out, "%*s%.*s\n", indent, "",
                    (int)text_fit(rest.text, most(surface->columns - 1 - indent, 0)), rest.text);
    }
    surface_print(surface, STYLE_PLAIN, list->footing.text);
}

/* ---- In the fixed display ---- */

enum {
    TITLED_ROWS = 3,   /* from which the table of moves has a title */
    HEADED_ROWS = 6,   /* from which a list names its columns */
    HELPFUL_ROWS = 10, /* from which the one in front tells of the keys */
    SHARED_ROWS = 12,  /* from which the panel has room for both lists, */
    AMPLE_ROWS = 28,   /* and from which it has for some rows of each */
    TALLEST_TABLE = 14,
    KEPT_MESSAGE_ROWS = 8 /* unless a list is in front, and where there are twice as many */
};

static struct area take_rows(struct area *area, int rows)
{
    rows = least(rows, area->rows);
    area->rows -= rows;
    return (struct area){area->top + area->rows, area->left, rows, area->columns};
}

static void borrow_message_rows(struct screen_layout *layout, int kept)
{
    const int spare = most(layout->messages.rows - kept, 0);
    layout->panel.rows += spare;
    layout->status.top += spare;
    layout->messages.top += spare;
    layout->messages.rows -= spare;
}

struct list_areas lists_arrange(struct screen_layout *layout, const struct scene *scene,
                                int message_rows)
{
    struct area *panel = &layout->panel;
    const bool in_front = scene->list && scene->list->place == LIST_IN_FRONT;
    const bool strip = panel->rows <= STRIP_ROWS;
    struct list_areas areas = {0};
    if (in_front && panel->rows == 0)
        return (struct list_areas){
            .list = {0, layout->messages.left, layout->prompt.top, layout->messages.columns},
            .alone = true};
    if (panel->rows == 0 || !(scene->next_moves || in_front || (scene->list && !strip)))
        return areas;
    const int usual = in_front ? 0 : least(KEPT_MESSAGE_ROWS, layout->messages.rows / 2);
    if (strip || layout->messages.left == panel->left)
        borrow_message_rows(layout, most(message_rows, usual));
    const int rows = panel->rows;
    if (in_front) {
        areas.list = take_rows(panel, rows);
        if (strip && rows < HELPFUL_ROWS)
            areas.list.rows += take_rows(&layout->status, 1).rows;
    } else if (strip) {
        areas.next_moves =
            take_rows(panel, rows < HEADED_ROWS + STRIP_ROWS ? rows : rows - STRIP_ROWS);
    } else {
        const int share = least(scene->outlook.shown ? rows / 3 : rows * 9 / 20, TALLEST_TABLE);
        if (scene->list)
            areas.list = take_rows(panel, !scene->next_moves   ? share
                                          : rows >= AMPLE_ROWS ? rows / 4
                                                               : rows >= SHARED_ROWS);
        if (scene->next_moves)
            areas.next_moves = take_rows(panel, share);
    }
    return areas;
}

struct painter {
    struct canvas *canvas;
    struct area area; /* what is left of it */
    struct list *list;
    enum target_kind kind;
    struct widths widths;
};

/* Takes the next row, all of which stands for this value. */
static struct brush next_row(struct painter *painter, int value, uint8_t effects)
{
    struct brush brush = brush_in(painter->canvas, painter->area, 0);
    brush.target = (struct target){painter->kind, value};
    brush.look.effects = effects;
    struct brush ground = brush;
    brush_repeat(&ground, " ", painter->area.columns);
    painter->area.top++;
    painter->area.rows--;
    return brush;
}

static void paint_cells(const struct painter *painter, struct brush brush,
                        const struct list_row *row)
{
    const struct list *list = painter->list;
    for (int i = 0, left = brush.column; i < list->column_count; i++) {
        const int room = painter->widths.shown[i];
        const int length =
            (int)(list->columns[i].names ? list_fit_name : text_fit)(row->cells[i], room);
        brush.column =
            left + (list->columns[i].right ? room - text_width(row->cells[i], (size_t)length) : 0);
        brush_print(&brush, "%.*s", length, row->cells[i]);
        left += room > 0 ? room + painter->widths.gap : 0;
    }
}

/* It ends with the count of the rows below those in sight, and with a cross that closes it. */
static void paint_title(struct painter *painter, bool unicode)
{
    const struct list *list = painter->list;
    const size_t seen = list->first + (size_t)list->room;
    struct brush brush = next_row(painter, LIST_TITLE, LOOK_FAINT);
    struct sentence end = {""};
    if (list->room > 0 && seen < list->count)
        sentence_add(&end, " +%s", words_count_name(list->count - seen).text);
    struct brush rule = brush;
    brush_repeat(&rule, unicode ? "─" : "-", painter->area.columns);
    rule.column = rule.limit - (int)strlen(end.text) - (int)strlen(" [x]");
    brush.limit = rule.column;
    brush_print(&rule, "%s ", end.text);
    rule.target.value = LIST_CLOSE;
    brush_print(&rule, "[x]");
    brush.look = look_of_style(STYLE_STRONG);
    brush_print(&brush, "%s ", list->title.text);
}

/* Fills the room, and keeps the cursor in it: by scrolling, or after the wheel by moving it. */
static void settle(struct list *list)
{
    const size_t room = (size_t)most(list->room, 1);
    list->cursor = advance(list->cursor, 0, list->count);
    const size_t margin = room > 2 && list->place == LIST_ASIDE; /* a row to be clicked next */
    if (!list->scrolled && list->first + margin > list->cursor)
        list->first = advance(list->cursor, -(long)margin, list->count);
    if (!list->scrolled && list->first + room <= list->cursor + margin)
        list->first = list->cursor + margin + 1 - room;
    if (list->first + room > list->count)
        list->first = list->count > room ? list->count - room : 0;
    if (list->place == LIST_IN_FRONT && list->cursor < list->first)
        list->cursor = list->first;
    if (list->place == LIST_IN_FRONT && list->cursor >= list->first + room)
        list->cursor = list->first + room - 1;
}

static bool hides_columns(const struct list *list, const struct widths *widths)
{
    for (int i = 0; i < list->column_count; i++)
        if (is_hidden(list, widths, i, widths->whole[i], true))
            return true;
    return false;
}

void list_paint(struct canvas *canvas, struct area area, struct list *list, enum target_kind kind,
                bool unicode)
{
    if (area.rows == 0)
        return;
    struct painter painter = {canvas, area, list, kind,
                              fit_columns(list, list->count, true, area.columns)};
    const bool in_front = list->place == LIST_IN_FRONT && list->count > 0;
    const bool titled = kind == TARGET_LIST || area.rows >= TITLED_ROWS || list->count == 0;
    const bool helps = in_front && area.rows >= HELPFUL_ROWS;
    bool headed = false;
    const struct list_row titles = titles_of(list, true, &headed);
    headed = headed && area.rows >= HEADED_ROWS;
    const bool details =
        in_front && area.rows - headed >= HEADED_ROWS && hides_columns(list, &painter.widths);
    list->room = area.rows - titled - headed - details - helps;
    settle(list);
    if (titled)
        paint_title(&painter, unicode);
    if (headed)
        paint_cells(&painter, next_row(&painter, LIST_BLANK, LOOK_FAINT), &titles);
    for (size_t i = list->first; i < list->first + (size_t)list->room && i < list->count; i++) {
        const struct list_row row = row_at(list, i, true);
        const bool current = i == list->cursor && (in_front || list->marked);
        paint_cells(&painter,
                    next_row(&painter, (int)i,
                             !current   ? 0
                             : in_front ? LOOK_REVERSE
                                        : LOOK_BOLD),
                    &row);
    }
    while (painter.area.rows > details + helps)
        next_row(&painter, LIST_BLANK, 0);
    if (details) {
        const struct list_row row = row_at(list, list->cursor, true);
        struct brush brush = next_row(&painter, LIST_BLANK, LOOK_BOLD);
        brush_print(&brush, "%s", rest_of(list, &row, &painter.widths, true).text);
    }
    if (helps) {
        struct brush brush = next_row(&painter, LIST_BLANK, LOOK_FAINT);
        brush_print(&brush, "Up, Down, then Enter");
    }
}
