/* Reading has two halves. The parser (parse_*.c) turns text into tokens and plays no move, so it
 * can run ahead in a thread of its own. The replay (replay*.c) then settles what only the moves
 * can tell, and builds the tree. */
#include "record/read/reader.h"

#include "base/memory.h"
#include "base/words.h"
#include "record/read/parse.h"
#include "record/read/replay.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

/* The parser, for whatever format the text has */

struct parser {
    struct reader_options options;
    struct source *source;
    struct yaml_stream *yaml;
    struct pdn_parser pdn;
    enum format format;
    struct checkpoint checkpoint;   /* the last so far */
    bool was_readable;              /* the last game */
    size_t games;                   /* so far */
    const struct game *game_before; /* of the last that had one, or NULL */
    const char *foreign; /* the format that the file begins like, if Backrank reads no such */
};

/* Takes over the source, even where it fails. `parser` is zeroed, and stays where it is. */
static bool parser_open(struct parser *parser, struct source *source,
                        const struct reader_options *options, struct error *error)
{
    parser->source = parser->pdn.source = source;
    parser->yaml = yaml_stream_open(source);
    if (options != NULL)
        parser->options = *options;
    if (parser->options.referee)
        parser->format = FORMAT_LINES;
    if (options_allow(&parser->options, REPAIR_DIRECTION_MARKS))
        source_set_filter(source, blank_direction_marks, &parser->pdn);
    if (parser->options.unlimited)
        source_lift_limit(source);
    source_set_stop(source, parser->options.stop);
    return source_set_encoding(source, parser->options.encoding, error);
}

static bool parse_game(struct parser *parser, struct parsed_game *parsed)
{
    if (parser->format == FORMAT_UNKNOWN)
        parser->format = detect_format(parser->source, parsed, parser->yaml, &parser->foreign);
    parsed->reading.format = parser->format;
    switch (parser->format) {
    case FORMAT_YAML:
        source_set_filter(parser->source, NULL, NULL);
        return parse_yaml(parser->yaml, parsed);
    case FORMAT_PDN:
        return parse_pdn(&parser->pdn, parsed);
    case FORMAT_LINES:
        return parse_lines(&parser->pdn, parsed);
    case FORMAT_UNKNOWN:
        break;
    }
    return false;
}

/* Passes over the games before the checkpoint of the options, where the source can. */
static void go_to_checkpoint(struct parser *parser)
{
    const struct checkpoint *from = &parser->options.from;
    if (source_next(parser->source) == NULL)
        return;
    source_again(parser->source);
    if (!source_skip_to(parser->source, from->offset, from->line))
        return;
    parser->games = from->number - 1;
    parser->format = from->format;
    parser->pdn.begun = true;
}

/* The next line, unless the next game's reading hangs on what came before it. */
static struct checkpoint next_checkpoint(struct parser *parser)
{
    const struct pdn_parser *pdn = &parser->pdn;
    if (parser->games == 0 || !parser->was_readable || pdn->is_list ||
        (pdn->rest != NULL && pdn->rest_place.column > 1))
        return (struct checkpoint){0};
    if (pdn->rest != NULL)
        return (struct checkpoint){parser->games + 1, pdn->rest_place.line,
                                   source_offset(parser->source, 1), parser->format};
    const struct source_line *line = source_next(parser->source);
    if (line == NULL)
        return (struct checkpoint){0};
    source_again(parser->source);
    return (struct checkpoint){parser->games + 1, line->number, line->span.start, parser->format};
}

/* Fills in a parsed game, which is zeroed or was used before, and gives it its game. At the end it
 * returns false, and the parsed game tells only of the text that followed the last game. */
static bool parser_next(struct parser *parser, struct parsed_game *parsed)
{
    struct source *source = parser->source;
    if (parser->games == 0 && parser->options.from.number > 1)
        go_to_checkpoint(parser);
    const size_t mended = source_repaired_lines(source);
    const bool assumed = source_form(source).assumed;
    struct error error;
    parsed_reset(parsed);
    parsed->options = parser->options;
    parsed->source = source;
    parsed->game_before = parser->game_before;
    const struct checkpoint checkpoint = next_checkpoint(parser);
    const bool found = parse_game(parser, parsed) && !source_failed(source, &error);
    parser->format = parsed->reading.format;
    parsed->form = source_form(source);
    parsed->progress = source_progress(source);
    if (source_repaired_lines(source) > mended)
        parsed_lose(parsed, LOSS_CHARACTER);
    /* A game that is guessed at says so itself. This is for the text between games. */
    if (parsed->form.assumed && !assumed)
        parsed_lose(parsed, LOSS_ENCODING);
    if (!found) {
        if (parsed->token_count > 0)
            parsed_lose(parsed, LOSS_TEXT);
        return false;
    }
    parsed->reading.number = ++parser->games;
    /* The games of a YAML list were all read with its first. */
    if (checkpoint.number > 0 && checkpoint.offset <= parsed->reading.span.start)
        parser->checkpoint = checkpoint;
    parsed->reading.checkpoint = parser->checkpoint;
    parser->was_readable = parsed_readable(parsed);
    if (parsed_readable(parsed)) {
        identify_game(parsed);
        parser->game_before = parsed->reading.record.game;
    }
    return true;
}

