#include "base/source.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_SIZE = 1 << 16,
    BINARY_SHARE = 16, /* one byte in ten of random data is a control; text has next to none */
    STOP_MILLISECONDS = 100,
    END_OF_TEXT = 0x1a /* DOS programs end a file with it */
};

/* Encodings. Turning one into UTF-8 is iconv's job. */

/* How an encoding writes ASCII: all that must be known to find the ends of lines. */
struct units {
    const char *name; /* of the Unicode encoding that has them */
    size_t size;      /* 1, 2 or 4 bytes */
    size_t low;       /* which of those holds the character; the others are zero */
    const char *mark; /* the byte-order mark */
    size_t mark_length;
};

struct encoding {
    const struct units *units;
    const char *name;  /* or NULL while the file has shown nothing but ASCII */
    iconv_t converter; /* to UTF-8, once there is a name */
};

/* UTF-32LE's mark begins with UTF-16LE's, so it comes first. */
static const struct units encoding_units[] = {
    {"UTF-8", 1, 0, "\xef\xbb\xbf", 3},    {"UTF-32LE", 4, 0, "\xff\xfe\0\0", 4},
    {"UTF-32BE", 4, 3, "\0\0\xfe\xff", 4}, {"UTF-16LE", 2, 0, "\xff\xfe", 2},
    {"UTF-16BE", 2, 1, "\xfe\xff", 2},
};

#define ENCODING_UNDECIDED ((struct encoding){.units = &encoding_units[0]})

/* The character in a unit where that is ASCII, and otherwise one that is not. */
static char encoding_ascii(const struct units *units, const char *unit)
{
    if (units->size == 1)
        return *unit;
    for (size_t i = 0; i < units->size; i++)
        if (i != units->low && unit[i] != '\0')
            return '\x80';
    return unit[units->low];
}

static void encoding_free(struct encoding *encoding)
{
    if (encoding->name != NULL)
        iconv_close(encoding->converter);
    encoding->name = NULL;
}

/* Adds the bytes as UTF-8 until `text` is `most` long, and returns how many it took. A unit that
 * makes no sense becomes U+FFFD, and sets `*broken`. */
static size_t encoding_decode(const struct encoding *encoding, char *bytes, size_t length,
                              size_t most, struct buffer *text, bool *broken)
{
    size_t left = length;
    iconv(encoding->converter, NULL, NULL, NULL, NULL);
    while (text->length < most) {
        char part[1 << 12];
        char *end = part;
        size_t room = most - text->length < sizeof part ? most - text->length : sizeof part;
        /* A last call with no input gives up a letter that was waiting for an accent. */
        const bool last = left == 0;
        const bool stopped =
            iconv(encoding->converter, last ? NULL : &bytes, &left, &end, &room) == SIZE_MAX;
        const bool full = stopped && errno == E2BIG;
        buffer_add(text, part, (size_t)(end - part));
        if (last || (full && end == part))
            break;
        if (stopped && !full && text->length < most) {
            const size_t skipped = left < encoding->units->size ? left : encoding->units->size;
            buffer_add_code(text, TEXT_REPLACEMENT);
            bytes += skipped;
            left -= skipped;
            *broken = true;
        }
    }
    return length - left;
}

static bool open_converter(struct encoding *encoding, const char *name)
{
    /* To iconv, no name is the locale's, and what follows a slash allows it to drop letters. */
    if (*name == '\0' || strchr(name, '/') != NULL)
        return false;
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return false;
    encoding_free(encoding);
    encoding->name = name;
    encoding->converter = converter;
    return true;
}

/* Whether the encoding ends a line in the units that it has been given. */
static bool has_its_units(const struct encoding *encoding)
{
    char line_end[TEXT_MAX_BYTES] = {0};
    struct buffer text = {0};
    bool broken = false;
    line_end[encoding->units->low] = '\n';
    encoding_decode(encoding, line_end, encoding->units->size, SIZE_MAX, &text, &broken);
    const bool has = text.length == 1 && text.bytes[0] == '\n';
    buffer_free(&text);
    return has;
}

