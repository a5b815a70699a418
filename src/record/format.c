#include "record/format.h"

#include "base/text.h"
#include "base/words.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *format_name(enum format format)
{
    static const char *const names[] = {
        [FORMAT_YAML] = "yaml", [FORMAT_PDN] = "pdn", [FORMAT_LINES] = "lines"};
    assert(format != FORMAT_UNKNOWN);
    return names[format];
}

enum format format_of_ending(const char *path)
{
    static const struct {
        const char *text;
        enum format format;
    } endings[] = {
        {".yaml", FORMAT_YAML}, {".yml", FORMAT_YAML},  {".pdn", FORMAT_PDN},
        {".pgn", FORMAT_PDN},   {".txt", FORMAT_LINES}, {".lines", FORMAT_LINES},
    };
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < COUNT_OF(endings); i++)
        if (strcasecmp(dot, endings[i].text) == 0)
            return endings[i].format;
    return FORMAT_UNKNOWN;
}

enum format format_for_path(const char *path)
{
    const enum format format = format_of_ending(path);
    return format != FORMAT_UNKNOWN ? format : FORMAT_YAML;
}

const char *format_foreign_ending(const char *path)
{
    static const struct {
        const char *endings;
        const char *promise;
    } foreign[] = {
        {"png|jpg|jpeg|gif|svg|bmp|webp|tif|tiff|ico|eps|avif|heic", "a picture"},
        {"mp4|webm|mov|avi|mp3|wav", "a recording"},
        {"pdf|ps|doc|docx|odt|rtf|tex|epub|md|ppt|pptx", "a document"},
        {"html|htm", "a web page"},
        {"csv|tsv|xls|xlsx|ods", "a spreadsheet"},
        {"zip|gz|tgz|bz2|xz|zst|tar|7z|rar", "a compressed file"},
        {"json|jsonl|ndjson", "JSON"},
        {"xml|toml|ini|db|sqlite", "another kind of data"},
        {"sgf|fen|epd|cbh|cbv", "another game format"},
    };
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < COUNT_OF(foreign); i++)
        if (words_choice(foreign[i].endings, dot + 1) >= 0)
            return foreign[i].promise;
    return NULL;
}

enum {
    LAST_STRENGTH = 7, /* the glyphs up to this one judge the move, and are printed touching it */
    GLYPH_DIGITS = 3
};

/* PDN's numbered glyphs. The first sign of each is the one that is shown. */
static const struct {
    int number;
    const char *sign;
} glyphs[] = {
    {1, "!"},       {2, "?"},    {3, "!!"},      {4, "??"},   {5, "!?"},      {6, "?!"},
    {7, "*"},       {10, "="},   {13, "\u221e"}, {14, "+="},  {14, "+/="},    {14, "\u2a72"},
    {15, "=+"},     {15, "=/+"}, {15, "\u2a71"}, {16, "+/-"}, {16, "\u00b1"}, {17, "-/+"},
    {17, "\u2213"}, {18, "+-"},  {19, "-+"},
};

struct mark_part mark_part(const char *mark)
{
    const size_t digits = *mark == '$' ? strspn(mark + 1, "0123456789") : 0;
    if (digits > 0 && digits <= GLYPH_DIGITS)
        return (struct mark_part){(int)strtol(mark + 1, NULL, 10),
                                  text_skip_spaces(mark + 1 + digits)};
    const size_t length = *mark == '*'                   ? 1
                          : *mark == '!' || *mark == '?' ? strspn(mark, "!?")
                                                         : strcspn(mark, " !?*$");
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        if (strlen(glyphs[i].sign) == length && strncmp(mark, glyphs[i].sign, length) == 0)
            return (struct mark_part){glyphs[i].number, text_skip_spaces(mark + length)};
    return (struct mark_part){-1, mark + strlen(mark)};
}

struct sentence mark_signs(const char *mark)
{
    struct sentence signs = {""};
    for (struct mark_part part; mark != NULL && *mark != '\0'; mark = part.rest) {
        part = mark_part(mark);
        size_t i = 0;
        while (i < COUNT_OF(glyphs) && glyphs[i].number != part.glyph)
            i++;
        const bool touches =
            sentence_is_empty(&signs) && part.glyph != 0 && part.glyph <= LAST_STRENGTH;
        if (i < COUNT_OF(glyphs) || part.glyph < 0)
            sentence_add(&signs, "%s%s", touches ? "" : " ",
                         part.glyph < 0 ? mark : glyphs[i].sign);
        else
            sentence_add(&signs, " $%d", part.glyph);
    }
    return signs;
}

/* PDN's tags and results */

