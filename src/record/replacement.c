#include "backrank/record/replacement.h"

#include "backrank/base/text.h"
#include "backrank/base/words.h"
#include "backrank/record/compare.h"

#include <assert.h>
#include <string.h>

enum {
    LONGEST_PATH = 120 /* in a warning, which must have room for what is missing */
};

static bool is_old_acquaintance(const struct destination *destination)
{
    struct stat status;
    return (destination->was_read || destination->acquaintance != FILE_UNREAD) &&
           stat(destination->path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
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

/* A writer, with no stream yet, of the format that the rules give. */
static struct writer choose_writer(const struct destination *destination)
{
    struct writer writer = {.format = destination->format};
    struct reader *reader =
        is_old_acquaintance(destination)
            ? reader_open(destination->path, &destination->options, &(struct error){0})
            : NULL;
    const struct reading *first = reader != NULL ? reader_next(reader) : NULL;
    if (first != NULL && writer.format == FORMAT_UNKNOWN) {
        writer.format = first->format;
        writer.layout = layout_of(destination->path, first->document);
    }
    if (first != NULL)
        writer.crlf = strcmp(reader_form(reader).line_end, "\r\n") == 0;
    reader_close(reader);
    if (writer.format == FORMAT_UNKNOWN)
        writer.format = format_for_path(destination->path);
    return writer;
}

/* Reads the old file through, to learn what it holds. With a `successor`, which is to be the only
 * game, it also finds the old game that this has the most of. */
static bool survey(struct replacement *replacement, const struct destination *destination,
                   const struct record *successor, struct error *error)
{
    struct reader_options options = destination->options;
    options.main_line_only = false;
    struct reader *reader = reader_open(destination->path, &options, error);
    if (reader == NULL)
        return false;
    for (const struct reading *old; (old = reader_next(reader)) != NULL;) {
        replacement->games++;
        if (old->status == READING_UNREADABLE)
            continue;
        if (replacement->left_out == NULL)
            replacement->left_out = record_loss(&old->record, replacement->writer.format);
        if (successor == NULL)
            continue;
        const unsigned lacks = record_lacks(successor, &old->record);
        if ((lacks & LACKS_START) == 0 &&
            (replacement->kept == 0 || bits_count(lacks) < bits_count(replacement->lacks))) {
            replacement->kept = 1;
            replacement->lacks = lacks;
        }
    }
    replacement->losses = reader_losses(reader);
    replacement->read = true;
    const bool failed = reader_failed(reader, error) && !error_is(error, "no-game");
    reader_close(reader);
    return !failed;
}

static bool begin(struct replacement *replacement, const struct destination *destination,
                  const struct record *successor, struct error *error)
{
    *replacement = (struct replacement){.writer = choose_writer(destination)};
    struct file_draft *file = &replacement->file;
    if (!file_begin(file, destination->path, error))
        return false;
    replacement->writer.stream = file->stream;
    if ((!destination->was_read && destination->acquaintance != FILE_READ) ||
        !is_old_acquaintance(destination))
        return true;
    if (file->direct)
        error_set(error, "cannot-write", "cannot add to %s while it is being read",
                  destination->path);
    else if (survey(replacement, destination, successor, error))
        return true;
    file_abandon(file);
    return false;
}

bool replacement_begin(struct replacement *replacement, const struct destination *destination,
                       struct error *error)
{
    return begin(replacement, destination, NULL, error);
}

bool replacement_add(struct replacement *replacement, const struct record *record,
                     struct error *error)
{
    assert(replacement->file.stream != NULL);
    return writer_add(&replacement->writer, record, error);
}

static struct error *next_part(struct error *list)
{
    error_append(list, "%s", list->message[0] != '\0' ? "; " : "");
    return list;
}

/* Lists what the old file holds and the new one does not. The message is empty if nothing. */
static struct error list_missing(const struct replacement *replacement)
{
    struct error list = {0};
    const size_t games = replacement->games;
    if (games == 1 && replacement->kept == 0)
        error_append(&list, "its game");
    else if (replacement->kept < games)
        error_append(&list, "%s of its %s games", words_count_name(games - replacement->kept).text,
                     words_count_name(games).text);
    if (replacement->lacks != 0)
        lacks_append(next_part(&list), replacement->lacks);
    if (replacement->losses != 0)
        losses_append(next_part(&list), replacement->losses);
    if (replacement->left_out != NULL)
        error_append(next_part(&list), "%s", replacement->left_out);
    if (replacement->read && file_changed(&replacement->file))
        error_append(next_part(&list), "what another program has just written to it");
    return list;
}

/* A path, or if that is long, its last part. */
static const char *path_end(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL && strlen(path) > LONGEST_PATH ? slash + 1 : path;
}

bool replacement_commit(struct replacement *replacement, struct receipt *receipt,
                        struct error *error)
{
    struct file_draft *file = &replacement->file;
    /* Nothing may be added between the last look at the old file and the rename. */
    if (replacement->read && !file_lock(file, error)) {
        file_abandon(file);
        return false;
    }
    const struct error missing = list_missing(replacement);
    struct error *warning = &receipt->warning;
    *receipt = (struct receipt){.format = replacement->writer.format};
    file->keep_old = missing.message[0] != '\0';
    writer_finish(&replacement->writer);
    if (!file_commit(file, error))
        return false;
    if (file->keep_old)
        error_set(warning, "backup", "the old file is kept as %s, since the new one lacks %s",
                  path_end(file->backup), missing.message);
    if (file->new_owner) {
        warning->code = file->keep_old ? warning->code : "owner";
        error_append(next_part(warning), "%s could not keep its owner or its group",
                     path_end(file->path));
    }
    return true;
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
    if (promise == NULL || is_old_acquaintance(destination))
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
    if (!replacement_check(destination, error) || !begin(&replacement, destination, record, error))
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
    if (!replacement_check(&yaml, error) || !begin(&replacement, &yaml, NULL, error))
        return false;
    write(replacement.file.stream, document);
    return replacement_commit(&replacement, receipt, error);
}
