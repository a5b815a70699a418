#include "record/read/parsed_game.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/read/lexer.h"
#include "record/read/parse.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TAGS = 1000
};

void parsed_reset(struct parsed_game *parsed)
{
    struct reading *reading = &parsed->reading;
    assert(reading->main_line.steps == NULL);
    record_free(&reading->record);
    *reading = (struct reading){
        .errors.faults = parsed->errors,
        .warnings.faults = parsed->warnings,
    };
    parsed->game_stated = parsed->has_start = parsed->resigned = parsed->fits_pdn = false;
    parsed->is_block = parsed->numbers_fall = parsed->bare_position = false;
    parsed->result_names_side = parsed->colours_swapped = false;
    parsed->result_place = parsed->open_turn = parsed->white_first = (struct place){0};
    parsed->double_forfeit = (struct place){0};
    parsed->next_number = NO_NUMBER;
    parsed->ending = NULL;
    parsed->token_count = parsed->moves[0] = 0;
    parsed->depth = 0;
    buffer_cut(&parsed->text, 0);
    record_begin(&reading->record, NULL, &(struct position){0});
}

void parsed_free(struct parsed_game *parsed)
{
    record_free(&parsed->reading.record);
    line_free(&parsed->reading.main_line);
    buffer_free(&parsed->text);
    free(parsed->tokens);
    parsed->tokens = NULL;
    parsed->token_capacity = 0;
}

void parsed_add(struct parsed_game *parsed, enum token_kind kind, const char *text, size_t length,
                struct place place)
{
    struct token *token = parsed_new_token(parsed, kind);
    if (token != NULL) {
        token->place = place;
        parsed_extend_token(parsed, token, text, length);
    }
}

void parsed_extend(struct parsed_game *parsed, const char *text, size_t length)
{
    if (parsed_readable(parsed))
        parsed_extend_token(parsed, &parsed->tokens[parsed->token_count - 1], text, length);
}

void parsed_extend_token(struct parsed_game *parsed, struct token *token, const char *text,
                         size_t length)
{
    assert(token->start + token->length == parsed->text.length);
    buffer_add(&parsed->text, text, length);
    token->length += (uint32_t)length;
}

void parsed_open(struct parsed_game *parsed, struct place place)
{
    if (!parsed_readable(parsed))
        return;
    if (parsed->depth == RECORD_MAX_DEPTH) {
        parsed_error(parsed, place, "limit", "variations are limited to %d deep", RECORD_MAX_DEPTH);
        return;
    }
    parsed->opened[parsed->depth++] = parsed->token_count;
    parsed->moves[parsed->depth] = 0;
    parsed_add(parsed, TOKEN_OPEN, "", 0, place);
}

void parsed_close(struct parsed_game *parsed, struct place place)
{
    if (parsed->depth == 0)
        return;
    const bool has_moves = parsed->moves[parsed->depth--] > 0;
    if (!parsed_readable(parsed))
        return;
    if (has_moves) {
        parsed_add(parsed, TOKEN_CLOSE, "", 0, place);
        return;
    }
    const size_t open = parsed->opened[parsed->depth];
    memmove(&parsed->tokens[open], &parsed->tokens[open + 1],
            (--parsed->token_count - open) * sizeof *parsed->tokens);
}

static void flatten(char *text)
{
    for (; *text != '\0'; text++)
        if (*text == '\t' || *text == '\n')
            *text = ' ';
}

void parsed_set_tag(struct parsed_game *parsed, const char *name, const char *value,
                    struct place place)
{
    struct record *record = &parsed->reading.record;
    const size_t count = record->tag_count;
    if (count == MAX_TAGS) {
        if (parsed_readable(parsed))
            parsed_error(parsed, place, "limit", "one game is limited to %d tags", MAX_TAGS);
        return;
    }
    record_set_tag(record, name, value);
    if (record->tag_count > count)
        flatten(record->tags[count].value);
}

