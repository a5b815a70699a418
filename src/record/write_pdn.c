/* A game in PDN 3.0, as CheckerBoard can also read it. */
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "record/formats.h"
#include "record/lexeme.h"
#include "record/other_keys.h"
#include "record/pdn_date.h"
#include "record/pdn_tags.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

enum {
    LINE_WIDTH = 79
};

struct pdn_pen {
    FILE *stream;
    const struct record *record;
    size_t column;     /* bytes on the line so far */
    int depth;         /* of open variations */
    bool touching;     /* the next word follows with no space */
    bool needs_number; /* the next move's, whichever side makes it */
};

/* Writes one character of free text, or a stand-in for a control character. Returns the rest. */
static const char *write_character(FILE *stream, const char *text)
{
    uint32_t code = 0;
    const size_t length = text_decode(text, &code);
    if (length > 0 && !text_is_control(code))
        fwrite(text, 1, length, stream);
    else
        fputs(code == '\t' || code == '\n' ? " " : "\ufffd", stream);
    return text + (length > 0 ? length : 1);
}

/* CheckerBoard knows no escapes, and takes the bytes of Windows-1252's curly quotes for quotes even
 * within a character of UTF-8. After an odd number it would pass over the end of the game. */
static bool has_odd_quotes(const char *value)
{
    bool odd = false;
    while ((value = strpbrk(value, "\"\x93\x94")) != NULL) {
        odd = !odd;
        value++;
    }
    return odd;
}

/* The standard's only escape is that of a quote. A backslash is doubled only where a reader that
 * knows more escapes, as this one does, would otherwise lose it. */
static void write_value(FILE *stream, const char *value)
{
    fputs(" \"", stream);
    for (const char *at = value; *at != '\0';) {
        const bool backslash = *at == '\\';
        if (*at == '"' ||
            (backslash && (at[1] == '\\' || at[1] == '"' || strcmp(at + 1, " ") == 0)))
            fputc('\\', stream);
        at = write_character(stream, at);
        if (backslash && *at == '\0')
            fputc(' ', stream); /* or it would escape the closing quote */
    }
    fputs("\"]\n", stream);
    if (has_odd_quotes(value))
        fputs(PDN_GUARD "\"]\n", stream);
}

static void write_known_tag(FILE *stream, enum known_tag tag, const char *value)
{
    if (value != NULL) {
        fprintf(stream, "[%s", pdn_tag_name(tag));
        write_value(stream, value);
    }
}

/* Whether the reader would take a tag of this name for more than its text. */
static bool is_reserved(const struct record *record, const char *name)
{
    const enum known_tag tag = pdn_tag_find(name);
    if (strncasecmp(name, SCHEMA_TAG_PREFIX, strlen(SCHEMA_TAG_PREFIX)) == 0)
        return strchr(name, '_') == NULL;
    return tag != KNOWN_TAGS && !(tag == TAG_VARIANT && record->game->notation.pdn_type != 0);
}

/* What does not fit the standard's form is kept in a second tag. */
static void write_stated(FILE *stream, const struct record *record, size_t index)
{
    const struct tag *tag = &record->tags[index];
    if (pdn_form_of(tag).whole)
        return;
    struct word name;
    snprintf(name.text, sizeof name.text, PDN_STATED "%s", tag->name);
    fprintf(stream, "[%s", name.text);
    if (record_tag(record, name.text) != NULL)
        fprintf(stream, "_%zu", index + 1);
    write_value(stream, tag->value);
}

/* PDN wants a capital, and then only letters, digits and underscores. Where a name has to change by
 * more than its case, the tag's number keeps it apart from the others. */
