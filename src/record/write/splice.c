/* Changes one game of a file, or adds one. Files are laid out in too many ways to trust a slot,
 * so the new text is read back among its neighbours before it may replace the old. */
#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"
#include "record/read/lexer.h"
#include "record/write/replacement.h"

#include <assert.h>
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What a reader has told of a game's place. With no game, only the first two are set. */
struct game_place {
    enum format format;
    const char *encoding;
    struct span span;    /* in YAML, of the whole document, which may be a list of games */
    size_t line, column; /* of a YAML game's map, or 0 */
};

/* Where in a file's bytes a game's text goes, and in what shape. */
struct slot {
    struct span span;   /* the bytes that give way; empty where a game is added */
    struct span alone;  /* those bytes, with what it takes to read them apart from the others */
    bool braces;        /* YAML is to be written as JSON, on one line */
    size_t margin;      /* spaces before each line but the first */
    const char *before; /* these two are written round the game, with no margin */
    const char *after;
    const char *before_next; /* `before` for a further game, if this one ends the file; or NULL */
    bool is_item;            /* the first line has the margin too, with a dash at `dash` in it */
    size_t dash;
};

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

/* Whether the text is one game in PDN's own layout, with nothing that is odd in any way.  Within
 * its moves, only a result or a second move 1 can end a game. */
static bool is_plain_game(const char *text, size_t length)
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

