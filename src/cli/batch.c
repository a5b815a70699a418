#include "cli/batch.h"

#include "base/machine.h"
#include "base/text.h"
#include "base/words.h"
#include "cli/walk.h"
#include "record/document.h"

#include <string.h>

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
    *batch = (struct batch){.cli = cli, .progress = progress_begin(cli_progress_stream())};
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

/* A batch with what it does to each game. */
struct tour {
    struct batch *batch;
    batch_visitor *visit;
    void *context;
};

static void read_games(struct batch *batch, batch_visitor *visit, void *context)
{
    struct error error;
    struct reader *reader = reader_open(batch->path, &batch->options, &error);
    struct reading *reading = NULL;
    while (reader != NULL && goes_on(batch) && (reading = reader_next(reader)) != NULL) {
        batch->games[reading->status]++;
        if (reading->status != READING_LEGAL)
            raise_status(batch, STATUS_BAD_INPUT);
        visit(batch, reading, context);
        if (reading->number % GAMES_A_REDRAW == 0) {
            const double share = reader_progress(reader);
            progress_update(&batch->progress, share > 0 ? share : PROGRESS_UNKNOWN,
                            "Reading game %s", words_count_name(reading->number).text);
        }
    }
    progress_clear(&batch->progress);
    if (reader == NULL || (reading == NULL && !batch->stop && reader_failed(reader, &error)))
        raise_status(batch, cli_refuse_file(batch->name, &error));
    reader_close(reader);
}

static bool read_file(const char *path, void *context)
{
    const struct tour *tour = context;
    struct batch *batch = tour->batch;
    const struct safe_text name = text_safe(path);
    batch->path = path;
    batch->name = name.text;
    read_games(batch, tour->visit, tour->context);
    batch->path = batch->name = NULL;
    return !batch->stop && !ferror(stdout);
}

static bool may_hold_games(const char *name)
{
    return format_of_ending(name) != FORMAT_UNKNOWN;
}

static void refuse_folder(const char *folder, const struct error *error, void *context)
{
    const struct tour *tour = context;
    raise_status(tour->batch, cli_refuse_file(folder, error));
}

static void read_file_or_folder(const char *operand, struct tour *tour)
{
    if (walk_operand(&(struct folder_walk){may_hold_games, read_file, refuse_folder, tour},
                     operand))
        return;
    struct error error;
    error_set(&error, "cannot-read", "the folder %s has no .yaml, .pdn or .txt file", operand);
    refuse_folder(operand, &error, tour);
}

void batch_run(struct batch *batch, batch_visitor *visit, void *context)
{
    const struct cli *cli = batch->cli;
    struct tour tour = {batch, visit, context};
    for (int i = 0; i < cli->options.operand_count && goes_on(batch); i++) {
        if (cli->command->max_operands > 1)
            read_file_or_folder(cli->options.operands[i], &tour);
        else
            read_file(cli->options.operands[i], &tour);
    }
    sum_up_warnings(batch);
}
