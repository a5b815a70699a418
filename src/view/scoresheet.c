/* A game's moves as text: numbered as on a scoresheet, or annotated as in a book. */
#include "view/scoresheet.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/notation.h"
#include "record/document.h"
#include "record/format.h"
#include "view/style.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* ---- Numbered moves ---- */

enum {
    NUMBER_COLUMNS = 5, /* "123. " */
    MOVE_COLUMNS = 10,
    PAIR_COLUMNS = NUMBER_COLUMNS + 2 * MOVE_COLUMNS
};

/* Where a ply falls on the sheet: 0 and 1 are the two halves of move 1. */
static int half_move(const struct game *game, const struct position *start, int ply)
{
    return ply - 1 + (start->turn != game->rules.start.turn);
}

static struct numbered_move name_move(const struct game *game, int half, struct move move,
                                      const char *mark)
{
    struct numbered_move name;
    snprintf(name.text, sizeof name.text, "%d%s %s%.8s", half / 2 + 1, half % 2 ? "..." : ".",
             move_name(game, move).text, mark_signs(mark).text);
    text_scrub(name.text);
    return name;
}

struct numbered_move scoresheet_name(const struct record *record, const struct node *node)
{
    return name_move(record->game, half_move(record->game, &record->start, node->ply), node->move,
                     node->mark);
}

struct numbered_move scoresheet_name_ply(const struct line *line, int ply, const char *mark)
{
    assert(ply >= 1 && ply <= line->plies);
    return name_move(line->game, half_move(line->game, &line->steps[0].position, ply),
                     line->steps[ply].move, mark);
}

struct numbered_move scoresheet_name_in_answer(const struct answer *answer, int ply)
{
    struct numbered_move name =
        scoresheet_name_ply(&answer->line, ply, answer->only[ply - answer->first] ? "*" : NULL);
    const char *move = strchr(name.text, ' ') + 1;
    if (!answer->is_long || (ply > answer->first && strstr(name.text, "...")))
        memmove(name.text, move, strlen(move) + 1);
    return name;
}

int scoresheet_number(const struct line *line, int ply)
{
    return half_move(line->game, &line->steps[0].position, ply) / 2 + 1;
}

const char *scoresheet_result(enum result result)
{
    static const char *const phrases[] = {[RESULT_UNFINISHED] = "unfinished",
                                          [RESULT_WHITE] = "White won",
                                          [RESULT_BLACK] = "Black won",
                                          [RESULT_DRAW] = "drawn"};
    return phrases[result];
}

void scoresheet_print_comment(FILE *out, const char *comment, int columns)
{
    if (!comment)
        return;
    char *text = xstrdup(comment);
    for (char *space = text; (space = strpbrk(space, "\t\n")) != NULL;)
        *space = ' ';
    text_scrub(text);
    style_print(out, false, STYLE_PLAIN, columns, text);
    free(text);
}

void scoresheet_print_notes(FILE *out, const struct record *record, const struct node *node,
                            int columns)
{
    scoresheet_print_comment(out, node->preface, columns);
    fprintf(out, "%s\n", node->parent ? scoresheet_name(record, node).text : "The start.");
    scoresheet_print_comment(out, node->comment, columns);
}

/* A long jump keeps its ends. */
static struct move_name fitted_name(const struct game *game, struct move move, int columns)
{
    struct move_name name = move_name(game, move);
    if ((int)strlen(name.text) > columns)
        snprintf(name.text, sizeof name.text, "%sx..x%s", square_name(game, move.from).text,
                 square_name(game, move.to).text);
    return name;
}

int scoresheet_half(const struct record *record, int ply)
{
    return half_move(record->game, &record->start, ply);
}

struct numbered_move scoresheet_entry(const struct record *record, const struct node *node,
                                      int columns)
{
    struct sentence mark = mark_signs(node->mark);
    mark.text[strspn(mark.text, "!?*")] = '\0';
    struct numbered_move entry;
    snprintf(entry.text, sizeof entry.text, "%s%.2s%s",
             fitted_name(record->game, node->move, columns).text, mark.text,
             node->parent->next->alternative ? "+" : "");
    return entry;
}

void scoresheet_print_latest(FILE *out, const struct line *line, int rows, int columns)
{
    const int width = (columns - NUMBER_COLUMNS - 1) / 2;
    const int last = half_move(line->game, &line->steps[0].position, line->plies);
    for (int row = last / 2 < rows ? 0 : last / 2 - rows + 1; row <= last / 2; row++) {
        const int ply = line->plies - last + 2 * row;
        struct move_name first = {"..."};
        if (ply > 0)
            first = fitted_name(line->game, line->steps[ply].move, width);
        if (ply == line->plies)
            fprintf(out, "%3d. %s\n", row + 1, first.text);
        else
            fprintf(out, "%3d. %-*s %s\n", row + 1, width, first.text,
                    fitted_name(line->game, line->steps[ply + 1].move, width).text);
    }
}

/* Pads from `column` to `wanted`, by one space at least unless the line is empty. */
static int pad(FILE *out, int column, int wanted)
{
    const int spaces = wanted > column ? wanted - column : column > 0;
    return column + fprintf(out, "%*s", spaces, "");
}

static int print_move(FILE *out, const struct record *record, const struct node *node, bool current)
{
    const struct numbered_move name = scoresheet_name(record, node);
    return fprintf(out, current ? "[%s]%s" : "%s%s", strchr(name.text, ' ') + 1,
                   node->parent->next->alternative ? "+" : "");
}

void scoresheet_print(FILE *out, const struct record *record, struct node *const *nodes, int plies,
                      int cursor, int columns)
{
    const int room = columns < SCREEN_COLUMNS ? columns : SCREEN_COLUMNS;
    const int pairs = room > PAIR_COLUMNS ? room / PAIR_COLUMNS : 1;
    int column = 0;
    for (int ply = 1; ply <= plies; ply++) {
        const int half = half_move(record->game, &record->start, ply);
        const int indent = half / 2 % pairs * PAIR_COLUMNS;
        if (half % 2 == 0 || ply == 1) {
            column = pad(out, column, indent);
            column += fprintf(out, "%3d.%s", half / 2 + 1, half % 2 ? " ..." : "");
        }
        assert(nodes[ply]->ply == ply);
        column = pad(out, column, indent + NUMBER_COLUMNS + half % 2 * MOVE_COLUMNS);
        column += print_move(out, record, nodes[ply], ply == cursor && ply != plies);
        if (half % (2 * pairs) == 2 * pairs - 1 || ply == plies) {
            fputc('\n', out);
            column = 0;
        }
    }
}

/* ---- The annotated game ---- */

enum {
    INDENT = 2, /* for each level of variation */
    TAG_COLUMNS = 8
};

struct typesetter {
    FILE *out;
    bool colour;
    int columns; /* or 0, to set all on one line */
    const struct record *record;
    const struct node *cursor;
    int column; /* 0 on a line that has nothing yet */
    int indent;
    bool opens; /* the next word begins a variation */
};

static void end_paragraph(struct typesetter *setter)
{
    if (setter->columns == 0)
        return;
    if (setter->column > 0)
        fputc('\n', setter->out);
    setter->column = 0;
}

/* Sets `length` bytes between two signs, which no line break parts from them. */
static void set_word(struct typesetter *setter, enum style style, const char *before,
                     const char *word, size_t length, const char *after)
{
    char *safe = xstrndup(word, length);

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

void annotated_print_rest(FILE *out, const struct record *record, const struct node *node)
{
    set_line(&(struct typesetter){.out = out, .record = record}, node, 0);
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
