#include "record/write/writer.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "record/read/reader.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* PDN 3.0, as CheckerBoard can also read it */

enum {
    PDN_WIDTH = 79
};

struct pdn_output {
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
        places[rank] = record_tag_index(record, first[rank]);
        if (places[rank] < record->tag_count)
            write_tag(stream, record, places[rank]);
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
static void make_way(struct pdn_output *output, size_t length)
{
    if (output->column > 0 && !output->touching) {
        const bool fits = output->column + 1 + length <= PDN_WIDTH;
        fputc(fits ? ' ' : '\n', output->stream);
        output->column = fits ? output->column + 1 : 0;
    }
    output->column += length;
    output->touching = false;
}

static void write_word(struct pdn_output *output, const char *word, size_t length)
{
    make_way(output, length);
    fwrite(word, 1, length, output->stream);
}

/* CheckerBoard passes over a variation as far as the first closing bracket. This opens another, in
 * a line that the standard ignores. */
static void reopen_variation(struct pdn_output *output)
{
    if (output->depth > 0) {
        fputs("\n" PDN_GUARD "(\n", output->stream);
        output->column = 0;
    }
}

/* A comment is never wrapped, since a new line would then be part of its text. */
static void write_comment(struct pdn_output *output, const char *text)
{
    if (text == NULL)
        return;
    const char *bracket = strrchr(text, ')');
    const bool closes = bracket != NULL && strchr(bracket, '(') == NULL;
    make_way(output, strlen(text) + 2);
    fputc('{', output->stream);
    while (*text != '\0') {
        if (*text == '}') {
            fputs(PDN_CLOSING_BRACE, output->stream);
            text++;
        } else if (*text == '\n') {
            /* No reader must take a line of the comment for a tag. */
            text++;
            fputs(*text == '[' || text_space(text) > 1 ? "\n " : "\n", output->stream);
        } else {
            text = write_character(output->stream, text);
        }
    }
    fputc('}', output->stream);
    output->needs_number = true;
    if (closes)
        reopen_variation(output);
}

/* CheckerBoard shows only the last comment or variation after a move. This gives it the comment
 * again, in a line that the standard ignores. */
static void repeat_comment(struct pdn_output *output, const char *text)
{
    fputs("\n" PDN_GUARD "{", output->stream);
    while (*text != '\0') {
        if (*text == '}') {
            fputs(PDN_CLOSING_BRACE, output->stream);
            text++;
        } else {
            text = write_character(output->stream, text);
        }
    }
    fputs("}\n", output->stream);
    output->column = 0;
}

/* A move takes one strength, such as "!?", and then numbered glyphs. Any other text is a comment.
 */
static void write_mark(struct pdn_output *output, const char *mark)
{
    for (bool first = true; mark != NULL && *mark != '\0'; first = false) {
        const struct mark_part part = mark_part(mark);
        const size_t strength = first ? strspn(mark, "!?") : 0;
        struct word glyph;
        if (strength > 0) {
            output->touching = true;
            write_word(output, mark, strength);
        } else if (part.glyph >= 0) {
            write_word(output, glyph.text, (size_t)sprintf(glyph.text, "$%d", part.glyph));
        } else {
            write_comment(output, mark);
        }
        mark = strength > 0 ? text_skip_spaces(mark + strength) : part.rest;
    }
}

static void write_pdn_move(struct pdn_output *output, const struct node *node)
{
    const struct record *record = output->record;
    const int half_moves = node->ply - 1 + (record->start.turn != record->game->rules.start.turn);
    const bool first_mover = half_moves % 2 == 0;
    const int first_number = record->first_number > 0 ? record->first_number : 1;
    write_comment(output, node->preface);
    char word[MOVE_TEXT_SIZE + 16];
    const int number =
        first_mover || output->needs_number
            ? sprintf(word, "%d%s ", first_number + half_moves / 2, first_mover ? "." : "...")
            : 0;
    memcpy(word + number, move_name(record->game, node->move).text, MOVE_TEXT_SIZE);
    write_word(output, word, strlen(word));
    output->needs_number = false;
    write_mark(output, node->mark);
    write_comment(output, node->comment);
}

static void write_pdn_line(struct pdn_output *output, const struct node *node)
{
    for (output->needs_number = true; node != NULL; node = node->next) {
        write_pdn_move(output, node);
        if (node->parent->next != node)
            continue;
        for (const struct node *other = node->alternative; other != NULL;
             other = other->alternative) {
            write_word(output, "(", 1);
            output->touching = true;
            output->depth++;
            write_pdn_line(output, other);
            output->depth--;
            output->touching = true;
            write_word(output, ")", 1);
            output->needs_number = true;
            reopen_variation(output);
        }
        if (output->depth == 0 && node->alternative != NULL && node->comment != NULL)
            repeat_comment(output, node->comment);
    }
}

static void write_pdn(FILE *stream, const struct record *record)
{
    struct pdn_output output = {.stream = stream, .record = record};
    write_tags(stream, record);
    write_comment(&output, record->root->comment);
    write_pdn_line(&output, record->root->next);
    write_word(&output, "*", 1); /* the only terminator that the standard allows */
    fputc('\n', stream);
}

/* YAML */

enum {
    YAML_WIDTH = 96,
    INDENT = 2
};

/* The autosave writes the whole tree at each edit, and `fprintf` is several times slower. The
 * stream is locked. */
static void put(FILE *stream, int spaces, const char *text)
{
    for (; spaces > 0; spaces--)
        putc_unlocked(' ', stream);
    for (; *text != '\0'; text++)
        putc_unlocked(*text, stream);
}

/* The first of a line's moves stands beside others only as a variation of its parent's line. */
static bool has_variations(const struct node *node)
{
    return node->alternative != NULL && node->parent->next == node;
}

static bool is_plain(const struct node *node)
{
    return !node_has_notes(node) && !has_variations(node);
}

static bool is_plain_line(const struct node *node)
{
    while (node != NULL && is_plain(node))
        node = node->next;
    return node == NULL;
}

/* Writes a list in brackets that begins at `column`. */
static void write_plain_line(FILE *stream, const struct game *game, const struct node *first,
                             int column)
{
    int used = column + 1;
    put(stream, 0, "[");
    for (const struct node *node = first; node != NULL; node = node->next) {
        const struct move_name name = move_name(game, node->move);
        const int length = (int)strlen(name.text);
        if (node != first && used + length > YAML_WIDTH && used > 2 * column) {
            put(stream, 0, ",\n");
            put(stream, column + 1, "");
            used = column + 1;
        } else if (node != first) {
            put(stream, 0, ", ");
        }
        put(stream, 0, name.text);
        used += length + 2;
    }
    put(stream, 0, "]\n");
}

static void write_note(FILE *stream, int column, const char *key, const char *text)
{
    if (text != NULL) {
        put(stream, column, key);
        put(stream, 0, ": ");
        yaml_write_text(stream, text);
        put(stream, 0, "\n");
    }
}

static void write_yaml_line(FILE *stream, const struct game *game, const struct node *first,
                            int column);

/* Writes what follows a move's dash, at `column`. */
static void write_yaml_move(FILE *stream, const struct game *game, const struct node *node,
                            int column)
{
    put(stream, 0, is_plain(node) ? "" : "move: ");
    put(stream, 0, move_name(game, node->move).text);
    put(stream, 0, "\n");
    write_note(stream, column, "mark", node->mark);
    write_note(stream, column, "preface", node->preface);
    write_note(stream, column, "comment", node->comment);
    for (const char *line = node->other_keys; line != NULL && *line != '\0';) {
        const int length = (int)strcspn(line, "\n");
        fprintf(stream, "%*s%.*s\n", column, "", length, line);
        line += length + (line[length] == '\n');
    }
    if (!has_variations(node))
        return;
    put(stream, column, "variations:\n");
    for (const struct node *other = node->alternative; other != NULL; other = other->alternative) {
        put(stream, column + INDENT, "- ");
        write_yaml_line(stream, game, other, column + 2 * INDENT);
    }
}

/* Writes a list that begins at `column`, where the stream already stands. */
static void write_yaml_line(FILE *stream, const struct game *game, const struct node *first,
                            int column)
{
    if (is_plain_line(first)) {
        write_plain_line(stream, game, first, column);
        return;
    }
    for (const struct node *node = first; node != NULL; node = node->next) {
        put(stream, node == first ? 0 : column, "- ");
        write_yaml_move(stream, game, node, column + INDENT);
    }
}

/* Begins one pair of a map in braces, with the map's own key before the first. */
static void begin_member(FILE *stream, const char *map, size_t index, const char *key)
{
    if (index == 0)
        fprintf(stream, "%s: {", map);
    else
        fputs(", ", stream);
    yaml_write_key(stream, key);
}

static void write_players(FILE *stream, const struct record *record)
{
    const enum side first = record->game->rules.start.turn;
    const enum side sides[SIDES] = {first, side_other(first)};
    size_t named = 0;
    for (int i = 0; i < SIDES; i++) {
        if (record->players[sides[i]] != NULL) {
            begin_member(stream, "players", named++, side_name(sides[i]));
            yaml_write_text(stream, record->players[sides[i]]);
        }
    }
    for (const struct other_key *key = record->other_players; key != NULL; key = key->next) {
        begin_member(stream, "players", named++, key->name);
        yaml_write_value(stream, key->value);
    }
    fputs(named > 0 ? "}\n" : "", stream);
}

static void write_heading(FILE *stream, const struct record *record)
{
    write_players(stream, record);
    for (size_t i = 0; i < record->tag_count; i++) {
        begin_member(stream, "tags", i, record->tags[i].name);
        yaml_write_text(stream, record->tags[i].value);
    }
    fputs(record->tag_count > 0 ? "}\n" : "", stream);
    if (!record_has_usual_start(record))
        yaml_write_field(stream, "position", position_name(record->game, &record->start).text);
    if (record->first_number > 1)
        fprintf(stream, "move_number: %d\n", record->first_number);
    write_note(stream, 0, "comment", record->root->comment);
}

static void write_yaml(FILE *stream, const struct record *record)
{
    fprintf(stream, "format: %d\ngame: %s\n", RECORD_FORMAT, record->game->name);
    write_heading(stream, record);
    const struct node *first = record->root->next;
    /* A document that is more than a game is edited by hand, and is spared the keys that say
     * nothing. */
    const bool brief = record->extension != NULL;
    if (first != NULL || !brief) {
        const char *key = is_plain_line(first) ? "moves: " : "moves:\n  ";
        fputs(key, stream);
        write_yaml_line(stream, record->game, first,
                        is_plain_line(first) ? (int)strlen(key) : INDENT);
    }
    if (record->result != RESULT_UNFINISHED || !brief)
        fprintf(stream, "result: %s\n", result_name(record->result));
    for (const struct other_key *key = record->other_keys; key != NULL; key = key->next)
        yaml_write_entry(stream, key->name, key->value);
}

/* One game a line, and games one after another */

enum {
    SURELY_WITHIN_LIMITS = 4096, /* bytes, which are too few for too many tags or nodes */
    FEW_NODES = 1 << 19,         /* bytes of YAML, which are too few for too many nodes */
    FEW_TAGS = 500
};

static void write_one_line(FILE *stream, const struct record *record)
{
    const char *gap = "";
    /* A blank line would be no game. */
    if (!record_has_usual_start(record) || record->root->next == NULL) {
        fprintf(stream, "%s |", position_name(record->game, &record->start).text);
        gap = " ";
    }
    for (const struct node *node = record->root->next; node != NULL; node = node->next) {
        fputs(gap, stream);
        fputs(move_name(record->game, node->move).text, stream);
        gap = " ";
    }
    fputc('\n', stream);
}

void record_write(FILE *stream, const struct record *record, enum format format)
{
    flockfile(stream);
    if (format == FORMAT_PDN)
        write_pdn(stream, record);
    else if (format == FORMAT_LINES)
        write_one_line(stream, record);
    else
        write_yaml(stream, record);
    funlockfile(stream);
}

/* What stands before the game that has `index` others before it. */
static const char *separator(enum format format, enum layout layout, size_t index)
{
    if (layout == LAYOUT_JSON_ARRAY)
        return index > 0 ? ",\n" : "[\n";
    if (index == 0 || format == FORMAT_LINES || layout == LAYOUT_JSON_LINES)
        return "";
    return format == FORMAT_PDN ? "\n" : "---\n";
}

/* The text of a record, or else of a value as JSON, for the caller to free. */
static char *render(const struct record *record, enum format format, const struct yaml_value *value)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = memory_stream_open(&text, &length);
    if (record != NULL)
        record_write(stream, record, format);
    else
        yaml_write_json(stream, value);
    memory_stream_close(stream);
    return text;
}

