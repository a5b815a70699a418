/* Files are laid out in too many ways to trust a site, so the new text is read back among its
 * neighbours before it may replace the old. */
#include "record/splice.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"
#include "record/archive.h"
#include "record/site.h"

#include <assert.h>
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* What reading an excerpt through has shown, about one game that was looked for and about the rest.
 */
struct census {
    size_t games;
    size_t readable;
    uint64_t others;          /* a hash of every other game */
    uint64_t moves;           /* a hash of the game's main line, or 0 unless it is legal */
    unsigned losses;          /* of all the text */
    struct whereabouts place; /* the game's, or else the last one's */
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
    struct buffer old;    /* the excerpt's bytes, which are `file`'s */
    struct census census; /* of those */
    struct site site;     /* in those */
    struct buffer game;   /* in UTF-8 */
    struct buffer fitted; /* the same, shaped for its site and in the file's encoding */
};

static uint64_t hash_reading(const struct reading *reading)
{
    const struct record *record = &reading->record;
    if (reading->status == READING_UNREADABLE)
        return 1;
    return bits_mix(line_digest(&reading->main_line) + record->tag_count) + record->result +
           (uint64_t)reading->status * RESULT_COUNT;
}

static struct whereabouts whereabouts_of(const struct reading *reading)
{
    const struct yaml_value *map = reading->status != READING_UNREADABLE ? reading->document : NULL;
    return (struct whereabouts){.format = reading->format,
                                .span = reading->span,
                                .line = map != NULL ? map->line : 0,
                                .column = map != NULL ? map->column : 0};
}

/* `number` is counted within the text. */
static bool take_census(const struct buffer *text, struct reader_options options, size_t number,
                        struct census *census, struct error *error)
{
    options.reads_ahead = machine_cores() > 1;
    struct reader *reader = reader_open_memory(buffer_text(text), text->length, &options, error);
    if (reader == NULL)
        return false;
    *census = (struct census){0};
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        census->games++;
        census->readable += reading->status != READING_UNREADABLE;
        if (number == 0 || reading->number <= number)
            census->place = whereabouts_of(reading);
        if (reading->number != number)
            census->others = bits_mix(census->others + hash_reading(reading));
        else if (reading->status == READING_LEGAL)
            census->moves = line_digest(&reading->main_line);
    }
    census->losses = reader_losses(reader);
    census->place.encoding = options.encoding;
    census->line_end = reader_form(reader).line_end;
    const bool failed = reader_failed(reader, error) && !error_is(error, "no-game");
    reader_close(reader);
    return !failed;
}

static struct source *open_lines(const struct splice *splice, struct error *error)
{
    return site_open_lines(&splice->file, splice->options.encoding, error);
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
    struct census *census = &splice->census;
    splice->excerpt = site_excerpt(&splice->file, &splice->options, splice->number);
    const struct span span = splice->excerpt.span;
    const size_t before = splice->excerpt.games_before;
    splice->old = splice->file;
    splice->old.length = span.end - span.start;
    if (span.start > 0)
        splice->old.bytes += span.start;
    if (!take_census(&splice->old, splice->options,
                     splice->number > 0 ? splice->number - before : 0, census, error))
        return false;
    if (before + census->games < splice->number)
        return error_set(error, "no-game", "%s has no game %zu", path, splice->number);
    if (before + census->readable > 0)
        return true;
    /* Under a name for games, a title may be waiting for the first. */
    const bool blank = *text_skip_spaces(buffer_text(&splice->file)) == '\0';
    if (census->games > 0 || (!blank && format_of_ending(path) == FORMAT_UNKNOWN))
        return error_set(error, "no-game", "%s holds no game that Backrank can read", path);
    census->place.format = format_for_path(path);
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
                            .format = splice->census.place.format,
                            .layout = splice->site.braces ? LAYOUT_JSON_LINES : LAYOUT_USUAL};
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
    const struct site *site = &splice->site;
    const char *line_end = splice->census.line_end;
    if (!render(splice, error))
        return false;
    struct buffer text = {0};
    add_lines(&text, site->before, line_end, 0);
    for (size_t i = 0; site->is_item && i < site->margin; i++)
        buffer_add(&text, i == site->dash ? "-" : " ", 1);
    add_lines(&text, splice->game.bytes, line_end, site->margin);
    add_lines(&text, site->after, line_end, 0);
    const bool encoded = encode(splice, &text, error);
    buffer_free(&text);
    return encoded;
}