/* Makes it the encoding of this name, which must outlive it. Fails with the code "usage". */
static bool encoding_choose(struct encoding *encoding, const char *name, struct error *error)
{
    if (!open_converter(encoding, name))
        return error_set(error, "usage",
                         "there is no encoding '%s'; name one that `iconv -l` lists, such as "
                         "WINDOWS-1251",
                         name);
    for (size_t i = 0; i < COUNT_OF(encoding_units); i++) {
        const struct units *units = encoding->units = &encoding_units[i];
        /* Under a name such as UTF-16, whoever writes into the file would add a second mark. */
        if (has_its_units(encoding) && (units->size == 1 || open_converter(encoding, units->name)))
            return true;
    }
    return error_set(error, "usage", "the encoding %s does not end its lines as ASCII does", name);
}

static bool begins(const char *bytes, size_t length, const char *mark, size_t mark_length)
{
    return length >= mark_length && memcmp(bytes, mark, mark_length) == 0;
}

/* The encoding that a file's first bytes declare, or NULL. */
static const char *encoding_declared(const char *bytes, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(encoding_units); i++)
        if (begins(bytes, length, encoding_units[i].mark, encoding_units[i].mark_length))
            return encoding_units[i].name;
    /* In no other text is every second byte zero. */
    if (length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3])
        return bytes[0] != '\0' ? "UTF-16LE" : "UTF-16BE";
    return NULL;
}

