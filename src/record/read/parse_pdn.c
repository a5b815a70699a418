/* Parts a PDN file into games. One ends where the next begins, so that what follows its result,
 * a comment for instance, stays with it. */
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/read/lexer.h"
#include "record/read/parse.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Tags */

/* The name of the tag at the start of the text, cut short if it is longer than any that is known.
 */
static struct word name_at(const char *text)
{
    const char *name = text_skip_spaces(text + 1);
    struct word word;
    snprintf(word.text, sizeof word.text, "%.*s",
             (int)text_trim(name, (size_t)(text + lex_tag_name(text) - name)), name);
    return word;
}

bool pdn_tag_is_usual(const char *text)
{
    const struct word name = name_at(text);
    return pdn_tag_find(name.text) != KNOWN_TAGS ||
           words_choice("Event|Site|Date|Round", name.text) >= 0;
}

bool pdn_tag_is_alone(const char *text)
{
    const char *close = text + 1 + strcspn(text + 1, "[]");
    return *close == ']' && *text_skip_spaces(close + 1) == '\0';
}

/* Whether a bracket and a name, after the moves, are the next game's tag and not an aside.
 * `is_apart` says that they begin a line below a blank one. */
static bool pdn_tags_begin_game(const struct pdn_tags *tags, const char *text, bool is_apart)
{
    if (begins_tag(text))
        return true;
    const struct word name = name_at(text);
    if (tags->unquoted && strcasecmp(name.text, buffer_text(&tags->first_name)) == 0)
        return true;
    return words_choice("Event|FEN", name.text) >= 0 ||
           (is_apart && pdn_tag_is_alone(text) && pdn_tag_is_usual(text));
}

/* The bytes of a quotation mark of any kind, or 0. */
static size_t quote_length(const char *text)
{
    if ((unsigned char)*text < 0x80)
        return *text == '"' || *text == '\'';
    uint32_t code = 0;
    const size_t length = text_decode(text, &code);
    return code >= 0x201c && code <= 0x201e ? length : 0;
}

/* Where the tag ends if the quote at `text` is its closing one: before a bracket or the line's end.
 * Any other quote belongs to the value, since many programs do not escape them. */
static const char *after_closing_quote(const char *text)
{
    const size_t quote = quote_length(text);
    const char *rest = quote > 0 ? text_skip_spaces(text + quote) : "?";
    return *rest == ']' ? rest + 1 : *rest == '\0' ? rest : NULL;
}

/* Reads what follows a tag's name, and returns where the tag ends: NULL where it never does. */
static const char *read_value(const char *text, struct buffer *value)
{
    const size_t quote = quote_length(text);
    if (quote == 0) {
        const size_t length = strcspn(text, "]");
        buffer_add(value, text, text_trim(text, length));
        return text[length] == ']' ? text + length + 1 : NULL;
    }
    const bool straight = *text == '"';
    const char *kept = text + quote;
    for (const char *at = kept; *at != '\0'; at++) {
        const char *end = straight && *at != '"' ? NULL : after_closing_quote(at);
        if (end != NULL) {
            buffer_add(value, kept, (size_t)(at - kept));
            return end;
        }
        /* In "C:\"] the backslash escapes nothing. */
        if (*at == '\\' && (at[1] == '\\' || (at[1] == '"' && strcmp(at + 2, "]") != 0))) {
            buffer_add(value, kept, (size_t)(at - kept));
            kept = ++at;
        } else if (*at == '\\' && strncmp(at + 1, " \"]", strlen(" \"]")) == 0) {
            /* PDN's grammar can end a value with a backslash only by a space after it. */
            buffer_add(value, kept, (size_t)(at + 1 - kept));
            kept = ++at + 1;
        }
    }
    return NULL;
}

