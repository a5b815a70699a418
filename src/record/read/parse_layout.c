/* Tells a file's format from its content, and what a line is where that depends on those below
 * it. */
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/read/lexer.h"
#include "record/read/parse.h"

#include <string.h>
#include <strings.h>

/* What a line is to its game */

enum {
    LINES_AHEAD = 100, /* so that a file is not read over and over */
    LISTING_LINES = 10,
    LIST_ROWS = 10 /* that are enough to tell a list */
};

bool layout_is_position(const char *text, struct diagram *diagram)
{
    *diagram = (struct diagram){.label = begins_position(text) ? 0 : lex_label(text)};
    return begins_position(text + diagram->label);
}

bool layout_is_listing(struct source *source, const char *text, struct diagram *diagram)
{
    enum side side = SIDE_WHITE;
    *diagram = (struct diagram){.label = lex_side(text, &side) > 0 ? 0 : lex_label(text)};
    text += diagram->label;
    if (lex_side(text, &side) == 0)
        return false;
    struct listing listing = {0};
    bool found = false;
    for (size_t ahead = 0; text != NULL && ahead < LISTING_LINES;) {
        const char *rest = listing_read(&listing, text);
        if (rest == NULL)
            break;
        if (rest > text_skip_spaces(text) && listing_is_whole(&listing)) {
            found = true;
            diagram->more_lines = ahead;
        }
        text = *rest == '\0' ? source_peek(source, ++ahead) : NULL;
    }
    return found;
}

/* A word that has letters, and is none of the moves. */
static bool is_text(const char *word)
{
    size_t letters = 0;
    return lex_prose(word, &letters) > 0 && letters > 1 && !is_resignation(word, letters);
}

size_t layout_label(const char *text)
{
    const size_t label = lex_label(text);
    const char *moves = text + label;
    const char *standard = NULL;
    if (label == 0 || lex_result(moves, &standard) > 0 ||
        !(begins_move(moves) || begins_numbered_move(moves)))
        return 0;
    const char *word = find_word(moves, is_text);
    return word == NULL || memchr(moves, '{', (size_t)(word - moves)) != NULL ? label : 0;
}

/* The next line that begins like a game, or NULL. */
static const char *peek_at_game(struct source *source, const struct reader_options *options,
                                bool takes_labels)
{
    const char *text = NULL;
    for (size_t ahead = 1; ahead <= LINES_AHEAD && (text = source_peek(source, ahead)) != NULL;
         ahead++) {
        const char *start = text_skip_spaces(text);
        const size_t label = takes_labels ? layout_label(start) : 0;
        if (label > 0 ||
            (detect_line(text, options) != FORMAT_UNKNOWN && (*start != '{' || !takes_labels)))
            return start + label;
        if (*start == '{' && strchr(start, '}') != NULL &&
            begins_numbered_move(text_skip_spaces(strchr(start, '}') + 1)))
            return text_skip_spaces(strchr(start, '}') + 1);
    }
    return NULL;
}

bool layout_label_is_title(struct source *source, const struct reader_options *options)
{
    const char *next = peek_at_game(source, options, false);
    return next != NULL && (begins_tag(next) || begins_first_number(next) ||
                            detect_line(next, options) == FORMAT_YAML);
}

bool layout_numbers_follow(struct source *source, const struct reader_options *options)
{
    const char *next = peek_at_game(source, options, true);
    return next != NULL && (begins_numbered_move(next) || begins_row(next));
}

/* A row of a block. */
struct block_row {
    size_t moves;
    int sides[2]; /* whose piece its first two moves lift, in the usual start; -1 for nobody's */
    bool aligned; /* more than a space parts two of its moves */
};

static int side_of(const char *move, size_t length, const struct game *game)
{
    const struct position *start = &game->rules.start;
    int square = 0;
    if (game->notation.read_square(start, move, length, &square) == 0 ||
        !bits_has(position_occupied(start), square))
        return -1;
    return bits_has(start->pieces[SIDE_WHITE], square) ? SIDE_WHITE : SIDE_BLACK;
}

