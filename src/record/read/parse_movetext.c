/* Scans moves and notes, as PDN has them, into tokens. Every format's moves go through here.
 * Each `scan_` function reads at `scanner->at`. */
#include "base/text.h"
#include "core/notation.h"
#include "record/read/lexer.h"
#include "record/read/parse.h"

#include <ctype.h>
#include <string.h>

/* Where the scanner stands */

void scanner_point(struct scanner *scanner, const char *text, struct place place)
{
    scanner->at = scanner->counted = text;
    scanner->first = text_skip_spaces(text);
    scanner->place = place;
    scanner->written = NULL;
}

void scanner_point_yaml(struct scanner *scanner, const struct yaml_value *value)
{
    scanner_point(scanner, value->text, (struct place){value->line, value->column});
    scanner->written = value->written;
    scanner->written_end = value->written_end;
}

static void pass_written(struct scanner *scanner)
{
    const char byte = *scanner->written++;
    if (byte == '\n')
        scanner->place = (struct place){scanner->place.line + 1, 1};
    else
        scanner->place.column += !text_is_continuation(byte);
}

/* YAML drops quotes and folds spaces, but leaves every other byte in its order. */
static void follow_written(struct scanner *scanner)
{
    for (;; scanner->counted++) {
        const char byte = *scanner->counted;
        const bool visible = (unsigned char)byte > ' ';
        while (visible && scanner->written < scanner->written_end && *scanner->written != byte)
            pass_written(scanner);
        if (scanner->counted == scanner->at)
            return;
        if (visible && scanner->written < scanner->written_end)
            pass_written(scanner);
    }
}

struct place scanner_place(struct scanner *scanner)
{
    if (scanner->written != NULL)
        follow_written(scanner);
    for (; scanner->counted < scanner->at; scanner->counted++)
        scanner->place.column += !text_is_continuation(*scanner->counted);
    return scanner->place;
}

static inline void scanner_take(struct scanner *scanner, enum token_kind kind, size_t length)
{
    parsed_add(scanner->parsed, kind, scanner->at, length, scanner_place(scanner));
    scanner->at += length;
}

/* Whether a result has ended the game or the open variation. */
static inline bool scanner_after_end(const struct scanner *scanner)
{
    return (scanner->parsed->ending != NULL && !scanner->resumed) || scanner->line_ended;
}

/* Gives the number to the next move. */
static inline void note_number(struct scanner *scanner, int number)
{
    struct parsed_game *parsed = scanner->parsed;
    struct seen_numbers *seen = &scanner->numbers;
    parsed->next_number = seen->recent = number;
    seen->highest = number > seen->highest ? number : seen->highest;
    scanner->after_number = true;
    if (parsed->depth > 0 || (seen->count > 0 && number == seen->last))
        return;
    if (seen->count++ == 0)
        seen->first = number;
    else if (number < seen->last)
        parsed->numbers_fall = true;
    seen->last = number;
    seen->moves_before = parsed->moves[0];
}

/* Comments, marks and prose */

static void extend_comment(struct scanner *scanner, const char *text, size_t length)
{
    const size_t brace_length = sizeof PDN_CLOSING_BRACE - 1;
    size_t kept = 0;
    for (size_t at = 0; at + brace_length <= length; at++) {
        if (memcmp(text + at, PDN_CLOSING_BRACE, brace_length) == 0) {
            parsed_extend(scanner->parsed, text + kept, at - kept);
            parsed_extend(scanner->parsed, "}", 1);
            kept = at + brace_length;
        }
    }
    parsed_extend(scanner->parsed, text + kept, length - kept);
}

/* Warns that this text is kept as a comment, though it is not written as one. */
static void scanner_warn_of_prose(struct scanner *scanner, const char *text, size_t length,
                                  struct place place)
{
    if (!parsed_remark(scanner->parsed, text, length, place, "was kept as a comment"))
        parsed_warn(scanner->parsed, place, "prose",
                    "'%.*s' is not a move, and was kept as a comment", quoted_length(text, length),
                    text);
}

