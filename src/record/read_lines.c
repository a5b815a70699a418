/* One game a line: MOVES, or POSITION | MOVES. */
#include "base/text.h"
#include "record/detect.h"
#include "record/formats.h"
#include "record/layout.h"
#include "record/lexeme.h"

#include <string.h>

static bool pass_filler(struct draft *draft, const char *line)
{
    const char first = *text_skip_spaces(line);
    if (first != '#' && first != '%')
        return detect_is_filler(line);
    draft_lose(draft, LOSS_COMMENT);
    return true;
}

/* Reads the position, if the line has one, and moves the scanner on to the moves. */
static void read_start(struct scanner *scanner)
{
    const char *text = scanner->at;
    const size_t length = strcspn(text, "|{");
    if (text[length] != '|' && !detect_position(text))
        return;
    struct buffer position = {0};
    buffer_add(&position, text, length);
    if (length > 0)
        draft_set_start(scanner->draft, buffer_text(&position), scanner_place(scanner));
    buffer_free(&position);
    scanner->draft->bare_position = text[length] == '\0';
    scanner->at = text_skip_spaces(text + length + (text[length] == '|'));
}

/* Keeps a game's number or its other cells as a comment. */
static void read_head(struct scanner *scanner)
{
    const char *text = scanner->at + strspn(scanner->at, "\"");
    const char *end = scanner->at + layout_row_head(scanner->at);
    const struct place place = scanner_place(scanner);
    scanner->at = end;
    while (end > text && strchr(" \t,;.)\"", end[-1]) != NULL)
        end--;
    if (end > text)
        draft_add(scanner->draft, TOKEN_COMMENT, text, (size_t)(end - text), place);
}

static void read_game(struct scanner *scanner, const struct source_line *line, bool is_list)
{
    struct draft *draft = scanner->draft;
    scanner_point(scanner, line->text, (struct place){line->number, 1});
    scanner->at = scanner->first;
    if (is_list)
        read_head(scanner);
    struct diagram diagram = {0};
    if (!draft_is_literal(draft) && !layout_is_position(scanner->at, &diagram))
        diagram.label = layout_label(scanner->at);
    if (diagram.label > 0)
        scanner_prose(scanner, diagram.label);
    read_start(scanner);
    const char *moves = scanner->at;
    const struct place place = scanner_place(scanner);
    scanner_run(scanner);
    /* Prose stands among moves. Alone, it is what a referee was asked to judge. */
    if (draft->moves[0] == 0 && diagram.label == 0 && draft_warned(draft, "prose")) {
        draft->reading.warnings.count--;
        draft_add(draft, TOKEN_MOVE, moves, lex_word(moves), place);
    }
}

static bool begins_game(struct source *source, const struct draft *draft, const char *text)
{
    struct diagram diagram;
    return detect_line(text, &draft->options) != FORMAT_UNKNOWN ||
           find_word(text, begins_move) != NULL || layout_is_position(text, &diagram) ||
           layout_is_listing(source, text, &diagram);
}

/* Reads the notes below a game, and passes over the headings while there is a game to warn with. */
static void read_below(struct source *source, struct scanner *scanner)
{
    struct draft *draft = scanner->draft;
    bool goes_on = true;
    for (const struct source_line *line; (line = source_next(source)) != NULL;) {
        const char *text = text_skip_spaces(line->text);
        if (pass_filler(draft, text)) {
            goes_on = false;
        } else if (!line->cut && footnotes_want(scanner, text, goes_on && !begins_move(text))) {
            scanner_point(scanner, line->text, (struct place){line->number, 1});
            footnotes_read(scanner);
            draft->reading.span.end = line->span.end;
            goes_on = true;
        } else if (line->cut || begins_game(source, draft, text)) {
            source_again(source);
            return;
        } else {
            draft_skip_line(draft, text, line->number);
        }
    }
}

/* Whether the game goes on below this line. A position and its numbered solution make the rest of
 * the file PDN. */
static bool takes_more_lines(struct pdn_reader *reader, struct draft *draft, const char *text)
{
    struct source *source = reader->source;
    struct diagram diagram;
    if (layout_is_position(text, &diagram)
            ? strchr(text, '|') == NULL && layout_numbers_follow(source, &draft->options)
            : layout_is_listing(source, text, &diagram))
        draft->reading.format = FORMAT_PDN;
    else
        draft->is_block = layout_is_block(source, text, &draft->options, &reader->spacing);
    return draft->is_block || draft->reading.format == FORMAT_PDN;
}

static bool read_as_pdn(struct pdn_reader *reader, struct draft *draft)
{
    const bool found = read_pdn(reader, draft);
    if (draft->reading.format == FORMAT_LINES && reader->rest == NULL)
        read_below(reader->source, &(struct scanner){.draft = draft});
    return found;
}

bool read_lines(struct pdn_reader *reader, struct draft *draft)
{
    struct source *source = reader->source;
    if (reader->rest != NULL)
        return read_as_pdn(reader, draft);
    const struct source_line *line = source_next(source);
    while (line != NULL && !draft->options.referee && !line->cut && pass_filler(draft, line->text))
        line = source_next(source);
    if (line == NULL)
        return false;
    const bool too_large = line->cut || line->length > SOURCE_LIMIT;
    const char *text = text_skip_spaces(line->text);
    if (!reader->begun && !draft_is_literal(draft) &&
        layout_is_list(source, text, &draft->options)) {
        reader->is_list = true;
        draft_warn(draft, (struct place){line->number, 1}, "layout",
                   "each line was read as a game, with what stands before its moves as a comment; "
                   "for one game, give --from pdn");
    }
    reader->begun = true;
    if (!too_large && !draft_is_literal(draft) && takes_more_lines(reader, draft, text)) {
        source_again(source);
        return read_as_pdn(reader, draft);
    }
    draft->reading.line = line->number;
    draft->reading.span = line->span;
    draft_note_guess(draft, line->guessed ? line->number : 0);
    if (too_large) {
        draft_too_large(draft);
        source_drop_line(source);
        return true;
    }
    struct scanner scanner = {.draft = draft};
    read_game(&scanner, line, reader->is_list);
    draft->fits_pdn = begins_tag(text);
    if (!draft_is_literal(draft))
        read_below(source, &scanner);
    scanner_finish(&scanner);
    return true;
}