static struct block_row read_row(const char *text, const struct game *game)
{
    struct block_row row = {.sides = {-1, -1}};
    const char *standard = NULL;
    for (text = text_skip_spaces(text); (text = find_word(text, begins_move)) != NULL;) {
        int squares = 0;
        const size_t length = lex_squares(text, &squares);
        if (lex_result(text, &standard) == 0 && row.moves++ < 2)
            row.sides[row.moves - 1] = side_of(text, length, game);
        const char *end = text + length + lex_word(text + length);
        text = end > text ? text_skip_spaces(end) : text + 1;
        row.aligned = row.aligned || (*text != '\0' && (*end == '\t' || text > end + 1));
    }
    return row;
}

/* Whether the first two rows could be neither two games, nor one that is read across. */
static bool goes_down(struct block_row first, struct block_row second, const struct game *game,
                      bool turns)
{
    if (first.sides[0] < 0 || second.sides[0] != (int)side_other((enum side)first.sides[0]) ||
        (first.sides[0] != game->rules.start.turn && !turns))
        return false;
    return first.moves == 1 || first.aligned || first.sides[1] != second.sides[0];
}

bool layout_is_block(struct source *source, const char *text, const struct reader_options *options,
                     size_t *spacing)
{
    if (!begins_move(text))
        return false;
    const char *next = NULL;
    size_t ahead = 0;
    do
        next = ++ahead <= 2 ? source_peek(source, ahead) : NULL;
    while (next != NULL && *text_skip_spaces(next) == '\0');
    if (next == NULL || !begins_move(text_skip_spaces(next)))
        return false;
    *spacing = ahead - 1;
    const struct game *game = options->game != NULL ? options->game : identify_by_move(text);
    if (game == NULL)
        return false;
    const struct block_row first = read_row(text, game);
    if (!goes_down(first, read_row(next, game), game,
                   game->notation.numbered && text_is_letter(*text)))
        return false;
    /* The columns are filled from the left, so no row is longer than the one above it. */
    for (size_t most = first.moves; next != NULL && ahead < LINES_AHEAD;
         next = source_peek(source, ++ahead)) {
        if (*spacing > 0 && *text_skip_spaces(next) == '\0')
            continue;
        if (!begins_move(text_skip_spaces(next)))
            break;
        const size_t moves = read_row(next, game).moves;
        if (moves > most)
            return false;
        most = moves;
    }
    return true;
}

size_t layout_row_head(const char *text)
{
    if (begins_numbered_move(text))
        return (size_t)(text_skip_spaces(text + move_number_length(text)) - text);
    const char *moves = find_word(text, begins_played_move);
    if (moves == NULL || strchr("#%", *text) != NULL || begins_position(text) ||
        strcspn(text, "{[|") < (size_t)(moves - text))
        return 0;
    const size_t length = (size_t)(moves - text);
    return begins_row(text) || strcspn(text, ",;\t") < length ? length : 0;
}

/* Plays the moves that follow one another from the start of the text, and counts them all. Returns
 * how many were legal. */
static size_t play_row(const char *text, const struct game *game, struct position *position,
                       size_t *count)
{
    size_t legal = 0;
    for (*count = 0; begins_played_move(text); ++*count) {
        int squares = 0;
        const size_t length = lex_squares(text, &squares);
        struct move move;
        struct error error;
        if (legal == *count && move_read(game, position, text, length, &move, &error)) {
            *position = game_after(game, position, move);
            legal++;
        }
        text += length + lex_word(text + length);
        text = text_skip_spaces(text + strspn(text, ",;\""));
    }
    return legal;
}

/* Most rows open a game, one does with more than a numbered pair, and they make no game together.
 */
bool layout_is_list(struct source *source, const char *text, const struct reader_options *options)
{
    const size_t head = layout_row_head(text);
    const struct game *game = options->game != NULL ? options->game : identify_by_move(text + head);
    if (game == NULL)
        return false;
    struct position together = game->rules.start;
    size_t rows = 0;
    size_t openings = 0;
    bool has_head = false; /* a game that was saved into the list has none */
    bool has_long_row = false;
    bool is_one_game = true;
    for (size_t ahead = 1; text != NULL && ahead <= LIST_ROWS;
         text = source_peek(source, ahead++)) {
        text = text_skip_spaces(text);
        if (*text == '\0')
            continue;
        const char *start = text;
        text += layout_row_head(text);
        struct position alone = game->rules.start;
        size_t count = 0;
        const size_t legal = play_row(text, game, &alone, &count);
        if (count == 0)
            break;
        rows++;
        has_head = has_head || text > start;
        openings += legal >= 2 || legal == count;
        has_long_row = has_long_row || legal > 2;
        is_one_game = is_one_game && play_row(text, game, &together, &count) == count;
    }
    return rows > 1 && 2 * openings > rows && has_head && has_long_row && !is_one_game;
}

