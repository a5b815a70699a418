/* One game a line: MOVES, or POSITION | MOVES. */
#include "base/text.h"
#include "record/read/lexer.h"
#include "record/read/parse.h"

#include <string.h>

static bool pass_filler(struct parsed_game *parsed, const char *line)
{
    const char first = *text_skip_spaces(line);
    if (first != '#' && first != '%')
        return detect_is_filler(line);
    parsed_lose(parsed, LOSS_COMMENT);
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
        parsed_set_start(scanner->parsed, buffer_text(&position), scanner_place(scanner));
    buffer_free(&position);
    scanner->parsed->bare_position = text[length] == '\0';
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
        parsed_add(scanner->parsed, TOKEN_COMMENT, text, (size_t)(end - text), place);
}

static void read_game(struct scanner *scanner, const struct source_line *line, bool is_list)
{
    struct parsed_game *parsed = scanner->parsed;
    scanner_point(scanner, line->text, (struct place){line->number, 1});
    scanner->at = scanner->first;
    if (is_list)
        read_head(scanner);
    struct diagram diagram = {0};
    if (parsed_allows(parsed, REPAIR_LAYOUT) && !layout_is_position(scanner->at, &diagram))
        diagram.label = layout_label(scanner->at);
    if (diagram.label > 0)
        scanner_prose(scanner, diagram.label);
    read_start(scanner);
    const char *moves = scanner->at;
    const struct place place = scanner_place(scanner);
    scanner_run(scanner);
    /* Prose stands among moves. Alone, it is what a referee was asked to judge. */
    if (parsed->moves[0] == 0 && diagram.label == 0 && parsed_warned(parsed, "prose")) {
        parsed->reading.warnings.count--;
        parsed_add(parsed, TOKEN_MOVE, moves, lex_word(moves), place);
    }
}

static bool begins_game(struct source *source, const struct parsed_game *parsed, const char *text)
{
    struct diagram diagram;
    return detect_line(text, &parsed->options) != FORMAT_UNKNOWN ||
           find_word(text, begins_move) != NULL || layout_is_position(text, &diagram) ||
           layout_is_listing(source, text, &diagram);
}

/* Reads the notes below a game, and passes over the headings while there is a game to warn with. */
static void read_below(struct source *source, struct scanner *scanner)
{
    struct parsed_game *parsed = scanner->parsed;
    bool goes_on = true;
    for (const struct source_line *line; (line = source_next(source)) != NULL;) {
        const char *text = text_skip_spaces(line->text);
        if (pass_filler(parsed, text)) {
            goes_on = false;
        } else if (!line->cut && footnotes_want(scanner, text, goes_on && !begins_move(text))) {
            scanner_point(scanner, line->text, (struct place){line->number, 1});
            footnotes_read(scanner);
            parsed->reading.span.end = line->span.end;
            goes_on = true;
        } else if (line->cut || begins_game(source, parsed, text)) {
            source_again(source);
            return;
        } else {
            parsed_skip_line(parsed, text, line->number);
        }
    }
}

/* Whether the game goes on below this line. A position and its numbered solution make the rest of
 * the file PDN. */
static bool takes_more_lines(struct pdn_parser *parser, struct parsed_game *parsed,
                             const char *text)
{
    struct source *source = parser->source;
    struct diagram diagram;
    if (layout_is_position(text, &diagram)
            ? strchr(text, '|') == NULL && layout_numbers_follow(source, &parsed->options)
            : layout_is_listing(source, text, &diagram))
        parsed->reading.format = FORMAT_PDN;
    else
        parsed->is_block = layout_is_block(source, text, &parsed->options, &parser->spacing);
    return parsed->is_block || parsed->reading.format == FORMAT_PDN;
}

static bool parse_as_pdn(struct pdn_parser *parser, struct parsed_game *parsed)
{
    const bool found = parse_pdn(parser, parsed);
    if (parsed->reading.format == FORMAT_LINES && parser->rest == NULL)
        read_below(parser->source, &(struct scanner){.parsed = parsed});
    return found;
}

bool parse_lines(struct pdn_parser *parser, struct parsed_game *parsed)
{
    struct source *source = parser->source;
    if (parser->rest != NULL)
        return parse_as_pdn(parser, parsed);
    const struct source_line *line = source_next(source);
    while (line != NULL && parsed_allows(parsed, REPAIR_FILLER) && !line->cut &&
           pass_filler(parsed, line->text))
        line = source_next(source);
    if (line == NULL)
        return false;
    const bool too_large = line->cut || line->length > SOURCE_LIMIT;
    const char *text = text_skip_spaces(line->text);
    if (!parser->begun && parsed_allows(parsed, REPAIR_LAYOUT) &&
        layout_is_list(source, text, &parsed->options)) {
        parser->is_list = true;
        parsed_warn(parsed, (struct place){line->number, 1}, "layout",
                    "each line was read as a game, with what stands before its moves as a comment; "
                    "for one game, give --from pdn");
    }
    parser->begun = true;
    if (!too_large && parsed_allows(parsed, REPAIR_LAYOUT) &&
        takes_more_lines(parser, parsed, text)) {
        source_again(source);
        return parse_as_pdn(parser, parsed);
    }
    parsed->reading.line = line->number;
    parsed->reading.span = line->span;
    parsed_note_guess(parsed, line->guessed ? line->number : 0);
    if (too_large) {
        parsed_too_large(parsed);
        source_drop_line(source);
        return true;
    }
    struct scanner scanner = {.parsed = parsed};
    read_game(&scanner, line, parser->is_list);
    parsed->fits_pdn = begins_tag(text);
    if (parsed_allows(parsed, REPAIR_LAYOUT))
        read_below(source, &scanner);
    scanner_finish(&scanner);
    return true;
}