static void write_tag(FILE *stream, const struct record *record, size_t index)
{
    const char *name = record->tags[index].name;
    bool changed = !text_is_letter(*name) || is_reserved(record, name);
    fputs(text_is_letter(*name) ? "[" : "[Tag", stream);
    for (const char *at = name; *at != '\0'; at++) {
        const bool fits = text_is_letter(*at) || text_is_digit(*at) || *at == '_';
        if (at == name && *at >= 'a' && *at <= 'z')
            fputc(*at - 'a' + 'A', stream);
        else if (!text_is_continuation(*at))
            fputc(fits ? *at : '_', stream);
        changed = changed || !fits;
    }
    if (changed)
        fprintf(stream, "_%zu", index + 1);
    const struct pdn_form form = pdn_form_of(&record->tags[index]);
    write_value(stream, pdn_form_text(&form, &record->tags[index]));
}

static void write_key(FILE *stream, const struct other_key *key)
{
    const char *const *members = key->spec->members;
    fprintf(stream, "[%s \"", key->spec->tag);
    for (size_t i = 0; members[i] != NULL; i++) {
        const struct yaml_value *word = yaml_find(key->value, members[i]);
        assert(word != NULL);
        fprintf(stream, "%s%s", i > 0 ? " " : "", word->text);
    }
    fputs("\"]\n", stream);
}

/* The standard's seven come first, in its order. */
static void write_tags(FILE *stream, const struct record *record)
{
    const struct game *game = record->game;
    static const char *const first[] = {"Event", "Site", "Date", "Round"};
    size_t places[COUNT_OF(first)];
    for (size_t rank = 0; rank < COUNT_OF(first); rank++) {
        size_t i = 0;
        while (i < record->tag_count && strcasecmp(record->tags[i].name, first[rank]) != 0)
            i++;
        places[rank] = i;
        if (i < record->tag_count)
            write_tag(stream, record, i);
    }
    write_known_tag(stream, TAG_WHITE, record->players[SIDE_WHITE]);
    write_known_tag(stream, TAG_BLACK, record->players[SIDE_BLACK]);
    write_known_tag(stream, TAG_RESULT, result_to_pdn(game, record->result));
    for (size_t i = 0; i < record->tag_count; i++) {
        bool written = false;
        for (size_t rank = 0; rank < COUNT_OF(first); rank++)
            written = written || places[rank] == i;
        if (!written)
            write_tag(stream, record, i);
        write_stated(stream, record, i);
    }
    if (game->notation.pdn_type != 0)
        fprintf(stream, "[%s \"%d\"]\n", pdn_tag_name(TAG_GAME_TYPE), game->notation.pdn_type);
    else
        write_known_tag(stream, TAG_VARIANT, game->title);
    if (!record_has_usual_start(record))
        write_known_tag(stream, TAG_FEN, position_name(game, &record->start).text);
    for (const struct other_key *key = record->other_keys; key != NULL; key = key->next)
        if (key->spec != NULL)
            write_key(stream, key);
}

/* Makes way for a word of this length: a space, or a new line. */
static void make_way(struct pdn_pen *pen, size_t length)
{
    if (pen->column > 0 && !pen->touching) {
        const bool fits = pen->column + 1 + length <= LINE_WIDTH;
        fputc(fits ? ' ' : '\n', pen->stream);
        pen->column = fits ? pen->column + 1 : 0;
    }
    pen->column += length;
    pen->touching = false;
}

static void write_word(struct pdn_pen *pen, const char *word, size_t length)
{
    make_way(pen, length);
    fwrite(word, 1, length, pen->stream);
}

/* CheckerBoard passes over a variation as far as the first closing bracket. This opens another, in
 * a line that the standard ignores. */
static void reopen_variation(struct pdn_pen *pen)
{
    if (pen->depth > 0) {
        fputs("\n" PDN_GUARD "(\n", pen->stream);
        pen->column = 0;
    }
}

