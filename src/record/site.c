#include "record/site.h"

#include "base/text.h"
#include "record/lexeme.h"

#include <string.h>
#include <strings.h>

enum {
    END_OF_TEXT = 0x1a /* DOS programs end a file with it */
};

/* Skimming. A PDN file is cut before each run of tags. A piece that is plain is surely one game,
 * and the reader is asked about any other. */

static const char *after_line(const char *at, const char *end)
{
    const char *feed = memchr(at, '\n', (size_t)(end - at));
    return feed != NULL ? feed + 1 : end;
}

static const char *next_piece(const char *at, const char *end)
{
    while (at < end && *at == '[')
        at = after_line(at, end);
    for (; (at = memchr(at, '[', (size_t)(end - at))) != NULL; at++)
        if (at[-1] == '\n' && begins_tag(at))
            return at;
    return end;
}

/* Passes over tags that each fill a line. Returns NULL where they may be those of two games. */
static const char *skip_plain_tags(const char *first, const char *end)
{
    const size_t telling = strlen("[FEN"); /* as much of a name is compared */
    bool has_start = false;
    const char *at = first;
    while (at < end && *at == '[') {
        const char *next = after_line(at, end);
        const char *close = memchr(at, ']', (size_t)(next - at));
        const bool is_start = strncasecmp(at, "[FEN", telling) == 0;
        if (close == NULL || close[-1] != '"' || close + 1 + strspn(close + 1, "\r\n") < next ||
            !text_is_letter(at[1]) ||
            (has_start && (is_start || strncasecmp(at, first, telling) == 0)))
            return NULL;
        has_start = has_start || is_start;
        at = next;
    }
    return at;
}

/* Passes over two or more squares with a `-` or an `x` between them, or returns NULL. */
static const char *skip_plain_move(const char *at)
{
    for (bool joined = false;; joined = true, at++) {
        at += *at >= 'a' && *at <= 'h';
        if (!text_is_digit(*at))
            return NULL;
        at += 1 + text_is_digit(at[1]);
        if (*at != '-' && *at != 'x')
            return joined ? at : NULL;
    }
}

/* Only a 0, a 1 or a 2 that stands alone can begin a result in figures. */
static size_t plain_result_length(const char *at)
{
    const char *standard = NULL;
    return *at == '*' ? 1 : *at <= '2' && !text_is_digit(at[1]) ? lex_result(at, &standard) : 0;
}

/* Within its moves, only a result or a second move 1 can end a game. */
bool site_is_plain_game(const char *text, size_t length)
{
    const char *end = text + length;
    int depth = 0;
    int plies = 0;
    bool past_first = false;
    const char *at = skip_plain_tags(text, end);
    while (at != NULL && at < end && depth >= 0) {
        const char *after = at;
        while (text_is_digit(*after))
            after++;
        if (*at == ' ' || *at == '\n' || *at == '\r' || *at == '!' || *at == '?') {
            at++;
        } else if (after > at && *after == '.') {
            const bool is_first = *at == '0' || (*at == '1' && after == at + 1);
            if (depth == 0 && is_first && (past_first || plies > 1))
                return false;
            past_first = past_first || (depth == 0 && !is_first);
            for (at = after; *at == '.';)
                at++;
        } else if (*at == '{') {
            at = memchr(at, '}', (size_t)(end - at));
            at = at != NULL ? at + 1 : NULL;
        } else if (*at == '(' || *at == ')') {
            depth += *at++ == '(' ? 1 : -1;
        } else if (*at == '$') {
            at += 1 + strspn(at + 1, "0123456789");
        } else if (plain_result_length(at) > 0) {
            at += plain_result_length(at);
            return depth == 0 && at + strspn(at, " \r\n") >= end;
        } else {
            at = skip_plain_move(at);
            plies += depth == 0;
        }
    }
    return at != NULL && depth == 0 && plies > 0;
}