static char *render_json(const struct record *record, struct error *error)
{
    char *yaml = render(record, FORMAT_YAML, NULL);
    struct yaml_value *value = yaml_parse(yaml, error);
    char *json = value != NULL ? render(NULL, FORMAT_YAML, value) : NULL;
    free(value);
    free(yaml);
    return json;
}

/* It is the reader that knows the limits, so it is asked. */
static bool reads_back(const struct record *record, const char *text, enum format format,
                       struct error *error)
{
    const size_t length = strlen(text);
    if (length <= SURELY_WITHIN_LIMITS ||
        (format == FORMAT_YAML && length <= FEW_NODES && record->tag_count <= FEW_TAGS))
        return true;
    struct reader *reader =
        reader_open_memory(text, length, &(struct reader_options){.format = format}, error);
    if (reader == NULL)
        return false;
    const struct reading *reading = reader_next(reader);
    struct error fault;
    const bool fits =
        reading == NULL || reading_accept(reading, &fault) || !error_is(&fault, "limit");
    reader_close(reader);
    return fits || error_set(error, "limit", "written as %s it could not be read back: %s",
                             format_name(format), fault.message);
}

static void write_text(const struct writer *writer, const char *text)
{
    for (const char *end; writer->crlf && (end = strchr(text, '\n')) != NULL; text = end + 1) {
        fwrite(text, 1, (size_t)(end - text), writer->stream);
        fputs("\r\n", writer->stream);
    }
    fputs(text, writer->stream);
}