void parsed_set_player(struct parsed_game *parsed, enum side side, const char *name)
{
    char **player = &parsed->reading.record.players[side];
    record_set_text(player, name);
    flatten(*player);
}

/* Returns the fault, or NULL where the list is full. */
static struct fault *add_fault(struct fault_list *list, const struct error *error,
                               struct place place)
{
    if (list->count == MAX_FAULTS) {
        list->omitted++;
        return NULL;
    }
    struct fault *fault = &list->faults[list->count++];
    *fault = (struct fault){.error = *error};
    fault->error.line = place.line;
    fault->error.column = place.column;
    return fault;
}

bool parsed_fail_at(struct parsed_game *parsed, struct place place, const struct error *error)
{
    if (place.line == 0)
        place = (struct place){parsed->reading.line, 1};
    parsed->reading.status = READING_UNREADABLE;
    parsed_lose(parsed, LOSS_GAME);
    add_fault(&parsed->reading.errors, error, place);
    return false;
}

bool parsed_fail(struct parsed_game *parsed, const struct error *error)
{
    return parsed_fail_at(parsed, (struct place){error->line, error->column}, error);
}

bool parsed_error(struct parsed_game *parsed, struct place place, const char *code,
                  const char *format, ...)
{
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, code, format, arguments);
    va_end(arguments);
    return parsed_fail_at(parsed, place, &error);
}

void parsed_refuse(struct parsed_game *parsed, const struct token *move, int ply,
                   const struct error *why)
{
    parsed->reading.status = READING_ILLEGAL;
    parsed_lose(parsed, LOSS_MOVES);
    struct fault *fault = add_fault(&parsed->reading.errors, why, move->place);
    if (fault == NULL)
        return;
    const char *text = parsed_text(parsed, move);
    size_t length = move->length < FAULT_MOVE_SIZE ? move->length : FAULT_MOVE_SIZE - 1;
    while (text_is_continuation(text[length]))
        length--;
    memcpy(fault->move, text, length);
    text_scrub(fault->move);
    fault->ply = ply;
}

void parsed_warn(struct parsed_game *parsed, struct place place, const char *code,
                 const char *format, ...)
{
    struct error warning;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&warning, code, format, arguments);
    va_end(arguments);
    add_fault(&parsed->reading.warnings, &warning, place);
}

bool parsed_warned(const struct parsed_game *parsed, const char *code)
{
    for (size_t i = 0; i < parsed->reading.warnings.count; i++)
        if (error_is(&parsed->warnings[i].error, code))
            return true;
    return false;
}

/* What the word looks like the start of, or NULL. */
static const char *resemblance(const char *word, const char *end)
{
    const char *standard = NULL;
    if (begins_tag(word) || begins_setup(word))
        return "a tag";
    if (begins_position(word) || begins_listing(word))
        return "a position";
    const char *move = word + move_number_length(word);
    int squares = 0;
    return move + lex_squares(move, &squares) <= end && squares > 1 && begins_move(move) &&
                   lex_result(move, &standard) == 0
               ? "a move"
               : NULL;
}

bool parsed_remark(struct parsed_game *parsed, const char *text, size_t length, struct place place,
                   const char *fate)
{
    for (const char *word = text; word < text + length && parsed_allows(parsed, REPAIR_HINTS);
         word = next_word(word)) {
        const char *kind = resemblance(word, text + length);
        if (kind != NULL) {
            parsed_warn(parsed, place, "unplayed", "'%.*s' looks like %s, but %s",
                        quoted_length(word, length - (size_t)(word - text)), word, kind, fate);
            return true;
        }
    }
    return false;
}

void parsed_skip_line(struct parsed_game *parsed, const char *text, size_t line)
{
    text = text_skip_spaces(text);
    parsed_lose(parsed, LOSS_TEXT);
    const size_t length = text_trim(text, strcspn(text, "\n"));
    const struct place place = {line, 1};
    if (!parsed_remark(parsed, text, length, place, "its line is part of no game, and was skipped"))
        parsed_warn(parsed, place, "title", "skipped '%.*s', which is part of no game",
                    quoted_length(text, length), text);
}

