#include "view/annotated.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/notation.h"
#include "record/chances.h"
#include "view/scoresheet.h"
#include "view/style.h"

#include <stdlib.h>
#include <string.h>

enum {
    INDENT = 2, /* for each level of variation */
    TAG_COLUMNS = 8
};

struct typesetter {
    FILE *out;
    bool colour;
    int columns;
    const struct record *record;
    const struct node *cursor;
    int column; /* 0 on a line that has nothing yet */
    int indent;
    bool opens; /* the next word begins a variation */
};

static void end_paragraph(struct typesetter *setter)
{
    if (setter->column > 0)
        fputc('\n', setter->out);
    setter->column = 0;
}

/* Sets `length` bytes between two signs, which no line break parts from them. */
static void set_word(struct typesetter *setter, enum style style, const char *before,
                     const char *word, size_t length, const char *after)
{
    char *safe = xstrndup(word, length);
    if (!safe)
        return;
    text_scrub(safe);
    const int width =
        setter->opens + text_width(safe, strlen(safe)) + (int)(strlen(before) + strlen(after));
    /* Room is left for each variation to close. */
    if (setter->column + 1 + width + setter->indent / INDENT >= setter->columns)
        end_paragraph(setter);
    const int spaces = setter->column > 0 ? 1 : setter->indent;
    fprintf(setter->out, "%*s%s%s%s%s%s%s", spaces, "", setter->opens ? "(" : "",
            style_code(setter->colour, style), before, safe, after,
            style_code(setter->colour, STYLE_PLAIN));
    setter->column += spaces + width;
    setter->opens = false;
    free(safe);
}

static void set_text(struct typesetter *setter, const char *before, const char *text,
                     const char *after)
{
    static const char spaces[] = " \t\n";
    for (text = text ? text + strspn(text, spaces) : ""; *text != '\0'; before = "") {
        const size_t length = strcspn(text, spaces);
        const char *next = text + length + strspn(text + length, spaces);
        set_word(setter, STYLE_PLAIN, before, text, length, *next == '\0' ? after : "");
        text = next;
    }
}

static void set_move(struct typesetter *setter, const struct node *node, bool numbered,
                     enum style style)
{
    const struct numbered_move name = scoresheet_name(setter->record, node);
    const char *move = strchr(name.text, ' ') + 1;
    const bool is_reply = strstr(name.text, "... ") != NULL;
    const char *shown = is_reply && !numbered && !node->preface ? move : name.text;
    const bool current = node == setter->cursor;
    set_text(setter, "{", node->preface, "}");
    set_word(setter, style, current ? "[" : "", shown, strlen(shown), current ? "]" : "");
    set_text(setter, "{", node->comment, "}");
}

static void set_line(struct typesetter *setter, const struct node *node, int depth)
{
    const int indent = depth * INDENT < setter->columns / 2 ? depth * INDENT : setter->columns / 2;
    for (bool numbered = true; node; node = node->next) {
        setter->indent = indent;
        set_move(setter, node, numbered, depth == 0 ? STYLE_STRONG : STYLE_PLAIN);
        const struct node *other = node->parent->next == node ? node->alternative : NULL;
        numbered = node->comment || other;
        for (; other; other = other->alternative) {
            end_paragraph(setter);
            setter->opens = true;
            set_line(setter, other, depth + 1);
            setter->column += fprintf(setter->out, ")");
            if (!other->alternative && node->next)
                end_paragraph(setter);
        }
    }
}

static size_t set_tag(struct typesetter *setter, const char *name, const char *value)
{
    if (!value)
        return 0;
    setter->indent = 0;
    set_word(setter, STYLE_FAINT, "", name, strlen(name), "");
    if (setter->column < TAG_COLUMNS)
        setter->column += fprintf(setter->out, "%*s", TAG_COLUMNS - setter->column, "");
    setter->indent = TAG_COLUMNS + 1;
    set_text(setter, "", value, "");
    end_paragraph(setter);
    return 1;
}

size_t annotated_print_tags(FILE *out, int columns, const struct record *record)
{
    struct typesetter setter = {.out = out, .columns = columns};
    const enum side first = record->game->rules.start.turn;
    size_t count = set_tag(&setter, side_title(first), record->players[first]);
    count += set_tag(&setter, side_title(side_other(first)), record->players[side_other(first)]);
    for (size_t i = 0; i < record->tag_count; i++)
        if (strcmp(record->tags[i].name, CHANCES_TAG) != 0)
            count += set_tag(&setter, record->tags[i].name, record->tags[i].value);
    return count;
}

void annotated_print(FILE *out, bool colour, int columns, const struct record *record,
                     const struct node *cursor)
{
    struct typesetter setter = {
        .out = out, .colour = colour, .columns = columns, .record = record, .cursor = cursor};
    size_t heads = annotated_print_tags(out, columns, record);
    if (!record_has_usual_start(record))
        heads += set_tag(&setter, "From", position_name(record->game, &record->start).text);
    if (heads > 0)
        fputc('\n', out);
    setter.indent = 0;
    set_text(&setter, "{", record->root->comment, "}");
    end_paragraph(&setter);
    set_line(&setter, record->root->next, 0);
    end_paragraph(&setter);
    fprintf(out, "Result: %s.\n", scoresheet_result(record->result));
}
