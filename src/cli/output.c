#include "cli/output.h"

#include "cli/walk.h"
#include "record/document.h"
#include "view/publish.h"

#include <assert.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    TO_HTML = FORMAT_LINES - FORMAT_YAML + 1 /* its place in --to */
};

/* Whether reading `input`, which may be "-", is reading the output's file. */
static bool is_own_file(const struct output *output, const char *input)
{
    return strcmp(input, "-") == 0 ? file_is_open_as(output->path, STDIN_FILENO)
                                   : file_same(output->path, input);
}

static bool may_hold_games(const char *name)
{
    return format_of_ending(name) != FORMAT_UNKNOWN;
}

static bool note_input(const char *path, void *context)
{
    struct output *output = context;
    output->in_place = output->in_place || is_own_file(output, path);
    return !output->in_place;
}

/* The batch will report it. */
static void ignore_folder(const char *folder, const struct error *error, void *context)
{
    (void)folder;
    (void)error;
    (void)context;
}

static bool begin_file(struct output *output, struct batch *batch, enum format format,
                       struct error *error)
{
    const struct options *options = &batch->cli->options;
    const struct folder_walk walk = {may_hold_games, note_input, ignore_folder, output};
    for (int i = 0; i < options->operand_count && access(output->path, F_OK) == 0; i++)
        walk_operand(&walk, options->operands[i]);
    const struct destination destination = {
        .path = output->path,
        .format = format,
        .was_read = output->in_place,
        .options = batch->options,
    };
    /* --to says what the file is to hold, whatever its name. */
    const bool by_name =
        !options_has(options, "to") && medium_of_ending(output->path) != MEDIUM_HTML;
    if ((by_name && !replacement_check(&destination, error)) ||
        !replacement_begin(&output->replacement, &destination, error))
        return false;
    if (output->in_place && output->replacement.file.direct &&
        S_ISREG(output->replacement.file.old.st_mode)) {
        replacement_abandon(&output->replacement);
        return error_set(error, "cannot-write", "cannot add to %s while it is being read",
                         output->path);
    }
    output->writer = &output->replacement.writer;
    batch->interrupt = cli_catch_interrupt();
    /* Once the list's reader has gone, the user is still to learn that no file was written. */
    if (!output->replacement.file.direct)
        signal(SIGPIPE, SIG_IGN);
    return true;
}

bool output_begin(struct output *output, struct batch *batch, struct error *error)
{
    const struct options *options = &batch->cli->options;
    const char *path = options_text(options, "output");
    int to = -1;
    if (!options_choice(options, "to", &to, error))
        return false;
    const enum format format = to == TO_HTML ? FORMAT_UNKNOWN : (enum format)(FORMAT_YAML + to);
    *output = (struct output){
        .path = path != NULL && strcmp(path, "-") != 0 ? path : NULL,
        .standard = {.stream = stdout, .format = format != FORMAT_UNKNOWN ? format : FORMAT_YAML},
    };
    if (output->path != NULL && !begin_file(output, batch, format, error))
        return false;
    if (output->path == NULL && (path != NULL || to >= 0))
        output->writer = &output->standard;
    /* A file that held games under a page's name goes on doing so. */
    const bool named_page = to < 0 && output->path != NULL && !output->in_place &&
                            medium_of_ending(output->path) == MEDIUM_HTML;
    if (to == TO_HTML || named_page) {
        output->page.stream = output->writer->stream;
        output->writer->layout = LAYOUT_USUAL;
    }
    return true;
}

static void warn_of_loss(struct output *output, struct batch *batch, const struct reading *reading)
{
    const enum format format = output->writer->format;
    const char *loss = record_loss(&reading->record, format);
    if (loss == NULL)
        return;
    struct error warning;
    error_set(&warning, "loss", "game %zu and any like it: the format %s leaves out %s",
              reading->number, format_name(format), loss);
    warning.line = reading->line;
    warning.column = 1;
    progress_clear(&batch->progress);
    cli_warning(batch->name, &warning);
    output->warned = true;
}

