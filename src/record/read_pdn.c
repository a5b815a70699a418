/* Parts a PDN file into games. One ends where the next begins, so that what follows its result, a
 * comment for instance, stays with it. */
#include "base/text.h"
#include "core/notation.h"
#include "record/formats.h"
#include "record/lexeme.h"
#include "record/listing.h"
#include "record/pdn_game.h"

#include <string.h>

/* Reads /FEN "..."/, or returns false where it begins the next game. */
static bool read_setup(struct pdn_game *game)
{
    struct scanner *scanner = &game->scanner;
    struct draft *draft = game->draft;
    const struct place place = scanner_place(scanner);
    if (draft->ending != NULL)
        return false;
    const char *text = strchr(scanner->at, '"') + 1;
    const size_t length = strcspn(text, "\"");
    scanner->at = text_skip_spaces(text + length + (text[length] == '"'));
    scanner->at += *scanner->at == '/';
    if (pdn_is_past_tags(game) || game->tags->values[TAG_FEN] != NULL)
        draft_error(
            draft, place, "bad-position",
            "this /FEN sets up a new position within the game, and Backrank keeps only one, "
            "at the start; put a * before it to read the rest as a game of its own");
    else
        pdn_tags_set_start(game->tags, text, length, place);
    return true;
}

/* Reads a tag or an aside, or returns false where it begins the next game. */
static bool read_bracket(struct pdn_game *game)
{
    struct scanner *scanner = &game->scanner;
    const bool is_apart = game->tags->after_blank && scanner->at == scanner->first;
    if (!pdn_is_past_tags(game) && (scanner->numbers.count == 0 || begins_tag(scanner->at)))
        return pdn_tags_read(game->tags, scanner);
    if (pdn_tags_begin_game(game->tags, scanner->at, is_apart))
        return false;
    if (!scanner_aside(scanner)) {
        const size_t length = 1 + lex_word(scanner->at + 1);
        draft_add(game->draft, TOKEN_MOVE, scanner->at, length, scanner_place(scanner));
        scanner->at += length;
    }
    return true;
}

/* Reads on along a line. Returns false where the next game begins on it. */
static bool read_part(struct pdn_game *game)
{
    struct scanner *scanner = &game->scanner;
    for (scanner_run(scanner); *scanner->at != '\0'; scanner_run(scanner)) {
        if (!(*scanner->at == '[' ? read_bracket(game) : *scanner->at == '/' && read_setup(game)))
            return false;
        if (*scanner->at == '\0')
            break;
    }
    return true;
}

static void point_at(struct pdn_reader *reader, struct pdn_game *game,
                     const struct source_line *line)
{
    scanner_point(&game->scanner, line->text, (struct place){line->number, 1});
    reader->guessed = line->guessed;
    reader->line_end = line->span.end;
}

/* The position goes up to a bar, a comment or a move number. */
static void read_position(struct pdn_game *game)
{
    struct scanner *scanner = &game->scanner;
    const char *text = scanner->at;
    size_t length = strcspn(text, "|{");
    const char *moves = memchr(text, ';', length) ? NULL : find_word(text, begins_first_number);
    if (moves != NULL && moves < text + length && moves[-1] == ' ' && begins_numbered_move(moves))
        length = (size_t)(moves - text);
    pdn_tags_set_start(game->tags, text, length, scanner_place(scanner));
    scanner->at += length + (text[length] == '|');
}

static void read_listing(struct pdn_reader *reader, struct pdn_game *game)
{
    struct scanner *scanner = &game->scanner;
    const struct place place = scanner_place(scanner);
    struct listing listing = {0};
    scanner->at = listing_read(&listing, scanner->at);
    const struct source_line *line = NULL;
    for (size_t i = 0; i < game->diagram.more_lines && (line = source_next(reader->source)); i++) {
        point_at(reader, game, line);
        scanner->at = listing_read(&listing, scanner->at);
    }
    struct buffer text = {0};
    listing_write(&listing, game->draft->options.game, &text);
    pdn_tags_set_start(game->tags, buffer_text(&text), text.length, place);
    buffer_free(&text);
}

/* Reads what the line has before any moves. */
static void begin_line(struct pdn_reader *reader, struct pdn_game *game, enum line_use use)
{
    struct scanner *scanner = &game->scanner;
    if (use == LINE_MOVES && game->diagram.label == 0)
        return;
    scanner->at = scanner->first;
    if (game->diagram.label > 0)
        scanner_prose(scanner, game->diagram.label);
    if (use == LINE_POSITION)
        read_position(game);
    else if (use == LINE_LISTING)
        read_listing(reader, game);
    else if (use == LINE_NOTE)
        footnotes_read(scanner);
    else if (use == LINE_SENTENCE)
        scanner_prose(scanner, strlen(scanner->at));
}

