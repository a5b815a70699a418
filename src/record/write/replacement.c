#include "record/write/replacement.h"

#include "base/text.h"
#include "base/words.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PATH = 120 /* in a warning, which must have room for what is missing */
};

static bool holds_bytes(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_size > 0;
}

/* JSON is read as YAML, and shows in how the file begins. */
static enum layout layout_of(const char *path, const struct yaml_value *document)
{
    if (document == NULL || document->count == 0 || !document->keys[0]->quoted)
        return LAYOUT_USUAL;
    struct source *source = source_open(path, &(struct error){0});
    char first = '\0';
    for (const struct source_line *line;
         source != NULL && first == '\0' && (line = source_next(source)) != NULL;)
        first = *text_skip_spaces(line->text);
    source_close(source);
    return first == '[' ? LAYOUT_JSON_ARRAY : first == '{' ? LAYOUT_JSON_LINES : LAYOUT_USUAL;
}

/* Where the file was read and has a game, gives the writer its line ends, and its format unless the
 * writer has one. Returns whether it has. */
static bool follow_old(const struct destination *destination, struct writer *writer)
{
    struct stat status;
    struct reader *reader =
        destination->was_read && stat(destination->path, &status) == 0 && holds_bytes(&status)
            ? reader_open(destination->path, &destination->options, &(struct error){0})
            : NULL;
    const struct reading *first = reader != NULL ? reader_next(reader) : NULL;
    while (first != NULL && first->status == READING_UNREADABLE)
        first = reader_next(reader);
    if (first != NULL && writer->format == FORMAT_UNKNOWN) {
        writer->format = first->format;
        writer->layout = layout_of(destination->path, first->document);
    }
    if (first != NULL)
        writer->crlf = strcmp(reader_form(reader).line_end, "\r\n") == 0;
    const bool has_game = first != NULL;
    reader_close(reader);
    return has_game;
}

bool replacement_begin(struct replacement *replacement, const struct destination *destination,
                       struct error *error)
{
    *replacement =
        (struct replacement){.was_read = destination->was_read, .options = destination->options};
    replacement->options.main_line_only = false;
    replacement->options.own_keys = NULL;
    replacement->options.from = (struct checkpoint){0};
    if (!file_begin(&replacement->file, destination->path, error))
        return false;
    struct writer *writer = &replacement->writer;
    *writer = (struct writer){.stream = replacement->file.stream, .format = destination->format};
    if (!replacement->file.direct)
        follow_old(destination, writer);
    if (writer->format == FORMAT_UNKNOWN)
        writer->format = format_for_path(destination->path);
    return true;
}

bool replacement_add(struct replacement *replacement, const struct record *record,
                     struct error *error)
{
    assert(replacement->file.stream != NULL);
    return writer_add(&replacement->writer, record, error);
}

/* What an old text holds and a new one does not. */
struct audit {
    size_t games;   /* of the old text */
    size_t gone;    /* of those */
    unsigned lacks; /* of the others */
};

/* The new text has one game at most, which may have come from any of the old ones. */
static struct audit audit_one(struct reader *old, struct reader *new)
{
    const struct reading *only = reader_next(new);
    struct audit audit = {0};
    bool found = false;
    for (const struct reading *game; (game = reader_next(old)) != NULL; audit.games++) {
        if (only == NULL || only->status == READING_UNREADABLE ||
            game->status == READING_UNREADABLE)
            continue;
        const unsigned lacks = record_lacks(&only->record, &game->record);
        if ((lacks & LACKS_START) == 0 && (!found || bits_count(lacks) < bits_count(audit.lacks))) {
            found = true;
            audit.lacks = lacks;
        }
    }
    audit.gone = audit.games - found;
    return audit;
}

/* The next game that has a record. It adds the digest of its main line to an array of them. */
static const struct reading *next_game(struct reader *reader, struct buffer *digests)
{
    const struct reading *game = reader_next(reader);
    while (game != NULL && game->status == READING_UNREADABLE)
        game = reader_next(reader);
    if (game != NULL)
        buffer_add(digests, (const char *)&(uint64_t){line_digest(&game->main_line)},
                   sizeof(uint64_t));
    return game;
}