struct excerpt splice_excerpt(const struct buffer *file, const struct reader_options *options,
                              size_t number)
{
    const char *const start = buffer_text(file);
    const char *const end = start + file->length;
    struct excerpt excerpt = {.span.end = file->length};
    for (const char *piece = start, *next; (next = next_piece(piece, end)) < end; piece = next) {
        const size_t length = (size_t)(next - piece);
        /* The first piece tells the format. */
        const size_t games = piece > start && is_plain_game(piece, length)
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

/* Finding a game's place */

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
                           const struct game_place *game)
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

static void find_map(struct source *source, const struct game_place *game, struct slot *slot)
{
    const struct source_line *line = source_next(source);
    while (line != NULL && line->number < game->line)
        line = source_next(source);
    if (line == NULL)
        return;
    const char *at = line->text + text_prefix(line->text, game->column - 1);
    slot->braces = *at == '{';
    slot->margin = game->column - 1;
    slot->span.start = source_offset(source, game->column);
    slot->alone.start = slot->braces ? slot->span.start : line->span.start;
    const size_t end =
        slot->braces ? end_of_braces(source, line, at) : end_of_block(source, line, game);
    slot->span.end = slot->alone.end = end != SIZE_MAX ? end : game->span.end;
}

/* The bytes as lines. The encoding may be NULL. Returns NULL on failure. */
static struct source *open_buffer_lines(const struct buffer *file, const char *encoding,
                                        struct error *error)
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

/* The slot of this game. */
static bool slot_of_game(const struct buffer *file, const struct game_place *game,
                         struct slot *slot, struct error *error)
{
    *slot = (struct slot){.span = game->span, .alone = game->span, .before = "", .after = ""};
    if (game->line == 0)
        return true;
    struct source *source = open_buffer_lines(file, game->encoding, error);
    if (source == NULL)
        return false;
    find_map(source, game, slot);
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

static bool read_tail(const struct buffer *file, const struct game_place *last,
                      struct file_ending *tail, struct error *error)
{
    struct source *source = open_buffer_lines(file, last->encoding, error);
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
        const bool unended = next == file->length || buffer_text(file)[next] == END_OF_TEXT;
        tail->end = unended ? line->span.end : file->length;
        tail->open_line = unended && line->length > 0;
        if (!unended || line->length > 0)
            tail->blank_line = *text_skip_spaces(line->text) == '\0';
    }
    return close_lines(source, error);
}

/* What parts a game from the text above it, after a line end that is not always wanted. */
static const char *parting(const struct game_place *last, const struct file_ending *tail)
{
    if (last->format == FORMAT_PDN && !tail->blank_line)
        return "\n\n";
    const bool follows_map = tail->opening != '\0' && (tail->opening != '{' || tail->yaml_only);
    return last->format == FORMAT_YAML && follows_map && !tail->marker ? "\n---\n" : "\n";
}

/* The slot of one more game, given the last. */
static bool slot_after_last(const struct buffer *file, const struct game_place *last,
                            struct slot *slot, struct error *error)
{
    struct file_ending tail;
    if (!read_tail(file, last, &tail, error))
        return false;
    const bool in_list = last->line > 0 && (tail.opening == '-' || tail.opening == '[');
    if (!in_list) {
        *slot = (struct slot){.span = {tail.end, tail.end},
                              .braces = last->line > 0 && tail.opening == '{',
                              .before = parting(last, &tail) + !tail.open_line,
                              .after = "\n"};
        const struct file_ending then = {.opening = slot->braces ? '{' : '?',
                                         .yaml_only = tail.yaml_only};
        slot->before_next = tail.end == file->length ? parting(last, &then) + 1 : NULL;
        return true;
    }
    if (!slot_of_game(file, last, slot, error))
        return false;
    slot->is_item = tail.opening == '-';
    slot->dash = tail.margin;
    slot->before = slot->is_item ? "\n" : ",\n";
    /* A remark may follow the last brace on its line. */
    slot->span.start = slot->span.end = slot->is_item ? last->span.end : slot->span.end;
    return true;
}

/* Splicing */

/* What reading an excerpt through has shown, about one game that was looked for and about the rest.
 */
struct summary {
    size_t games;
    size_t readable;
    uint64_t others;         /* a hash of every other game */
    uint64_t moves;          /* a hash of the game's main line, or 0 unless it is legal */
    unsigned losses;         /* of all the text */
    struct game_place place; /* the game's, or else the last one's */
    const char *line_end;
};

struct splice {
    const char *path;
    struct reader_options options; /* with the file's encoding, once it is known */
    const struct record *record;
    size_t number;                   /* of the game that gives way, or 0 to append */
    const struct bookmark *expected; /* has the digest that the file must have; or NULL */
    struct replacement replacement;
    struct buffer file;
    struct error recoded; /* says why the file has become UTF-8; its code is NULL unless it has */

    struct excerpt excerpt;
    struct buffer old;      /* the excerpt's bytes, which are `file`'s */
    struct summary summary; /* of those */
    struct slot slot;       /* in those */
    struct buffer game;     /* in UTF-8 */
    struct buffer fitted;   /* the same, shaped for its slot and in the file's encoding */
};

static uint64_t hash_reading(const struct reading *reading)
{
    const struct record *record = &reading->record;
    if (reading->status == READING_UNREADABLE)
        return 1;
    return bits_mix(line_digest(&reading->main_line) + record->tag_count) + record->result +
           (uint64_t)reading->status * RESULT_COUNT;
}

static struct game_place place_of(const struct reading *reading)
{
    const struct yaml_value *map = reading->status != READING_UNREADABLE ? reading->document : NULL;
    return (struct game_place){.format = reading->format,
                               .span = reading->span,
                               .line = map != NULL ? map->line : 0,
                               .column = map != NULL ? map->column : 0};
}

/* `number` is counted within the text. */
static bool summarise(const struct buffer *text, struct reader_options options, size_t number,
                      struct summary *summary, struct error *error)
{
    options.reads_ahead = machine_cores() > 1;
    struct reader *reader = reader_open_memory(buffer_text(text), text->length, &options, error);
    if (reader == NULL)
        return false;
    *summary = (struct summary){0};
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        summary->games++;
        summary->readable += reading->status != READING_UNREADABLE;
        if (number == 0 || reading->number <= number)
            summary->place = place_of(reading);
        if (reading->number != number)
            summary->others = bits_mix(summary->others + hash_reading(reading));
        else if (reading->status == READING_LEGAL)
            summary->moves = line_digest(&reading->main_line);
    }
    summary->losses = reader_losses(reader);
    summary->place.encoding = options.encoding;
    summary->line_end = reader_form(reader).line_end;
    const bool failed = reader_failed(reader, error) && !error_is(error, "no-game");
    reader_close(reader);
    return !failed;
}