/* The games in a piece, or SIZE_MAX unless the tag after it surely begins one more. */
static size_t count_games(const char *piece, const char *next, const char *end,
                          const struct reader_options *options)
{
    /* An open comment may be closed further down. */
    for (const char *at = next; at > piece && at[-1] != '}'; at--)
        if (at[-1] == '{')
            return SIZE_MAX;
    struct reader *reader = reader_open_memory(piece, (size_t)(after_line(next, end) - piece),
                                               options, &(struct error){0});
    size_t games = SIZE_MAX;
    for (const struct reading *game; reader != NULL && (game = reader_next(reader)) != NULL;) {
        if (game->format == FORMAT_YAML)
            break;
        if (game->format == FORMAT_PDN && game->span.start == (size_t)(next - piece))
            games = game->number - 1;
    }
    reader_close(reader);
    return games;
}

struct excerpt site_excerpt(const struct buffer *file, const struct reader_options *options,
                            size_t number)
{
    const char *const start = buffer_text(file);
    const char *const end = start + file->length;
    struct excerpt excerpt = {.span.end = file->length};
    for (const char *piece = start, *next; (next = next_piece(piece, end)) < end; piece = next) {
        const size_t length = (size_t)(next - piece);
        /* The first piece tells the format. */
        const size_t games = piece > start && site_is_plain_game(piece, length)
                                 ? 1
                                 : count_games(piece, next, end, options);
        if (games == SIZE_MAX)
            break;
        if (number > 0 && excerpt.games_before + games >= number) {
            excerpt.span.end = (size_t)(after_line(next, end) - start);
            break;
        }
        excerpt.games_before += games;
        excerpt.span.start += length;
    }
    return excerpt;
}

/* Finding a game's place. */

/* Where the line's YAML begins, after any `---`; or NULL where it has none. */
static const char *content_of(const char *line)
{
    if (*line == '%' || strncmp(line, "```", 3) == 0)
        return NULL;
    const char *text = text_skip_spaces(line + (yaml_is_marker(line) ? 3 : 0));
    return *text != '\0' && *text != '#' ? text : NULL;
}

static size_t columns_before(const struct source_line *line, const char *at)
{
    return text_characters(line->text, (size_t)(at - line->text));
}

/* A map in braces ends with the brace that matches its first. */
static size_t end_of_braces(struct source *source, const struct source_line *line, const char *at)
{
    int depth = 0;
    bool quoted = false;
    while (line != NULL) {
        for (; *at != '\0'; at++) {
            if (quoted && *at == '\\' && at[1] != '\0')
                at++;
            else if (*at == '"')
                quoted = !quoted;
            else if (!quoted && *at == '{')
                depth++;
            else if (!quoted && *at == '}' && --depth == 0)
                return source_offset(source, columns_before(line, at) + 2);
        }
        line = source_next(source);
        at = line != NULL ? line->text : NULL;
    }
    return SIZE_MAX;
}

/* Any other map ends before the first line that begins further left. */
static size_t end_of_block(struct source *source, const struct source_line *line,
                           const struct whereabouts *game)
{
    size_t end = line->span.end;
    while ((line = source_next(source)) != NULL && line->span.end <= game->span.end) {
        const char *content = content_of(line->text);
        if (content != NULL && columns_before(line, content) + 1 < game->column)
            break;
        end = content != NULL ? line->span.end : end;
    }
    return end;
}

static void find_map(struct source *source, const struct whereabouts *game, struct site *site)
{
    const struct source_line *line = source_next(source);
    while (line != NULL && line->number < game->line)
        line = source_next(source);
    if (line == NULL)
        return;
    const char *at = line->text + text_prefix(line->text, game->column - 1);
    site->braces = *at == '{';
    site->margin = game->column - 1;
    site->span.start = source_offset(source, game->column);
    site->alone.start = site->braces ? site->span.start : line->span.start;
    const size_t end =
        site->braces ? end_of_braces(source, line, at) : end_of_block(source, line, game);
    site->span.end = site->alone.end = end != SIZE_MAX ? end : game->span.end;
}