bool layout_comment_closes(struct source *source, const char *text)
{
    for (size_t ahead = 1; text != NULL; text = source_peek(source, ahead++))
        if (strpbrk(text, "{}") != NULL)
            return *strpbrk(text, "{}") == '}';
    return false;
}

/* The format */

enum {
    KEY_SIZE = 32,
    SIGN_WITHIN = 16,  /* bytes of a position's start stands a slash or a colon */
    OPENING_LINES = 10 /* that may come before JSON's first key */
};

/* Copies the word before a colon at the start of the line, and returns whether there is one. */
static bool read_key(const char *line, char key[KEY_SIZE])
{
    const size_t quote = *line == '"' || *line == '\'';
    size_t length = 0;
    for (line += quote; length < KEY_SIZE - 1 && (text_is_letter(*line) || *line == '_'); line++)
        key[length++] = *line;
    key[length] = '\0';
    line = text_skip_spaces(line + (quote && *line != '\0'));
    return length > 0 && *line == ':';
}

static bool is_known_key(const char *line, const struct reader_options *options)
{
    char key[KEY_SIZE];
    return read_key(line, key) && keys_know(key, options);
}

bool detect_position(const char *line)
{
    char start[POSITION_TEXT_SIZE];
    size_t length = 0;
    for (const char *at = line; *at != '\0' && length < sizeof start - 1; length++) {
        const size_t space = text_space(at);
        start[length] = *(space > 0 ? " " : at);
        at += space > 0 ? space : 1;
    }
    start[length] = '\0';
    return games_for_position(start) != NULL;
}

/* 2026/03/14 has too few rows to be a board. */
static bool begins_date(const char *line)
{
    size_t slashes = 0;
    for (size_t i = 0, length = lex_word(line); i < length; i++)
        slashes += line[i] == '/';
    return slashes == 2;
}

bool begins_position(const char *line)
{
    size_t length = 0;
    while (length < SIGN_WITHIN && strchr("/:", line[length]) == NULL)
        length++;
    if (length == SIGN_WITHIN || line[length] == '\0' || !detect_position(line) ||
        begins_date(line))
        return false;
    for (; length < POSITION_TEXT_SIZE && line[length] != '\0'; length++)
        if (text_is_digit(line[length]) || (line[length] == '/' && strspn(line, "pP/") > length))
            return true;
    return false;
}

/* A date such as 14.03.2026 or 14. March is no move number. */
static bool begins_numbered(const char *line)
{
    const size_t number = move_number_length(line);
    const char *rest = text_skip_spaces(line + number);
    const bool first = line[0] == '1' && !text_is_digit(line[1]);
    if (number == 0 || (move_number_length(rest) > 0 && rest == line + number))
        return false;
    return begins_move(rest) || *rest == '\0' || *rest == '.' ||
           (first && (!text_is_letter(rest[0]) || !text_is_letter(rest[1]) ||
                      strncmp(rest, "resign", strlen("resign")) == 0));
}

/* A table's first row, or any whose cells are parted by more than a space. */
static bool begins_table(const char *line)
{
    return begins_row(line) &&
           (begins_first_number(line) || line[strspn(line, "\"0123456789")] != ' ');
}

/* The beginnings that `--from lines` does not know. */
static enum format detect_rarer(const char *line, const struct reader_options *options)
{
    if (begins_table(line) || begins_setup(line) ||
        (*line == '"' && begins_numbered_move(line + 1)))
        return FORMAT_PDN;
    if (*line == '-' && text_space(line + 1) > 0 &&
        is_known_key(line + 1 + strspn(line + 1, " \t{"), options))
        return FORMAT_YAML;
    return (*line == '"' || *line == '*') && begins_move(line + 1) ? FORMAT_LINES : FORMAT_UNKNOWN;
}

