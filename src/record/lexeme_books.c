/* The shapes that books, tables and chats add to those of PDN. */
#include "core/notation.h"
#include "record/lexeme.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_SIGNS = 3,  /* characters; more are a line that is drawn */
    LONGEST_NUMBER = 3, /* digits, where it has no dot */
    LONGEST_LABEL = 80  /* bytes */
};

size_t lex_direction_mark(const char *text)
{
    uint32_t code = 0;
    const size_t length = text_decode(text, &code);
    return code == 0x200e || code == 0x200f || (code >= 0x202a && code <= 0x202e) ||
                   (code >= 0x2066 && code <= 0x2069)
               ? length
               : 0;
}

static bool is_sign(uint32_t code)
{
    return is_dash(code) || code == '+' || code == '=' || code == '/' || code == 0xb1 ||
           code == 0x2213 || code == 0x221e || code == 0x2a71 || code == 0x2a72;
}

/* The bytes of the characters of one kind at the start, of which there are at most `most`. */
static size_t lex_run(const char *text, bool (*is_kind)(uint32_t code), size_t most)
{
    size_t length = 0;
    uint32_t code = 0;
    for (size_t taken; (taken = text_decode(text + length, &code)) > 0 && is_kind(code); most--) {
        if (most == 0)
            return 0;
        length += taken;
    }
    return length;
}

static bool ends_word(const char *text)
{
    return strchr("{}()[],;.!?*\"", *text) != NULL || text_space(text) > 0;
}

size_t lex_signs(const char *text)
{
    const size_t length = lex_run(text, is_sign, LONGEST_SIGNS);
    return length > 0 && ends_word(text + length) ? length : 0;
}

size_t lex_bare_number(const char *text)
{
    const size_t digits = count_digits(text);
    const char *end = text + digits;
    /* A spreadsheet may write 12 as 12.0 or 12.00. */
    const size_t zeros = *end == '.' ? strspn(end + 1, "0") : 0;
    if (zeros > 0 && end[1 + zeros] != '\0' && strchr(",;\t\"", end[1 + zeros]) != NULL)
        end += 1 + zeros;
    if (digits == 0 || digits > LONGEST_NUMBER || lex_separator(end) > 0 || *end == '.')
        return 0;
    for (end = text_skip_spaces(end); *end != '\0' && strchr(",;\".", *end) != NULL;)
        end = text_skip_spaces(end + 1);
    return end > text + digits || *end == '\0' ? (size_t)(end - text) : 0;
}

size_t lex_run_of_steps(const char *text)
{
    const size_t step = strlen("e2e3");
    size_t length = 0;
    while (text_is_letter(text[length]) && text_is_digit(text[length + 1]))
        length += 2;
    /* A jump in checkers, which may be written so too, goes two ranks. */
    return length > step && length % step == 0 && ends_word(text + length) &&
                   abs(text[1] - text[3]) == 1
               ? length
               : 0;
}

/* "(A)" or "[A]". */
static size_t lex_bracketed_letter(const char *text, char *letter)
{
    if ((*text != '(' && *text != '[') || !text_is_letter(text[1]) ||
        text[2] != (*text == '(' ? ')' : ']'))
        return 0;
    *letter = text[1];
    return strlen("(A)");
}

size_t lex_note_pointer(const char *text, char *letter)
{
    const char *start = text_skip_spaces(text);
    const size_t bracketed = lex_bracketed_letter(start, letter);
    if (bracketed > 0)
        return (size_t)(start - text) + bracketed;
    const char *at = start + lex_run(start, is_dash, LONGEST_SIGNS);
    if (at == text || !text_is_letter(*at) || !ends_word(at + 1))
        return 0;
    /* In "A quiet move" the letter is a word. */
    size_t letters = 0;
    if (at == start && lex_prose(text_skip_spaces(at + 1), &letters) > 0)
        return 0;
    *letter = *at;
    return (size_t)(at + 1 - text);
}

size_t lex_note_head(const char *text, char *letter)
{
    const char *end = text + lex_bracketed_letter(text, letter);
    if (end == text) {
        if (!text_is_letter(*text))
            return 0;
        *letter = *text;
        const char *dashes = text_skip_spaces(text + 1);
        end = dashes + lex_run(dashes, is_dash, LONGEST_SIGNS);
        if (end == dashes && (strspn(text + 1, ".)]") != 1 || text_space(text + 2) == 0))
            return 0;
        end += end == dashes;
    }
    return (size_t)(text_skip_spaces(end) - text);
}

size_t lex_label(const char *text)
{
    size_t length = 0;
    while (length < LONGEST_LABEL && strchr(":{}[]|%;", text[length]) == NULL)
        length++;
    if (text[length] != ':' || text_space(text + length + 1) == 0)
        return 0;
    const char *rest = text_skip_spaces(text + length + 1);
    /* "12: 9-14" has a label, and "22: 15" is a capture. */
    if (length > 0 && count_digits(text) == length)
        return text_is_letter(*rest) || rest[count_digits(rest)] == '-' ? (size_t)(rest - text) : 0;
    return length < 2 || begins_move(text) || begins_numbered_move(text) ? 0
                                                                         : (size_t)(rest - text);
}

bool begins_played_move(const char *text)
{
    const char *standard = NULL;
    return begins_move(text) && lex_result(text, &standard) == 0;
}

bool begins_mangled_move(const char *text)
{
    static const char months[] = "jan feb mar apr may jun jul aug sep oct nov dec ";
    const size_t name = strlen("jan");
    const size_t day = count_digits(text);
    if (day > 2 || (day > 0 && text[day] != '-'))
        return false;
    const char *word = text + day + (day > 0);
    for (const char *month = months; *month != '\0'; month += name + 1)
        if (strncasecmp(word, month, name) == 0)
            return day > 0 ? ends_word(word + name)
                           : word[name] == '-' && text_is_digit(word[name + 1]);
    return false;
}

bool begins_first_number(const char *text)
{
    const char *digit = text + (*text == '"');
    return (*digit == '0' || *digit == '1') && !text_is_digit(digit[1]) &&
           (move_number_length(digit) > 0 || begins_row(text));
}

bool begins_row(const char *text)
{
    text += strspn(text, ",\"");
    const size_t number = lex_bare_number(text);
    return number > 0 && (begins_mangled_move(text + number) || begins_played_move(text + number));
}
