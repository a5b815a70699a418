#include "cli/batch.h"

#include "base/file.h"
#include "base/machine.h"
#include "base/text.h"
#include "base/words.h"
#include "record/document.h"
#include "view/publish.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reading every game of every file */

enum {
    WARNINGS_SHOWN = 3, /* of each kind */
    GAMES_A_REDRAW = 64
};

bool batch_read_options(const struct cli *cli, struct reader_options *options, struct error *error)
{
    int from = -1;
    if (!options_choice(&cli->options, "from", &from, error))
        return false;
    *options = (struct reader_options){.format = (enum format)(FORMAT_YAML + from),
                                       .game = cli->game,
                                       .encoding = cli->encoding,
                                       .schema = &document_schema};
    return true;
}

bool batch_begin(struct batch *batch, const struct cli *cli, struct error *error)
{
    *batch = (struct batch){.cli = cli,
                            .first = 1,
                            .last = SIZE_MAX,
                            .progress = progress_begin(cli_progress_stream())};
    if (!batch_read_options(cli, &batch->options, error))
        return false;
    batch->options.reads_ahead = machine_cores() > 1;
    return true;
}

static void raise_status(struct batch *batch, enum status status)
{
    if (status > batch->status)
        batch->status = status;
}

void batch_abort(struct batch *batch, const struct error *error)
{
    progress_clear(&batch->progress);
    cli_error(NULL, error);
    raise_status(batch, STATUS_FAILED);
    batch->stop = true;
}

static struct error describe(const struct reading *reading, const struct fault *fault)
{
    const struct error plain = fault_describe(fault);
    struct error error = plain;
    error.message[0] = '\0';
    error_append(&error, "game %zu%s %s [%s]", reading->number, fault->ply > 0 ? "," : ":",
                 plain.message, plain.code);
    return error;
}

/* Counts a warning, and returns whether to show it. */
static bool count_warning(struct batch *batch, const char *code)
{
    struct warning_kind *kind = batch->warnings;
    while (kind < &batch->warnings[MAX_WARNING_KINDS - 1] && kind->code != NULL &&
           strcmp(kind->code, code) != 0)
        kind++;
    kind->code = code;
    return ++kind->count <= WARNINGS_SHOWN;
}

void batch_report(struct batch *batch, const struct reading *reading)
{
    for (size_t i = 0; i < reading->warnings.count; i++) {
        if (count_warning(batch, reading->warnings.faults[i].error.code)) {
            const struct error warning = describe(reading, &reading->warnings.faults[i]);
            progress_clear(&batch->progress);
            cli_warning(batch->name, &warning);
        }
    }
    for (size_t i = 0; i < reading->errors.count; i++) {
        struct error error = describe(reading, &reading->errors.faults[i]);
        if (i + 1 == reading->errors.count && reading->errors.omitted > 0)
            error_append(&error, " (and more in this game)");
        progress_clear(&batch->progress);
        cli_error(batch->name, &error);
    }
}

size_t batch_games(const struct batch *batch)
{
    return batch->games[READING_LEGAL] + batch->games[READING_ILLEGAL] +
           batch->games[READING_UNREADABLE];
}

size_t batch_warnings(const struct batch *batch)
{
    size_t count = 0;
    for (size_t i = 0; i < MAX_WARNING_KINDS; i++)
        count += batch->warnings[i].count;
    return count;
}

static void sum_up_warnings(const struct batch *batch)
{
    for (const struct warning_kind *kind = batch->warnings;
         kind < batch->warnings + MAX_WARNING_KINDS; kind++) {
        if (kind->count <= WARNINGS_SHOWN)
            continue;
        struct error warning;
        error_set(&warning, kind->code, "%s more of the kind [%s]; check --json lists them all",
                  words_count_name(kind->count - WARNINGS_SHOWN).text, kind->code);
        cli_warning(NULL, &warning);
    }
}

static bool goes_on(struct batch *batch)
{
    if (!batch->stop && batch->interrupt != NULL && *batch->interrupt) {
        struct error error;
        error_set(&error, "interrupted", "interrupted");
        batch_abort(batch, &error);
    }
    return !batch->stop && !ferror(stdout);
}

static void read_games(struct batch *batch)
{
    struct error error;
    struct reader *reader = reader_open(batch->path, &batch->options, &error);
    struct reading *reading = reader != NULL ? reader_seek(reader, batch->first, &error) : NULL;
    const bool found = reading != NULL;
    for (; reading != NULL && goes_on(batch); reading = reader_next(reader)) {
        batch->games[reading->status]++;
        if (reading->status != READING_LEGAL)
            raise_status(batch, STATUS_BAD_INPUT);
        batch->visit(batch, reading, batch->context);
        if (reading->number % GAMES_A_REDRAW == 0) {
            const double share = reader_progress(reader);
            progress_update(&batch->progress, share > 0 ? share : PROGRESS_UNKNOWN,
                            "Reading game %s", words_count_name(reading->number).text);
        }
        if (reading->number == batch->last || !goes_on(batch))
            break;
    }
    progress_clear(&batch->progress);
    if (!found || (reading == NULL && !batch->stop && reader_failed(reader, &error)))
        raise_status(batch, cli_refuse_file(batch->name, &error));
    reader_close(reader);
}