static bool begins_first_move(const char *text)
{
    return text[0] == '1' && !text_is_digit(text[1]) && move_number_length(text) > 0;
}

/* Passes over lines up to the first that begins a game after one that is no tag. */
static void skip_game(struct pdn_reader *reader)
{
    bool after_blank = false;
    bool after_tag = reader->in_tags;
    source_drop_line(reader->source);
    for (const struct source_line *line; (line = source_next(reader->source)) != NULL;) {
        const char *text = text_skip_spaces(line->text);
        if ((begins_tag(text) && !after_tag) || (after_blank && begins_first_move(text))) {
            source_again(reader->source);
            return;
        }
        after_tag = begins_tag(text);
        after_blank = *text == '\0';
    }
}

/* Points the scanner at more of this game, and says what that is. */
static enum line_use next_part(struct pdn_reader *reader, struct pdn_game *game)
{
    if (reader->rest != NULL) {
        scanner_point(&game->scanner, reader->rest, reader->rest_place);
        reader->rest = NULL;
        return LINE_MOVES;
    }
    reader->in_comment = game->scanner.in_comment;
    for (const struct source_line *line; (line = source_next(reader->source)) != NULL;) {
        const enum line_use use = pdn_line_use(game, line);
        if (use == LINE_NEXT_GAME)
            source_again(reader->source);
        else
            point_at(reader, game, line);
        if (use != LINE_SKIPPED)
            return use;
    }
    return LINE_NEXT_GAME;
}

/* Reads a line, or as much of it as belongs to this game. */
static void read_line(struct pdn_reader *reader, struct pdn_game *game, enum line_use use)
{
    struct scanner *scanner = &game->scanner;
    struct reading *reading = &game->draft->reading;
    const bool is_remark = !scanner->in_comment && *scanner->first == '%';
    if (reading->line == 0 && !is_remark) {
        reading->line = scanner->place.line;
        reading->span.start = source_offset(reader->source, scanner->place.column);
    }
    const char *start = scanner->at;
    begin_line(reader, game, use);
    if (use == LINE_LISTING)
        start = scanner->first;
    if (!read_part(game)) {
        reader->rest = scanner->at;
        reader->rest_place = scanner_place(scanner);
    }
    if (!is_remark && scanner->at > scanner->first)
        reading->span.end = reader->rest == NULL
                                ? reader->line_end
                                : source_offset(reader->source, reader->rest_place.column);
    if (reader->guessed && scanner->at != start)
        draft_note_guess(game->draft, scanner->place.line);
    game->size += (size_t)(scanner->at - start) + (reader->rest == NULL);
}

static void read_game(struct pdn_reader *reader, struct pdn_game *game)
{
    struct draft *draft = game->draft;
    while (reader->rest == NULL || draft->reading.line == 0) {
        const enum line_use use = next_part(reader, game);
        if (use == LINE_NEXT_GAME)
            break;
        read_line(reader, game, use);
        if (game->size > SOURCE_LIMIT) {
            draft_too_large(draft);
            reader->skipping = reader->rest == NULL;
            reader->in_tags = draft->moves[0] == 0 && !game->scanner.in_comment;
            return;
        }
    }
    scanner_finish(&game->scanner);
}

bool read_pdn(struct pdn_reader *reader, struct draft *draft)
{
    if (reader->skipping)
        skip_game(reader);
    reader->skipping = false;
    struct pdn_game game = {.source = reader->source,
                            .draft = draft,
                            .tags = &reader->tags,
                            .scanner = {.draft = draft, .many_games = true},
                            .spacing = reader->spacing};
    read_game(reader, &game);
    reader->in_comment = false;
    const bool found = game.tags->first_name.length > 0 || game.tags->values[TAG_FEN] != NULL ||
                       draft->moves[0] > 0 || draft->ending != NULL || !draft_readable(draft);
    pdn_tags_finish(game.tags, draft);
    return found;
}

void blank_direction_marks(char *text, const void *context)
{
    const struct pdn_reader *reader = context;
    bool in_comment = reader->in_comment;
    bool in_tag = false;
    bool in_value = false;
    for (; *text != '\0'; text++) {
        if (in_comment) {
            in_comment = *text != '}';
        } else if (in_tag && *text == '"') {
            in_value = !in_value;
        } else if (in_value) {
            text += *text == '\\' && text[1] != '\0';
        } else if (lex_direction_mark(text) > 0) {
            memcpy(text, "\u200b", lex_direction_mark(text));
        } else {
            in_comment = *text == '{';
            in_tag = *text == '[' || (in_tag && *text != ']');
        }
    }
}
