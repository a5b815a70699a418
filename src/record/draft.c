#include "record/draft.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/notation.h"
#include "record/detect.h"
#include "record/lexeme.h"
#include "record/listing.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TAGS = 1000
};

void draft_reset(struct draft *draft)
{
    struct reading *reading = &draft->reading;
    assert(reading->main_line.steps == NULL);
    record_free(&reading->record);
    *reading = (struct reading){
        .errors.faults = draft->errors,
        .warnings.faults = draft->warnings,
    };
    draft->game_stated = draft->has_start = draft->resigned = draft->fits_pdn = false;
    draft->is_block = draft->numbers_fall = draft->bare_position = false;
    draft->result_names_side = draft->colours_swapped = false;
    draft->result_place = draft->open_turn = draft->white_first = (struct place){0};
    draft->double_forfeit = (struct place){0};
    draft->next_number = NO_NUMBER;
    draft->ending = NULL;
    draft->token_count = draft->moves[0] = 0;
    draft->depth = 0;
    buffer_cut(&draft->text, 0);
    record_begin(&reading->record, NULL, &(struct position){0});
}

void draft_free(struct draft *draft)
{
    record_free(&draft->reading.record);
    line_free(&draft->reading.main_line);
    buffer_free(&draft->text);
    free(draft->tokens);
    draft->tokens = NULL;
    draft->token_capacity = 0;
}

void draft_add(struct draft *draft, enum token_kind kind, const char *text, size_t length,
               struct place place)
{
    struct token *token = draft_new_token(draft, kind);
    if (token != NULL) {
        token->place = place;
        draft_extend_token(draft, token, text, length);
    }
}

void draft_extend(struct draft *draft, const char *text, size_t length)
{
    if (draft_readable(draft))
        draft_extend_token(draft, &draft->tokens[draft->token_count - 1], text, length);
}

void draft_extend_token(struct draft *draft, struct token *token, const char *text, size_t length)
{
    assert(token->start + token->length == draft->text.length);
    buffer_add(&draft->text, text, length);
    token->length += (uint32_t)length;
}

void draft_open(struct draft *draft, struct place place)
{
    if (!draft_readable(draft))
        return;
    if (draft->depth == RECORD_MAX_DEPTH) {
        draft_error(draft, place, "limit", "variations are limited to %d deep", RECORD_MAX_DEPTH);
        return;
    }
    draft->opened[draft->depth++] = draft->token_count;
    draft->moves[draft->depth] = 0;
    draft_add(draft, TOKEN_OPEN, "", 0, place);
}

void draft_close(struct draft *draft, struct place place)
{
    if (draft->depth == 0)
        return;
    const bool has_moves = draft->moves[draft->depth--] > 0;
    if (!draft_readable(draft))
        return;
    if (has_moves) {
        draft_add(draft, TOKEN_CLOSE, "", 0, place);
        return;
    }
    const size_t open = draft->opened[draft->depth];
    memmove(&draft->tokens[open], &draft->tokens[open + 1],
            (--draft->token_count - open) * sizeof *draft->tokens);
}

static void flatten(char *text)
{
    for (; *text != '\0'; text++)
        if (*text == '\t' || *text == '\n')
            *text = ' ';
}

void draft_set_tag(struct draft *draft, const char *name, const char *value, struct place place)
{
    struct record *record = &draft->reading.record;
    const size_t count = record->tag_count;
    if (count == MAX_TAGS) {
        if (draft_readable(draft))
            draft_error(draft, place, "limit", "one game is limited to %d tags", MAX_TAGS);
        return;
    }
    record_set_tag(record, name, value);
    if (record->tag_count > count)
        flatten(record->tags[count].value);
}

