#include "record/detect.h"

#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/keys.h"
#include "record/layout.h"
#include "record/lexeme.h"
#include "record/pdn_tags.h"

#include <string.h>
#include <strings.h>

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
    return reads_literally(options) ? FORMAT_UNKNOWN : detect_rarer(line, options);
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
    if (reads_literally(options))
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

static void skip_undecided(struct undecided *undecided, struct draft *draft)
{
    size_t number = undecided->first_line;
    for (const char *line = buffer_text(&undecided->lines); *line != '\0'; number++) {
        if (*line != '\n')
            draft_skip_line(draft, line, number);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    buffer_cut(&undecided->lines, 0);
    undecided->has_key = false;
}

/* Deals with a line above the first game. */
static void pass_over(struct undecided *undecided, struct draft *draft,
                      const struct source_line *line)
{
    char key[KEY_SIZE];
    const char *text = text_skip_spaces(line->text);
    const char *colon = read_key(line->text, key) ? strchr(text, ':') : NULL;
    const bool is_key = colon != NULL && (colon[1] == '\0' || text_space(colon + 1) > 0);
    const bool within_key = undecided->has_key && (text != line->text || *text == '-');
    if (*text == '#' || *text == '%')
        draft_lose(draft, LOSS_COMMENT);
    if ((is_key || within_key || *text == '#' || *text == '\0') &&
        undecided->lines.length < SOURCE_LIMIT) {
        if (undecided->lines.length == 0)
            undecided->first_line = line->number;
        buffer_add(&undecided->lines, line->text, *text != '\0' ? line->length : 0);
        buffer_add(&undecided->lines, "\n", 1);
        undecided->has_key = undecided->has_key || is_key;
        return;
    }
    skip_undecided(undecided, draft);
    if (*text != '%' && *text != '\0')
        draft_skip_line(draft, text, line->number);
}

/* With a format given, PDN and lines each take the other's first line, which is moves either way.
 */
static bool begins_game(enum format found, enum format given)
{
    return found != FORMAT_UNKNOWN &&
           (given == FORMAT_UNKNOWN || (found == FORMAT_YAML) == (given == FORMAT_YAML));
}

enum format detect_format(struct source *source, struct draft *draft, struct yaml_stream *yaml,
                          const char **foreign)
{
    const enum format given = draft->options.format;
    struct undecided undecided = {0};
    enum format format = FORMAT_UNKNOWN;
    const struct source_line *line = NULL;
    while (format == FORMAT_UNKNOWN && (line = source_next(source)) != NULL) {
        const struct foreign_format *other =
            *foreign == NULL && !draft_is_literal(draft) ? find_foreign(line->text) : NULL;
        if (other != NULL)
            *foreign = other->name;
        if (other != NULL && !other->quotes_games)
            break;
        const enum format found = detect_start(source, line->text, &draft->options);
        if (begins_game(found, given))
            format = given != FORMAT_UNKNOWN ? given : found;
        else
            pass_over(&undecided, draft, line);
    }
    if (line != NULL)
        source_again(source);
    if (format == FORMAT_YAML && undecided.has_key && !yaml_is_marker(line->text))
        yaml_stream_prime(yaml, buffer_text(&undecided.lines), undecided.first_line);
    else if (format == FORMAT_PDN || undecided.has_key)
        skip_undecided(&undecided, draft);
    buffer_free(&undecided.lines);
    return format;
}