static struct source *open_lines(const struct splice *splice, struct error *error)
{
    return open_buffer_lines(&splice->file, splice->options.encoding, error);
}

/* An excerpt cannot tell it. The file's first line that is not ASCII does, or else its first. */
static bool find_encoding(struct splice *splice, struct error *error)
{
    const struct buffer *file = &splice->file;
    size_t ascii = 0;
    for (uint64_t word = 0; ascii < file->length; ascii += sizeof word) {
        if (file->length - ascii >= sizeof word)
            memcpy(&word, file->bytes + ascii, sizeof word);
        else
            memcpy(&word, file->bytes + ascii, file->length - ascii);
        if ((word & UINT64_C(0x8080808080808080)) != 0)
            break;
    }
    const size_t enough = ascii < file->length ? ascii + sizeof(uint64_t) : 0;
    struct source *source = open_lines(splice, error);
    if (source == NULL)
        return false;
    for (const struct source_line *line;
         (line = source_next(source)) != NULL && line->span.end < enough;)
        continue;
    splice->options.encoding = source_form(source).encoding;
    source_close(source);
    return true;
}

static bool is_as_expected(const struct splice *splice)
{
    if (splice->expected->digest == 0)
        return splice->number == 0 && splice->file.length == 0;
    return file_digest_bytes(&splice->file) == splice->expected->digest;
}

static bool read_file(struct splice *splice, struct error *error)
{
    if (splice->replacement.file.direct)
        return error_set(error, "cannot-write", "cannot write into %s: it is no regular file",
                         splice->path);
    if (!file_read_old(&splice->replacement.file, &splice->file, error))
        return false;
    if (splice->expected != NULL && !is_as_expected(splice))
        return error_set(error, "changed", "%s has changed since this game was read from it",
                         splice->path);
    return find_encoding(splice, error);
}

static bool read_excerpt(struct splice *splice, struct error *error)
{
    const char *path = splice->path;
    struct summary *summary = &splice->summary;
    splice->excerpt = splice_excerpt(&splice->file, &splice->options, splice->number);
    const struct span span = splice->excerpt.span;
    const size_t before = splice->excerpt.games_before;
    splice->old = splice->file;
    splice->old.length = span.end - span.start;
    if (span.start > 0)
        splice->old.bytes += span.start;
    if (!summarise(&splice->old, splice->options, splice->number > 0 ? splice->number - before : 0,
                   summary, error))
        return false;
    if (before + summary->games < splice->number)
        return error_set(error, "no-game", "%s has no game %zu", path, splice->number);
    if (before + summary->readable > 0)
        return true;
    /* Under a name for games, a title may be waiting for the first. */
    const bool blank = *text_skip_spaces(buffer_text(&splice->file)) == '\0';
    if (summary->games > 0 || (!blank && format_of_ending(path) == FORMAT_UNKNOWN))
        return error_set(error, "no-game", "%s holds no game that Backrank can read", path);
    summary->place.format = format_for_path(path);
    return replacement_check(&(struct destination){.path = path}, error);
}

/* Adds lines with the file's line ends, each but the first after a margin. */
static void add_lines(struct buffer *text, const char *lines, const char *line_end, size_t margin)
{
    for (const char *end; (end = strchr(lines, '\n')) != NULL; lines = end + 1) {
        buffer_add(text, lines, (size_t)(end - lines));
        buffer_add(text, line_end, strlen(line_end));
        for (size_t i = 0; i < margin; i++)
            buffer_add(text, " ", 1);
    }
    buffer_add(text, lines, strlen(lines));
}

/* Makes `game` the record's text, without its last line end. */
static bool render(struct splice *splice, struct error *error)
{
    char *game = NULL;
    size_t length = 0;
    struct writer writer = {.stream = memory_stream_open(&game, &length),
                            .format = splice->summary.place.format,
                            .layout = splice->slot.braces ? LAYOUT_JSON_LINES : LAYOUT_USUAL};
    const bool added = writer_add(&writer, splice->record, error);
    memory_stream_close(writer.stream);
    buffer_cut(&splice->game, 0);
    if (added) {
        assert(length > 0 && game[length - 1] == '\n');
        buffer_add(&splice->game, game, length - 1);
    }
    free(game);
    return added;
}

