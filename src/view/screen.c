#include "view/screen.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PROSE_SIZE = 8192
};

void screen_begin(struct screen *screen)
{
    *screen = (struct screen){0};
    screen->page = memory_stream_open(&screen->page_text, &screen->page_length);
}

void screen_free(struct screen *screen)
{
    screen_clear(screen);
    memory_stream_close(screen->page);
    free(screen->page_text);
    free(screen->messages);
}

void screen_clear(struct screen *screen)
{
    screen_close_page(screen);
    while (screen->message_count > 0)
        free(screen->messages[--screen->message_count].text);
    screen->scene = (struct scene){0};
    screen->board_due = screen->outlook_due = screen->pieces_due = screen->replay_due = false;
    screen->board_new = screen->hint.given = false;
}

/* Takes the message's text over. */
static void add_message(struct screen *screen, struct message message)
{
    screen_close_page(screen);
    screen->board_due = screen->board_due || message.role == MESSAGE_CAPTION;
    screen->messages = array_reserve(screen->messages, &screen->capacity, screen->message_count + 1,
                                     sizeof message);
    screen->messages[screen->message_count++] = message;
}

static void scrub_lines(char *text)
{
    for (char *end; (end = strchr(text, '\n')) != NULL; text = end + 1) {
        *end = '\0';
        text_scrub(text);
        *end = '\n';
    }
    text_scrub(text);
}

PRINTF_LIKE(4, 0)
static void add_prose(struct screen *screen, enum message_role role, enum style style,
                      const char *format, va_list values)
{
    char text[PROSE_SIZE];
    vsnprintf(text, sizeof text, format, values);
    scrub_lines(text);
    add_message(screen, (struct message){.role = role, .style = style, .text = xstrdup(text)});
}

void screen_reply(struct screen *screen, enum style style, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_prose(screen, MESSAGE_REPLY, style, format, values);
    va_end(values);
}

void screen_caption(struct screen *screen, enum style style, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_prose(screen, MESSAGE_CAPTION, style, format, values);
    va_end(values);
}

void screen_refuse(struct screen *screen, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_prose(screen, MESSAGE_REFUSAL, STYLE_BAD, format, values);
    va_end(values);
}

FILE *screen_open_page(struct screen *screen, enum message_role role)
{
    add_message(screen, (struct message){.role = role, .is_page = true});
    screen->page_open = true;
    rewind(screen->page);
    return screen->page;
}

void screen_close_page(struct screen *screen)
{
    if (!screen->page_open)
        return;
    screen->page_open = false;
    struct message *page = &screen->messages[screen->message_count - 1];
    assert(page->is_page && !page->text);
    if (fflush(screen->page) != 0)
        out_of_memory();
    page->text = xstrndup(screen->page_text, screen->page_length);
}

struct word clock_face_name(const struct clock_face *clock)
{
    struct word name;
    const long tenths = lround(ceil(fmax(clock->seconds, 0) * 10));
    const int seconds = (int)((tenths + 9) / 10);
    if (tenths < 100)
        snprintf(name.text, sizeof name.text, "0:%04.1f", (double)tenths / 10);
    else if (seconds < 3600)
        snprintf(name.text, sizeof name.text, "%d:%02d", seconds / 60, seconds % 60);
    else
        snprintf(name.text, sizeof name.text, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    return name;
}

int outlook_score_width(const struct outlook *outlook)
{
    assert(outlook->line_count <= OUTLOOK_LINES);
    size_t widest = 0;
    for (int i = 0; i < outlook->line_count; i++)
        if (strlen(outlook->lines[i].score) > widest)
            widest = strlen(outlook->lines[i].score);
    return (int)widest;
}

struct panel_row *scene_add_row(struct scene *scene, const char *format, ...)
{
    assert(scene->panel_rows < PANEL_ROWS);
    struct panel_row *row = &scene->panel[scene->panel_rows++];
    va_list values;
    va_start(values, format);
    vsnprintf(row->text, sizeof row->text, format, values);
    va_end(values);
    text_scrub(row->text);
    return row;
}

void surface_print(const struct surface *surface, enum style style, const char *text)
{
    if (*text != '\0')
        style_print(surface->out, surface->colour, style, surface->prose_columns, text);
}
