#include "record/lexeme.h"

#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"

#include <string.h>
#include <strings.h>

enum {
    TIMES_SIGN = 0xd7,
    DIVISION_SIGN = 0xf7,
    ELLIPSIS = 0x2026
};

static const char first_wins[] = "1-0";
static const char second_wins[] = "0-1";
static const char drawn[] = "1/2-1/2";
static const char undecided[] = "*";

/* `text_skip_spaces`, without a call for the digits and signs that most of a file is made of. */
static const char *skip_spaces(const char *text)
{
    while (*text == ' ')
        text++;
    return *text > ' ' && *text <= '~' ? text : text_skip_spaces(text);
}

size_t lex_separator(const char *text)
{
    const char *sign = skip_spaces(text);
    uint32_t code = (unsigned char)*sign;
    const size_t length = code < 0x80 ? 1 : text_decode(sign, &code);
    if (!is_dash(code) && code != 'x' && code != 'X' && code != ':' && code != TIMES_SIGN)
        return 0;
    return (size_t)(skip_spaces(sign + length) - text);
}

static size_t lex_square(const char *text)
{
    const size_t file = text_is_letter(*text) && *text != 'x' && *text != 'X';
    const size_t digits = count_digits(text + file);
    return digits == 1 || digits == 2 ? file + digits : 0;
}

size_t lex_squares(const char *text, int *count)
{
    size_t length = lex_square(text);
    for (*count = length > 0; *count > 0 && *count < MAX_MOVE_SQUARES; ++*count) {
        const size_t separator = lex_separator(text + length);
        const size_t square =
            separator > 0 || text_is_letter(*text) ? lex_square(text + length + separator) : 0;
        if (square == 0)
            break;
        length += separator + square;
    }
    return length;
}

/* One side's points, as '0', '1', '2' or 'h' for a half. */
static size_t lex_points(const char *text, char *points)
{
    static const char *const halves[] = {"1/2", "0.5", "\u00bd"};
    *points = 'h';
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        if (text[0] == halves[i][0] && text[1] == halves[i][1] &&
            (halves[i][2] == '\0' || text[2] == halves[i][2]))
            return strlen(halves[i]);
    *points = *text;
    return *text >= '0' && *text <= '2' && !text_is_digit(text[1]);
}

size_t lex_result(const char *text, const char **standard)
{
    static const struct {
        char points[3];
        const char *standard;
    } results[] = {
        {"10", first_wins}, {"20", first_wins}, {"01", second_wins}, {"02", second_wins},
        {"hh", drawn},      {"h", drawn},       {"11", drawn},       {"00", undecided},
    };
    char points[3] = "";
    size_t length = lex_points(text, &points[0]);
    if (length == 0)
        return 0;
    const size_t separator = lex_separator(text + length);
    if (separator > 0) {
        const size_t second = lex_points(text + length + separator, &points[1]);
        if (second == 0 || memchr(text + length, 'x', separator) != NULL)
            return 0;
        length += separator + second;
    }
    if (text_is_digit(text[length]) || text[length] == '-' || text[length] == '/')
        return 0;
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (strcmp(points, results[i].points) == 0) {
            *standard = results[i].standard;
            return length;
        }
    }
    return 0;
}

static bool is_letter(uint32_t code)
{
    if (code < 0x80)
        return text_is_letter((char)code);
    return code >= 0xc0 && code != TIMES_SIGN && code != DIVISION_SIGN &&
           (code < 0x2000 || (code >= 0x2c00 && code < 0xe000));
}

static bool is_punctuation(uint32_t code)
{
    return (code < 0x80 && strchr(".:!?'\"", (int)code) != NULL) ||
           (code >= 0x2018 && code <= 0x201f) || code == ELLIPSIS;
}

size_t lex_prose(const char *text, size_t *letters)
{
    const size_t length = lex_word(text);
    *letters = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        const size_t taken = text_decode(text + at, &code);
        if (taken == 0 || (!is_letter(code) && !is_punctuation(code)))
            return 0;
        *letters += is_letter(code);
        at += taken;
    }
    return *letters > 0 ? length + (text[length] == ',' || text[length] == ';') : 0;
}

