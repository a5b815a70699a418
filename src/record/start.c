/* The position that a game starts from, with what other programs add to it or leave out. */
#include "base/text.h"
#include "games/games.h"
#include "record/draft.h"
#include "record/lexeme.h"

#include <ctype.h>
#include <string.h>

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
static void cut_operations(struct draft *draft, struct buffer *text, struct place place)
{
    static const char tag[] = "Operations";
    const char *semicolon = strchr(text->bytes, ';');
    if (semicolon == NULL || record_tag(&draft->reading.record, tag) != NULL)
        return;
    const char *cut = text->bytes;
    while (cut < semicolon && !(*cut == ' ' && is_opcode(cut + 1)))
        cut++;
    buffer_cut(text, text_trim(text->bytes, text->length));
    const char *operations = cut + strspn(cut, "; ");
    if (*operations != '\0') {
        draft_set_tag(draft, tag, operations, place);
        draft_remark(draft, operations, strlen(operations), place, "was kept as a tag");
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

static bool read_position(struct draft *draft, const struct buffer *text, struct error *error)
{
    struct record *record = &draft->reading.record;
    return record->game->notation.read_position(text->bytes, &record->start, error);
}

static bool read_loosely(struct draft *draft, struct buffer *text, struct place place,
                         struct error *error)
{
    struct error second;
    enum side missing = SIDE_WHITE;
    cut_operations(draft, text, place);
    if (read_position(draft, text, error))
        return true;
    cut_clocks(text);
    if (fill_in_turn(text->bytes))
        draft->open_turn = place;
    if (read_position(draft, text, error))
        return true;
    if (draft_repairs(draft) && add_missing_side(text, &missing) &&
        read_position(draft, text, &second)) {
        draft_warn(draft, place, "position", "%s is not listed, and was read as having no pieces",
                   side_title(missing));
        return true;
    }
    swap_colours(text->bytes);
    draft->colours_swapped = draft->white_first.line != 0 && read_position(draft, text, &second);
    return draft->colours_swapped;
}

void draft_set_start(struct draft *draft, const char *text, struct place place)
{
    struct record *record = &draft->reading.record;
    struct buffer spaced = {0};
    buffer_add(&spaced, "", 0);
    add_spaced(&spaced, text, draft_is_literal(draft));
    text = buffer_text(&spaced);
    const struct game *resembled = games_for_position(text);
    if (record->game == NULL)
        record->game = resembled != NULL ? resembled : draft->options.game;
    struct error error;
    if (record->game == NULL)
        draft_error(draft, place, "bad-position", "'%.*s' is not a position of any game",
                    quoted_length(text, spaced.length), text);
    else if (resembled != NULL && resembled != record->game)
        draft_error(draft, place, "bad-position", "this is a position of %s, but the game is %s",
                    resembled->name, record->game->name);
    else if (draft_is_literal(draft) ? !read_position(draft, &spaced, &error)
                                     : !read_loosely(draft, &spaced, place, &error))
        draft_fail_at(draft, place, &error);
    draft->game_stated = draft->has_start = true;
    buffer_free(&spaced);
}