static void refuse_game(struct batch *batch, const struct reading *reading,
                        const struct error *cause)
{
    if (error_is(cause, "no-memory")) {
        batch_abort(batch, cause);
        return;
    }
    struct error error;
    error_set(&error, cause->code, "game %zu: %s [%s]", reading->number, cause->message,
              cause->code);
    error.line = cause->line > 0 && !error_is(cause, "limit") ? cause->line : reading->line;
    error.column = error.line == cause->line ? cause->column : 1;
    progress_clear(&batch->progress);
    cli_error(batch->name, &error);
    if (batch->status == STATUS_OK)
        batch->status = STATUS_BAD_INPUT;
}

static bool write_record(struct output *output, const struct record *record, struct error *error)
{
    if (output->page.stream == NULL)
        return writer_add(output->writer, record, error);
    const struct computer computer = document_computer(record);
    return web_page_add_game(&output->page, record,
                             computer.plays ? side_other(computer.side) : SIDE_WHITE);
}

static bool write_reading(struct output *output, const struct reading *reading, struct error *error)
{
    struct puzzle puzzle;
    if (output->page.stream == NULL || !reading_is_puzzle(reading))
        return write_record(output, &reading->record, error);
    return puzzle_read(&puzzle, reading, error) && web_page_add_puzzle(&output->page, &puzzle);
}

bool output_add_new(struct output *output, const struct record *record, struct error *error)
{
    const char *loss = record_loss(record, output->writer->format);
    if (loss != NULL && output->page.stream == NULL && !output->warned) {
        struct error warning;
        error_set(&warning, "loss", "the format %s leaves out %s",
                  format_name(output->writer->format), loss);
        cli_warning(NULL, &warning);
        output->warned = true;
    }
    const bool written = write_record(output, record, error);
    output->count += written;
    return written;
}

bool output_add(struct output *output, struct batch *batch, const struct reading *reading)
{
    assert(output->writer != NULL && reading->status == READING_LEGAL);
    FILE *stream = output->writer->stream;
    const bool shared = output->replacement.file.shares_stdout;
    if (output->page.stream == NULL && !output->warned)
        warn_of_loss(output, batch, reading);
    if (output->path == NULL || shared)
        progress_clear(&batch->progress);
    if (shared)
        fflush(stdout);
    struct error error;
    if (!write_reading(output, reading, &error)) {
        refuse_game(batch, reading, &error);
        return false;
    }
    output->count++;
    if (shared)
        fflush(stream);
    if (output->in_place && is_own_file(output, batch->path))
        output->replacement.latest = reading->number;
    batch->stop = batch->stop || ferror(stream) != 0;
    return true;
}

/* Why the file must not be put in place, or NULL. */
static const char *objection(const struct output *output, const struct batch *batch)
{
    const struct new_file *file = &output->replacement.file;
    /* Committing reports a failure of the file itself. */
    if (file->direct || ferror(file->stream))
        return NULL;
    if (fflush(stdout) != 0 || ferror(stdout))
        return "standard output failed";
    if (batch->status == STATUS_FAILED)
        return "the input was not read to its end";
    if (output->count == 0)
        return "there is no game to write";
    if (batch->status != STATUS_OK && access(output->path, F_OK) == 0)
        return "some games were left out; name a new file to get the others";
    return NULL;
}

enum status output_finish(struct output *output, const struct batch *batch)
{
    if (output->replacement.file.shares_stdout)
        fflush(stdout);
    web_page_finish(&output->page);
    if (output->path == NULL)
        return batch->status;
    struct error error;
    struct receipt receipt;
    const char *why = objection(output, batch);
    if (why != NULL) {
        replacement_abandon(&output->replacement);
        error_set(&error, "not-written", "%s was not %s: %s", output->path,
                  access(output->path, F_OK) == 0 ? "changed" : "written", why);
        (batch->status == STATUS_OK && !ferror(stdout) ? cli_warning : cli_error)(NULL, &error);
    } else if (!replacement_commit(&output->replacement, &receipt, &error)) {
        return cli_fail(batch->cli, &error);
    } else if (receipt.warning.code != NULL) {
        cli_warning(NULL, &receipt.warning);
    }
    return batch->status;
}