enum format detect_line(const char *line, const struct reader_options *options)
{
    if (yaml_is_marker(line) || strncmp(line, "%YAML", strlen("%YAML")) == 0)
        return FORMAT_YAML;
    line = text_skip_spaces(line);
    if (begins_tag(line) || begins_numbered(line))
        return FORMAT_PDN;
    if (*line == '{') {
        const char *inside = text_skip_spaces(line + 1);
        return is_known_key(inside, options) ? FORMAT_YAML : FORMAT_PDN;
    }
    const char *standard = NULL;
    if ((detect_position(line) && !begins_date(line)) ||
        (begins_move(line) && lex_result(line, &standard) == 0))
        return FORMAT_LINES;
    if (is_known_key(line, options))
        return FORMAT_YAML;
    return !options_allow(options, REPAIR_LAYOUT) ? FORMAT_UNKNOWN : detect_rarer(line, options);
}

/* JSON, or YAML in its style: brackets, perhaps over several lines, and then a key. */
static bool opens_document(struct source *source, const char *text,
                           const struct reader_options *options)
{
    bool in_map = false;
    for (size_t ahead = 1; text != NULL && ahead <= OPENING_LINES;
         text = source_peek(source, ahead++)) {
        for (text = text_skip_spaces(text); *text == '{' || (*text == '[' && !in_map);
             text = text_skip_spaces(text + 1))
            in_map = *text == '{';
        char key[KEY_SIZE];
        if (*text != '\0' && *text != '#')
            return in_map && read_key(text, key) &&
                   (*text == '"' || keys_know(key, options) || strcmp(key, "players") == 0);
    }
    return false;
}

/* "[Event Practice]" is a tag, and "[My openings]" above one game a line is a title. */
static bool begins_unquoted_tags(struct source *source, const char *text,
                                 const struct reader_options *options)
{
    if (lex_tag_name(text) == 0 || !pdn_tag_is_alone(text))
        return false;
    if (pdn_tag_is_usual(text))
        return true;
    const char *next = source_peek(source, 1);
    return next != NULL && lex_tag_name(text_skip_spaces(next)) > 0 &&
           detect_line(next, options) != FORMAT_LINES;
}

static bool is_first_move(const char *text)
{
    struct move move;
    struct error error;
    bool legal = false;
    for (int i = 0; i < GAME_COUNT && !legal; i++)
        legal =
            move_read(games_at(i), &games_at(i)->rules.start, text, lex_word(text), &move, &error);
    return legal;
}

/* `detect_line`, with the beginnings that only the lines below can tell from a title. */
static enum format detect_start(struct source *source, const char *line,
                                const struct reader_options *options)
{
    const char *text = text_skip_spaces(line);
    if (!options_allow(options, REPAIR_LAYOUT))
        return detect_line(line, options);
    if ((*text == '{' || *text == '[') && opens_document(source, text, options))
        return FORMAT_YAML;
    if (layout_is_list(source, text, options))
        return FORMAT_LINES;
    const enum format format = detect_line(line, options);
    struct diagram diagram;
    if (format != FORMAT_UNKNOWN || *text == '#' || *text == '%')
        return format;
    if (begins_unquoted_tags(source, text, options) || layout_is_listing(source, text, &diagram))
        return FORMAT_PDN;
    if (layout_is_position(text, &diagram))
        return layout_label_is_title(source, options) && !layout_numbers_follow(source, options)
                   ? FORMAT_UNKNOWN
                   : FORMAT_LINES;
    const size_t label = layout_label(text);
    if (label == 0 || layout_label_is_title(source, options))
        return FORMAT_UNKNOWN;
    if (begins_numbered_move(text + label))
        return FORMAT_PDN;
    /* With one move it may be a score or a date. */
    return find_word(next_word(text + label), begins_move) != NULL || is_first_move(text + label)
               ? FORMAT_LINES
               : FORMAT_UNKNOWN;
}