/* What a file that begins so is in place of text, as "a PDF document", or NULL. */
static const char *encoding_foreign(const char *bytes, size_t length)
{
    static const struct {
        const char *mark;
        const char *kind;
    } kinds[] = {
        {"\x1f\x8b", "packed with gzip"},
        {"PK\3\4", "a zip archive or an office document"},
        {"\x28\xb5\x2f\xfd", "packed with Zstandard"},
        {"\3757zXZ", "packed with xz"},
        {"7z\xbc\xaf", "a 7-Zip archive"},
        {"Rar!\x1a", "a RAR archive"},
        {"\xd0\xcf\x11\xe0", "a Word or Excel document"},
        {"\x89PNG", "a PNG picture"},
        {"\xff\xd8\xff", "a JPEG picture"},
        {"%PDF-", "a PDF document"},
        {"{\\rtf", "an RTF document"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (begins(bytes, length, kinds[i].mark, strlen(kinds[i].mark)))
            return kinds[i].kind;
    return NULL;
}

/* The state of a source */

/* A place in the input, and the line that ends there. */
struct line_cursor {
    size_t at;         /* in the chunk */
    size_t offset;     /* of `at`, in the input */
    bool after_return; /* so a line feed that comes next ends no line */

    struct source_line line;
    struct buffer gathered; /* the line as it came */
    size_t first;           /* its first byte after any byte-order mark */
    bool plain;             /* it is printable ASCII, and so needs no cleaning */
    struct buffer decoded;  /* in UTF-8; empty where it was ASCII */
    struct buffer cleaned;  /* and with its control characters replaced */
    bool repaired;
};

struct source {
    int file;                      /* or -1 */
    const char *memory;            /* where there is no file */
    size_t size;                   /* of the whole input, or 0 where unknown */
    char name[ERROR_MESSAGE_SIZE]; /* of the file, for an error */
    const atomic_bool *stop;       /* or NULL */
    size_t limit;
    size_t consumed;
    size_t controls; /* in what was consumed, counting only the reads that held a zero byte */
    bool begun, ended;

    struct encoding encoding;
    bool keeps_ascii;    /* so a line of it needs no decoding */
    bool assumed;        /* nothing named the encoding, and it is not UTF-8 */
    struct buffer chunk; /* read, and not yet passed by `here` */
    source_filter *filter;
    const void *filter_context;

    struct line_cursor here, ahead;
    struct found_column {
        size_t number, gathered, decoded; /* the last two are places in those buffers of `here` */
    } column;                             /* the last that `source_offset` found */
    bool again;
    bool dropping; /* the rest of a line that was cut */

    const char *line_end;
    size_t repaired;
    struct error failure; /* with a NULL code while all is well */
};

/* Opening and closing */

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static struct source *source_new(int file, const char *memory, size_t size)
{
    struct source *source = xcalloc(1, sizeof *source);
    source->file = file;
    source->memory = memory;
    source->size = size;
    source->limit = SOURCE_LIMIT;
    source->encoding = ENCODING_UNDECIDED;
    source->keeps_ascii = true;
    return source;
}

static bool cannot_read(const char *path, int cause, struct error *error)
{
    return error_set(error, "cannot-read", "cannot read %s: %s", path, strerror(cause));
}

struct source *source_open(const char *path, struct error *error)
{
    const int file = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                            : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    const bool opened = file >= 0 && fstat(file, &status) == 0;
    if (!opened || S_ISDIR(status.st_mode)) {
        cannot_read(path, opened ? EISDIR : errno, error);
        if (file >= 0)
            close(file);
        return NULL;
    }
    struct source *source =
        source_new(file, NULL, S_ISREG(status.st_mode) ? (size_t)status.st_size : 0);
    snprintf(source->name, sizeof source->name, "%s", path);
    return source;
}

struct source *source_open_memory(const void *bytes, size_t length)
{
    return source_new(-1, bytes, length);
}

bool source_check_encoding(const char *name, struct error *error)
{
    struct encoding encoding = ENCODING_UNDECIDED;
    const bool known = name == NULL || encoding_choose(&encoding, name, error);
    encoding_free(&encoding);
    return known;
}

bool source_set_encoding(struct source *source, const char *name, struct error *error)
{
    if (name == NULL)
        return true;
    source->keeps_ascii = strcmp(name, "UTF-8") == 0 || strcmp(name, "WINDOWS-1252") == 0;
    return encoding_choose(&source->encoding, name, error);
}

void source_set_stop(struct source *source, const atomic_bool *stop)
{
    source->stop = stop;
}

void source_lift_limit(struct source *source)
{
    source->limit = SIZE_MAX;
}

size_t source_limit(const struct source *source)
{
    return source->limit;
}

static void free_cursor(struct line_cursor *cursor)
{
    buffer_free(&cursor->gathered);
    buffer_free(&cursor->decoded);
    buffer_free(&cursor->cleaned);
}

void source_close(struct source *source)
{
    if (source == NULL)
        return;
    if (source->file >= 0)
        close(source->file);
    encoding_free(&source->encoding);
    buffer_free(&source->chunk);
    free_cursor(&source->here);
    free_cursor(&source->ahead);
    free(source);
}

/* Reading chunks of bytes */

/* A pipe may keep a read waiting for ever, and the signal that sets the flag does not end one. */
static bool await_input(struct source *source)
{
    struct pollfd input = {.fd = source->file, .events = POLLIN};
    while (source->stop != NULL) {
        if (*source->stop)
            return error_set(&source->failure, "interrupted", "interrupted");
        const int ready = source->size > 0 || input.fd < 0 ? 1 : poll(&input, 1, STOP_MILLISECONDS);
        if (ready > 0 || (ready < 0 && errno != EINTR))
            break;
    }
    return true;
}

/* Returns the bytes that it put into the room, which are none at the end and on failure. */
static size_t read_into(struct source *source, char room[CHUNK_SIZE])
{
    if (source->file < 0) {
        const size_t length = smaller(CHUNK_SIZE, source->size - source->consumed);
        if (length > 0)
            memcpy(room, source->memory + source->consumed, length);
        return length;
    }
    ssize_t got = 0;
    do
        got = read(source->file, room, CHUNK_SIZE);
    while (got < 0 && errno == EINTR);
    if (got < 0)
        cannot_read(source->name, errno, &source->failure);
    return got < 0 ? 0 : (size_t)got;
}

/* Adds the next of the input to the chunk. */
static void read_more(struct source *source)
{
    struct buffer *chunk = &source->chunk;
    char *bytes = array_reserve(chunk->bytes, &chunk->capacity, chunk->length + CHUNK_SIZE + 1, 1);
    const size_t length = await_input(source) ? read_into(source, bytes + chunk->length) : 0;
    chunk->bytes = bytes;
    chunk->length += length;
    bytes[chunk->length] = '\0';
    source->consumed += length;
    source->ended = length == 0;
}

/* A byte-order mark is surer than a name that was given for many files. */
static void read_beginning(struct source *source)
{
    const struct buffer *chunk = &source->chunk;
    /* A short first line on a pipe must not be kept waiting. */
    while (!source->ended && chunk->length < TEXT_MAX_BYTES &&
           strpbrk(buffer_text(chunk), "\r\n") == NULL)
        read_more(source);
    const char *foreign = encoding_foreign(chunk->bytes, chunk->length);
    if (foreign != NULL)
        error_set(&source->failure, "no-game", "the file is %s, not plain text", foreign);
    source_set_encoding(source, encoding_declared(chunk->bytes, chunk->length), &source->failure);
    source->begun = true;
}

/* Ends the reading of what is plainly no text, since a device may give that for ever. `fresh` is
 * where the last read begins in the chunk, which itself begins with a whole unit. */
static void refuse_binary(struct source *source, size_t fresh)
{
    const struct buffer *chunk = &source->chunk;
    const struct units *units = source->encoding.units;
    if (memchr(buffer_text(chunk) + fresh, '\0', chunk->length - fresh) == NULL)
        return;
    for (size_t at = fresh - fresh % units->size; at + units->size <= chunk->length;
         at += units->size) {
        const unsigned char byte = (unsigned char)encoding_ascii(units, chunk->bytes + at);
        source->controls += byte < '\t' || (byte > '\r' && byte < ' ') ? units->size : 0;
    }
    if (source->consumed >= CHUNK_SIZE && source->controls > source->consumed / BINARY_SHARE)
        error_set(&source->failure, "no-game", "the file is binary data, not plain text");
}

/* Drops what has been read of the chunk, and adds to it. Returns false at the end. */
static bool refill(struct source *source)
{
    struct buffer *chunk = &source->chunk;
    const size_t used = source->here.at;
    const size_t kept = chunk->length - used;
    if (source->ended)
        return false;
    if (used > 0)
        memmove(chunk->bytes, chunk->bytes + used, kept);
    buffer_cut(chunk, kept);
    source->here.at = 0;
    source->ahead.at -= smaller(used, source->ahead.at);
    if (source->begun)
        read_more(source);
    else
        read_beginning(source);
    if (source->failure.code == NULL)
        refuse_binary(source, kept);
    return chunk->length > kept && source->failure.code == NULL;
}

/* Whether so many bytes follow the cursor, once more has been read if need be. */
static bool have(struct source *source, const struct line_cursor *cursor, size_t bytes)
{
    while (source->chunk.length - cursor->at < bytes)
        if (!refill(source))
            return false;
    return true;
}

/* Finding the ends of lines */

static bool is_printable(char byte)
{
    return byte >= ' ' && byte <= '~';
}

/* Passes over printable ASCII a word at a time. */
static const char *skip_printable(const char *text, const char *end)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (size_t words = (size_t)(end - text) / sizeof ones; words > 0; words--) {
        uint64_t word = 0;
        memcpy(&word, text, sizeof word);
        /* A byte below the space borrows, and one above the tilde has or gains its top bit. */
        if (((word - ones * ' ') | word | (word + ones)) & ones * 0x80)
            break;
        text += sizeof word;
    }
    while (text < end && is_printable(*text))
        text++;
    return text;
}

/* Takes what the chunk has of the line, and returns whether that is the last of it. A line past the
 * limit is cut before a bracket if one comes soon, so that an archive on one line keeps its tags.
 */
static bool gather_part(struct source *source, struct line_cursor *cursor)
{
    const struct units *units = source->encoding.units;
    const char *start = source->chunk.bytes + cursor->at;
    const size_t left = smaller(source->chunk.length - cursor->at, CHUNK_SIZE);
    const char *end = start + (left & ~(units->size - 1));
    const size_t limit = source->limit;
    const bool too_long =
        cursor->gathered.length > limit && cursor->gathered.length / units->size > limit;
    const char *stop = too_long || units->size > 1 ? start : skip_printable(start, end);
    char found = '\0';
    for (; stop < end; stop += units->size) {
        found = encoding_ascii(units, stop);
        if (is_printable(found) && !(too_long && found == '['))
            continue;
        if (found == '\n' || found == '\r' || found == '[')
            break;
        cursor->plain = false;
    }
    const size_t length = (size_t)(stop - start);
    buffer_add(&cursor->gathered, start, length);
    cursor->at += length;
    cursor->offset += length;
    cursor->line.span.end = cursor->offset;
    if (stop == end || found == '[') {
        cursor->line.cut = stop < end || (too_long && cursor->gathered.length / units->size >
                                                          limit + 2 * (size_t)CHUNK_SIZE);
        return cursor->line.cut;
    }
    cursor->after_return = found == '\r';
    stop += units->size;
    if (source->line_end == NULL)
        source->line_end = found == '\n'                                       ? "\n"
                           : stop < end && encoding_ascii(units, stop) != '\n' ? "\r"
                                                                               : "\r\n";
    cursor->at += units->size;
    cursor->offset += units->size;
    return true;
}

/* Returns false where no line is left. */
static bool gather(struct source *source, struct line_cursor *cursor)
{
    buffer_cut(&cursor->gathered, 0);
    cursor->plain = true;
    if (!source->begun)
        refill(source);
    const struct units *units = source->encoding.units;
    while (have(source, cursor, units->size)) {
        const bool skip =
            cursor->after_return && encoding_ascii(units, source->chunk.bytes + cursor->at) == '\n';
        cursor->after_return = false;
        if (skip) {
            cursor->at += units->size;
            cursor->offset += units->size;
            continue;
        }
        if (cursor->gathered.length == 0)
            cursor->line.span = (struct span){cursor->offset, cursor->offset};
        if (gather_part(source, cursor))
            return true;
    }
    cursor->repaired = cursor->at < source->chunk.length; /* the input ends within a unit */
    return cursor->gathered.length > 0;
}

/* Making a line clean UTF-8 */

/* What is beyond ASCII in some bytes, after which a NUL stands. */
struct tally {
    size_t utf8;  /* characters */
    size_t other; /* bytes that are part of none */
};

static void count_beyond_ascii(struct tally *tally, const char *bytes, size_t length)
{
    uint32_t code = 0;
    for (size_t at = 0, taken = 0; at < length; at += taken + (taken == 0)) {
        taken = text_decode(bytes + at, &code);
        tally->utf8 += taken > 1;
        tally->other += taken == 0;
    }
}

/* The first line that is not ASCII settles the encoding of the whole input. So that one stray byte
 * does not, what follows it has a say too, unless that may have to be waited for. */
static void settle_encoding(struct source *source, const struct line_cursor *cursor)
{
    struct tally tally = {0};
    count_beyond_ascii(&tally, cursor->gathered.bytes + cursor->first,
                       cursor->gathered.length - cursor->first);
    if (tally.utf8 + tally.other == 0)
        return;
    if (source->size > 0) {
        have(source, cursor, CHUNK_SIZE + TEXT_MAX_BYTES);
        count_beyond_ascii(&tally, source->chunk.bytes + cursor->at,
                           smaller(source->chunk.length - cursor->at, CHUNK_SIZE));
    }
    source->assumed = tally.other >= tally.utf8;
    source_set_encoding(source, source->assumed ? "WINDOWS-1252" : "UTF-8", &source->failure);
}

/* Files get joined into one, so any line may have the marks of a file's beginning and end. */
static void trim_marks(const struct units *units, struct line_cursor *cursor)
{
    struct buffer *gathered = &cursor->gathered;
    while (gathered->length > 0 &&
           encoding_ascii(units, gathered->bytes + gathered->length - units->size) == END_OF_TEXT) {
        buffer_cut(gathered, gathered->length - units->size);
        cursor->line.span.end -= units->size;
    }
    while (gathered->length - cursor->first >= units->mark_length &&
           memcmp(gathered->bytes + cursor->first, units->mark, units->mark_length) == 0)
        cursor->first += units->mark_length;
    cursor->line.span.start += cursor->first;
}

static void clean(struct source *source, struct line_cursor *cursor)
{
    trim_marks(source->encoding.units, cursor);
    if (source->encoding.name == NULL)
        settle_encoding(source, cursor);
    char *text = cursor->gathered.bytes + cursor->first;
    size_t length = cursor->gathered.length - cursor->first;
    bool broken = false;
    if (source->encoding.name != NULL && length > 0) {
        encoding_decode(&source->encoding, text, length, SIZE_MAX, &cursor->decoded, &broken);
        cursor->line.guessed = broken || (source->assumed && cursor->decoded.length > length);
        text = cursor->decoded.bytes;
        length = cursor->decoded.length;
        if (source->filter != NULL)
            source->filter(text, source->filter_context);
    }
    buffer_add_scrubbed(&cursor->cleaned, text, length);
    const char *cleaned = buffer_text(&cursor->cleaned);
    if (broken || (strstr(cleaned, "\ufffd") != NULL && strcmp(cleaned, text) != 0))
        cursor->repaired = true;
}

static const struct source_line *advance(struct source *source, struct line_cursor *cursor)
{
    cursor->line = (struct source_line){.number = cursor->line.number + !cursor->line.cut};
    cursor->first = 0;
    cursor->repaired = false;
    if (source->failure.code != NULL || !gather(source, cursor))
        return NULL;
    const struct buffer *text = &cursor->gathered;
    cursor->plain = cursor->plain && source->keeps_ascii;
    if (!cursor->plain) {
        buffer_cut(&cursor->decoded, 0);
        buffer_cut(&cursor->cleaned, 0);
        clean(source, cursor);
        text = &cursor->cleaned;
    }
    cursor->line.text = buffer_text(text);
    cursor->line.length = text->length;
    return source->failure.code == NULL ? &cursor->line : NULL;
}

/* Moving through the lines */

const struct source_line *source_next(struct source *source)
{
    struct line_cursor *here = &source->here;
    if (source->again) {
        source->again = false;
        return &here->line;
    }
    while (source->dropping && here->line.cut) {
        here->line.cut = false;
        gather(source, here);
    }
    source->dropping = false;
    const struct source_line *line = advance(source, here);
    source->column.number = SIZE_MAX;
    source->repaired += here->repaired;
    return line;
}

const char *source_peek(struct source *source, size_t distance)
{
    const struct line_cursor *here = &source->here;
    struct line_cursor *ahead = &source->ahead;
    assert(distance == 1 || ahead->line.number + 1 == here->line.number + distance);
    if (distance == 1) {
        ahead->at = here->at;
        ahead->offset = here->offset;
        ahead->after_return = here->after_return;
        ahead->line = here->line;
    }
    if (ahead->line.cut || (ahead->at - here->at) / source->encoding.units->size > SOURCE_LIMIT)
        return NULL;
    const struct source_line *line = advance(source, ahead);
    return line != NULL ? line->text : NULL;
}

void source_set_filter(struct source *source, source_filter *filter, const void *context)
{
    source->filter = filter;
    source->filter_context = context;
}

void source_again(struct source *source)
{
    source->again = true;
}

void source_drop_line(struct source *source)
{
    source->dropping = true;
}

bool source_skip_to(struct source *source, size_t offset, size_t number)
{
    struct line_cursor *here = &source->here;
    assert(source->begun && number > 0);
    /* Standard input need not have begun at the start of its file. */
    const off_t step = (off_t)offset - (off_t)source->consumed;
    if (offset >= source->size || (source->file >= 0 && lseek(source->file, step, SEEK_CUR) < 0))
        return false;
    buffer_cut(&source->chunk, 0);
    source->consumed = here->offset = offset;
    source->controls = here->at = 0;
    source->ended = source->again = source->dropping = here->after_return = false;
    here->line = (struct source_line){.number = number - 1};
    return true;
}

size_t source_offset(struct source *source, size_t column)
{
    const struct line_cursor *here = &source->here;
    const size_t length = here->gathered.length - here->first;
    if (here->plain || here->decoded.length == 0)
        return here->line.span.start + smaller(column - 1, length);
    /* A whole archive may be on one line, so the search goes on from the last column. */
    struct found_column *found = &source->column;
    if (column < found->number)
        *found = (struct found_column){.number = 1};
    const size_t from = found->decoded;
    for (; found->number < column && found->decoded < here->decoded.length; found->number++)
        do
            found->decoded++;
        while (text_is_continuation(here->decoded.bytes[found->decoded]));
    struct buffer text = {0};
    found->gathered +=
        encoding_decode(&source->encoding, here->gathered.bytes + here->first + found->gathered,
                        length - found->gathered, found->decoded - from, &text, &(bool){false});
    buffer_free(&text);
    return here->line.span.start + found->gathered;
}

struct source_form source_form(const struct source *source)
{
    return (struct source_form){source->encoding.name != NULL ? source->encoding.name : "UTF-8",
                                source->line_end != NULL ? source->line_end : "\n",
                                source->assumed};
}

size_t source_repaired_lines(const struct source *source)
{
    return source->repaired;
}

bool source_failed(const struct source *source, struct error *error)
{
    if (source->failure.code != NULL)
        *error = source->failure;
    return source->failure.code != NULL;
}

double source_progress(const struct source *source)
{
    return source->consumed > source->size ? 0
                                           : (double)source->consumed / ((double)source->size + 1);
}
