#include "record/read/lexer.h"

#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    TIMES_SIGN = 0xd7,
    DIVISION_SIGN = 0xf7,
    ELLIPSIS = 0x2026
};

static inline bool is_dash(uint32_t code)
{
    return code == '-' || (code >= 0x2010 && code <= 0x2014) || code == 0x2212;
}

static inline size_t count_digits(const char *text)
{
    size_t count = 0;
    while (text_is_digit(text[count]))
        count++;
    return count;
}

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
        {"10", "1-0"},     {"20", "1-0"},    {"01", "0-1"},     {"02", "0-1"},
        {"hh", "1/2-1/2"}, {"h", "1/2-1/2"}, {"11", "1/2-1/2"}, {"00", "*"},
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

/* What books, tables and chats add to PDN */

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

/* A position in words */

enum {
    FEWEST_PIECES = 3 /* where no turn is given */
};

/* Copies the letters at the start, and returns how many they are: 0 where they are too many. */
static size_t lex_letters(const char *text, struct word *word)
{
    size_t length = 0;
    for (; text_is_letter(text[length]); length++) {
        if (length == sizeof word->text - 1)
            return 0;
        word->text[length] = text[length];
    }
    word->text[length] = '\0';
    return length;
}

/* One of the words "a|b|c". */
static size_t lex_choice(const char *text, const char *choices)
{
    struct word word;
    const size_t length = lex_letters(text, &word);
    return length > 0 && words_choice(choices, word.text) >= 0 ? length : 0;
}

size_t lex_side(const char *text, enum side *side)
{
    struct word word;
    const size_t length = lex_letters(text, &word);
    for (int i = 0; length > 0 && i < GAME_COUNT; i++)
        if (game_parse_side(games_at(i), word.text, side))
            return length;
    return 0;
}

static const char *skip_punctuation(const char *text)
{
    text = text_skip_spaces(text);
    for (;;) {
        const size_t dash = *text == 'x' || *text == 'X' ? 0 : lex_separator(text);
        if (dash == 0 && (*text == '\0' || strchr(",;.()&!", *text) == NULL))
            return text;
        text = text_skip_spaces(text + (dash > 0 ? dash : 1));
    }
}

/* "to play", and the task that may follow: "and win in 3". */
static size_t lex_turn(const char *text)
{
    const char *verb = text_skip_spaces(text + lex_choice(text, "to"));
    if (lex_choice(verb, verb > text ? "play|move" : "plays|moves") == 0)
        return 0;
    const char *end = verb;
    while (*end != '\0' && strchr(".,;:(", *end) == NULL && !begins_numbered_move(end) &&
           !begins_move(end))
        end = text_is_letter(*end) ? text_skip_spaces(end + strcspn(end, " \t.,;:(")) : end + 1;
    return (size_t)(end - text);
}

static size_t read_side(struct listing *listing, const char *text)
{
    enum side side = SIDE_WHITE;
    const size_t length = lex_side(text, &side);
    if (length == 0 || listing->wants_piece)
        return 0;
    const char *rest = text_skip_spaces(text + length);
    const size_t turn = lex_turn(rest);
    listing->has_side = turn == 0;
    listing->side = side;
    listing->kings = false;
    if (turn > 0) {
        listing->has_turn = true;
        listing->turn = side;
    }
    return (size_t)(rest - text) + turn;
}

static size_t read_piece(struct listing *listing, const char *text)
{
    int squares = 0;
    const bool king = toupper((unsigned char)*text) == 'K';
    const size_t length = lex_squares(text + king, &squares);
    if (squares != 1 || !listing->has_side || listing->count == COUNT_OF(listing->pieces) ||
        text_is_letter(text[king + length]))
        return 0;
    struct listed_piece *piece = &listing->pieces[listing->count++];
    *piece = (struct listed_piece){.side = (uint8_t)listing->side, .king = king || listing->kings};
    memcpy(piece->square, text + king, length);
    listing->wants_piece = false;
    return king + length;
}

static size_t read_word(struct listing *listing, const char *text)
{
    const size_t kings = lex_choice(text, "king|kings|k");
    const size_t men = lex_choice(text, "man|men");
    if (!listing->has_side)
        return 0;
    if (kings + men > 0)
        listing->kings = listing->wants_piece = kings > 0;
    return kings + men + lex_choice(text, "on|at|and|a|piece|pieces|pawn|pawns");
}

const char *listing_read(struct listing *listing, const char *line)
{
    const char *text = text_skip_spaces(line);
    while (*text != '\0' && !begins_numbered_move(text) && !begins_move(text)) {
        size_t length = read_side(listing, text);
        if (length == 0)
            length = read_piece(listing, text);
        if (length == 0)
            length = read_word(listing, text);
        if (length == 0)
            return NULL;
        text = skip_punctuation(text + length);
    }
    return text;
}

bool listing_is_whole(const struct listing *listing)
{
    size_t white = 0;
    for (size_t i = 0; i < listing->count; i++)
        white += listing->pieces[i].side == SIDE_WHITE;
    return white > 0 && white < listing->count && !listing->wants_piece &&
           (listing->has_turn || listing->count >= FEWEST_PIECES);
}

static void write_lists(const struct listing *listing, struct buffer *text)
{
    buffer_add(text, listing->has_turn ? side_title(listing->turn) : "?", 1);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++) {
        const char *before = side == SIDE_WHITE ? ":W" : ":B";
        for (size_t i = 0; i < listing->count; i++) {
            const struct listed_piece *piece = &listing->pieces[i];
            if (piece->side != side)
                continue;
            buffer_add(text, before, strlen(before));
            buffer_add(text, "K", piece->king);
            buffer_add(text, piece->square, strlen(piece->square));
            before = ",";
        }
    }
}

/* Returns false unless the pieces are men, each on a square of its own on this game's board. */
static bool write_board(const struct listing *listing, const struct game *game, struct buffer *text)
{
    struct position position = game->rules.start;
    position.pieces[SIDE_WHITE] = position.pieces[SIDE_BLACK] = 0;
    position.turn = (uint8_t)listing->turn;
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed_piece *piece = &listing->pieces[i];
        const size_t length = strlen(piece->square);
        int square = 0;
        if (game->notation.read_square(&position, piece->square, length, &square) != length ||
            piece->king || bits_has(position_occupied(&position), square))
            return false;
        position.pieces[piece->side] |= bit(square);
    }
    const struct position_name name = position_name(game, &position);
    buffer_add(text, name.text, strlen(name.text) - !listing->has_turn);
    buffer_add(text, "?", !listing->has_turn);
    return true;
}

void listing_write(const struct listing *listing, const struct game *game, struct buffer *text)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if ((game == NULL || game == games_at(i)) && !games_at(i)->notation.numbered &&
            write_board(listing, games_at(i), text))
            return;
    write_lists(listing, text);
}

bool begins_listing(const char *text)
{
    struct listing listing = {0};
    const size_t side = read_side(&listing, text);
    const char *piece = skip_punctuation(text + side);
    return side > 0 && read_piece(&listing, piece) > 0 && !begins_numbered_move(piece);
}