bool writer_add(struct writer *writer, const struct record *record, struct error *error)
{
    const enum format format = writer->format;
    const enum layout layout = writer->layout;
    assert(format != FORMAT_UNKNOWN && (layout == LAYOUT_USUAL || format == FORMAT_YAML));
    char *text = layout == LAYOUT_USUAL ? render(record, format, NULL) : render_json(record, error);
    const bool good = text != NULL && reads_back(record, text, format, error);
    if (good) {
        write_text(writer, separator(format, layout, writer->count++));
        write_text(writer, text);
        write_text(writer, layout == LAYOUT_JSON_LINES ? "\n" : "");
    }
    free(text);
    return good;
}

void writer_finish(struct writer *writer)
{
    if (writer->layout == LAYOUT_JSON_ARRAY)
        write_text(writer, writer->count > 0 ? "\n]\n" : "[]\n");
}

/* Whether the result is more than the moves show. */
static bool states_result(const struct record *record)
{
    assert(record->root != NULL);
    struct position end = record->start;
    if (record->result == RESULT_UNFINISHED)
        return false;
    for (const struct node *node = record->root->next; node != NULL; node = node->next)
        end = game_after(record->game, &end, node->move);
    return record->result != record->game->rules.outcome(&end, NULL);
}

/* Whether any move from `node` on, in any variation, has other keys. */
static bool moves_have_keys(const struct node *node)
{
    for (; node != NULL; node = node->next) {
        if (node->other_keys != NULL)
            return true;
        for (const struct node *other = node->next != NULL ? node->next->alternative : NULL;
             other != NULL; other = other->alternative)
            if (moves_have_keys(other))
                return true;
    }
    return false;
}

static const char *pdn_loss(const struct record *record)
{
    bool has_keys = record->other_players != NULL || moves_have_keys(record->root);
    for (const struct other_key *key = record->other_keys; key != NULL; key = key->next)
        has_keys = has_keys || !other_key_fits_tag(key);
    return record->extension != NULL ? record->extension : has_keys ? "unknown keys" : NULL;
}

static const char *lines_loss(const struct record *record)
{
    const bool has_heading = record->tag_count > 0 || record->players[SIDE_WHITE] != NULL ||
                             record->players[SIDE_BLACK] != NULL || record->other_keys != NULL ||
                             record->other_players != NULL || record->first_number > 1 ||
                             states_result(record);
    bool has_notes = false;
    for (const struct node *node = record->root; node != NULL; node = node->next)
        has_notes = has_notes || node_has_notes(node) || node->alternative != NULL;
    if (has_notes)
        return has_heading ? "names, tags, result, notes and variations" : "notes and variations";
    return has_heading ? "names, tags and result" : NULL;
}

const char *record_loss(const struct record *record, enum format format)
{
    return format == FORMAT_PDN     ? pdn_loss(record)
           : format == FORMAT_LINES ? lines_loss(record)
                                    : NULL;
}
