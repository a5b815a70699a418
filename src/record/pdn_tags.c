#include "record/pdn_tags.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "games/games.h"
#include "record/identify.h"
#include "record/keys.h"
#include "record/lexeme.h"
#include "record/pdn_date.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *pdn_tag_name(enum known_tag tag)
{
    static const char *const names[KNOWN_TAGS] = {
        [TAG_GAME_TYPE] = "GameType", [TAG_VARIANT] = "Variant", [TAG_FEN] = "FEN",
        [TAG_RESULT] = "Result",      [TAG_WHITE] = "White",     [TAG_BLACK] = "Black",
    };
    return names[tag];
}

enum known_tag pdn_tag_find(const char *name)
{
    enum known_tag tag = 0;
    while (tag < KNOWN_TAGS && (toupper((unsigned char)*name) != *pdn_tag_name(tag) ||
                                strcasecmp(name, pdn_tag_name(tag)) != 0))
        tag++;
    return tag;
}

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

bool pdn_tags_begin_game(const struct pdn_tags *tags, const char *text, bool is_apart)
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
static void keep_repeat(struct pdn_tags *tags, struct draft *draft, struct place place)
{
    char number[24];
    snprintf(number, sizeof number, "_%zu", draft->reading.record.tag_count + 1);
    buffer_add(&tags->name, number, strlen(number));
    const char *name = buffer_text(&tags->name);
    draft_warn(draft, place, "duplicate-tag", "this tag stands twice, and was kept as %.*s",
               quoted_length(name, SIZE_MAX), name);
    draft_set_tag(draft, name, buffer_text(&tags->value), place);
}

static void keep(struct pdn_tags *tags, struct draft *draft, struct place place)
{
    const char *name = buffer_text(&tags->name);
    const char *value = buffer_text(&tags->value);
    const enum known_tag tag = pdn_tag_find(name);
    const char *earlier =
        tag < KNOWN_TAGS ? tags->values[tag] : record_tag(&draft->reading.record, name);
    if (earlier != NULL) {
        if (strcmp(earlier, value) != 0)
            keep_repeat(tags, draft, place);
    } else if (tag == KNOWN_TAGS) {
        if (!keys_read_tag(draft, name, value, place))
            draft_set_tag(draft, name, value, place);
    } else {
        record_set_text(&tags->values[tag], value);
        tags->places[tag] = place;
    }
}

void pdn_tags_set_start(struct pdn_tags *tags, const char *text, size_t length, struct place place)
{
    assert(tags->values[TAG_FEN] == NULL);
    tags->values[TAG_FEN] = xstrndup(text, length);
    tags->places[TAG_FEN] = place;
}

static bool repeats_in_next_game(const struct pdn_tags *tags, const struct draft *draft,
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
                             : record_tag(&draft->reading.record, name) != NULL);
}

bool pdn_tags_read(struct pdn_tags *tags, struct scanner *scanner)
{
    struct draft *draft = scanner->draft;
    const char *name = text_skip_spaces(scanner->at + 1);
    const char *value = scanner->at + lex_tag_name(scanner->at);
    buffer_cut(&tags->name, 0);
    buffer_cut(&tags->value, 0);
    buffer_add(&tags->name, name, text_trim(name, (size_t)(value - name)));
    name = buffer_text(&tags->name);
    if (repeats_in_next_game(tags, draft, name))
        return false;
    if (tags->first_name.length == 0)
        buffer_add(&tags->first_name, name, tags->name.length);

    const struct place place = scanner_place(scanner);
    tags->unquoted = tags->unquoted || quote_length(value) == 0;
    const char *end = read_value(value, &tags->value);
    scanner->at = end != NULL ? end : value + strlen(value);
    if (end == NULL)
        draft_error(draft, place, "bad-tag", "this tag is not closed; write [%.*s \"text\"]",
                    quoted_length(name, SIZE_MAX), name);
    else if (draft_readable(draft))
        keep(tags, draft, place);
    return true;
}

static void keep_as_text(const struct pdn_tags *tags, struct draft *draft, enum known_tag tag,
                         const char *name)
{
    draft_set_tag(draft, name, tags->values[tag], tags->places[tag]);
}