/* Makes `fitted` the text in the file's encoding, or fails with the code "encoding". */
static bool encode(struct splice *splice, const struct buffer *text, struct error *error)
{
    const char *encoding = splice->options.encoding;
    const size_t size = text->length * sizeof(uint32_t) + 1;
    char *encoded = xmalloc(size);
    char *from = text->bytes;
    char *to = encoded;
    size_t left = text->length;
    size_t room = size;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    const bool opened = (intptr_t)converter != -1;
    const bool exact = opened && iconv(converter, &from, &left, &to, &room) == 0 &&
                       iconv(converter, NULL, NULL, &to, &room) == 0;
    if (opened)
        iconv_close(converter);
    buffer_cut(&splice->fitted, 0);
    buffer_add(&splice->fitted, encoded, size - room);
    free(encoded);
    return exact ||
           error_set(error, "encoding",
                     "its encoding: %s cannot hold this game's letters, so it is now UTF-8",
                     encoding);
}

static bool fit(struct splice *splice, struct error *error)
{
    const struct slot *slot = &splice->slot;
    const char *line_end = splice->summary.line_end;
    if (!render(splice, error))
        return false;
    struct buffer text = {0};
    add_lines(&text, slot->before, line_end, 0);
    for (size_t i = 0; slot->is_item && i < slot->margin; i++)
        buffer_add(&text, i == slot->dash ? "-" : " ", 1);
    add_lines(&text, splice->game.bytes, line_end, slot->margin);
    add_lines(&text, slot->after, line_end, 0);
    const bool encoded = encode(splice, &text, error);
    buffer_free(&text);
    return encoded;
}

static bool prepare(struct splice *splice, struct error *error)
{
    return read_excerpt(splice, error) &&
           (splice->number > 0 ? slot_of_game : slot_after_last)(
               &splice->old, &splice->summary.place, &splice->slot, error) &&
           fit(splice, error);
}

/* Turns the file's bytes into UTF-8, for the reason that `error` gives. */
static bool recode(struct splice *splice, struct error *error)
{
    splice->recoded = *error;
    struct source *source = open_lines(splice, error);
    if (source == NULL)
        return false;
    struct buffer text = {0};
    /* Whoever named the old encoding may do so again, and only a mark overrules that. */
    if (splice->replacement.options.encoding != NULL)
        buffer_add(&text, "\ufeff", strlen("\ufeff"));
    for (const struct source_line *line; (line = source_next(source)) != NULL;) {
        buffer_add(&text, line->text, line->length);
        add_lines(&text, line->cut ? "" : "\n", splice->summary.line_end, 0);
    }
    const bool failed = source_failed(source, error);
    source_close(source);
    buffer_free(&splice->file);
    splice->file = text;
    splice->options.encoding = "UTF-8";
    return !failed;
}

/* Adds the bytes with the fitted game in the place of the slot, given where the excerpt is in them.
 */
static void add_spliced(const struct splice *splice, const struct buffer *bytes, size_t offset,
                        struct buffer *result)
{
    const size_t start = offset + splice->slot.span.start;
    const size_t end = offset + splice->slot.span.end;
    assert(start <= end && end <= bytes->length);
    buffer_add(result, buffer_text(bytes), start);
    buffer_add(result, splice->fitted.bytes, splice->fitted.length);
    buffer_add(result, buffer_text(bytes) + end, bytes->length - end);
}

