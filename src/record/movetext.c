#include "base/text.h"
#include "core/notation.h"
#include "record/lexeme.h"
#include "record/movetext_parts.h"

#include <string.h>

enum {
    STUCK_PROSE_LETTERS = 3 /* fewer may be a mistyped square */
};

static void close_variation(struct scanner *scanner)
{
    struct draft *draft = scanner->draft;
    if (draft->depth > scanner->outer_depth)
        draft_close(draft, scanner_place(scanner));
    else if (draft_readable(draft))
        draft_error(draft, scanner_place(scanner), "bad-variation", "this ')' closes no variation");
    scanner->line_ended = false;
    scanner->at++;
}

static void scan_prose(struct scanner *scanner, size_t length, bool goes_on)
{
    if (goes_on)
        scanner_take(scanner, TOKEN_COMMENT, length);
    else
        scanner_prose(scanner, length);
    scanner->in_prose = true;
}

static void scan_result(struct scanner *scanner, const char *standard, size_t length)
{
    struct draft *draft = scanner->draft;
    if (draft->depth > 0) {
        scanner->line_ended = true;
        scanner_take(scanner, TOKEN_COMMENT, length);
        return;
    }
    if (*scanner->at == '0' && *standard == '*' && !draft_is_literal(draft))
        draft->double_forfeit = scanner_place(scanner);
    scanner->resumed = false;
    if (draft->ending == NULL || strcmp(draft->ending, "*") == 0) {
        draft->ending = standard;
        draft->ending_place = scanner_place(scanner);
    } else if (strcmp(draft->ending, standard) != 0) {
        draft_lose(draft, LOSS_RESULT);
        draft_warn(draft, scanner_place(scanner), "result", "the game has already ended with %s",
                   draft->ending);
    }
    scanner->at += length;
}

/* Whether what follows a move's squares leaves it a move: "11-15!" is one, and "11-15S" none. */
static bool ends_move(const struct scanner *scanner, const char *rest)
{
    size_t letters = 0;
    if (strchr("!?*.$%", *rest) != NULL || lex_word(rest) == 0)
        return true;
    char letter = 'A';
    if (!draft_is_literal(scanner->draft) &&
        (*rest == '"' || lex_signs(rest) > 0 ||
         (draft_repairs(scanner->draft) && lex_note_pointer(rest, &letter) > 0)))
        return true;
    return !scanner->draft->options.strict && lex_prose(rest, &letters) > 0 &&
           letters >= STUCK_PROSE_LETTERS;
}

/* Reads a move's squares without their spaces, or the rest of one that the line's end had cut. */
static void take_squares(struct scanner *scanner, size_t length, bool goes_on)
{
    for (const char *end = scanner->at + length; scanner->at < end; goes_on = true) {
        const char *stop = scanner->at;
        while (stop < end && ((*stop > ' ' && *stop <= '~') || text_space(stop) == 0))
            stop++;
        if (goes_on)
            draft_extend(scanner->draft, scanner->at, (size_t)(stop - scanner->at));
        else
            scanner_take(scanner, TOKEN_MOVE, (size_t)(stop - scanner->at));
        scanner->at = stop < end ? text_skip_spaces(stop) : end;
    }
}

static bool scan_move(struct scanner *scanner, bool goes_on)
{
    const char *text = scanner->at;
    int squares = 0;
    size_t length = lex_squares(text, &squares);
    const size_t separator = squares > 0 ? lex_separator(text + length) : 0;
    scanner->cut_move = scanner->many_games && separator > 0 && text[length + separator] == '\0';
    if (scanner->cut_move)
        length += separator;
    else if (squares < (goes_on ? 1 : 2) || !ends_move(scanner, text + length))
        return false;
    /* In "d4e5*" the star stands for the separator's x. */
    const bool starred = text[length] == '*' && text_is_letter(text[0]) && length == 4;
    take_squares(scanner, length + starred, goes_on);
    scan_marks(scanner);
    if (footnotes_point(scanner))
        scan_marks(scanner);
    return true;
}

/* Reads a move with a star before it, or several that are run together. */
static bool scan_odd_move(struct scanner *scanner)
{
    const size_t run = lex_run_of_steps(scanner->at);
    for (const char *end = scanner->at + run; scanner->at < end;)
        scanner_take(scanner, TOKEN_MOVE, strlen("e2e3"));
    if (run > 0 || *scanner->at != '*')
        return run > 0;
    const struct place star = scanner_place(scanner);
    scanner->at++;
    if (scan_move(scanner, false))
        draft_add(scanner->draft, TOKEN_MARK, "*", 1, star);
    return true;
}

/* After words, a move with no number is one of them if the last number has had its two moves. */
static bool scan_mentioned_move(struct scanner *scanner)
{
    const struct draft *draft = scanner->draft;
    int squares = 0;
    const size_t length = lex_squares(scanner->at, &squares);
    if (!draft_repairs(draft) || draft->depth > 0 || scanner->numbers.count < 2 || squares < 2 ||
        draft->moves[0] != scanner->numbers.moves_before + 2)
        return false;
    scan_prose(scanner, length + lex_word(scanner->at + length), false);
    return true;
}