const char *pdn_tag_name(enum known_tag tag)
{
    static const char *const names[KNOWN_TAGS] = {
        [TAG_GAME_TYPE] = "GameType", [TAG_VARIANT] = "Variant", [TAG_FEN] = "FEN",
        [TAG_RESULT] = "Result",      [TAG_WHITE] = "White",     [TAG_BLACK] = "Black",
    };
    return names[tag];
}

enum known_tag pdn_tag_find(const char *name)
{
    enum known_tag tag = 0;
    while (tag < KNOWN_TAGS && (toupper((unsigned char)*name) != *pdn_tag_name(tag) ||
                                strcasecmp(name, pdn_tag_name(tag)) != 0))
        tag++;
    return tag;
}

static const char first_wins[] = "1-0";
static const char second_wins[] = "0-1";
static const char drawn[] = "1/2-1/2";
static const char undecided[] = "*";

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

/* PDN's dates and time controls */

enum {
    YEAR_DIGITS = 4,
    MONTH_AT = sizeof "YYYY." - 1,
    DAY_AT = sizeof "YYYY.MM." - 1,
    MONTHS = 12,
    DAYS = 31,
    SHORTEST_MONTH_NAME = 3
};

/* What a text has of a date, in any order. */
struct date_parts {
    const char *year;
    bool year_first;
    int named_month;
    int numbers[2]; /* the month and the day, in some order; 0 for question marks */
    int count;
    bool has_more; /* such as a time of day, or "about" */
};

static int month_named(const char *word, size_t length)
{
    static const char *const names[MONTHS] = {"January",   "February", "March",    "April",
                                              "May",       "June",     "July",     "August",
                                              "September", "October",  "November", "December"};
    for (int i = 0; i < MONTHS && length >= SHORTEST_MONTH_NAME; i++)
        if (strncasecmp(word, names[i], length) == 0)
            return i + 1;
    return 0;
}

static void add_number(struct date_parts *parts, const char *text, size_t length)
{
    const bool digits = strspn(text, "0123456789") == length;
    if (length == YEAR_DIGITS && parts->year == NULL && (digits || strspn(text, "?") == length)) {
        parts->year = text;
        parts->year_first = parts->count == 0;
    } else if (length <= 2 && parts->count < 2 && !parts->has_more) {
        parts->numbers[parts->count++] = digits ? (int)strtol(text, NULL, 10) : 0;
        parts->has_more = !digits && strspn(text, "?") != length;
    } else {
        parts->has_more = true;
    }
}

static struct date_parts take_apart(const char *text)
{
    struct date_parts parts = {0};
    while (*(text += strspn(text, " .,-/")) != '\0') {
        size_t length = strspn(text, "0123456789?");
        if (length > 0) {
            add_number(&parts, text, length);
        } else {
            while (text_is_letter(text[length]))
                length++;
            const int month = parts.named_month == 0 ? month_named(text, length) : 0;
            parts.named_month += month;
            parts.has_more = parts.has_more || month == 0;
        }
        text += length > 0 ? length : 1;
    }
    return parts;
}

static void put_number(char *text, int number)
{
    if (number > 0) {
        text[0] = (char)('0' + number / 10);
        text[1] = (char)('0' + number % 10);
    }
}

struct pdn_form pdn_date_of(const char *text)
{
    const struct date_parts parts = take_apart(text);
    struct pdn_form date = {.text = "????.??.??"};
    int month = parts.numbers[0];
    int day = parts.numbers[1];
    bool certain = parts.year != NULL || (month == 0 && day == 0);
    if (parts.named_month != 0) {
        certain = certain && parts.count < 2;
        day = month;
        month = parts.named_month;
    } else if (!parts.year_first && parts.count == 2) {
        /* 03/04/2026 is in March in America, and in April elsewhere. */
        certain = certain && (month == day || month > MONTHS || day > MONTHS);
        if (month > MONTHS) {
            day = parts.numbers[0];
            month = parts.numbers[1];
        }
    }
    /* 1905-06 may be a season. */
    certain =
        certain && month <= MONTHS && day <= DAYS &&
        !(parts.year != NULL && parts.year_first && parts.count == 1 && parts.named_month == 0 &&
          month == strtol(parts.year + 2, NULL, 10) + 1 && month > 1);
    if (parts.year != NULL)
        memcpy(date.text, parts.year, YEAR_DIGITS);
    if (certain) {
        put_number(date.text + MONTH_AT, month);
        put_number(date.text + DAY_AT, day);
    }
    date.whole = certain && !parts.has_more;
    return date;
}