void draft_set_player(struct draft *draft, enum side side, const char *name)
{
    char **player = &draft->reading.record.players[side];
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

bool draft_fail_at(struct draft *draft, struct place place, const struct error *error)
{
    if (place.line == 0)
        place = (struct place){draft->reading.line, 1};
    draft->reading.status = READING_UNREADABLE;
    draft_lose(draft, LOSS_GAME);
    add_fault(&draft->reading.errors, error, place);
    return false;
}

bool draft_fail(struct draft *draft, const struct error *error)
{
    return draft_fail_at(draft, (struct place){error->line, error->column}, error);
}

bool draft_error(struct draft *draft, struct place place, const char *code, const char *format, ...)
{
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, code, format, arguments);
    va_end(arguments);
    return draft_fail_at(draft, place, &error);
}

void draft_refuse(struct draft *draft, const struct token *move, int ply, const struct error *why)
{
    draft->reading.status = READING_ILLEGAL;
    draft_lose(draft, LOSS_MOVES);
    struct fault *fault = add_fault(&draft->reading.errors, why, move->place);
    if (fault == NULL)
        return;
    const char *text = draft_text(draft, move);
    size_t length = move->length < FAULT_MOVE_SIZE ? move->length : FAULT_MOVE_SIZE - 1;
    while (text_is_continuation(text[length]))
        length--;
    memcpy(fault->move, text, length);
    text_scrub(fault->move);
    fault->ply = ply;
}

void draft_warn(struct draft *draft, struct place place, const char *code, const char *format, ...)
{
    struct error warning;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&warning, code, format, arguments);
    va_end(arguments);
    add_fault(&draft->reading.warnings, &warning, place);
}

bool draft_warned(const struct draft *draft, const char *code)
{
    for (size_t i = 0; i < draft->reading.warnings.count; i++)
        if (error_is(&draft->warnings[i].error, code))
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

bool draft_remark(struct draft *draft, const char *text, size_t length, struct place place,
                  const char *fate)
{
    for (const char *word = text; word < text + length && !draft_is_literal(draft);
         word = next_word(word)) {
        const char *kind = resemblance(word, text + length);
        if (kind != NULL) {
            draft_warn(draft, place, "unplayed", "'%.*s' looks like %s, but %s",
                       quoted_length(word, length - (size_t)(word - text)), word, kind, fate);
            return true;
        }
    }
    return false;
}

void draft_skip_line(struct draft *draft, const char *text, size_t line)
{
    text = text_skip_spaces(text);
    draft_lose(draft, LOSS_TEXT);
    const size_t length = text_trim(text, strcspn(text, "\n"));
    const struct place place = {line, 1};
    if (!draft_remark(draft, text, length, place, "its line is part of no game, and was skipped"))
        draft_warn(draft, place, "title", "skipped '%.*s', which is part of no game",
                   quoted_length(text, length), text);
}

void draft_note_guess(struct draft *draft, size_t line)
{
    if (line == 0 || draft_warned(draft, "encoding"))
        return;
    const struct source_form form = source_form(draft->source);
    const struct place place = {line, 1};
    draft_lose(draft, form.assumed ? LOSS_ENCODING : LOSS_CHARACTER);
    if (form.assumed)
        draft_warn(draft, place, "encoding",
                   "this is not UTF-8, so it was read as Windows-1252; --encoding names another");
    else
        draft_warn(draft, place, "encoding",
                   "the file was read as %s, and bytes here that are not became \ufffd; "
                   "--encoding names another",
                   form.encoding);
}

void draft_suggest(struct draft *draft, enum format format)
{
    if (draft->options.format == FORMAT_UNKNOWN && draft->reading.errors.count > 0)
        error_append(&draft->errors[0].error, " (If the file is %s, give --from %s.)",
                     format == FORMAT_PDN ? "PDN, or a game goes on over several lines"
                                          : "one game a line",
                     format_name(format));
}

void draft_too_large(struct draft *draft)
{
    draft_error(draft, (struct place){0}, "limit", "one game is limited to %d MiB",
                SOURCE_MEBIBYTES);
}

int quoted_length(const char *text, size_t length)
{
    const size_t most = text_prefix(text, QUOTED_CHARACTERS);
    return (int)(length < most ? length : most);
}