/* Reads a word that is no move, number or result. */
static void scan_other(struct scanner *scanner, bool in_prose, bool after_number)
{
    struct draft *draft = scanner->draft;
    size_t letters = 0;
    const size_t prose = lex_prose(scanner->at, &letters);
    const size_t word = lex_word(scanner->at);
    if (is_resignation(scanner->at, prose) &&
        (after_number || (!in_prose && letters == strlen("resign")))) {
        draft->resigned = draft->resigned || draft->depth == 0;
        scanner_take(scanner, TOKEN_COMMENT, prose);
    } else if (prose > 0 && !draft->options.strict) {
        scan_prose(scanner, prose, in_prose);
    } else if (word > 0 && scanner_after_end(scanner) && !draft->options.strict) {
        scan_prose(scanner, word, in_prose);
    } else {
        scanner_take(scanner, TOKEN_MOVE, word > 0 ? word : 1 + lex_word(scanner->at + 1));
    }
}

static bool is_starred_move(const struct scanner *scanner)
{
    const char *standard = NULL;
    return *scanner->at == '*' && !draft_is_literal(scanner->draft) &&
           begins_move(scanner->at + 1) && lex_result(scanner->at + 1, &standard) == 0;
}

/* Returns false where the word begins the next game. */
static bool scan_word(struct scanner *scanner)
{
    const bool in_prose = scanner->in_prose;
    const bool after_number = scanner->after_number;
    const bool cut_move = scanner->cut_move;
    scanner->in_prose = scanner->after_number = scanner->cut_move = false;
    if (cut_move && scan_move(scanner, true))
        return true;
    const char *standard = "*";
    const bool starred = is_starred_move(scanner);
    size_t length = *scanner->at == '*' ? !starred : lex_result(scanner->at, &standard);
    if (length > 0) {
        scan_result(scanner, standard, length);
        return true;
    }
    length = number_length(scanner);
    if (length > 0)
        return scan_number(scanner, length);
    if (scanner_after_end(scanner) &&
        (begins_move(scanner->at + starred) || (scanner->many_games && begins_row(scanner->at)))) {
        if (scanner->many_games)
            return false;
        if (draft_readable(scanner->draft))
            draft_error(scanner->draft, scanner_place(scanner), "bad-result",
                        "the moves go on after the result");
    }
    if (!(in_prose && scan_mentioned_move(scanner)) &&
        (draft_is_literal(scanner->draft) || !scan_odd_move(scanner)) &&
        !scan_move(scanner, false) && !scan_marks(scanner))
        scan_other(scanner, in_prose, after_number);
    return true;
}

/* A spreadsheet's, round a cell that has a number, a move, a result or nothing. */
static bool scan_quote(struct scanner *scanner)
{
    const char *text = scanner->at + 1;
    if (draft_is_literal(scanner->draft) || !(text_is_digit(*text) || begins_move(text) ||
                                              lex_word(text) == 0 || strchr("\".*", *text)))
        return false;
    scanner->at = text;
    return true;
}

/* Reads a note, a bracket or what parts two words, and returns false for anything else. */
static bool scan_sign(struct scanner *scanner)
{
    switch (*scanner->at) {
    case '{':
        open_comment(scanner);
        return true;
    case '(':
        if (!scan_bracketed_mark(scanner)) {
            draft_open(scanner->draft, scanner_place(scanner));
            scanner->at++;
        }
        return true;
    case ')':
        close_variation(scanner);
        return true;
    case '!':
    case '?':
        return scan_marks(scanner);
    case '$':
        return scan_glyph(scanner);
    case '%':
        if (strncmp(scanner->at, PDN_GUARD, strlen(PDN_GUARD)) != 0)
            draft_lose(scanner->draft, LOSS_COMMENT);
        scanner->at += strcspn(scanner->at, "\n");
        return true;
    case ';':
        scan_semicolon(scanner);
        return true;
    case '"':
        return scan_quote(scanner);
    case '.':
    case ',':
        scanner->at++;
        return true;
    default:
        return false;
    }
}

/* The bytes of a space or an ellipsis. */
static size_t gap_length(const char *text)
{
    static const char ellipsis[] = "\u2026";
    if (*text >= ' ' && *text <= '~')
        return *text == ' ';
    return strncmp(text, ellipsis, sizeof ellipsis - 1) == 0 ? sizeof ellipsis - 1
                                                             : text_space(text);
}

static bool stops_at_tag(const struct scanner *scanner)
{
    return scanner->many_games && (lex_tag_name(scanner->at) > 0 || begins_setup(scanner->at));
}

void scanner_run(struct scanner *scanner)
{
    if (scanner->in_comment)
        scan_comment(scanner);
    for (scan_plain_words(scanner); *scanner->at != '\0'; scan_plain_words(scanner)) {
        const size_t gap = gap_length(scanner->at);
        if (gap > 0)
            scanner->at += gap;
        else if (scan_sign(scanner))
            scanner->cut_move = false;
        else if (stops_at_tag(scanner) ||
                 (!(*scanner->at == '[' && scanner_aside(scanner)) && !scan_word(scanner)))
            return;
    }
}

void scanner_finish(struct scanner *scanner)
{
    const int depth = scanner->outer_depth;
    struct draft *draft = scanner->draft;
    if (scanner->in_comment)
        draft_error(draft, scanner->comment_place, "bad-comment", "this '%c' is never closed",
                    scanner->in_aside ? '[' : '{');
    else if (draft->depth > depth && draft_readable(draft))
        draft_error(draft, draft->tokens[draft->opened[depth]].place, "bad-variation",
                    "this '(' is never closed");
    scanner->in_comment = false;
    footnotes_finish(scanner);
}