/* How the files begin that Backrank does not read. */
static const struct foreign_format {
    const char *start, *name;
    bool
        quotes_games; /* a page may have games in it, where the others' notes only look like them */
} foreign_formats[] = {
    {"(;", "SGF", false},
    {"( ;", "SGF", false},
    {"<description>", "Raven Checkers' RCF", false},
    {"<setup>", "Raven Checkers' RCF", false},
    {"<?xml", "XML", true},
    {"<!DOCTYPE html", "HTML", true},
    {"<html", "HTML", true},
};

static const struct foreign_format *find_foreign(const char *text)
{
    text = text_skip_spaces(text);
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++)
        if (strncasecmp(text, foreign_formats[i].start, strlen(foreign_formats[i].start)) == 0)
            return &foreign_formats[i];
    return NULL;
}

bool detect_is_filler(const char *line)
{
    line = text_skip_spaces(line);
    return *line == '\0' ||
           ((*line == '`' || *line == '~') && line[1] == *line && line[2] == *line);
}

/* Lines that belong to the game if it turns out to be YAML, and are otherwise its title. */
struct undecided {
    struct buffer lines;
    size_t first_line;
    bool has_key;
};

static void skip_undecided(struct undecided *undecided, struct parsed_game *parsed)
{
    size_t number = undecided->first_line;
    for (const char *line = buffer_text(&undecided->lines); *line != '\0'; number++) {
        if (*line != '\n')
            parsed_skip_line(parsed, line, number);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    buffer_cut(&undecided->lines, 0);
    undecided->has_key = false;
}

/* Deals with a line above the first game. */
static void pass_over(struct undecided *undecided, struct parsed_game *parsed,
                      const struct source_line *line)
{
    char key[KEY_SIZE];
    const char *text = text_skip_spaces(line->text);
    const char *colon = read_key(line->text, key) ? strchr(text, ':') : NULL;
    const bool is_key = colon != NULL && (colon[1] == '\0' || text_space(colon + 1) > 0);
    const bool within_key = undecided->has_key && (text != line->text || *text == '-');
    if (*text == '#' || *text == '%')
        parsed_lose(parsed, LOSS_COMMENT);
    if ((is_key || within_key || *text == '#' || *text == '\0') &&
        undecided->lines.length < SOURCE_LIMIT) {
        if (undecided->lines.length == 0)
            undecided->first_line = line->number;
        buffer_add(&undecided->lines, line->text, *text != '\0' ? line->length : 0);
        buffer_add(&undecided->lines, "\n", 1);
        undecided->has_key = undecided->has_key || is_key;
        return;
    }
    skip_undecided(undecided, parsed);
    if (*text != '%' && *text != '\0')
        parsed_skip_line(parsed, text, line->number);
}

/* With a format given, PDN and lines each take the other's first line, which is moves either way.
 */
static bool begins_game(enum format found, enum format given)
{
    return found != FORMAT_UNKNOWN &&
           (given == FORMAT_UNKNOWN || (found == FORMAT_YAML) == (given == FORMAT_YAML));
}

enum format detect_format(struct source *source, struct parsed_game *parsed,
                          struct yaml_stream *yaml, const char **foreign)
{
    const enum format given = parsed->options.format;
    struct undecided undecided = {0};
    enum format format = FORMAT_UNKNOWN;
    const struct source_line *line = NULL;
    while (format == FORMAT_UNKNOWN && (line = source_next(source)) != NULL) {
        const struct foreign_format *other = *foreign == NULL && parsed_allows(parsed, REPAIR_HINTS)
                                                 ? find_foreign(line->text)
                                                 : NULL;
        if (other != NULL)
            *foreign = other->name;
        if (other != NULL && !other->quotes_games)
            break;
        const enum format found = detect_start(source, line->text, &parsed->options);
        if (begins_game(found, given))
            format = given != FORMAT_UNKNOWN ? given : found;
        else
            pass_over(&undecided, parsed, line);
    }
    if (line != NULL)
        source_again(source);
    if (format == FORMAT_YAML && undecided.has_key && !yaml_is_marker(line->text))
        yaml_stream_prime(yaml, buffer_text(&undecided.lines), undecided.first_line);
    else if (format == FORMAT_PDN || undecided.has_key)
        skip_undecided(&undecided, parsed);
    buffer_free(&undecided.lines);
    return format;
}
