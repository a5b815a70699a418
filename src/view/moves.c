#include "view/moves.h"

#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "record/format.h"
#include "view/captions.h"
#include "view/drawing.h"
#include "view/markup.h"

#include <string.h>

enum {
    PLIES_BETWEEN_DIAGRAMS = 6 /* at least */
};

struct html_pen {
    FILE *stream;
    const struct record *record;
    enum side bottom;
    size_t moves;      /* written so far */
    int diagram_ply;   /* of the last diagram */
    bool needs_number; /* the next move's, whichever side makes it */
};

/* The bytes of a command to programs, such as [%clk 0:05:00], at the start of a text; or 0. */
static size_t command_length(const char *text)
{
    const size_t length = strncmp(text, "[%", 2) == 0 ? strcspn(text, "]") : 0;
    return length > 0 && text_is_letter(text[2]) && text[length] == ']' ? length + 1 : 0;
}

static const char *skip_commands(const char *text)
{
    while (command_length(text = text_skip_spaces(text)) > 0)
        text += command_length(text);
    return text;
}

static void write_comment(struct html_pen *pen, const char *text)
{
    if (text == NULL || *(text = skip_commands(text)) == '\0')
        return;
    fputs("<span class=\"comment\" dir=\"auto\">", pen->stream);
    while (*text != '\0') {
        const size_t length = (*text == '[') + strcspn(text + (*text == '['), "[");
        markup_part(pen->stream, text, length);
        text += length;
        text = command_length(text) > 0 ? skip_commands(text) : text;
    }
    fputs("</span>\n", pen->stream);
    pen->needs_number = true;
}

/* Returns the move's place. */
static size_t write_move(struct html_pen *pen, const struct node *node,
                         const struct drawing *drawing, size_t parent)
{
    FILE *stream = pen->stream;
    const struct game *game = pen->record->game;
    write_comment(pen, node->preface);
    const bool numbered = pen->needs_number || drawing->position.turn != game->rules.start.turn;
    const struct caption number = caption_number(pen->record, node->ply);
    fprintf(stream, "<span class=\"move%s\" data-after=\"%zu\"",
            node_is_marked_bad(node) ? " mistake" : "", parent);
    drawing_write_data(stream, drawing);
    fprintf(stream, "><span class=\"number\"%s>%s </span>%s", numbered ? "" : " hidden",
            number.text, move_name(game, node->move).text);
    markup_text(stream, mark_signs(node->mark).text);
    fputs("</span>\n", stream);
    pen->needs_number = false;
    return ++pen->moves;
}

/* Paper has no board that moves, so it gets a diagram at the moves that matter. */
static void write_diagram(struct html_pen *pen, const struct node *node,
                          const struct drawing *drawing)
{
    const bool matters = node_is_marked_bad(node) || node_strength(node) == STRENGTH_GOOD ||
                         node_strength(node) == STRENGTH_BRILLIANT;
    if (!matters || node->next == NULL || node->ply < pen->diagram_ply + PLIES_BETWEEN_DIAGRAMS)
        return;
    fputs("<figure class=\"still\">", pen->stream);
    drawing_write_inline(pen->stream, drawing);
    fprintf(pen->stream, "<figcaption>%s</figcaption></figure>\n",
            caption_position(pen->record, node, &drawing->position).text);
    pen->diagram_ply = node->ply;
    pen->needs_number = true;
}

static void write_line(struct html_pen *pen, const struct node *node, struct position before,
                       size_t parent, bool is_main)
{
    const struct game *game = pen->record->game;
    for (pen->needs_number = true; node != NULL; node = node->next) {
        const struct drawing drawing = {game, game_after(game, &before, node->move),
                                        drawing_trail(node->move), pen->bottom};
        const size_t place = write_move(pen, node, &drawing, parent);
        if (is_main)
            write_diagram(pen, node, &drawing);
        write_comment(pen, node->comment);
        for (const struct node *other = node->parent->next == node ? node->alternative : NULL;
             other != NULL; other = other->alternative) {
            fputs("<div class=\"variation\">\n", pen->stream);
            write_line(pen, other, before, parent, false);
            fputs("</div>\n", pen->stream);
            pen->needs_number = true;
        }
        before = drawing.position;
        parent = place;
    }
}

void moves_write_html(FILE *stream, const struct record *record, enum side bottom)
{
    struct html_pen pen = {.stream = stream, .record = record, .bottom = bottom};
    fputs("<div class=\"moves\"", stream);
    drawing_write_data(stream, &(struct drawing){record->game, record->start, 0, bottom});
    fprintf(stream, " data-turn=\"%s\">\n", side_title(record->start.turn));
    write_comment(&pen, record->root->comment);
    write_line(&pen, record->root->next, record->start, 0, true);
    fputs("</div>\n", stream);
}