struct source *site_open_lines(const struct buffer *file, const char *encoding, struct error *error)
{
    struct source *source = source_open_memory(buffer_text(file), file->length);
    if (source_set_encoding(source, encoding, error))
        return source;
    source_close(source);
    return NULL;
}

static bool close_lines(struct source *source, struct error *error)
{
    const bool failed = source_failed(source, error);
    source_close(source);
    return !failed;
}

bool site_of_game(const struct buffer *file, const struct whereabouts *game, struct site *site,
                  struct error *error)
{
    *site = (struct site){.span = game->span, .alone = game->span, .before = "", .after = ""};
    if (game->line == 0)
        return true;
    struct source *source = site_open_lines(file, game->encoding, error);
    if (source == NULL)
        return false;
    find_map(source, game, site);
    return close_lines(source, error);
}

/* How a file ends. */
struct file_ending {
    size_t end;      /* before any mark of the end of text */
    bool open_line;  /* the last line has no line end */
    bool blank_line; /* the last line is blank, or there is none */
    bool marker;     /* a `---` follows the last game */
    bool yaml_only;  /* some line is a marker or a remark, which JSON does not have */
    char opening;    /* the first character of the last game's YAML document, */
    size_t margin;   /* and the columns before it */
};

static bool read_tail(const struct buffer *file, const struct whereabouts *last,
                      struct file_ending *tail, struct error *error)
{
    struct source *source = site_open_lines(file, last->encoding, error);
    if (source == NULL)
        return false;
    *tail = (struct file_ending){.blank_line = true};
    for (const struct source_line *line; (line = source_next(source)) != NULL;) {
        const char *content = content_of(line->text);
        if (tail->opening == '\0' && content != NULL && line->span.end > last->span.start) {
            tail->opening = *content;
            tail->margin = columns_before(line, content);
        }
        if (yaml_is_marker(line->text) || content != NULL)
            tail->marker = content == NULL && *line->text == '-';
        if (yaml_is_marker(line->text) || *text_skip_spaces(line->text) == '#')
            tail->yaml_only = true;
        /* In any encoding, the first byte that is not zero tells what follows the line. */
        size_t next = line->span.end;
        while (next < file->length && file->bytes[next] == '\0')
            next++;
        const bool unended = next == file->length || file->bytes[next] == END_OF_TEXT;
        tail->end = unended ? line->span.end : file->length;
        tail->open_line = unended && line->length > 0;
        if (!unended || line->length > 0)
            tail->blank_line = *text_skip_spaces(line->text) == '\0';
    }
    return close_lines(source, error);
}

/* What parts a game from the text above it, after a line end that is not always wanted. */
static const char *parting(const struct whereabouts *last, const struct file_ending *tail)
{
    if (last->format == FORMAT_PDN && !tail->blank_line)
        return "\n\n";
    const bool follows_map = tail->opening != '\0' && (tail->opening != '{' || tail->yaml_only);
    return last->format == FORMAT_YAML && follows_map && !tail->marker ? "\n---\n" : "\n";
}

bool site_after_last(const struct buffer *file, const struct whereabouts *last, struct site *site,
                     struct error *error)
{
    struct file_ending tail;
    if (!read_tail(file, last, &tail, error))
        return false;
    const bool in_list = last->line > 0 && (tail.opening == '-' || tail.opening == '[');
    if (!in_list) {
        *site = (struct site){.span = {tail.end, tail.end},
                              .braces = last->line > 0 && tail.opening == '{',
                              .before = parting(last, &tail) + !tail.open_line,
                              .after = "\n"};
        const struct file_ending then = {.opening = site->braces ? '{' : '?',
                                         .yaml_only = tail.yaml_only};
        site->before_next = tail.end == file->length ? parting(last, &then) + 1 : NULL;
        return true;
    }
    if (!site_of_game(file, last, site, error))
        return false;
    site->is_item = tail.opening == '-';
    site->dash = tail.margin;
    site->before = site->is_item ? "\n" : ",\n";
    /* A remark may follow the last brace on its line. */
    site->span.start = site->span.end = site->is_item ? last->span.end : site->span.end;
    return true;
}
