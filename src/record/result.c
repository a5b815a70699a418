#include "record/result.h"

#include "base/text.h"
#include "base/words.h"
#include "record/lexeme.h"
#include "record/listing.h"

#include <string.h>
#include <strings.h>

enum {
    SHORTEST_NAME = 3,
    LONGEST_NAME = 200 /* bytes that are searched, since a name is searched for each claim */
};

static size_t bare_word_length(const char *word)
{
    return strcspn(word, " \t\n.,;:!?\"()");
}

static bool has_word(const char *name, const char *word, size_t length)
{
    if (name == NULL || strnlen(name, LONGEST_NAME) == LONGEST_NAME)
        return false;
    for (; *name != '\0'; name = next_word(name))
        if (bare_word_length(name) == length && strncasecmp(name, word, length) == 0)
            return true;
    return false;
}

/* Whether the word names one side, by its colour or by its player. */
static bool names_side(const struct draft *draft, const char *word, enum side *side)
{
    char *const *players = draft->reading.record.players;
    const size_t length = bare_word_length(word);
    if (length < SHORTEST_NAME)
        return false;
    if (lex_side(word, side) == length) {
        *side = draft->colours_swapped ? side_other(*side) : *side;
        return true;
    }
    const bool white = has_word(players[SIDE_WHITE], word, length);
    *side = white ? SIDE_WHITE : SIDE_BLACK;
    return white != has_word(players[SIDE_BLACK], word, length);
}

/* What the last of the text's claims, such as "Black resigns", comes to; or else `result`. */
static enum result claimed_result(const struct draft *draft, const char *text, enum result result)
{
    const char *subject = NULL;
    for (text = text_skip_spaces(text); *text != '\0'; text = next_word(text)) {
        struct word verb;
        snprintf(verb.text, sizeof verb.text, "%.*s", (int)bare_word_length(text), text);
        const bool wins = words_choice("wins|won", verb.text) >= 0;
        const bool loses =
            words_choice("resigns|resigned|loses|lost|forfeits|forfeited", verb.text) >= 0;
        enum side side = SIDE_WHITE;
        if ((wins || loses) && subject != NULL && names_side(draft, subject, &side))
            result = result_win_for(wins ? side : side_other(side));
        if (strcasecmp(verb.text, "has") != 0)
            subject = text;
    }
    return result;
}

/* What the Termination tag or the comments after the last move say. */
static enum result result_in_words(const struct draft *draft)
{
    size_t first = draft->token_count;
    while (first > 0 && (draft->tokens[first - 1].kind == TOKEN_COMMENT ||
                         draft->tokens[first - 1].kind == TOKEN_MARK))
        first--;
    struct buffer words = {0};
    for (size_t i = first; i < draft->token_count; i++) {
        buffer_add(&words, draft_text(draft, &draft->tokens[i]), draft->tokens[i].length);
        buffer_add(&words, " ", 1);
    }
    const enum result closing = claimed_result(draft, buffer_text(&words), RESULT_UNFINISHED);
    buffer_free(&words);
    const char *termination = record_tag(&draft->reading.record, "Termination");
    return termination != NULL ? claimed_result(draft, termination, closing) : closing;
}

static void compare_with_words(struct draft *draft)
{
    const struct record *record = &draft->reading.record;
    if (record->result == RESULT_UNFINISHED || record->result == RESULT_DRAW ||
        draft->reading.format == FORMAT_YAML || draft_is_literal(draft))
        return;
    const enum result claimed = result_in_words(draft);
    if (claimed != RESULT_UNFINISHED && claimed != record->result)
        draft_warn(draft, draft->result_place, "result",
                   "the words say that %s won, but the result, %s, counts: in %s, 1-0 is a win "
                   "for %s, who moves first",
                   side_title(claimed == RESULT_WHITE ? SIDE_WHITE : SIDE_BLACK),
                   result_to_pdn(record->game, record->result), record->game->name,
                   side_title(record->game->rules.start.turn));
}

static void keep_double_forfeit(struct draft *draft)
{
    draft_warn(draft, draft->double_forfeit, "result",
               "0-0, a loss for both, is no result that Backrank has, and was kept as the tag "
               "StatedResult");
    if (record_tag(&draft->reading.record, "StatedResult") == NULL)
        draft_set_tag(draft, "StatedResult", "0-0", draft->double_forfeit);
}

static void compare_with_ending(struct draft *draft)
{
    struct record *record = &draft->reading.record;
    const enum result ending =
        draft->ending != NULL ? result_from_pdn(record->game, draft->ending) : RESULT_UNFINISHED;
    if (record->result == RESULT_UNFINISHED) {
        record->result = ending;
        draft->result_place = draft->ending_place;
    } else if (ending != RESULT_UNFINISHED && ending != record->result) {
        draft_lose(draft, LOSS_RESULT);
        draft_warn(draft, draft->ending_place, "result",
                   "the moves end with %s, but the stated result, %s, counts", draft->ending,
                   result_to_pdn(record->game, record->result));
    }
}

void result_settle(struct draft *draft)
{
    struct record *record = &draft->reading.record;
    compare_with_ending(draft);
    if (draft->double_forfeit.line != 0)
        keep_double_forfeit(draft);
    if (draft->reading.status != READING_LEGAL)
        return;
    const struct position *end = line_position(&draft->reading.main_line);
    const enum result board = record->game->rules.outcome(end, NULL);
    if (board == RESULT_UNFINISHED) {
        compare_with_words(draft);
        if (record->result == RESULT_UNFINISHED && draft->resigned)
            record->result = result_win_for(side_other(end->turn));
        return;
    }
    if (record->result != RESULT_UNFINISHED && board != record->result) {
        draft_lose(draft, LOSS_RESULT);
        draft_warn(draft, draft->result_place, "result",
                   "the result is given as %s, but %s has won on the board, which counts",
                   result_name(record->result), result_name(board));
    }
    record->result = board;
}