static void read_game_type(const struct pdn_tags *tags, struct draft *draft)
{
    const char *value = text_skip_spaces(tags->values[TAG_GAME_TYPE]);
    const bool numbered = text_is_digit(*value);
    const struct game *game =
        numbered ? identify_by_type(strtol(value, NULL, 10)) : games_find(value);
    const char *comma = strchr(value, ',');
    draft->reading.record.game = game;
    if (game != NULL && numbered && comma != NULL &&
        toupper((unsigned char)*text_skip_spaces(comma + 1)) == 'W')
        draft->white_first = tags->places[TAG_GAME_TYPE];
    if (game == NULL && (numbered || identify_is_other_name(value)))
        identify_refuse(draft, tags->places[TAG_GAME_TYPE], "its GameType is not 21");
    else if (game == NULL && *value != '\0')
        keep_as_text(tags, draft, TAG_GAME_TYPE, "StatedGameType");
}

static void read_variant(const struct pdn_tags *tags, struct draft *draft)
{
    struct record *record = &draft->reading.record;
    const char *value = tags->values[TAG_VARIANT];
    const struct game *named = games_find(value);
    if (record->game == NULL && identify_is_other_name(value)) {
        identify_refuse(draft, tags->places[TAG_VARIANT], "its Variant names one");
        return;
    }
    if (record->game == NULL)
        record->game = named;
    /* Where the standard has no GameType, this tag takes its place. */
    if (named == NULL || named != record->game || named->notation.pdn_type != 0)
        keep_as_text(tags, draft, TAG_VARIANT, pdn_tag_name(TAG_VARIANT));
}

static void read_result(const struct pdn_tags *tags, struct draft *draft)
{
    struct record *record = &draft->reading.record;
    const char *value = text_skip_spaces(tags->values[TAG_RESULT]);
    const char *standard = "*";
    const size_t length = *value == '*' || *value == '?' ? 1 : lex_result(value, &standard);
    draft->result_place = tags->places[TAG_RESULT];
    if (*text_skip_spaces(value + length) == '\0') {
        record->result = result_from_pdn(record->game, standard);
        if (*value == '0' && *standard == '*')
            draft->double_forfeit = draft->result_place;
    } else if (result_parse(value, &record->result)) {
        draft->result_names_side = record->result == RESULT_WHITE || record->result == RESULT_BLACK;
    } else {
        draft_warn(draft, draft->result_place, "result",
                   "'%.*s' is not 1-0, 0-1, 1/2-1/2 or *, and was kept as the tag StatedResult",
                   quoted_length(value, SIZE_MAX), value);
        keep_as_text(tags, draft, TAG_RESULT, "StatedResult");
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

static void apply(const struct pdn_tags *tags, struct draft *draft)
{
    char *const *values = tags->values;
    if (values[TAG_GAME_TYPE] != NULL)
        read_game_type(tags, draft);
    if (values[TAG_VARIANT] != NULL && draft_readable(draft))
        read_variant(tags, draft);
    draft->game_stated = draft->reading.record.game != NULL;
    if (values[TAG_FEN] != NULL && *text_skip_spaces(values[TAG_FEN]) != '\0' &&
        draft_readable(draft))
        draft_set_start(draft, values[TAG_FEN], tags->places[TAG_FEN]);
    if (values[TAG_GAME_TYPE] != NULL && draft_readable(draft))
        identify_board(draft, values[TAG_GAME_TYPE], tags->places[TAG_GAME_TYPE]);
    if (!draft_readable(draft))
        return;
    identify_game(draft);
    restore_stated(&draft->reading.record);
    if (values[TAG_WHITE] != NULL)
        draft_set_player(draft, SIDE_WHITE, values[TAG_WHITE]);
    if (values[TAG_BLACK] != NULL)
        draft_set_player(draft, SIDE_BLACK, values[TAG_BLACK]);
    if (values[TAG_RESULT] != NULL)
        read_result(tags, draft);
    keys_check_values(draft);
}

void pdn_tags_finish(struct pdn_tags *tags, struct draft *draft)
{
    apply(tags, draft);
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