void parsed_note_guess(struct parsed_game *parsed, size_t line)
{
    if (line == 0 || parsed_warned(parsed, "encoding"))
        return;
    const struct source_form form = source_form(parsed->source);
    const struct place place = {line, 1};
    parsed_lose(parsed, form.assumed ? LOSS_ENCODING : LOSS_CHARACTER);
    if (form.assumed)
        parsed_warn(parsed, place, "encoding",
                    "this is not UTF-8, so it was read as Windows-1252; --encoding names another");
    else
        parsed_warn(parsed, place, "encoding",
                    "the file was read as %s, and bytes here that are not became \ufffd; "
                    "--encoding names another",
                    form.encoding);
}

void parsed_suggest(struct parsed_game *parsed, enum format format)
{
    if (parsed->options.format == FORMAT_UNKNOWN && parsed->reading.errors.count > 0)
        error_append(&parsed->errors[0].error, " (If the file is %s, give --from %s.)",
                     format == FORMAT_PDN ? "PDN, or a game goes on over several lines"
                                          : "one game a line",
                     format_name(format));
}

void parsed_too_large(struct parsed_game *parsed)
{
    parsed_error(parsed, (struct place){0}, "limit", "one game is limited to %d MiB",
                 SOURCE_MEBIBYTES);
}

int quoted_length(const char *text, size_t length)
{
    const size_t most = text_prefix(text, QUOTED_CHARACTERS);
    return (int)(length < most ? length : most);
}