/* A comment is never wrapped, since a new line would then be part of its text. */
static void write_comment(struct pdn_pen *pen, const char *text)
{
    if (text == NULL)
        return;
    const char *bracket = strrchr(text, ')');
    const bool closes = bracket != NULL && strchr(bracket, '(') == NULL;
    make_way(pen, strlen(text) + 2);
    fputc('{', pen->stream);
    while (*text != '\0') {
        if (*text == '}') {
            fputs(PDN_CLOSING_BRACE, pen->stream);
            text++;
        } else if (*text == '\n') {
            /* No reader must take a line of the comment for a tag. */
            text++;
            fputs(*text == '[' || text_space(text) > 1 ? "\n " : "\n", pen->stream);
        } else {
            text = write_character(pen->stream, text);
        }
    }
    fputc('}', pen->stream);
    pen->needs_number = true;
    if (closes)
        reopen_variation(pen);
}

/* CheckerBoard shows only the last comment or variation after a move. This gives it the comment
 * again, in a line that the standard ignores. */
static void repeat_comment(struct pdn_pen *pen, const char *text)
{
    fputs("\n" PDN_GUARD "{", pen->stream);
    while (*text != '\0') {
        if (*text == '}') {
            fputs(PDN_CLOSING_BRACE, pen->stream);
            text++;
        } else {
            text = write_character(pen->stream, text);
        }
    }
    fputs("}\n", pen->stream);
    pen->column = 0;
}

/* A move takes one strength, such as "!?", and then numbered glyphs. Any other text is a comment.
 */
static void write_mark(struct pdn_pen *pen, const char *mark)
{
    for (bool first = true; mark != NULL && *mark != '\0'; first = false) {
        const struct mark_part part = mark_part(mark);
        const size_t strength = first ? strspn(mark, "!?") : 0;
        struct word glyph;
        if (strength > 0) {
            pen->touching = true;
            write_word(pen, mark, strength);
        } else if (part.glyph >= 0) {
            write_word(pen, glyph.text, (size_t)sprintf(glyph.text, "$%d", part.glyph));
        } else {
            write_comment(pen, mark);
        }
        mark = strength > 0 ? text_skip_spaces(mark + strength) : part.rest;
    }
}

static void write_move(struct pdn_pen *pen, const struct node *node)
{
    const struct record *record = pen->record;
    const int half_moves = node->ply - 1 + (record->start.turn != record->game->rules.start.turn);
    const bool first_mover = half_moves % 2 == 0;
    const int first_number = record->first_number > 0 ? record->first_number : 1;
    write_comment(pen, node->preface);
    char word[MOVE_TEXT_SIZE + 16];
    const int number =
        first_mover || pen->needs_number
            ? sprintf(word, "%d%s ", first_number + half_moves / 2, first_mover ? "." : "...")
            : 0;
    memcpy(word + number, move_name(record->game, node->move).text, MOVE_TEXT_SIZE);
    write_word(pen, word, strlen(word));
    pen->needs_number = false;
    write_mark(pen, node->mark);
    write_comment(pen, node->comment);
}

static void write_line(struct pdn_pen *pen, const struct node *node)
{
    for (pen->needs_number = true; node != NULL; node = node->next) {
        write_move(pen, node);
        if (node->parent->next != node)
            continue;
        for (const struct node *other = node->alternative; other != NULL;
             other = other->alternative) {
            write_word(pen, "(", 1);
            pen->touching = true;
            pen->depth++;
            write_line(pen, other);
            pen->depth--;
            pen->touching = true;
            write_word(pen, ")", 1);
            pen->needs_number = true;
            reopen_variation(pen);
        }
        if (pen->depth == 0 && node->alternative != NULL && node->comment != NULL)
            repeat_comment(pen, node->comment);
    }
}

void write_pdn(FILE *stream, const struct record *record)
{
    struct pdn_pen pen = {.stream = stream, .record = record};
    write_tags(stream, record);
    write_comment(&pen, record->root->comment);
    write_line(&pen, record->root->next);
    write_word(&pen, "*", 1); /* the only terminator that the standard allows */
    fputc('\n', stream);
}