static bool verify(const struct splice *splice, size_t number, struct error *error)
{
    const struct record *record = splice->record;
    struct buffer new = {0};
    struct summary summary = {0};
    struct line line = {0};
    add_spliced(splice, &splice->old, 0, &new);
    record_line(record, node_last(record->root), &line);
    const bool read =
        summarise(&new, splice->options, number - splice->excerpt.games_before, &summary, error);
    const bool sound = read && summary.moves == line_digest(&line) &&
                       summary.others == splice->summary.others &&
                       summary.games == splice->summary.games + (splice->number == 0);
    line_free(&line);
    buffer_free(&new);
    return sound || (read && error_set(error, "layout",
                                       "%s is laid out so that this game cannot be written into it "
                                       "and read back",
                                       splice->path));
}

/* Moves with no tags may be a table or a page of a book, and text above them its heading. */
static bool loses_layout(const struct splice *splice, const struct buffer *game)
{
    if (game->length == 0 || splice->summary.place.format != FORMAT_PDN)
        return false;
    /* In any encoding, the first byte that is not zero tells. */
    const char *first = game->bytes;
    while (*first == '\0' && first + 1 < game->bytes + game->length)
        first++;
    return *first != '[' &&
           ((splice->summary.losses & LOSS_TEXT) != 0 || !is_plain_game(game->bytes, game->length));
}

/* Whether the old bytes all stay, so that the file need only grow. */
static bool only_grows(const struct splice *splice)
{
    return splice->slot.before_next != NULL && splice->recoded.code == NULL &&
           S_ISREG(splice->replacement.file.old.st_mode);
}

/* Writes the file, and gives its digest. */
static bool write_spliced(struct splice *splice, uint64_t *digest, struct receipt *receipt,
                          struct error *error)
{
    struct replacement *replacement = &splice->replacement;
    replacement->writer.format = splice->summary.place.format;
    if (only_grows(splice)) {
        *receipt = (struct receipt){.format = replacement->writer.format};
        buffer_add(&splice->file, splice->fitted.bytes, splice->fitted.length);
        *digest = file_digest_bytes(&splice->file);
        return file_append(&replacement->file, &splice->fitted, true, error);
    }
    struct buffer new = {0};
    add_spliced(splice, &splice->file, splice->excerpt.span.start, &new);
    *digest = file_digest_bytes(&new);
    fwrite(buffer_text(&new), 1, new.length, replacement->file.stream);
    buffer_free(&new);

    const struct span alone = splice->slot.alone;
    const struct buffer old = splice->number == 0
                                  ? (struct buffer){0}
                                  : (struct buffer){.bytes = splice->old.bytes + alone.start,
                                                    .length = alone.end - alone.start};
    const struct exchange exchange = {&old, &splice->game,
                                      splice->recoded.code != NULL ? splice->recoded.message
                                      : loses_layout(splice, &old) ? "its layout"
                                                                   : NULL};
    replacement->options.format = replacement->writer.format;
    replacement->options.game = splice->record->game;
    replacement->options.encoding = splice->options.encoding;
    return replacement_commit_exchange(replacement, &exchange, receipt, error);
}

/* Writes every game anew. Where one has a fault, it leaves the error as it is. */
static bool write_anew(struct splice *splice, uint64_t *digest, struct receipt *receipt,
                       struct error *error)
{
    struct replacement *replacement = &splice->replacement;
    struct reader *reader = reader_open(splice->path, &replacement->options, error);
    bool good = reader != NULL;
    for (const struct reading *game; good && (game = reader_next(reader)) != NULL;)
        good = game->number == splice->number
                   ? replacement_add(replacement, splice->record, error)
                   : game->status == READING_LEGAL &&
                         replacement_add(replacement, &game->record, error);
    good = good && !reader_failed(reader, error) &&
           (splice->number > 0 || replacement_add(replacement, splice->record, error)) &&
           replacement_commit(replacement, receipt, error);
    reader_close(reader);
    *digest = file_digest(splice->path);
    splice->slot.before_next = NULL;
    return good;
}