/* Keeps both values of a tag that stands twice, under a name with a number. */
static void keep_repeat(struct pdn_tags *tags, struct parsed_game *parsed, struct place place)
{
    char number[24];
    snprintf(number, sizeof number, "_%zu", parsed->reading.record.tag_count + 1);
    buffer_add(&tags->name, number, strlen(number));
    const char *name = buffer_text(&tags->name);
    parsed_warn(parsed, place, "duplicate-tag", "this tag stands twice, and was kept as %.*s",
                quoted_length(name, SIZE_MAX), name);
    parsed_set_tag(parsed, name, buffer_text(&tags->value), place);
}

static void keep_tag(struct pdn_tags *tags, struct parsed_game *parsed, struct place place)
{
    const char *name = buffer_text(&tags->name);
    const char *value = buffer_text(&tags->value);
    const enum known_tag tag = pdn_tag_find(name);
    const char *earlier =
        tag < KNOWN_TAGS ? tags->values[tag] : record_tag(&parsed->reading.record, name);
    if (earlier != NULL) {
        if (strcmp(earlier, value) != 0)
            keep_repeat(tags, parsed, place);
    } else if (tag == KNOWN_TAGS) {
        if (!keys_read_tag(parsed, name, value, place))
            parsed_set_tag(parsed, name, value, place);
    } else {
        record_set_text(&tags->values[tag], value);
        tags->places[tag] = place;
    }
}

/* Gives the start, as the FEN tag does. */
static void pdn_tags_set_start(struct pdn_tags *tags, const char *text, size_t length,
                               struct place place)
{
    assert(tags->values[TAG_FEN] == NULL);
    tags->values[TAG_FEN] = xstrndup(text, length);
    tags->places[TAG_FEN] = place;
}

static bool repeats_in_next_game(const struct pdn_tags *tags, const struct parsed_game *parsed,
                                 const char *name)
{
    const bool has_start = tags->values[TAG_FEN] != NULL;
    if (!has_start && !tags->broken)
        return false;
    const enum known_tag tag = pdn_tag_find(name);
    if ((has_start && tag == TAG_FEN) || strcasecmp(name, buffer_text(&tags->first_name)) == 0)
        return true;
    return tags->after_blank &&
           (tag < KNOWN_TAGS ? tags->values[tag] != NULL
                             : record_tag(&parsed->reading.record, name) != NULL);
}

/* Reads the tag at the scanner. Returns false and reads nothing where it shows, by standing for the
 * second time after a position or a blank line, that the next game has begun. */
static bool pdn_tags_read(struct pdn_tags *tags, struct scanner *scanner)
{
    struct parsed_game *parsed = scanner->parsed;
    const char *name = text_skip_spaces(scanner->at + 1);
    const char *value = scanner->at + lex_tag_name(scanner->at);
    buffer_cut(&tags->name, 0);
    buffer_cut(&tags->value, 0);
    buffer_add(&tags->name, name, text_trim(name, (size_t)(value - name)));
    name = buffer_text(&tags->name);
    if (repeats_in_next_game(tags, parsed, name))
        return false;
    if (tags->first_name.length == 0)
        buffer_add(&tags->first_name, name, tags->name.length);

    const struct place place = scanner_place(scanner);
    tags->unquoted = tags->unquoted || quote_length(value) == 0;
    const char *end = read_value(value, &tags->value);
    scanner->at = end != NULL ? end : value + strlen(value);
    if (end == NULL)
        parsed_error(parsed, place, "bad-tag", "this tag is not closed; write [%.*s \"text\"]",
                     quoted_length(name, SIZE_MAX), name);
    else if (parsed_readable(parsed))
        keep_tag(tags, parsed, place);
    return true;
}

static void keep_as_text(const struct pdn_tags *tags, struct parsed_game *parsed,
                         enum known_tag tag, const char *name)
{
    parsed_set_tag(parsed, name, tags->values[tag], tags->places[tag]);
}