/* Reads what the string has of an open comment, less the spaces at the comment's two ends. */
static void scan_comment(struct scanner *scanner)
{
    const char *text = scanner->comment_has_text ? scanner->at : text_skip_spaces(scanner->at);
    const size_t whole = strcspn(text, scanner->in_aside ? "]" : "}");
    const size_t length = text_trim(text, whole);
    if (length > 0) {
        if (scanner->in_aside)
            scanner_warn_of_prose(scanner, text, length, scanner->comment_place);
        if (!scanner->comment_has_text)
            parsed_add(scanner->parsed, TOKEN_COMMENT, "", 0, scanner->comment_place);
        for (; scanner->comment_breaks > 0; scanner->comment_breaks--)
            parsed_extend(scanner->parsed, "\n", 1);
        extend_comment(scanner, text, length);
        scanner->comment_has_text = true;
    }
    scanner->in_comment = text[whole] == '\0';
    scanner->comment_breaks += scanner->comment_has_text;
    scanner->at = text + whole + !scanner->in_comment;
}

/* Reads from an opening brace or square bracket on. */
static void open_comment(struct scanner *scanner)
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
    if (!parsed_allows(scanner->parsed, REPAIR_ASIDES) || begins_tag(scanner->at) || !may_close)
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
    return !parsed_allows(scanner->parsed, REPAIR_BOOK_SIGNS) ? 0 : lex_signs(text);
}

/* Read "!?", "*" and "+-"; "(!)"; and "$14". Each returns whether there was any. */
static bool scan_marks(struct scanner *scanner)
{
    const char *start = scanner->at;
    for (size_t length; (length = mark_length(scanner)) > 0;)
        scanner_take(scanner, TOKEN_MARK, length);
    return scanner->at != start;
}

static bool scan_bracketed_mark(struct scanner *scanner)
{
    const size_t strength = strength_length(scanner->at + 1);
    if (strength == 0 || scanner->at[strength + 1] != ')')
        return false;
    scanner->at++;
    scanner_take(scanner, TOKEN_MARK, strength);
    scanner->at++;
    return true;
}

