/* Notes as books print them: a letter after a move, and its text on a line further down. */
#include "base/text.h"
#include "record/lexeme.h"
#include "record/movetext_parts.h"

#include <ctype.h>
#include <string.h>

static struct footnote *footnote_of(struct scanner *scanner, char letter)
{
    return &scanner->footnotes[toupper((unsigned char)letter) - 'A'];
}

/* The comment that holds the letter, or NULL. It may have moved when a parenthesis was dropped. */
static struct token *token_of(const struct scanner *scanner, const struct footnote *footnote)
{
    const struct draft *draft = scanner->draft;
    if (!footnote->awaited || !draft_readable(draft) || footnote->token >= draft->token_count)
        return NULL;
    struct token *token = &draft->tokens[footnote->token];
    return token->start == footnote->start && token->kind == TOKEN_COMMENT ? token : NULL;
}

static void give_up(struct scanner *scanner, struct footnote *footnote)
{
    const struct token *token = token_of(scanner, footnote);
    if (token != NULL)
        draft_warn(scanner->draft, token->place, "prose",
                   "no note begins with '%c', which was kept as a comment",
                   *draft_text(scanner->draft, token));
    footnote->awaited = false;
}

bool footnotes_point(struct scanner *scanner)
{
    struct draft *draft = scanner->draft;
    char letter = 'A';
    const size_t length = draft_repairs(draft) ? lex_note_pointer(scanner->at, &letter) : 0;
    if (length == 0)
        return false;
    struct footnote *footnote = footnote_of(scanner, letter);
    const char *end = scanner->at + length;
    give_up(scanner, footnote);
    *footnote = (struct footnote){true, (uint32_t)draft->token_count, (uint32_t)draft->text.length};
    scanner->at = text_skip_spaces(scanner->at);
    draft_add(draft, TOKEN_COMMENT, &letter, 1, scanner_place(scanner));
    scanner->at = end;
    scanner->has_footnotes = true;
    return true;
}

/* The last note, if its text is the draft's last, and so can grow. */
static struct token *last_note(const struct scanner *scanner)
{
    const struct draft *draft = scanner->draft;
    struct token *token = token_of(scanner, &scanner->last_note);
    return token != NULL && token->start + token->length == draft->text.length ? token : NULL;
}

bool footnotes_want(struct scanner *scanner, const char *line, bool goes_on)
{
    char letter = 'A';
    if (!scanner->has_footnotes)
        return false;
    /* A note that only another note points to joins the one above it. */
    if (lex_note_head(line, &letter) > 0)
        return token_of(scanner, footnote_of(scanner, letter)) != NULL ||
               last_note(scanner) != NULL;
    const char *standard = NULL;
    return goes_on && last_note(scanner) != NULL && !begins_numbered_move(line) && *line != '[' &&
           *line != '*' && lex_result(line, &standard) == 0;
}

void footnotes_read(struct scanner *scanner)
{
    struct draft *draft = scanner->draft;
    char letter = 'A';
    const size_t head = lex_note_head(scanner->first, &letter);
    struct footnote *footnote = footnote_of(scanner, letter);
    struct token *token = head > 0 ? token_of(scanner, footnote) : NULL;
    scanner->at = scanner->first + (token != NULL ? head : 0);
    if (token != NULL && *scanner->at == '\0')
        scanner->at = scanner->first;
    if (token != NULL) {
        token->start = (uint32_t)draft->text.length;
        token->length = 0;
        scanner->last_note = (struct footnote){true, footnote->token, token->start};
        footnote->awaited = false;
    } else {
        token = last_note(scanner);
        draft_extend_token(draft, token, head > 0 ? "\n" : " ", 1);
    }
    const size_t length = strlen(scanner->at);
    draft_remark(draft, scanner->at, length, scanner_place(scanner), "was kept as a note");
    draft_extend_token(draft, token, scanner->at, text_trim(scanner->at, length));
    scanner->at += length;
    if (draft->text.length > SOURCE_LIMIT && draft_readable(draft))
        draft_too_large(draft);
}

void footnotes_finish(struct scanner *scanner)
{
    for (size_t i = 0; scanner->has_footnotes && i < FOOTNOTE_LETTERS; i++)
        give_up(scanner, &scanner->footnotes[i]);
    scanner->has_footnotes = false;
}