size_t next_move_token(const struct parsed_game *parsed, size_t index)
{
    for (int depth = 0; index < parsed->token_count; index++) {
        const enum token_kind kind = parsed->tokens[index].kind;
        if (kind == TOKEN_MOVE && depth == 0)
            break;
        depth += (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
        if (depth < 0)
            return parsed->token_count;
    }
    return index;
}

/* The start, with what other programs add to a position or leave out */

static void add_spaced(struct buffer *spaced, const char *text, bool keeps_marks)
{
    for (const char *at = text_skip_spaces(text); *at != '\0';) {
        const size_t mark = keeps_marks ? 0 : lex_direction_mark(at);
        const size_t space = text_space(at);
        buffer_add(spaced, space > 0 ? " " : at, mark == 0);
        at += mark + space > 0 ? mark + space : 1;
    }
}

/* EPD's "bm" or "c0". */
static bool is_opcode(const char *word)
{
    const size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    const size_t digit = length == 1 && *word == 'c' && text_is_digit(word[1]);
    return length + digit >= 2 && (word[length + digit] == ' ' || word[length + digit] == ';');
}

/* Keeps as a tag what follows the position in EPD: `bm e4-e5; id "4";`. */
static void cut_operations(struct parsed_game *parsed, struct buffer *text, struct place place)
{
    static const char tag[] = "Operations";
    const char *semicolon = strchr(text->bytes, ';');
    if (semicolon == NULL || record_tag(&parsed->reading.record, tag) != NULL)
        return;
    const char *cut = text->bytes;
    while (cut < semicolon && !(*cut == ' ' && is_opcode(cut + 1)))
        cut++;
    buffer_cut(text, text_trim(text->bytes, text->length));
    const char *operations = cut + strspn(cut, "; ");
    if (*operations != '\0') {
        parsed_set_tag(parsed, tag, operations, place);
        parsed_remark(parsed, operations, strlen(operations), place, "was kept as a tag");
    }
    buffer_cut(text, (size_t)(cut - text->bytes));
}

/* Drops the counts of moves that some sites add: ":H0:F17". */
static void cut_clocks(struct buffer *text)
{
    for (size_t end = text_trim(text->bytes, text->length);; end = text->length) {
        size_t start = end -= end > 0 && text->bytes[end - 1] == '.';
        while (start > 0 && text_is_digit(text->bytes[start - 1]))
            start--;
        if (start == end || start < 2 || text->bytes[start - 2] != ':' ||
            strchr("HFhf", text->bytes[start - 1]) == NULL)
            return;
        buffer_cut(text, start - 2);
    }
}

/* Gives an empty list to the side that has none, and returns whether there is such a side. */
static bool add_missing_side(struct buffer *text, enum side *missing)
{
    const char *colon = strchr(text->bytes, ':');
    if (colon == NULL || strchr(colon + 1, ':') != NULL)
        return false;
    const bool lists_white = toupper((unsigned char)*text_skip_spaces(colon + 1)) == 'W';
    const size_t length = text_trim(text->bytes, text->length);
    *missing = lists_white ? SIDE_BLACK : SIDE_WHITE;
    buffer_cut(text, length - (text->bytes[length - 1] == '.'));
    buffer_add(text, lists_white ? ":B" : ":W", strlen(":B"));
    return true;
}

/* Puts White in the place of a question mark for the turn, and returns whether there is one. */
static bool fill_in_turn(char *text)
{
    char *turn = *text == '?' ? text : text + strcspn(text, " ");
    turn += strspn(turn, " ");
    if (*turn != '?')
        return false;
    *turn = 'W';
    return true;
}

/* In a position that lists the squares, each list and the turn begin with a side's letter. */
static void swap_colours(char *text)
{
    for (; text != NULL; text = strchr(text, ':')) {
        text += strspn(text, ": ");
        const int letter = toupper((unsigned char)*text);
        if (letter == 'W' || letter == 'B')
            *text = letter == 'W' ? 'B' : 'W';
    }
}

static bool read_position(struct parsed_game *parsed, const struct buffer *text,
                          struct error *error)
{
    struct record *record = &parsed->reading.record;
    return record->game->notation.read_position(text->bytes, &record->start, error);
}

static bool read_loosely(struct parsed_game *parsed, struct buffer *text, struct place place,
                         struct error *error)
{
    struct error second;
    enum side missing = SIDE_WHITE;
    cut_operations(parsed, text, place);
    if (read_position(parsed, text, error))
        return true;
    cut_clocks(text);
    if (fill_in_turn(text->bytes))
        parsed->open_turn = place;
    if (read_position(parsed, text, error))
        return true;
    if (parsed_allows(parsed, REPAIR_MISSING_SIDE) && add_missing_side(text, &missing) &&
        read_position(parsed, text, &second)) {
        parsed_warn(parsed, place, "position", "%s is not listed, and was read as having no pieces",
                    side_title(missing));
        return true;
    }
    swap_colours(text->bytes);
    parsed->colours_swapped = parsed->white_first.line != 0 && read_position(parsed, text, &second);
    return parsed->colours_swapped;
}

void parsed_set_start(struct parsed_game *parsed, const char *text, struct place place)
{
    struct record *record = &parsed->reading.record;
    struct buffer spaced = {0};
    buffer_add(&spaced, "", 0);
    add_spaced(&spaced, text, !parsed_allows(parsed, REPAIR_DIRECTION_MARKS));
    text = buffer_text(&spaced);
    const struct game *resembled = games_for_position(text);
    if (record->game == NULL)
        record->game = resembled != NULL ? resembled : parsed->options.game;
    struct error error;
    if (record->game == NULL)
        parsed_error(parsed, place, "bad-position", "'%.*s' is not a position of any game",
                     quoted_length(text, spaced.length), text);
    else if (resembled != NULL && resembled != record->game)
        parsed_error(parsed, place, "bad-position", "this is a position of %s, but the game is %s",
                     resembled->name, record->game->name);
    else if (!(parsed_allows(parsed, REPAIR_LOOSE_POSITION)
                   ? read_loosely(parsed, &spaced, place, &error)
                   : read_position(parsed, &spaced, &error)))
        parsed_fail_at(parsed, place, &error);
    parsed->game_stated = parsed->has_start = true;
    buffer_free(&spaced);
}
