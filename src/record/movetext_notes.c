/* What stands between the moves: comments, marks and prose. */
#include "base/text.h"
#include "record/lexeme.h"
#include "record/movetext_parts.h"

#include <string.h>

static void extend_comment(struct scanner *scanner, const char *text, size_t length)
{
    const size_t brace_length = sizeof PDN_CLOSING_BRACE - 1;
    size_t kept = 0;
    for (size_t at = 0; at + brace_length <= length; at++) {
        if (memcmp(text + at, PDN_CLOSING_BRACE, brace_length) == 0) {
            draft_extend(scanner->draft, text + kept, at - kept);
            draft_extend(scanner->draft, "}", 1);
            kept = at + brace_length;
        }
    }
    draft_extend(scanner->draft, text + kept, length - kept);
}

void scan_comment(struct scanner *scanner)
{
    const char *text = scanner->comment_has_text ? scanner->at : text_skip_spaces(scanner->at);
    const size_t whole = strcspn(text, scanner->in_aside ? "]" : "}");
    const size_t length = text_trim(text, whole);
    if (length > 0) {
        if (scanner->in_aside)
            scanner_warn_of_prose(scanner, text, length, scanner->comment_place);
        if (!scanner->comment_has_text)
            draft_add(scanner->draft, TOKEN_COMMENT, "", 0, scanner->comment_place);
        for (; scanner->comment_breaks > 0; scanner->comment_breaks--)
            draft_extend(scanner->draft, "\n", 1);
        extend_comment(scanner, text, length);
        scanner->comment_has_text = true;
    }
    scanner->in_comment = text[whole] == '\0';
    scanner->comment_breaks += scanner->comment_has_text;
    scanner->at = text + whole + !scanner->in_comment;
}

void open_comment(struct scanner *scanner)
{
    scanner->comment_place = scanner_place(scanner);
    scanner->in_aside = *scanner->at == '[';
    scanner->comment_has_text = scanner->comment_closes = false;
    scanner->comment_breaks = 0;
    scanner->at++;
    scan_comment(scanner);
}

bool scanner_aside(struct scanner *scanner)
{
    const char *next = scanner->at + 1 + strcspn(scanner->at + 1, "[]");
    const bool may_close = *next == ']' || (*next == '\0' && lex_tag_name(scanner->at) > 0);
    if (!draft_repairs(scanner->draft) || begins_tag(scanner->at) || !may_close)
        return false;
    open_comment(scanner);
    return true;
}

static size_t strength_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '!' || text[length] == '?')
        length++;
    return length;
}

static size_t mark_length(const struct scanner *scanner)
{
    const char *text = scanner->at;
    if (*text == '*' || *text == '!' || *text == '?')
        return *text == '*' ? 1 : strength_length(text);
    return draft_is_literal(scanner->draft) ? 0 : lex_signs(text);
}

bool scan_marks(struct scanner *scanner)
{
    const char *start = scanner->at;
    for (size_t length; (length = mark_length(scanner)) > 0;)
        scanner_take(scanner, TOKEN_MARK, length);
    return scanner->at != start;
}

bool scan_bracketed_mark(struct scanner *scanner)
{
    const size_t strength = strength_length(scanner->at + 1);
    if (strength == 0 || scanner->at[strength + 1] != ')')
        return false;
    scanner->at++;
    scanner_take(scanner, TOKEN_MARK, strength);
    scanner->at++;
    return true;
}

bool scan_glyph(struct scanner *scanner)
{
    const size_t length = 1 + strspn(scanner->at + 1, "0123456789");
    if (length == sizeof PDN_STAR - 1 && strncmp(scanner->at, PDN_STAR, length) == 0) {
        draft_add(scanner->draft, TOKEN_MARK, "*", 1, scanner_place(scanner));
        scanner->at += length;
    } else if (length > 1) {
        scanner_take(scanner, TOKEN_MARK, length);
    }
    return length > 1;
}

static bool follows_space(const struct scanner *scanner)
{
    const char *before = scanner->at - 1;
    while (text_is_continuation(*before))
        before--;
    return text_space(before) > 0;
}

void scan_semicolon(struct scanner *scanner)
{
    const char *text = text_skip_spaces(scanner->at + 1);
    const bool is_first = scanner->at == scanner->first;
    const bool begins_comment = scanner->many_games ? !scanner->numbers.semicolon_cells &&
                                                          (is_first || follows_space(scanner))
                                                    : is_first && !begins_move(text);
    scanner->at = text;
    if (!begins_comment || (scanner->many_games && text[strspn(text, "; ")] == '\0') || !*text)
        return;
    const size_t length = strcspn(text, "\n");
    draft_remark(scanner->draft, text, length, scanner_place(scanner),
                 "follows a ';', and so was kept as a comment");
    scanner_take(scanner, TOKEN_COMMENT, length);
}

void scanner_warn_of_prose(struct scanner *scanner, const char *text, size_t length,
                           struct place place)
{
    if (!draft_remark(scanner->draft, text, length, place, "was kept as a comment"))
        draft_warn(scanner->draft, place, "prose",
                   "'%.*s' is not a move, and was kept as a comment", quoted_length(text, length),
                   text);
}

void scanner_prose(struct scanner *scanner, size_t length)
{
    const char *end = scanner->at + length;
    length = text_trim(scanner->at, length);
    scanner_warn_of_prose(scanner, scanner->at, length, scanner_place(scanner));
    scanner_take(scanner, TOKEN_COMMENT, length);
    scanner->at = end;
}