/* Periods such as "40/7200", "600+5", "3600" or "*120", parted by colons. */
static bool is_time_control(const char *text)
{
    for (;; text++) {
        const bool sandglass = *text == '*';
        size_t digits = strspn(text += sandglass, "0123456789");
        if (digits > 0 && !sandglass && (text[digits] == '/' || text[digits] == '+'))
            digits = strspn(text += digits + 1, "0123456789");
        text += digits;
        if (digits == 0 || *text != ':')
            return digits > 0 && *text == '\0';
    }
}

struct pdn_form pdn_form_of(const struct tag *tag)
{
    const char *value = tag->value;
    if (*value != '\0' && words_choice("Date|EventDate|UTCDate|PublicationDate", tag->name) >= 0)
        return pdn_date_of(value);
    if (*value != '\0' &&
        words_choice("TimeControl|TimeControlWhite|TimeControlBlack", tag->name) >= 0 &&
        words_choice("?|-", value) < 0 && !is_time_control(value))
        return (struct pdn_form){.text = "?"};
    return (struct pdn_form){.whole = true};
}

/* A position drawn as rows of cells */

static const char empty_cell = '.';
static const char piece_cells[] = "wbWB"; /* by side, and then each side's king */

void board_write(FILE *stream, const struct position *position)
{
    fprintf(stream, "turn: %s\nboard: |\n", side_name(position->turn));
    for (int rank = position->ranks - 1; rank >= 0; rank--) {
        fputc(' ', stream);
        for (int file = 0; file < position->files; file++) {
            const int square = square_at(file, rank);
            const int piece = bits_has(position->pieces[SIDE_BLACK], square) +
                              SIDES * bits_has(position->kings, square);
            fprintf(stream, " %c",
                    bits_has(position_occupied(position), square) ? piece_cells[piece]
                                                                  : empty_cell);
        }
        fputc('\n', stream);
    }
}

/* Puts a row in as the lowest rank, below those read so far. */
static bool read_board_row(const char *text, size_t length, struct position *position,
                           struct error *error)
{
    struct position row = {0};
    for (const char *cell = text; cell < text + length; cell++) {
        const char *piece = strchr(piece_cells, *cell);
        if (text_space(cell) > 0) {
            cell += text_space(cell) - 1;
            continue;
        }
        if (piece == NULL && *cell != empty_cell)
            return error_set(error, "bad-position", "'%.*s' is no cell; write . w b W or B",
                             (int)text_prefix(cell, 1), cell);
        if (row.files == BOARD_WIDTH)
            return error_set(error, "bad-position",
                             "a row has at most %d cells; write `board: |` and one row a line",
                             BOARD_WIDTH);
        if (piece != NULL) {
            row.pieces[(piece - piece_cells) % SIDES] |= bit(row.files);
            row.kings |= piece - piece_cells >= SIDES ? bit(row.files) : 0;
        }
        row.files++;
    }
    if (row.files == 0)
        return true;
    if (position->ranks > 0 && row.files != position->files)
        return error_set(error, "bad-position", "this row has %d cells, and the first has %d",
                         row.files, position->files);
    if (position->ranks++ == BOARD_WIDTH)
        return error_set(error, "bad-position", "a board has at most %d rows", BOARD_WIDTH);
    position->files = row.files;
    position->kings = position->kings << BOARD_WIDTH | row.kings;
    for (int side = 0; side < SIDES; side++)
        position->pieces[side] = position->pieces[side] << BOARD_WIDTH | row.pieces[side];
    return true;
}

static bool check_board(const struct game *game, const struct position *position,
                        struct error *error)
{
    struct position start;
    const uint64_t astray = position_occupied(position) & ~game->rules.squares;
    if (!game->rules.start_sized(position->files, position->ranks, &start, error)) {
        error->code = "bad-position";
        return false;
    }
    if (position->kings != 0 && !game->rules.has_kings)
        return error_set(error, "bad-position", "%s has no kings; write w and b", game->title);
    if (astray != 0)
        return error_set(error, "bad-position",
                         "no piece can stand on %c%d; the board has White at the bottom and a1 in "
                         "play",
                         'a' + square_file(bits_first(astray)),
                         1 + square_rank(bits_first(astray)));
    return game->rules.validate(position, error);
}

bool board_read(const struct game *game, const struct yaml_value *board, enum side turn,
                struct position *start, struct error *error)
{
    struct position position = {.turn = (uint8_t)turn};
    size_t line = board->line;
    for (const char *row = board->text; *row != '\0';) {
        const size_t length = strcspn(row, "\n");
        line += board->block;
        if (!read_board_row(row, length, &position, error)) {
            error->line = line;
            error->column = board->block ? 1 : board->column;
            return false;
        }
        row += length + (row[length] == '\n');
    }
    if (!check_board(game, &position, error))
        return yaml_place(error, board);
    *start = position;
    return true;
}