/* After the end, and given its last parsed game: as `reader_failed`. */
static bool parser_failed(const struct parser *parser, const struct parsed_game *last,
                          struct error *error)
{
    const struct reader_options *options = &parser->options;
    if (source_failed(parser->source, error))
        return true;
    if (parser->games > 0 || options->referee)
        return false;
    if (parser->foreign != NULL)
        return !error_set(error, "no-game",
                          "the file is %s, which Backrank does not read; it reads PDN, YAML and "
                          "one game a line",
                          parser->foreign);
    error_set(error, "no-game", "the file holds no game");
    if (options->format != FORMAT_UNKNOWN)
        error_append(error, " in %s; without --from, its content tells the format",
                     format_name(options->format));
    else if (last->reading.warnings.count > 0)
        error_append(error, ": no line begins with `game:`, a tag, a move number, a position or a "
                            "move");
    for (const struct fault *fault = last->warnings;
         fault < last->warnings + last->reading.warnings.count; fault++) {
        if (error_is(&fault->error, "unplayed")) {
            error_append(error, ". In line %zu, %s", fault->error.line, fault->error.message);
            break;
        }
    }
    return true;
}

/* Parsing ahead in a second thread */

struct read_ahead;

enum {
    BUNDLES = 4,
    BUNDLE_GAMES = 32,      /* so that the threads seldom meet */
    BUNDLE_BYTES = 1 << 16, /* of the file; with large games a bundle has fewer */
};

struct bundle {
    struct parsed_game games[BUNDLE_GAMES];
    size_t count;
    bool is_last; /* its last parsed game is the one that tells of the end */
};

struct read_ahead {
    struct parser *parser;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t filled, emptied; /* bundles so far; under the lock, as `stopping` is */
    bool stopping;
    size_t taken; /* parsed games, of the bundle that is being emptied */
    struct bundle bundles[BUNDLES];
};

static void fill_bundle(struct parser *parser, struct bundle *bundle)
{
    /* Only a large game can have ended the bundle early, and its memory must not pile up. */
    if (bundle->count > 0 && bundle->games[bundle->count - 1].text.capacity > BUNDLE_BYTES)
        parsed_free(&bundle->games[bundle->count - 1]);
    bundle->count = 0;
    for (size_t bytes = 0;
         bundle->count < BUNDLE_GAMES && bytes < BUNDLE_BYTES && !bundle->is_last;) {
        struct parsed_game *parsed = &bundle->games[bundle->count++];
        bundle->is_last = !parser_next(parser, parsed);
        bytes += parsed->reading.span.end - parsed->reading.span.start;
    }
}

/* Counts a bundle as filled, and waits for room. Returns false to stop. */
static bool hand_over(struct read_ahead *ahead, bool is_last)
{
    pthread_mutex_lock(&ahead->lock);
    ahead->filled++;
    pthread_cond_signal(&ahead->changed);
    while (!is_last && !ahead->stopping && ahead->filled - ahead->emptied == BUNDLES)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    const bool goes_on = !is_last && !ahead->stopping;
    pthread_mutex_unlock(&ahead->lock);
    return goes_on;
}

static void *parse_ahead(void *context)
{
    struct read_ahead *ahead = context;
    struct bundle *bundle = NULL;
    do {
        bundle = &ahead->bundles[ahead->filled % BUNDLES];
        fill_bundle(ahead->parser, bundle);
    } while (hand_over(ahead, bundle->is_last));
    return NULL;
}

/* The parser is the thread's until its last parsed game has been taken, or `read_ahead_stop`. Its
 * source must never wait for input. Returns NULL where no thread can be had. */
static struct read_ahead *read_ahead_start(struct parser *parser)
{
    struct read_ahead *ahead = xcalloc(1, sizeof *ahead);
    ahead->parser = parser;
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    if (pthread_create(&ahead->thread, NULL, parse_ahead, ahead) == 0)
        return ahead;
    free(ahead);
    return NULL;
}

/* As `parser_next`, and not to be called again after the end. The parsed game holds until the next.
 */
static bool read_ahead_next(struct read_ahead *ahead, struct parsed_game **parsed)
{
    struct bundle *bundle = &ahead->bundles[ahead->emptied % BUNDLES];
    if (ahead->taken == 0 || ahead->taken == bundle->count) {
        pthread_mutex_lock(&ahead->lock);
        ahead->emptied += ahead->taken > 0;
        pthread_cond_signal(&ahead->changed);
        while (ahead->filled == ahead->emptied)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
        pthread_mutex_unlock(&ahead->lock);
        bundle = &ahead->bundles[ahead->emptied % BUNDLES];
        ahead->taken = 0;
    }
    assert(ahead->taken < bundle->count);
    *parsed = &bundle->games[ahead->taken++];
    return !bundle->is_last || ahead->taken < bundle->count;
}