static void read_game_type(const struct pdn_tags *tags, struct parsed_game *parsed)
{
    const char *value = text_skip_spaces(tags->values[TAG_GAME_TYPE]);
    const bool numbered = text_is_digit(*value);
    const struct game *game =
        numbered ? identify_by_type(strtol(value, NULL, 10)) : games_find(value);
    const char *comma = strchr(value, ',');
    parsed->reading.record.game = game;
    if (game != NULL && numbered && comma != NULL &&
        toupper((unsigned char)*text_skip_spaces(comma + 1)) == 'W')
        parsed->white_first = tags->places[TAG_GAME_TYPE];
    if (game == NULL && (numbered || identify_is_other_name(value)))
        identify_refuse(parsed, tags->places[TAG_GAME_TYPE], "its GameType is not 21");
    else if (game == NULL && *value != '\0')
        keep_as_text(tags, parsed, TAG_GAME_TYPE, "StatedGameType");
}

static void read_variant(const struct pdn_tags *tags, struct parsed_game *parsed)
{
    struct record *record = &parsed->reading.record;
    const char *value = tags->values[TAG_VARIANT];
    const struct game *named = games_find(value);
    if (record->game == NULL && identify_is_other_name(value)) {
        identify_refuse(parsed, tags->places[TAG_VARIANT], "its Variant names one");
        return;
    }
    if (record->game == NULL)
        record->game = named;
    /* Where the standard has no GameType, this tag takes its place. */
    if (named == NULL || named != record->game || named->notation.pdn_type != 0)
        keep_as_text(tags, parsed, TAG_VARIANT, pdn_tag_name(TAG_VARIANT));
}

static void read_result(const struct pdn_tags *tags, struct parsed_game *parsed)
{
    struct record *record = &parsed->reading.record;
    const char *value = text_skip_spaces(tags->values[TAG_RESULT]);
    const char *standard = "*";
    const size_t length = *value == '*' || *value == '?' ? 1 : lex_result(value, &standard);
    parsed->result_place = tags->places[TAG_RESULT];
    if (*text_skip_spaces(value + length) == '\0') {
        record->result = result_from_pdn(record->game, standard);
        if (*value == '0' && *standard == '*')
            parsed->double_forfeit = parsed->result_place;
    } else if (result_parse(value, &record->result)) {
        parsed->result_names_side =
            record->result == RESULT_WHITE || record->result == RESULT_BLACK;
    } else {
        parsed_warn(parsed, parsed->result_place, "result",
                    "'%.*s' is not 1-0, 0-1, 1/2-1/2 or *, and was kept as the tag StatedResult",
                    quoted_length(value, SIZE_MAX), value);
        keep_as_text(tags, parsed, TAG_RESULT, "StatedResult");
    }
}

/* Takes back the text of a date or a time control from the second tag in which it was written. */
static void restore_stated(struct record *record)
{
    for (size_t i = record->tag_count; i-- > 0;) {
        struct tag *stated = &record->tags[i];
        if (strncmp(stated->name, PDN_STATED, strlen(PDN_STATED)) != 0)
            continue;
        const struct tag whole = {stated->name + strlen(PDN_STATED), stated->value};
        const struct pdn_form form = pdn_form_of(&whole);
        for (struct tag *tag = record->tags; !form.whole && tag < stated; tag++) {
            if (strcasecmp(tag->name, whole.name) == 0 && strcmp(tag->value, form.text) == 0) {
                stated->value = tag->value;
                tag->value = whole.value;
                record_drop_tag(record, stated->name);
                break;
            }
        }
    }
}

