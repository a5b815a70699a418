#include "view/scrollback.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    FADED_PASSAGES = 4 /* more would only repeat the list of moves */
};

enum tone {
    TONE_NEW, /* what can be typed can be clicked */
    TONE_OLD,
    TONE_FADED
};

/* A message on its way into an area. */
struct flow {
    const struct message *message;
    struct area area;
    enum tone tone;
    bool colour;
    int row; /* in the area, or above or below it */
    struct brush brush;
    struct look look;
    bool quoting; /* between backquotes */
};

static bool is_quote(const struct flow *flow, char byte)
{
    return byte == '`' && !flow->message->is_page;
}

/* What can be typed counts as one word, so that a click finds all of it. */
static int word_width(const struct flow *flow, const char *text)
{
    int width = 0;
    bool quoting = false;
    struct look ignored;
    while (*text != '\0' && *text != '\n' && (*text != ' ' || quoting)) {
        if (*text == '\033') {
            text += look_follow_escape(&ignored, text);
        } else if (is_quote(flow, *text)) {
            quoting = !quoting && text[1 + strcspn(text + 1, "`\n")] == '`';
            width += !flow->colour;
            text++;
        } else {
            const size_t length = strcspn(text + 1, "\033` \n") + 1;
            width += text_width(text, length);
            text += length;
        }
    }
    return width;
}

static void begin_row(struct flow *flow, int row, int indent)
{
    flow->row = row;
    flow->brush = brush_in(flow->brush.canvas, flow->area, row);
    flow->brush.column += indent;
}

static size_t put_character(struct flow *flow, const char *text)
{
    if (*text == '\033')
        return look_follow_escape(&flow->look, text);
    const bool quote = is_quote(flow, *text);
    if (quote)
        flow->quoting = !flow->quoting && text[1 + strcspn(text + 1, "`\n")] == '`';
    if (quote && flow->colour)
        return 1;
    const bool typed = flow->quoting && !quote;
    flow->brush.look = typed ? look_of_style(STYLE_TYPED) : flow->look;
    if (flow->tone == TONE_FADED)
        flow->brush.look = look_of_style(STYLE_FAINT);
    flow->brush.target.kind = typed && flow->tone == TONE_NEW ? TARGET_WORDS : TARGET_NONE;
    return brush_put(&flow->brush, text);
}

/* Paints a line, breaking it between words, and returns the text after it. */
static const char *flow_line(struct flow *flow, const char *text)
{
    const int spaces = (int)strspn(text, " ");
    const int indent = spaces <= flow->area.columns / 4 ? spaces : 0;
    const int limit = flow->area.left + flow->area.columns;
    for (bool between = true; *text != '\0' && *text != '\n';) {
        const int used = flow->brush.column - flow->area.left;
        const bool space = *text == ' ' && !flow->quoting;
        const bool unseen = *text == '\033' || (is_quote(flow, *text) && flow->colour);
        const int needed = space     ? 0
                           : between ? word_width(flow, text)
                           : unseen  ? 0
                                     : text_width(text, text_prefix(text, 1));
        if (needed > 0 && used > indent && flow->brush.column + needed > limit)
            begin_row(flow, flow->row + 1, indent);
        between = space;
        text += put_character(flow, text);
    }
    begin_row(flow, flow->row + 1, 0);
    return text + (*text == '\n');
}

/* Paints a message from a row of an area on, and returns the rows that it takes. */
static int flow_message(struct flow flow, struct canvas *canvas, int row)
{
    const struct message *message = flow.message;
    flow.brush.canvas = canvas;
    flow.look = look_of_style(message->style);
    begin_row(&flow, row, 0);
    const char *text = message->text;
    while (*text != '\0' && (canvas->rows == 0 || flow.row < flow.area.rows))
        text = flow_line(&flow, text);
    /* Prose is not ended by its last newline, as a page is. */
    const bool open_end = !message->is_page && (text == message->text || text[-1] == '\n');
    return flow.row - row + open_end;
}