static bool read_file(const char *path, void *context)
{
    struct batch *batch = context;
    const struct safe_text name = text_safe(path);
    batch->path = path;
    batch->name = name.text;
    read_games(batch);
    batch->path = batch->name = NULL;
    return !batch->stop && !ferror(stdout);
}

static void refuse_folder(const char *folder, const struct error *error, void *batch)
{
    raise_status(batch, cli_refuse_file(folder, error));
}

static void read_file_or_folder(const char *operand, struct batch *batch)
{
    const struct folder_walk walk = {
        .wants = may_hold_games, .visit = read_file, .complain = refuse_folder, .context = batch};
    if (walk_operand(&walk, operand))
        return;
    struct error error;
    error_set(&error, "cannot-read", "the folder %s has no .yaml, .pdn or .txt file", operand);
    refuse_folder(operand, &error, batch);
}

void batch_run(struct batch *batch, batch_visitor *visit, void *context)
{
    const struct cli *cli = batch->cli;
    batch->visit = visit;
    batch->context = context;
    for (int i = 0; i < cli->options.operand_count && goes_on(batch); i++) {
        if (cli->command->max_operands > 1)
            read_file_or_folder(cli->options.operands[i], batch);
        else
            read_file(cli->options.operands[i], batch);
    }
    sum_up_warnings(batch);
}

/* Where `convert`, `find` and `review` write games: standard output, or a file */

/* The places in --to that follow the three formats. */
enum {
    TO_JSON = FORMAT_LINES - FORMAT_YAML + 1,
    TO_HTML,
    TO_SHEET
};

/* Whether reading `input`, which may be "-", is reading the output's file. */
static bool is_own_file(const struct output *output, const char *input)
{
    return strcmp(input, "-") == 0 ? file_is_open_as(output->path, STDIN_FILENO)
                                   : file_same(output->path, input);
}

static bool note_input(const char *path, void *context)
{
    struct output *output = context;
    output->in_place = output->in_place || is_own_file(output, path);
    return !output->in_place;
}

static bool begin_file(struct output *output, struct batch *batch, enum format format,
                       struct error *error)
{
    const struct options *options = &batch->cli->options;
    /* The batch will complain of any folder that cannot be read. */
    const struct folder_walk walk = {
        .wants = may_hold_games, .visit = note_input, .context = output};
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
    if (by_name && !replacement_check(&destination, error)) {
        error_append(error, " Or say the format, as with --to json.");
        return false;
    }
    if (!replacement_begin(&output->replacement, &destination, error))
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
    const enum format format = to >= TO_HTML   ? FORMAT_UNKNOWN
                               : to == TO_JSON ? FORMAT_YAML
                                               : (enum format)(FORMAT_YAML + to);
    *output = (struct output){
        .is_sheet = to == TO_SHEET,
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
    if (to == TO_JSON)
        output->writer->layout = LAYOUT_JSON_LINES;
    if (to >= TO_HTML || named_page) {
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
    struct error error;
    error_set(&error, cause->code, "game %zu: %s [%s]", reading->number, cause->message,
              cause->code);
    error.line = cause->line > 0 && !error_is(cause, "limit") ? cause->line : reading->line;
    error.column = error.line == cause->line ? cause->column : 1;
    progress_clear(&batch->progress);
    cli_error(batch->name, &error);
    raise_status(batch, STATUS_BAD_INPUT);
}

static bool write_record(struct output *output, const struct record *record, struct error *error)
{
    if (output->page.stream == NULL)
        return writer_add(output->writer, record, error);
    const struct computer computer = document_computer(record);
    web_page_add_game(&output->page, record,
                      computer.plays ? side_other(computer.side) : SIDE_WHITE);
    return true;
}

static bool write_reading(struct output *output, struct batch *batch, const struct reading *reading,
                          struct error *error)
{
    const bool is_puzzle =
        reading_is_puzzle(reading) || (output->is_sheet && reading_is_solved_problem(reading));
    if (output->page.stream == NULL || !is_puzzle)
        return write_record(output, &reading->record, error);
    if (output->path != NULL)
        progress_update(&batch->progress, PROGRESS_UNKNOWN, "Working out answer %zu",
                        output->page.puzzles + 1);
    struct puzzle puzzle;
    return puzzle_read(&puzzle, reading, error) &&
           web_page_add_puzzle(&output->page, &puzzle, error);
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
    if (!write_reading(output, batch, reading, &error)) {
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
static const char *why_not_commit(const struct output *output, const struct batch *batch)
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
    const char *why = why_not_commit(output, batch);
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