static int compare_digests(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

/* How many digests of the first array have no twin in the second. */
static size_t count_unmatched(struct buffer *old, struct buffer *new)
{
    const size_t size = sizeof(uint64_t);
    size_t unmatched = old->length / size;
    if (old->length == 0 || new->length == 0)
        return unmatched;
    qsort(old->bytes, old->length / size, size, compare_digests);
    qsort(new->bytes, new->length / size, size, compare_digests);
    for (size_t i = 0, j = 0; i < old->length && j < new->length;) {
        const int order = compare_digests(old->bytes + i, new->bytes + j);
        unmatched -= order == 0;
        i += order <= 0 ? size : 0;
        j += order >= 0 ? size : 0;
    }
    return unmatched;
}

/* Every command keeps games in their order, so each old one is sought after the last that was
 * found. Once one is not, the main lines tell how many are gone altogether. */
static struct audit audit_many(struct reader *old, struct reader *new)
{
    struct buffer old_lines = {0};
    struct buffer new_lines = {0};
    struct audit audit = {0};
    bool held = true;
    for (const struct reading *game; (game = next_game(old, &old_lines)) != NULL; audit.games++) {
        unsigned lacks = LACKS_START;
        unsigned twin_lacks = 0;
        for (const struct reading *other;
             lacks != 0 && (other = next_game(new, &new_lines)) != NULL;) {
            lacks = record_lacks(&other->record, &game->record);
            if (twin_lacks == 0 && line_digest(&other->main_line) == line_digest(&game->main_line))
                twin_lacks = lacks;
        }
        audit.lacks |= lacks != 0 ? twin_lacks : 0;
        held = held && lacks == 0;
    }
    if (!held)
        audit.gone = count_unmatched(&old_lines, &new_lines);
    if (audit.gone > 0)
        audit.lacks = 0; /* a twin may have been another game with the same moves */
    else if (!held && audit.lacks == 0)
        audit.lacks = LACKS_MOVES;
    buffer_free(&old_lines);
    buffer_free(&new_lines);
    return audit;
}

static struct error *next_part(struct error *list)
{
    error_append(list, "%s", list->message[0] != '\0' ? "; " : "");
    return list;
}

/* Lists all that the old text holds, but for what the new one is seen to hold. Every numbered
 * backup is decided here. It closes `old`, which is NULL where the text could not be opened. */
static void list_missing(const struct replacement *replacement, struct reader *old,
                         const struct buffer *text, struct error *list)
{
    const struct reader_options options = {.format = replacement->writer.format,
                                           .game = replacement->options.game,
                                           .schema = replacement->options.schema};
    struct error error;
    struct reader *new = reader_open_memory(buffer_text(text), text->length, &options, &error);
    const bool opened = old != NULL && new != NULL;
    const struct audit audit = !opened                         ? (struct audit){0}
                               : replacement->writer.count > 1 ? audit_many(old, new)
                                                               : audit_one(old, new);
    if (!opened || reader_failed(old, &error)) {
        error_append(next_part(list), "its text");
    } else {
        if (audit.gone > 0 && audit.games == 1)
            error_append(next_part(list), "its game");
        else if (audit.gone > 0)
            error_append(next_part(list), "%s of its %s games", words_count_name(audit.gone).text,
                         words_count_name(audit.games).text);
        if (audit.lacks != 0)
            lacks_append(next_part(list), audit.lacks);
        if (reader_losses(old) != 0)
            losses_append(next_part(list), reader_losses(old));
    }
    reader_close(new);
    reader_close(old);
}

/* Adds the games that have come at the end of the old file since it was read, as a running match's
 * do. One that cannot be added is then found missing. */
static void add_new_games(struct replacement *replacement)
{
    struct error ignored;
    struct reader *old = reader_open(replacement->file.path, &replacement->options, &ignored);
    for (const struct reading *game; old != NULL && (game = reader_next(old)) != NULL;)
        if (game->status == READING_LEGAL && game->number > replacement->latest &&
            game->span.start >= (size_t)replacement->file.old.st_size)
            writer_add(&replacement->writer, &game->record, &ignored);
    reader_close(old);
}

/* A path, or if that is long, its last part. */
static const char *path_end(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL && strlen(path) > LONGEST_PATH ? slash + 1 : path;
}

/* Begins one more part of a warning, whose code is that of its first. */
static struct error *warn(struct receipt *receipt, const char *code)
{
    if (receipt->warning.code == NULL)
        receipt->warning.code = code;
    return next_part(&receipt->warning);
}

static bool put_in_place(struct replacement *replacement, struct error *missing,
                         struct receipt *receipt, struct error *error)
{
    struct new_file *file = &replacement->file;
    if (replacement->was_read && !file->direct && file_changed(file))
        error_append(next_part(missing), "what another program has just written to it");
    if (missing->message[0] != '\0')
        file->keep_old = BACKUP_NUMBERED;
    const bool has_links = !file->direct && file->old.st_nlink > 1;
    *receipt = (struct receipt){.format = replacement->writer.format};
    if (!file_commit(file, error))
        return false;
    if (file->keep_old != BACKUP_NONE)
        error_append(warn(receipt, "backup"), "the old file is kept as %s%s%s",
                     path_end(file->backup),
                     file->keep_old == BACKUP_NUMBERED ? ", since the new one lacks " : "",
                     missing->message);
    if (has_links)
        error_append(warn(receipt, "links"),
                     "%s had other names (hard links), which keep the old text",
                     path_end(file->path));
    if (file->new_owner)
        error_append(warn(receipt, "owner"), "%s could not keep its owner or its group",
                     path_end(file->path));
    return true;
}

bool replacement_commit(struct replacement *replacement, struct receipt *receipt,
                        struct error *error)
{
    struct new_file *file = &replacement->file;
    /* Nothing may be added between the last look at the old file and the rename. */
    if (!file->direct && !file_lock(file, error)) {
        file_abandon(file);
        return false;
    }
    if (!file->direct && replacement->was_read && replacement->writer.count > 0 &&
        file_changed(file))
        add_new_games(replacement);
    writer_finish(&replacement->writer);
    struct error missing = {0};
    if (!file->direct && stat(file->path, &file->old) == 0 && holds_bytes(&file->old)) {
        const struct buffer *text = file_view(file);
        const bool same = text->length == (size_t)file->old.st_size &&
                          file_digest_bytes(text) == file_digest(file->path);
        if (!same && replacement->was_read)
            list_missing(replacement, reader_open(file->path, &replacement->options, error), text,
                         &missing);
        else if (!same)
            file->keep_old = BACKUP_SIMPLE;
    }
    return put_in_place(replacement, &missing, receipt, error);
}

bool replacement_commit_exchange(struct replacement *replacement, const struct exchange *exchange,
                                 struct receipt *receipt, struct error *error)
{
    assert(replacement->was_read && replacement->file.locked);
    const struct buffer *old = exchange->old;
    struct error missing = {0};
    if (old->length > 0)
        list_missing(replacement,
                     reader_open_memory(old->bytes, old->length, &replacement->options, error),
                     exchange->new, &missing);
    if (exchange->also != NULL)
        error_append(next_part(&missing), "%s", exchange->also);
    return put_in_place(replacement, &missing, receipt, error);
}

void replacement_abandon(struct replacement *replacement)
{
    file_abandon(&replacement->file);
}

bool replacement_check(const struct destination *destination, struct error *error)
{
    const char *promise = format_foreign_ending(destination->path);
    if (destination->format == FORMAT_YAML && format_of_ending(destination->path) == FORMAT_PDN)
        return error_set(error, "bad-ending",
                         "%s is a name for PDN, which cannot hold this. End the name in .yaml.",
                         destination->path);
    /* A file that held games under such a name goes on doing so. */
    if (promise == NULL || follow_old(destination, &(struct writer){0}))
        return true;
    return error_set(error, "bad-ending",
                     "%s is a name for %s, which Backrank could not read back. End the name in %s.",
                     destination->path, promise,
                     destination->format == FORMAT_YAML ? ".yaml" : ".yaml, .pdn or .txt");
}

bool replacement_save(const struct destination *destination, const struct record *record,
                      struct receipt *receipt, struct error *error)
{
    struct replacement replacement;
    if (!replacement_check(destination, error) ||
        !replacement_begin(&replacement, destination, error))
        return false;
    if (replacement_add(&replacement, record, error))
        return replacement_commit(&replacement, receipt, error);
    replacement_abandon(&replacement);
    return false;
}

bool replacement_save_document(const struct destination *destination,
                               void (*write)(FILE *stream, const void *document),
                               const void *document, struct receipt *receipt, struct error *error)
{
    struct destination yaml = *destination;
    struct replacement replacement;
    yaml.format = FORMAT_YAML;
    if (!replacement_check(&yaml, error) || !replacement_begin(&replacement, &yaml, error))
        return false;
    write(replacement.file.stream, document);
    return replacement_commit(&replacement, receipt, error);
}