static bool prepare(struct splice *splice, struct error *error)
{
    return read_excerpt(splice, error) &&
           (splice->number > 0 ? site_of_game : site_after_last)(
               &splice->old, &splice->census.place, &splice->site, error) &&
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
        add_lines(&text, line->cut ? "" : "\n", splice->census.line_end, 0);
    }
    const bool failed = source_failed(source, error);
    source_close(source);
    buffer_free(&splice->file);
    splice->file = text;
    splice->options.encoding = "UTF-8";
    return !failed;
}

/* Adds the bytes with the fitted game in the place of the site, given where the excerpt is in them.
 */
static void add_spliced(const struct splice *splice, const struct buffer *bytes, size_t offset,
                        struct buffer *result)
{
    const size_t start = offset + splice->site.span.start;
    const size_t end = offset + splice->site.span.end;
    assert(start <= end && end <= bytes->length);
    buffer_add(result, buffer_text(bytes), start);
    buffer_add(result, splice->fitted.bytes, splice->fitted.length);
    buffer_add(result, buffer_text(bytes) + end, bytes->length - end);
}

static bool verify(const struct splice *splice, size_t number, struct error *error)
{
    const struct record *record = splice->record;
    struct buffer new = {0};
    struct census census = {0};
    struct line line = {0};
    add_spliced(splice, &splice->old, 0, &new);
    record_line(record, node_last(record->root), &line);
    const bool read =
        take_census(&new, splice->options, number - splice->excerpt.games_before, &census, error);
    const bool sound = read && census.moves == line_digest(&line) &&
                       census.others == splice->census.others &&
                       census.games == splice->census.games + (splice->number == 0);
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
    if (game->length == 0 || splice->census.place.format != FORMAT_PDN)
        return false;
    /* In any encoding, the first byte that is not zero tells. */
    const char *first = game->bytes;
    while (*first == '\0' && first + 1 < game->bytes + game->length)
        first++;
    return *first != '[' && ((splice->census.losses & LOSS_TEXT) != 0 ||
                             !site_is_plain_game(game->bytes, game->length));
}

/* Whether the old bytes all stay, so that the file need only grow. */
static bool only_grows(const struct splice *splice)
{
    return splice->site.before_next != NULL && splice->recoded.code == NULL &&
           S_ISREG(splice->replacement.file.old.st_mode);
}

/* Writes the file, and gives its digest. */
static bool write_spliced(struct splice *splice, uint64_t *digest, struct receipt *receipt,
                          struct error *error)
{
    struct replacement *replacement = &splice->replacement;
    replacement->writer.format = splice->census.place.format;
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

    const struct span alone = splice->site.alone;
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
    splice->site.before_next = NULL;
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
    splice->options.from = (struct landmark){0};
    const struct destination own = {
        .path = destination->path, .was_read = true, .options = destination->options};
    if (!replacement_begin(&splice->replacement, &own, error))
        return false;
    bool good = read_file(splice, error) &&
                (prepare(splice, error) ||
                 (error_is(error, "encoding") && recode(splice, error) && prepare(splice, error)));
    struct bookmark new = {splice->number, 0};
    if (new.number == 0)
        new.number = splice->excerpt.games_before + splice->census.games + 1;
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
    last->site.before = last->site.before_next;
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
    appender->follows = added && appender->last.site.before_next != NULL;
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