static void apply_tags(const struct pdn_tags *tags, struct parsed_game *parsed)
{
    char *const *values = tags->values;
    if (values[TAG_GAME_TYPE] != NULL)
        read_game_type(tags, parsed);
    if (values[TAG_VARIANT] != NULL && parsed_readable(parsed))
        read_variant(tags, parsed);
    parsed->game_stated = parsed->reading.record.game != NULL;
    if (values[TAG_FEN] != NULL && *text_skip_spaces(values[TAG_FEN]) != '\0' &&
        parsed_readable(parsed))
        parsed_set_start(parsed, values[TAG_FEN], tags->places[TAG_FEN]);
    if (values[TAG_GAME_TYPE] != NULL && parsed_readable(parsed))
        identify_board(parsed, values[TAG_GAME_TYPE], tags->places[TAG_GAME_TYPE]);
    if (!parsed_readable(parsed))
        return;
    identify_game(parsed);
    restore_stated(&parsed->reading.record);
    if (values[TAG_WHITE] != NULL)
        parsed_set_player(parsed, SIDE_WHITE, values[TAG_WHITE]);
    if (values[TAG_BLACK] != NULL)
        parsed_set_player(parsed, SIDE_BLACK, values[TAG_BLACK]);
    if (values[TAG_RESULT] != NULL)
        read_result(tags, parsed);
    keys_check_values(parsed);
}

/* Puts what the known tags say into the parsed game, and leaves `tags` ready for the next game. */
static void pdn_tags_finish(struct pdn_tags *tags, struct parsed_game *parsed)
{
    apply_tags(tags, parsed);
    for (int tag = 0; tag < KNOWN_TAGS; tag++) {
        free(tags->values[tag]);
        tags->values[tag] = NULL;
    }
    buffer_cut(&tags->first_name, 0);
    tags->unquoted = tags->broken = tags->after_blank = false;
}

void pdn_tags_free(struct pdn_tags *tags)
{
    buffer_free(&tags->name);
    buffer_free(&tags->value);
    buffer_free(&tags->first_name);
}

/* What each line is, before its words are read */

struct pdn_game {
    struct source *source;
    struct parsed_game *parsed;
    struct scanner scanner;
    struct pdn_tags *tags;
    size_t size;        /* bytes so far */
    size_t blank_lines; /* right above this line */
    size_t spacing;     /* blank lines between the rows of a block */

    struct diagram diagram; /* of this line */
};

enum line_use {
    LINE_SKIPPED,
    LINE_NEXT_GAME,
    LINE_MOVES, /* or tags, after the label in `diagram` if there is one */
    LINE_POSITION,
    LINE_LISTING,
    LINE_NOTE,
    LINE_SENTENCE
};

/* Whether the game has had anything that tags must come before. */
static inline bool pdn_is_past_tags(const struct pdn_game *game)
{
    const struct parsed_game *parsed = game->parsed;
    return parsed->moves[0] > 0 || parsed->ending != NULL || parsed->depth > 0;
}

/* A comment that was never closed must not swallow the rest of the file. */
static enum line_use use_in_comment(struct pdn_game *game, const struct source_line *line)
{
    struct scanner *scanner = &game->scanner;
    if (!begins_tag(line->text) || scanner->comment_closes)
        return LINE_MOVES;
    if (scanner->in_aside || !layout_comment_closes(game->source, line->text))
        return LINE_NEXT_GAME;
    scanner->comment_closes = true;
    parsed_remark(game->parsed, line->text, line->length, (struct place){line->number, 1},
                  "stands in a comment that is closed further down");
    return LINE_MOVES;
}

/* A block ends with its rows, and a result ends only the column that it stands in. */
static enum line_use use_in_block(struct pdn_game *game, const char *text)
{
    const struct parsed_game *parsed = game->parsed;
    const char *standard = NULL;
    if (parsed->reading.line == 0)
        return LINE_MOVES;
    if (game->blank_lines > game->spacing)
        return LINE_NEXT_GAME;
    if (lex_result(text, &standard) > 0 || strchr("*{(%", *text) != NULL)
        return LINE_MOVES;
    game->scanner.resumed = parsed->ending != NULL;
    const bool has_columns = parsed->moves[0] > parsed->tokens[parsed->token_count - 1].place.line -
                                                    parsed->reading.line + 1;
    return begins_move(text) && (parsed->ending == NULL || has_columns) ? LINE_MOVES
                                                                        : LINE_NEXT_GAME;
}