static int passage_rows(struct scrollback *scrollback, int index, int columns)
{
    assert(index >= 0 && index < scrollback->count);
    struct passage *passage = &scrollback->passages[index];
    if (passage->columns != columns) {
        struct canvas nowhere = {0};
        const struct flow flow = {
            .message = &passage->message, .area.columns = columns, .colour = scrollback->colour};
        passage->rows = flow_message(flow, &nowhere, 0);
        passage->columns = columns;
    }
    return passage->rows;
}

static void paint_passage(const struct scrollback *scrollback, int index, struct canvas *canvas,
                          struct area area, int row, enum tone tone)
{
    const struct flow flow = {.message = &scrollback->passages[index].message,
                              .area = area,
                              .tone = index < scrollback->old_count ? tone : TONE_NEW,
                              .colour = scrollback->colour};
    flow_message(flow, canvas, row);
}

static void drop_passage(struct scrollback *scrollback, int index)
{
    struct passage *passage = &scrollback->passages[index];
    free(passage->message.text);
    scrollback->count--;
    scrollback->old_count -= index < scrollback->old_count;
    memmove(passage, passage + 1, (size_t)(scrollback->count - index) * sizeof *passage);
}

void scrollback_free(struct scrollback *scrollback)
{
    while (scrollback->count > 0)
        drop_passage(scrollback, scrollback->count - 1);
}

void scrollback_add(struct scrollback *scrollback, const struct message *message,
                    enum passage_life life)
{
    struct passage passage = {.message = *message, .life = life};
    passage.message.text = xstrdup(message->text);
    if (!passage.message.text)
        return;
    if (scrollback->count == SCROLLBACK_PASSAGES)
        drop_passage(scrollback, 0);
    scrollback->passages[scrollback->count++] = passage;
}

void scrollback_age(struct scrollback *scrollback, bool file)
{
    for (int i = scrollback->count - 1; i >= scrollback->old_count; i--) {
        if (scrollback->passages[i].life == PASSAGE_FLEETING)
            drop_passage(scrollback, i);
        else if (file && scrollback->passages[i].life == PASSAGE_LASTING)
            scrollback->passages[i].life = PASSAGE_FILED;
    }
    while (scrollback->old_count < scrollback->count &&
           scrollback->passages[scrollback->old_count].life != PASSAGE_STANDING)
        scrollback->old_count++;
}

void scrollback_withdraw_standing(struct scrollback *scrollback)
{
    for (int i = scrollback->count - 1; i >= scrollback->old_count; i--)
        if (scrollback->passages[i].life == PASSAGE_STANDING)
            drop_passage(scrollback, i);
}

static int count_rows(struct scrollback *scrollback, int first, int end, int columns)
{
    int rows = 0;
    for (int i = first; i < end; i++)
        rows += passage_rows(scrollback, i, columns);
    return rows;
}

int scrollback_old_rows(struct scrollback *scrollback, int columns)
{
    return count_rows(scrollback, 0, scrollback->old_count, columns);
}

int scrollback_new_rows(struct scrollback *scrollback, int columns)
{
    return count_rows(scrollback, scrollback->old_count, scrollback->count, columns);
}

void scrollback_paint_latest(struct scrollback *scrollback, struct canvas *canvas, struct area area)
{
    for (int i = scrollback->count - 1, row = area.rows, faded = 0; i >= 0; i--) {
        if (i < scrollback->old_count && scrollback->passages[i].life != PASSAGE_LASTING)
            continue;
        row -= passage_rows(scrollback, i, area.columns);
        faded += i < scrollback->old_count;
        if (row < 0 || faded > FADED_PASSAGES)
            return;
        paint_passage(scrollback, i, canvas, area, row, TONE_FADED);
    }
}

void scrollback_paint_from(struct scrollback *scrollback, struct canvas *canvas, struct area area,
                           int first_row)
{
    int row = -first_row;
    int index = scrollback->old_count;
    while (row > 0 && index > 0)
        row -= passage_rows(scrollback, --index, area.columns);
    for (; index < scrollback->count && row < area.rows; index++) {
        const int rows = passage_rows(scrollback, index, area.columns);
        if (row + rows > 0)
            paint_passage(scrollback, index, canvas, area, row, TONE_OLD);
        row += rows;
    }
}