static bool scan_glyph(struct scanner *scanner)
{
    const size_t length = 1 + strspn(scanner->at + 1, "0123456789");
    if (length == sizeof PDN_STAR - 1 && strncmp(scanner->at, PDN_STAR, length) == 0) {
        parsed_add(scanner->parsed, TOKEN_MARK, "*", 1, scanner_place(scanner));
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

/* It begins a comment, as in chess files, or else parts two moves. */
static void scan_semicolon(struct scanner *scanner)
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
    parsed_remark(scanner->parsed, text, length, scanner_place(scanner),
                  "follows a ';', and so was kept as a comment");
    scanner_take(scanner, TOKEN_COMMENT, length);
}

void scanner_prose(struct scanner *scanner, size_t length)
{
    const char *end = scanner->at + length;
    length = text_trim(scanner->at, length);
    scanner_warn_of_prose(scanner, scanner->at, length, scanner_place(scanner));
    scanner_take(scanner, TOKEN_COMMENT, length);
    scanner->at = end;
}

/* Footnotes: a letter after a move, and its text on a line further down */

static struct footnote *footnote_of(struct scanner *scanner, char letter)
{
    return &scanner->footnotes[toupper((unsigned char)letter) - 'A'];
}

/* The comment that holds the letter, or NULL. It may have moved when a parenthesis was dropped. */
static struct token *token_of(const struct scanner *scanner, const struct footnote *footnote)
{
    const struct parsed_game *parsed = scanner->parsed;
    if (!footnote->awaited || !parsed_readable(parsed) || footnote->token >= parsed->token_count)
        return NULL;
    struct token *token = &parsed->tokens[footnote->token];
    return token->start == footnote->start && token->kind == TOKEN_COMMENT ? token : NULL;
}

static void give_up(struct scanner *scanner, struct footnote *footnote)
{
    const struct token *token = token_of(scanner, footnote);
    if (token != NULL)
        parsed_warn(scanner->parsed, token->place, "prose",
                    "no note begins with '%c', which was kept as a comment",
                    *parsed_text(scanner->parsed, token));
    footnote->awaited = false;
}

/* Reads the letter that points from the last move to a note, and returns whether there is one. */
static bool footnotes_point(struct scanner *scanner)
{
    struct parsed_game *parsed = scanner->parsed;
    char letter = 'A';
    const size_t length =
        parsed_allows(parsed, REPAIR_FOOTNOTES) ? lex_note_pointer(scanner->at, &letter) : 0;
    if (length == 0)
        return false;
    struct footnote *footnote = footnote_of(scanner, letter);
    const char *end = scanner->at + length;
    give_up(scanner, footnote);
    *footnote =
        (struct footnote){true, (uint32_t)parsed->token_count, (uint32_t)parsed->text.length};
    scanner->at = text_skip_spaces(scanner->at);
    parsed_add(parsed, TOKEN_COMMENT, &letter, 1, scanner_place(scanner));
    scanner->at = end;
    scanner->has_footnotes = true;
    return true;
}

/* The last note, if its text is the parsed game's last, and so can grow. */
static struct token *last_note(const struct scanner *scanner)
{
    const struct parsed_game *parsed = scanner->parsed;
    struct token *token = token_of(scanner, &scanner->last_note);
    return token != NULL && token->start + token->length == parsed->text.length ? token : NULL;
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
    struct parsed_game *parsed = scanner->parsed;
    char letter = 'A';
    const size_t head = lex_note_head(scanner->first, &letter);
    struct footnote *footnote = footnote_of(scanner, letter);
    struct token *token = head > 0 ? token_of(scanner, footnote) : NULL;
    scanner->at = scanner->first + (token != NULL ? head : 0);
    if (token != NULL && *scanner->at == '\0')
        scanner->at = scanner->first;
    if (token != NULL) {
        token->start = (uint32_t)parsed->text.length;
        token->length = 0;
        scanner->last_note = (struct footnote){true, footnote->token, token->start};
        footnote->awaited = false;
    } else {
        token = last_note(scanner);
        parsed_extend_token(parsed, token, head > 0 ? "\n" : " ", 1);
    }
    const size_t length = strlen(scanner->at);
    parsed_remark(parsed, scanner->at, length, scanner_place(scanner), "was kept as a note");
    parsed_extend_token(parsed, token, scanner->at, text_trim(scanner->at, length));
    scanner->at += length;
    if (parsed->text.length > SOURCE_LIMIT && parsed_readable(parsed))
        parsed_too_large(parsed);
}

/* Warns of the letters that have had no note. */
static void footnotes_finish(struct scanner *scanner)
{
    for (size_t i = 0; scanner->has_footnotes && i < FOOTNOTE_LETTERS; i++)
        give_up(scanner, &scanner->footnotes[i]);
    scanner->has_footnotes = false;
}

/* Move numbers, and what they tell of where a game ends */

enum {
    LARGE_NUMBER = 100,        /* a move with its separator left out may look like one */
    LARGEST_NUMBER = 100000000 /* stands for any that is larger */
};

static int number_value(const char *text)
{
    int number = 0;
    for (; text_is_digit(*text); text++)
        number = number < LARGEST_NUMBER / 10 ? number * 10 + *text - '0' : LARGEST_NUMBER;
    return number;
}

/* Within a variation, the parenthesis of "12)" closes it, and is no part of a number. */
static size_t dotted_length(const struct scanner *scanner)
{
    const size_t length = move_number_length(scanner->at);
    if (length == 0 || scanner->at[length - 1] != ')' ||
        scanner->parsed->depth == scanner->outer_depth)
        return length;
    return text_is_digit(scanner->at[length - 2]) ? 0 : length - 1;
}

static bool is_due(const struct scanner *scanner, int number)
{
    const struct seen_numbers *seen = &scanner->numbers;
    const size_t moves = scanner->parsed->moves[0];
    if (seen->count == 0)
        return moves == 0 || (size_t)number == moves / 2 + 1;
    return number == seen->last || number == seen->last + 1 || number == seen->recent + 1;
}

/* Once a game is known to be numbered without dots, a wrong number is a number too, and a row of a
 * table may have a number and no move. */
static size_t bare_length(const struct scanner *scanner)
{
    const size_t length =
        !parsed_allows(scanner->parsed, REPAIR_CELLS) ? 0 : lex_bare_number(scanner->at);
    if (length == 0)
        return 0;
    const char *next = scanner->at + length;
    const bool due = is_due(scanner, number_value(scanner->at));
    const bool before_move = begins_move(next + (*next == '*')) || begins_mangled_move(next);
    if (scanner->numbers.bare)
        return before_move || (due && scanner->at <= scanner->first + 1) ? length : 0;
    return before_move && due ? length : 0;
}

/* The bytes of the move number that stands here, or 0. */
static size_t number_length(const struct scanner *scanner)
{
    const size_t length = bare_length(scanner);
    return length > 0 ? length : dotted_length(scanner);
}

static bool restarts(const struct scanner *scanner, int number, size_t length)
{
    const struct parsed_game *parsed = scanner->parsed;
    const struct seen_numbers *seen = &scanner->numbers;
    if (number > 1 || parsed->depth > 0 || (seen->count > 0 && number > seen->last))
        return false;
    if (scanner->at <= scanner->first + (*scanner->first == '"') && parsed->moves[0] >= 2)
        return true;
    return seen->count > 0 && number < seen->last &&
           (begins_numbered_move(scanner->at) || begins_move(scanner->at + length));
}

/* In two columns, the first goes on below the row in which the second has ended the game. */
static bool fills_gap(const struct scanner *scanner, int number)
{
    const struct seen_numbers *seen = &scanner->numbers;
    return (scanner->parsed->numbers_fall || seen->count == 2) && scanner->parsed->depth == 0 &&
           number > seen->first && number < seen->highest &&
           seen->count <= seen->highest - seen->first;
}

/* Returns false, and reads nothing, where the number begins the next game. */
static bool scan_number(struct scanner *scanner, size_t length)
{
    const struct parsed_game *parsed = scanner->parsed;
    struct seen_numbers *seen = &scanner->numbers;
    const int number = number_value(scanner->at);
    if (scanner->many_games && scanner_after_end(scanner)) {
        if (!fills_gap(scanner, number))
            return false;
        scanner->resumed = true;
    } else if (scanner->many_games && restarts(scanner, number, length)) {
        return false;
    }
    const bool bare = bare_length(scanner) > 0;
    if (!bare && number >= LARGE_NUMBER && parsed->moves[0] > 0 &&
        (size_t)number > (size_t)seen->highest + parsed->moves[0]) {
        scanner_take(scanner, TOKEN_MOVE, length);
        return true;
    }
    seen->bare = seen->bare || bare;
    seen->semicolon_cells = seen->semicolon_cells || memchr(scanner->at, ';', length) != NULL;
    note_number(scanner, number);
    scanner->at += length;
    return true;
}

/* An archive is nearly all plain numbers and moves, which this part reads at several times the
 * speed of the general way. It leaves to that whatever may be a result or begin another game. */

/* The bytes of "22x15x8", whose first square has so many, where a number or the end follows. */
static size_t plain_move_length(const char *text, size_t square)
{
    size_t length = square;
    while ((text[length] == '-' || text[length] == 'x') && text_is_digit(text[length + 1]))
        length += 2U + text_is_digit(text[length + 2]);
    const bool may_be_result = length == strlen("1-0") && text[0] <= '2' && text[2] <= '2';
    const bool ends =
        text[length] == '\0' || (text[length] == ' ' && text_is_digit(text[length + 1]));
    return length > square && !may_be_result && ends ? length : 0;
}

/* Reads "12." before a space or the end, and returns its bytes; or 0. */
static size_t scan_plain_number(struct scanner *scanner, const char *text, size_t digits)
{
    const int number = (text[0] - '0') * (digits == 2 ? 10 : 0) + text[digits - 1] - '0';
    if ((text[digits + 1] != ' ' && text[digits + 1] != '\0') ||
        (number <= 1 && scanner->parsed->moves[0] > 0))
        return 0;
    note_number(scanner, number);
    return digits + 1;
}

/* Adds a move whose text is still to come, at `offset` from the end of the parsed game's. */
static bool add_plain_move(struct scanner *scanner, size_t offset, size_t length)
{
    struct parsed_game *parsed = scanner->parsed;
    struct token *token = parsed_new_token(parsed, TOKEN_MOVE);
    if (token == NULL)
        return false;
    token->place = (struct place){scanner->place.line, scanner->place.column + offset};
    token->start += (uint32_t)offset;
    token->length = (uint32_t)length;
    scanner->after_number = false;
    return true;
}

/* Reads on for as long as the words are like "12." and "22x15x8". */
static void scan_plain_words(struct scanner *scanner)
{
    struct parsed_game *parsed = scanner->parsed;
    if (!text_is_digit(*scanner->at) || scanner->written != NULL || scanner->cut_move ||
        scanner->in_prose || scanner_after_end(scanner) || !parsed_readable(parsed))
        return;
    scanner_place(scanner);
    const char *start = scanner->at;
    const char *text = start;
    while (text_is_digit(*text)) {
        const size_t digits = 1U + text_is_digit(text[1]);
        const bool is_number = text[digits] == '.';
        const size_t length =
            is_number ? scan_plain_number(scanner, text, digits) : plain_move_length(text, digits);
        if (length == 0 || (!is_number && !add_plain_move(scanner, (size_t)(text - start), length)))
            break;
        text += length + (text[length] == ' ');
    }
    buffer_add(&parsed->text, start, (size_t)(text - start));
    scanner->at = scanner->counted = text;
    scanner->place.column += (size_t)(text - start);
}

/* Moves, results and variations */

enum {
    STUCK_PROSE_LETTERS = 3 /* fewer may be a mistyped square */
};

static void close_variation(struct scanner *scanner)
{
    struct parsed_game *parsed = scanner->parsed;
    if (parsed->depth > scanner->outer_depth)
        parsed_close(parsed, scanner_place(scanner));
    else if (parsed_readable(parsed))
        parsed_error(parsed, scanner_place(scanner), "bad-variation",
                     "this ')' closes no variation");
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
    struct parsed_game *parsed = scanner->parsed;
    if (parsed->depth > 0) {
        scanner->line_ended = true;
        scanner_take(scanner, TOKEN_COMMENT, length);
        return;
    }
    if (*scanner->at == '0' && *standard == '*' && parsed_allows(parsed, REPAIR_DOUBLE_FORFEIT))
        parsed->double_forfeit = scanner_place(scanner);
    scanner->resumed = false;
    if (parsed->ending == NULL || strcmp(parsed->ending, "*") == 0) {
        parsed->ending = standard;
        parsed->ending_place = scanner_place(scanner);
    } else if (strcmp(parsed->ending, standard) != 0) {
        parsed_lose(parsed, LOSS_RESULT);
        parsed_warn(parsed, scanner_place(scanner), "result", "the game has already ended with %s",
                    parsed->ending);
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
    if (parsed_allows(scanner->parsed, REPAIR_BOOK_SIGNS) &&
        (*rest == '"' || lex_signs(rest) > 0 ||
         (parsed_allows(scanner->parsed, REPAIR_FOOTNOTES) && lex_note_pointer(rest, &letter) > 0)))
        return true;
    return parsed_allows(scanner->parsed, REPAIR_PROSE) && lex_prose(rest, &letters) > 0 &&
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
            parsed_extend(scanner->parsed, scanner->at, (size_t)(stop - scanner->at));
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
        parsed_add(scanner->parsed, TOKEN_MARK, "*", 1, star);
    return true;
}

/* After words, a move with no number is one of them if the last number has had its two moves. */
static bool scan_mentioned_move(struct scanner *scanner)
{
    const struct parsed_game *parsed = scanner->parsed;
    int squares = 0;
    const size_t length = lex_squares(scanner->at, &squares);
    if (!parsed_allows(parsed, REPAIR_SENTENCES) || parsed->depth > 0 ||
        scanner->numbers.count < 2 || squares < 2 ||
        parsed->moves[0] != scanner->numbers.moves_before + 2)
        return false;
    scan_prose(scanner, length + lex_word(scanner->at + length), false);
    return true;
}

/* Reads a word that is no move, number or result. */
static void scan_other(struct scanner *scanner, bool in_prose, bool after_number)
{
    struct parsed_game *parsed = scanner->parsed;
    size_t letters = 0;
    const size_t prose = lex_prose(scanner->at, &letters);
    const size_t word = lex_word(scanner->at);
    if (is_resignation(scanner->at, prose) &&
        (after_number || (!in_prose && letters == strlen("resign")))) {
        parsed->resigned = parsed->resigned || parsed->depth == 0;
        scanner_take(scanner, TOKEN_COMMENT, prose);
    } else if (prose > 0 && parsed_allows(parsed, REPAIR_PROSE)) {
        scan_prose(scanner, prose, in_prose);
    } else if (word > 0 && scanner_after_end(scanner) && parsed_allows(parsed, REPAIR_PROSE)) {
        scan_prose(scanner, word, in_prose);
    } else {
        scanner_take(scanner, TOKEN_MOVE, word > 0 ? word : 1 + lex_word(scanner->at + 1));
    }
}

static bool is_starred_move(const struct scanner *scanner)
{
    const char *standard = NULL;
    return *scanner->at == '*' && parsed_allows(scanner->parsed, REPAIR_BOOK_SIGNS) &&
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
        if (parsed_readable(scanner->parsed))
            parsed_error(scanner->parsed, scanner_place(scanner), "bad-result",
                         "the moves go on after the result");
    }
    if (!(in_prose && scan_mentioned_move(scanner)) &&
        (!parsed_allows(scanner->parsed, REPAIR_BOOK_SIGNS) || !scan_odd_move(scanner)) &&
        !scan_move(scanner, false) && !scan_marks(scanner))
        scan_other(scanner, in_prose, after_number);
    return true;
}

/* A spreadsheet's, round a cell that has a number, a move, a result or nothing. */
static bool scan_quote(struct scanner *scanner)
{
    const char *text = scanner->at + 1;
    if (!parsed_allows(scanner->parsed, REPAIR_CELLS) ||
        !(text_is_digit(*text) || begins_move(text) || lex_word(text) == 0 ||
          strchr("\".*", *text)))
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
            parsed_open(scanner->parsed, scanner_place(scanner));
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
            parsed_lose(scanner->parsed, LOSS_COMMENT);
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
    struct parsed_game *parsed = scanner->parsed;
    if (scanner->in_comment)
        parsed_error(parsed, scanner->comment_place, "bad-comment", "this '%c' is never closed",
                     scanner->in_aside ? '[' : '{');
    else if (parsed->depth > depth && parsed_readable(parsed))
        parsed_error(parsed, parsed->tokens[parsed->opened[depth]].place, "bad-variation",
                     "this '(' is never closed");
    scanner->in_comment = false;
    footnotes_finish(scanner);
}