/* `splice` is zeroed but for `number` and `expected`. Call `release` afterwards. */
static bool run(struct splice *splice, const struct destination *destination,
                const struct record *record, struct bookmark *bookmark, struct receipt *receipt,
                struct error *error)
{
    splice->path = destination->path;
    splice->record = record;
    splice->options = destination->options;
    splice->options.main_line_only = true;
    splice->options.from = (struct checkpoint){0};
    const struct destination own = {
        .path = destination->path, .was_read = true, .options = destination->options};
    if (!replacement_begin(&splice->replacement, &own, error))
        return false;
    bool good = read_file(splice, error) &&
                (prepare(splice, error) ||
                 (error_is(error, "encoding") && recode(splice, error) && prepare(splice, error)));
    struct bookmark new = {splice->number, 0};
    if (new.number == 0)
        new.number = splice->excerpt.games_before + splice->summary.games + 1;
    if (good && verify(splice, new.number, error))
        good = write_spliced(splice, &new.digest, receipt, error);
    else
        good = good && error_is(error, "layout") && write_anew(splice, &new.digest, receipt, error);
    if (good)
        *bookmark = new;
    replacement_abandon(&splice->replacement);
    buffer_free(&splice->file);
    return good;
}

static void release(struct splice *splice)
{
    buffer_free(&splice->game);
    buffer_free(&splice->fitted);
    *splice = (struct splice){0};
}

bool splice_replace(const struct destination *destination, const struct record *record,
                    struct bookmark *bookmark, struct receipt *receipt, struct error *error)
{
    struct splice splice = {.number = bookmark->number, .expected = bookmark};
    const bool good = run(&splice, destination, record, bookmark, receipt, error);
    release(&splice);
    return good;
}

bool splice_append(const struct destination *destination, const struct record *record,
                   struct bookmark *bookmark, struct receipt *receipt, struct error *error)
{
    struct splice splice = {0};
    const bool good = run(&splice, destination, record, bookmark, receipt, error);
    release(&splice);
    return good;
}

struct appender {
    struct destination destination;
    struct replacement first; /* for the first game; or for all, where the file is direct */
    struct splice last;       /* of the last game that was spliced */
    bool follows;             /* the next game may go straight after that one and its successors */
};

struct appender *appender_open(const struct destination *destination, struct error *error)
{
    struct appender *appender = xcalloc(1, sizeof *appender);
    appender->destination = *destination;
    struct replacement *first = &appender->first;
    if (strcmp(destination->path, "-") == 0) {
        first->writer = (struct writer){.stream = stdout, .format = FORMAT_YAML};
        first->file.direct = first->file.shares_stdout = true;
    } else if (!replacement_check(destination, error) ||
               !replacement_begin(first, destination, error)) {
        free(appender);
        return NULL;
    } else if (destination->was_read && !first->file.direct) {
        replacement_abandon(first);
    }
    return appender;
}

bool appender_prints(const struct appender *appender)
{
    return appender != NULL && appender->first.file.shares_stdout;
}

/* Adds the game as the last was added, without reading the file, if nobody else has touched it. */
static bool follow(struct splice *last, const struct record *record, struct error *error)
{
    last->record = record;
    last->slot.before = last->slot.before_next;
    return fit(last, error) && file_append(&last->replacement.file, &last->fitted, false, error);
}

bool appender_add(struct appender *appender, const struct record *record, struct receipt *receipt,
                  struct error *error)
{
    struct replacement *first = &appender->first;
    *receipt = (struct receipt){0};
    if (first->file.direct)
        return writer_add(&first->writer, record, error) &&
               ((fflush(first->writer.stream) == 0 && !ferror(first->writer.stream)) ||
                error_set(error, "cannot-write", "cannot write %s: %s",
                          appender_prints(appender) ? "the games" : first->file.path,
                          strerror(errno)));
    if (first->file.stream != NULL)
        return replacement_add(first, record, error) && replacement_commit(first, receipt, error);
    if (appender->follows && follow(&appender->last, record, error))
        return true;
    struct bookmark bookmark;
    release(&appender->last);
    const bool added =
        run(&appender->last, &appender->destination, record, &bookmark, receipt, error);
    appender->follows = added && appender->last.slot.before_next != NULL;
    return added;
}

void appender_close(struct appender *appender)
{
    if (appender == NULL)
        return;
    replacement_abandon(&appender->first);
    release(&appender->last);
    free(appender);
}