size_t lex_word(const char *text)
{
    size_t length = 0;
    while (strchr(" {}()[],;", text[length]) == NULL && text_space(text + length) == 0)
        length++;
    return length;
}

size_t lex_tag_name(const char *text)
{
    if (*text != '[')
        return 0;
    const char *name = skip_spaces(text + 1);
    const char *end = name;
    while (text_is_letter(*end))
        end++;
    for (uint32_t code = 0; *end != ' ' && text_decode(end, &code) > 0;
         end += text_decode(end, &code))
        if (!is_letter(code) &&
            (end == name || !(text_is_digit(*end) || *end == '_' || *end == '-' || *end == '.')))
            break;
    return end > name ? (size_t)(skip_spaces(end) - text) : 0;
}

bool begins_tag(const char *text)
{
    const size_t name = lex_tag_name(text);
    uint32_t code = 0;
    return name > 0 && text_decode(text + name, &code) > 0 &&
           (code == '"' || code == '\'' || (code >= 0x201c && code <= 0x201e));
}

static size_t count_alphanumeric(const char *text, bool *has_digit)
{
    size_t count = 0;
    for (; text_is_digit(text[count]) || (text_is_letter(text[count]) && text[count] != 'x');
         count++)
        *has_digit = *has_digit || text_is_digit(text[count]);
    return count;
}

bool begins_move(const char *text)
{
    int squares = 0;
    size_t length = lex_squares(text, &squares);
    if (squares < 2) {
        bool has_digit = false;
        const size_t from = count_alphanumeric(text, &has_digit);
        const size_t separator = lex_separator(text + from);
        const size_t to = count_alphanumeric(text + from + separator, &has_digit);
        if (!has_digit || separator == 0 || text_space(text + from + separator - 1) > 0 ||
            from < 1 || from > 2 || to < 1 || to > 3)
            return false;
        length = from + separator + to;
    }
    /* 14-03-2026 and 14-Mar-26 go on with a year. */
    const char *rest = text + length;
    return !(rest[0] == '-' && count_digits(rest + 1) >= 2);
}

bool begins_numbered_move(const char *text)
{
    const size_t number = move_number_length(text);
    const char *rest = skip_spaces(text + number);
    rest = skip_spaces(rest + strspn(rest, ".*"));
    return number > 0 && begins_move(rest);
}

bool is_resignation(const char *text, size_t length)
{
    return (length == strlen("resign") || length == strlen("resigns")) &&
           strncasecmp(text, "resigns", length) == 0;
}

bool begins_setup(const char *text)
{
    const size_t length = strlen("/FEN");
    return *text == '/' && strncasecmp(text, "/FEN", length) == 0 &&
           *skip_spaces(text + length) == '"';
}

const char *next_word(const char *text)
{
    const size_t length = *text == '"' || *text == '*' ? 0 : lex_word(text);
    return skip_spaces(text + (length > 0 ? length : *text != '\0'));
}

const char *find_word(const char *text, bool (*is_wanted)(const char *word))
{
    for (text = skip_spaces(text); *text != '\0'; text = next_word(text))
        if (is_wanted(text))
            return text;
    return NULL;
}

enum result result_from_pdn(const struct game *game, const char *standard)
{
    const enum side first = game->rules.start.turn;
    if (strcmp(standard, first_wins) == 0)
        return result_win_for(first);
    if (strcmp(standard, second_wins) == 0)
        return result_win_for(side_other(first));
    return strcmp(standard, drawn) == 0 ? RESULT_DRAW : RESULT_UNFINISHED;
}

const char *result_to_pdn(const struct game *game, enum result result)
{
    if (result == RESULT_UNFINISHED)
        return undecided;
    if (result == RESULT_DRAW)
        return drawn;
    return result == result_win_for(game->rules.start.turn) ? first_wins : second_wins;
}
