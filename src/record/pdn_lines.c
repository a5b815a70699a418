/* What each line of a PDN file is, before its words are read. */
#include "base/text.h"
#include "core/notation.h"
#include "record/detect.h"
#include "record/lexeme.h"
#include "record/pdn_game.h"

#include <string.h>

/* A comment that was never closed must not swallow the rest of the file. */
static enum line_use use_in_comment(struct pdn_game *game, const struct source_line *line)
{
    struct scanner *scanner = &game->scanner;
    if (!begins_tag(line->text) || scanner->comment_closes)
        return LINE_MOVES;
    if (scanner->in_aside || !layout_comment_closes(game->source, line->text))
        return LINE_NEXT_GAME;
    scanner->comment_closes = true;
    draft_remark(game->draft, line->text, line->length, (struct place){line->number, 1},
                 "stands in a comment that is closed further down");
    return LINE_MOVES;
}

/* A block ends with its rows, and a result ends only the column that it stands in. */
static enum line_use use_in_block(struct pdn_game *game, const char *text)
{
    const struct draft *draft = game->draft;
    const char *standard = NULL;
    if (draft->reading.line == 0)
        return LINE_MOVES;
    if (game->blank_lines > game->spacing)
        return LINE_NEXT_GAME;
    if (lex_result(text, &standard) > 0 || strchr("*{(%", *text) != NULL)
        return LINE_MOVES;
    game->scanner.resumed = draft->ending != NULL;
    const bool has_columns = draft->moves[0] > draft->tokens[draft->token_count - 1].place.line -
                                                   draft->reading.line + 1;
    return begins_move(text) && (draft->ending == NULL || has_columns) ? LINE_MOVES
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
    struct draft *draft = game->draft;
    const char *standard = NULL;
    if (heads_next_game(text) ||
        (layout_label(text) > 0 && !layout_label_is_title(game->source, &draft->options)))
        return LINE_NEXT_GAME;
    if (detect_line(text, &draft->options) == FORMAT_PDN || begins_move(text) ||
        lex_result(text, &standard) > 0 || *text == '%' ||
        (lex_tag_name(text) > 0 && pdn_tags_begin_game(game->tags, text, game->blank_lines > 0)))
        return LINE_MOVES;
    draft_skip_line(draft, text, number);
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
    struct draft *draft = game->draft;
    const bool is_new = pdn_is_past_tags(game) || game->tags->values[TAG_FEN] != NULL;
    if (draft->depth == 0 && layout_is_position(text, &game->diagram))
        return is_new ? LINE_NEXT_GAME : LINE_POSITION;
    if (draft->depth == 0 && layout_is_listing(game->source, text, &game->diagram))
        return is_new ? LINE_NEXT_GAME : LINE_LISTING;
    game->diagram.label = 0;
    if (draft->ending != NULL)
        return use_after_end(game, text, number);
    if (is_rule(text)) {
        draft_skip_line(draft, text, number);
        return LINE_SKIPPED;
    }
    const size_t label = draft->depth == 0 ? layout_label(text) : 0;
    if (label > 0 && draft->moves[0] > 0 && begins_first_number(text + label))
        return LINE_NEXT_GAME;
    if (label > 0 && draft->moves[0] == 0) {
        if (layout_label_is_title(game->source, &draft->options) && draft_repairs(draft))
            return LINE_SENTENCE;
        game->diagram.label = label;
        return LINE_MOVES;
    }
    return draft_repairs(draft) && is_sentence(text) &&
                   (game->scanner.numbers.count > 0 ||
                    (draft->moves[0] == 0 && layout_numbers_follow(game->source, &draft->options)))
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
    if (game->draft->is_block)
        return use_in_block(game, text);
    if (game->draft->ending == NULL && is_common(text))
        return LINE_MOVES;
    return begins_tag(text) ? LINE_MOVES : use_of_text(game, text, line->number);
}

enum line_use pdn_line_use(struct pdn_game *game, const struct source_line *line)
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