/* Ends the thread and frees the parsed games. Accepts NULL. */
static void read_ahead_stop(struct read_ahead *ahead)
{
    if (ahead == NULL)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->stopping = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    pthread_cond_destroy(&ahead->changed);
    pthread_mutex_destroy(&ahead->lock);
    for (struct bundle *bundle = ahead->bundles; bundle < ahead->bundles + BUNDLES; bundle++)
        for (size_t i = 0; i < BUNDLE_GAMES; i++)
            parsed_free(&bundle->games[i]);
    free(ahead);
}

/* The reader */

enum {
    GAMES_BEFORE_THREAD = 64 /* a short file is not worth one */
};

struct reader {
    struct parser parser;
    struct read_ahead *ahead; /* or NULL while the parser runs in this thread */
    struct replay replay;
    struct parsed_game *parsed; /* the last one: `own`, or one that was read ahead */
    struct parsed_game own;
    size_t games;
    unsigned losses;
    bool ended;
};

static struct reader *reader_new(struct source *source, const struct reader_options *options,
                                 struct error *error)
{
    if (source == NULL)
        return NULL;
    struct reader *reader = xcalloc(1, sizeof *reader);
    reader->parsed = &reader->own;
    if (parser_open(&reader->parser, source, options, error)) {
        reader->own.form = source_form(source);
        return reader;
    }
    reader_close(reader);
    return NULL;
}

struct reader *reader_open(const char *path, const struct reader_options *options,
                           struct error *error)
{
    return reader_new(source_open(path, error), options, error);
}

struct reader *reader_open_memory(const void *bytes, size_t length,
                                  const struct reader_options *options, struct error *error)
{
    return reader_new(source_open_memory(bytes, length), options, error);
}

void reader_close(struct reader *reader)
{
    if (reader == NULL)
        return;
    read_ahead_stop(reader->ahead);
    parsed_free(&reader->own);
    pdn_tags_free(&reader->parser.pdn.tags);
    yaml_stream_close(reader->parser.yaml);
    source_close(reader->parser.source);
    free(reader);
}

/* A YAML game points into its stream, and a pipe may keep a thread waiting for ever. */
static bool can_read_ahead(const struct reader *reader)
{
    const struct parsed_game *parsed = reader->parsed;
    return parsed->options.reads_ahead && parsed->reading.format != FORMAT_YAML &&
           parsed->progress > 0;
}

struct reading *reader_next(struct reader *reader)
{
    if (reader->ended)
        return NULL;
    if (reader->games == GAMES_BEFORE_THREAD && can_read_ahead(reader))
        reader->ahead = read_ahead_start(&reader->parser);
    /* One line's memory serves every parsed game. */
    const struct line line = reader->parsed->reading.main_line;
    reader->parsed->reading.main_line = (struct line){0};
    reader->ended = reader->ahead != NULL ? !read_ahead_next(reader->ahead, &reader->parsed)
                                          : !parser_next(&reader->parser, reader->parsed);
    struct reading *reading = &reader->parsed->reading;
    reading->main_line = line;
    if (!reader->ended) {
        reader->games++;
        replay_game(&reader->replay, reader->parsed);
    }
    reader->losses |= reading->losses;
    return reader->ended ? NULL : reading;
}

unsigned reader_losses(const struct reader *reader)
{
    return reader->losses;
}

struct source_form reader_form(const struct reader *reader)
{
    return reader->parsed->form;
}

void losses_append(struct error *error, unsigned losses)
{
    static const char *const names[] = {
        "a title or other text",
        "`%` or `#` comments",
        "unknown keys",
        "an unreadable game",
        "the moves from an illegal one on",
        "an overruled result",
        "control characters or stray bytes",
        "its own move numbers",
        "letters in an encoding that was guessed",
    };
    _Static_assert(LOSS_ENCODING == 1 << (COUNT_OF(names) - 1), "each loss has a name");
    int named = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if ((losses >> i & 1) != 0)
            error_append(error, "%s%s", words_joint(named++, bits_count(losses), " and "),
                         names[i]);
}

bool reader_failed(const struct reader *reader, struct error *error)
{
    return reader->ended && parser_failed(&reader->parser, reader->parsed, error);
}

double reader_progress(const struct reader *reader)
{
    return reader->parsed->progress;
}

struct reading *reader_seek(struct reader *reader, size_t number, struct error *error)
{
    for (struct reading *reading; (reading = reader_next(reader)) != NULL;)
        if (reading->number == number)
            return reading;
    const size_t count = reader->games;
    if (!reader_failed(reader, error))
        error_set(error, "no-game", "there is no game %zu; the file holds %zu game%s", number,
                  count, words_plural(count));
    return NULL;
}

struct record reading_take(struct reading *reading)
{
    const struct record record = reading->record;
    reading->record = (struct record){.game = record.game};
    return record;
}

bool reading_accept(const struct reading *reading, struct error *error)
{
    if (reading->status != READING_LEGAL)
        *error = fault_describe(&reading->errors.faults[0]);
    return reading->status == READING_LEGAL;
}

struct error fault_describe(const struct fault *fault)
{
    struct error error = fault->error;
    if (fault->ply > 0) {
        error.message[0] = '\0';
        error_append(&error, "ply %d, %s: %s", fault->ply, fault->move, fault->error.message);
    }
    return error;
}