/* Whether a comment at the start of a line has the next game's tags or moves after it. */
static bool heads_next_game(const char *text)
{
    const char *close = *text == '{' ? strchr(text, '}') : NULL;
    const char *after = close != NULL ? text_skip_spaces(close + 1) : "";
    return begins_tag(after) || move_number_length(after) > 0;
}

static enum line_use use_after_end(struct pdn_game *game, const char *text, size_t number)
{
    struct parsed_game *parsed = game->parsed;
    const char *standard = NULL;
    if (heads_next_game(text) ||
        (layout_label(text) > 0 && !layout_label_is_title(game->source, &parsed->options)))
        return LINE_NEXT_GAME;
    if (detect_line(text, &parsed->options) == FORMAT_PDN || begins_move(text) ||
        lex_result(text, &standard) > 0 || *text == '%' ||
        (lex_tag_name(text) > 0 && pdn_tags_begin_game(game->tags, text, game->blank_lines > 0)))
        return LINE_MOVES;
    parsed_skip_line(parsed, text, number);
    return LINE_SKIPPED;
}

static bool begins_result(const char *text)
{
    const char *standard = NULL;
    return lex_result(text, &standard) > 0 || *text == '*';
}

/* Whether all that the line opens it closes, so that it can be taken out as a whole. */
static bool is_balanced(const char *text)
{
    int depth = 0;
    for (; *text != '\0' && *text != '{' && depth >= 0; text++)
        depth += (*text == '(') - (*text == ')');
    return depth == 0 && *text == '\0';
}

/* "Black", "well-known" or "I", but not "ll-15". */
static bool is_word(const char *text)
{
    size_t letters = 0;
    if (lex_prose(text, &letters) > 0)
        return !is_resignation(text, letters);
    const size_t length = lex_word(text);
    for (size_t i = 0; i < length; i++)
        if (text_is_digit(text[i]))
            return false;
    return length > 1 && (text_is_letter(text[0]) || text_is_letter(text[1]));
}

/* It begins with a word and has no move number. Any move or result in it has a word after it, or
 * is the last word of a sentence. */
static bool is_sentence(const char *text)
{
    if (!is_word(text) || !is_balanced(text) || find_word(text, begins_numbered_move) != NULL ||
        find_word(text, begins_tag) != NULL || begins_setup(text))
        return false;
    size_t words = 0;
    bool has_move = false;
    bool ends_in_word = true;
    for (const char *word = text; *word != '\0'; word = next_word(word)) {
        words += is_word(word);
        has_move = has_move || begins_played_move(word);
        ends_in_word =
            is_word(word) || (ends_in_word && !begins_move(word) && !begins_result(word));
    }
    return ends_in_word ||
           (has_move && words > 1 && text[text_trim(text, strlen(text)) - 1] == '.');
}

/* "--------" between two games. */
static bool is_rule(const char *text)
{
    const size_t length = strspn(text, "-=_*");
    return length > strlen("---") && *text_skip_spaces(text + length) == '\0';
}

static enum line_use use_of_text(struct pdn_game *game, const char *text, size_t number)
{
    struct parsed_game *parsed = game->parsed;
    const bool is_new = pdn_is_past_tags(game) || game->tags->values[TAG_FEN] != NULL;
    if (parsed->depth == 0 && layout_is_position(text, &game->diagram))
        return is_new ? LINE_NEXT_GAME : LINE_POSITION;
    if (parsed->depth == 0 && layout_is_listing(game->source, text, &game->diagram))
        return is_new ? LINE_NEXT_GAME : LINE_LISTING;
    game->diagram.label = 0;
    if (parsed->ending != NULL)
        return use_after_end(game, text, number);
    if (is_rule(text)) {
        parsed_skip_line(parsed, text, number);
        return LINE_SKIPPED;
    }
    const size_t label = parsed->depth == 0 ? layout_label(text) : 0;
    if (label > 0 && parsed->moves[0] > 0 && begins_first_number(text + label))
        return LINE_NEXT_GAME;
    if (label > 0 && parsed->moves[0] == 0) {
        if (layout_label_is_title(game->source, &parsed->options) &&
            parsed_allows(parsed, REPAIR_SENTENCES))
            return LINE_SENTENCE;
        game->diagram.label = label;
        return LINE_MOVES;
    }
    return parsed_allows(parsed, REPAIR_SENTENCES) && is_sentence(text) &&
                   (game->scanner.numbers.count > 0 ||
                    (parsed->moves[0] == 0 &&
                     layout_numbers_follow(game->source, &parsed->options)))
               ? LINE_SENTENCE
               : LINE_MOVES;
}

/* Most lines begin with a tag, or like "12." or "11-15". */
static bool is_common(const char *text)
{
    const char *sign = text + 1 + (*text != '\0' && text_is_digit(text[1]));
    return text_is_digit(*text) ? *sign == '.' || *sign == '-' || *sign == 'x' : *text == '[';
}

static enum line_use use_of(struct pdn_game *game, const struct source_line *line)
{
    const char *text = text_skip_spaces(line->text);
    if (footnotes_want(&game->scanner, text, game->blank_lines == 0))
        return LINE_NOTE;
    if (game->parsed->is_block)
        return use_in_block(game, text);
    if (game->parsed->ending == NULL && is_common(text))
        return LINE_MOVES;
    return begins_tag(text) ? LINE_MOVES : use_of_text(game, text, line->number);
}

/* What the source's last line is to the game. Warns of text that is skipped. */
static enum line_use pdn_line_use(struct pdn_game *game, const struct source_line *line)
{
    game->diagram.label = 0;
    if (game->scanner.in_comment)
        return use_in_comment(game, line);
    if (detect_is_filler(line->text)) {
        game->blank_lines++;
        game->tags->broken = game->tags->first_name.length > 0;
        return LINE_SKIPPED;
    }
    const enum line_use use = use_of(game, line);
    game->tags->after_blank = game->blank_lines > 0;
    game->blank_lines = 0;
    return use;
}

/* Games */

/* Reads /FEN "..."/, or returns false where it begins the next game. */
static bool read_setup(struct pdn_game *game)
{
    struct scanner *scanner = &game->scanner;
    struct parsed_game *parsed = game->parsed;
    const struct place place = scanner_place(scanner);
    if (parsed->ending != NULL)
        return false;
    const char *text = strchr(scanner->at, '"') + 1;
    const size_t length = strcspn(text, "\"");
    scanner->at = text_skip_spaces(text + length + (text[length] == '"'));
    scanner->at += *scanner->at == '/';
    if (pdn_is_past_tags(game) || game->tags->values[TAG_FEN] != NULL)
        parsed_error(
            parsed, place, "bad-position",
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
        parsed_add(game->parsed, TOKEN_MOVE, scanner->at, length, scanner_place(scanner));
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

static void point_at(struct pdn_parser *parser, struct pdn_game *game,
                     const struct source_line *line)
{
    scanner_point(&game->scanner, line->text, (struct place){line->number, 1});
    parser->guessed = line->guessed;
    parser->line_end = line->span.end;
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

static void read_listing(struct pdn_parser *parser, struct pdn_game *game)
{
    struct scanner *scanner = &game->scanner;
    const struct place place = scanner_place(scanner);
    struct listing listing = {0};
    scanner->at = listing_read(&listing, scanner->at);
    const struct source_line *line = NULL;
    for (size_t i = 0; i < game->diagram.more_lines && (line = source_next(parser->source)); i++) {
        point_at(parser, game, line);
        scanner->at = listing_read(&listing, scanner->at);
    }
    struct buffer text = {0};
    listing_write(&listing, game->parsed->options.game, &text);
    pdn_tags_set_start(game->tags, buffer_text(&text), text.length, place);
    buffer_free(&text);
}

/* Reads what the line has before any moves. */
static void begin_line(struct pdn_parser *parser, struct pdn_game *game, enum line_use use)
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
        read_listing(parser, game);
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
static void skip_game(struct pdn_parser *parser)
{
    bool after_blank = false;
    bool after_tag = parser->in_tags;
    source_drop_line(parser->source);
    for (const struct source_line *line; (line = source_next(parser->source)) != NULL;) {
        const char *text = text_skip_spaces(line->text);
        if ((begins_tag(text) && !after_tag) || (after_blank && begins_first_move(text))) {
            source_again(parser->source);
            return;
        }
        after_tag = begins_tag(text);
        after_blank = *text == '\0';
    }
}

/* Points the scanner at more of this game, and says what that is. */
static enum line_use next_part(struct pdn_parser *parser, struct pdn_game *game)
{
    if (parser->rest != NULL) {
        scanner_point(&game->scanner, parser->rest, parser->rest_place);
        parser->rest = NULL;
        return LINE_MOVES;
    }
    parser->in_comment = game->scanner.in_comment;
    for (const struct source_line *line; (line = source_next(parser->source)) != NULL;) {
        const enum line_use use = pdn_line_use(game, line);
        if (use == LINE_NEXT_GAME)
            source_again(parser->source);
        else
            point_at(parser, game, line);
        if (use != LINE_SKIPPED)
            return use;
    }
    return LINE_NEXT_GAME;
}

/* Reads a line, or as much of it as belongs to this game. */
static void read_line(struct pdn_parser *parser, struct pdn_game *game, enum line_use use)
{
    struct scanner *scanner = &game->scanner;
    struct reading *reading = &game->parsed->reading;
    const bool is_remark = !scanner->in_comment && *scanner->first == '%';
    if (reading->line == 0 && !is_remark) {
        reading->line = scanner->place.line;
        reading->span.start = source_offset(parser->source, scanner->place.column);
    }
    const char *start = scanner->at;
    begin_line(parser, game, use);
    if (use == LINE_LISTING)
        start = scanner->first;
    if (!read_part(game)) {
        parser->rest = scanner->at;
        parser->rest_place = scanner_place(scanner);
    }
    if (!is_remark && scanner->at > scanner->first)
        reading->span.end = parser->rest == NULL
                                ? parser->line_end
                                : source_offset(parser->source, parser->rest_place.column);
    if (parser->guessed && scanner->at != start)
        parsed_note_guess(game->parsed, scanner->place.line);
    game->size += (size_t)(scanner->at - start) + (parser->rest == NULL);
}

static void read_game(struct pdn_parser *parser, struct pdn_game *game)
{
    struct parsed_game *parsed = game->parsed;
    while (parser->rest == NULL || parsed->reading.line == 0) {
        const enum line_use use = next_part(parser, game);
        if (use == LINE_NEXT_GAME)
            break;
        read_line(parser, game, use);
        if (game->size > SOURCE_LIMIT) {
            parsed_too_large(parsed);
            parser->skipping = parser->rest == NULL;
            parser->in_tags = parsed->moves[0] == 0 && !game->scanner.in_comment;
            return;
        }
    }
    scanner_finish(&game->scanner);
}

bool parse_pdn(struct pdn_parser *parser, struct parsed_game *parsed)
{
    if (parser->skipping)
        skip_game(parser);
    parser->skipping = false;
    struct pdn_game game = {.source = parser->source,
                            .parsed = parsed,
                            .tags = &parser->tags,
                            .scanner = {.parsed = parsed, .many_games = true},
                            .spacing = parser->spacing};
    read_game(parser, &game);
    parser->in_comment = false;
    const bool found = game.tags->first_name.length > 0 || game.tags->values[TAG_FEN] != NULL ||
                       parsed->moves[0] > 0 || parsed->ending != NULL || !parsed_readable(parsed);
    pdn_tags_finish(game.tags, parsed);
    return found;
}

void blank_direction_marks(char *text, const void *context)
{
    const struct pdn_parser *parser = context;
    bool in_comment = parser->in_comment;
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
