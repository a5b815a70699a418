#include "base/words.h"
#include "cli/output.h"
#include "record/duplicates.h"
#include "record/merger.h"

struct conversion {
    struct output output;
    bool unique, merge;
    struct duplicates duplicates;
    struct merger merger;
    size_t converted;
    size_t repeats; /* of an earlier game's moves */
    size_t dropped; /* of those */
};

static void merge_game(struct conversion *conversion, struct batch *batch, struct reading *reading)
{
    struct error cause;
    if (merger_add(&conversion->merger, &reading->record, &cause)) {
        conversion->converted++;
        return;
    }
    struct error error;
    error_set(&error, cause.code, "game %zu of %s cannot be merged: %s", reading->number,
              batch->name, cause.message);
    batch_abort(batch, &error);
}

static void convert_game(struct batch *batch, struct reading *reading, void *context)
{
    struct conversion *conversion = context;
    struct repeat repeat = {0};
    struct error error;
    batch_report(batch, reading);
    if (reading->status != READING_LEGAL)
        return;
    if (conversion->unique &&
        !duplicates_note(&conversion->duplicates, batch->path, reading, &repeat))
        batch_abort(batch, &error);
    else if (repeat.adds_nothing)
        conversion->dropped++;
    else if (conversion->merge)
        merge_game(conversion, batch, reading);
    else
        conversion->converted += output_add(&conversion->output, batch, reading);
    conversion->repeats += repeat.found;
}

static void write_trees(struct conversion *conversion, struct batch *batch)
{
    struct merger *merger = &conversion->merger;
    struct error error;
    if (!merger_finish(merger))
        batch_abort(batch, &error);
    for (size_t i = 0; i < merger->count && batch->status != STATUS_FAILED; i++) {
        if (output_add_new(&conversion->output, &merger->trees[i], &error))
            continue;
        if (error_is(&error, "limit"))
            error_append(&error, "; merge fewer games, or only their openings with --plies");
        cli_error(NULL, &error);
        batch->status = error_is(&error, "limit") ? STATUS_BAD_INPUT : STATUS_FAILED;
    }
}

static void sum_up(const struct conversion *conversion, const struct batch *batch)
{
    const size_t games = batch->games[READING_LEGAL] + batch->games[READING_ILLEGAL] +
                         batch->games[READING_UNREADABLE];
    const size_t failed = games - conversion->converted - conversion->dropped;
    if (conversion->unique)
        fprintf(stderr, "Duplicates: %s left out, %s kept for their own names, tags or notes.\n",
                words_count_name(conversion->dropped).text,
                words_count_name(conversion->repeats - conversion->dropped).text);
    if (failed > 0) {
        struct error error;
        error_set(&error, "not-converted", "%s of %s game%s could not be converted",
                  words_count_name(failed).text, words_count_name(games).text, words_plural(games));
        cli_error(NULL, &error);
    }
}

static bool prepare(struct conversion *conversion, struct batch *batch, const struct cli *cli,
                    struct error *error)
{
    const struct options *options = &cli->options;
    conversion->unique = options_has(options, "unique");
    conversion->merge = options_has(options, "merge");
    if (options_has(options, "plies") && !conversion->merge)
        return error_set(error, "usage", "--plies goes with --merge");
    return options_int(options, "plies", 1, RECORD_MAX_PLIES, &conversion->merger.plies, error) &&
           batch_begin(batch, cli, error) && output_begin(&conversion->output, batch, error) &&
           (conversion->output.writer != NULL ||
            error_set(error, "usage",
                      "say which format, with --to yaml, --to pdn, --to lines or --to html"));
}

static enum status run_convert(const struct cli *cli)
{
    struct conversion conversion = {0};
    struct batch batch;
    struct error error;
    if (!prepare(&conversion, &batch, cli, &error))
        return cli_fail(cli, &error);
    batch_run(&batch, convert_game, &conversion);
    write_trees(&conversion, &batch);
    sum_up(&conversion, &batch);
    merger_free(&conversion.merger);
    duplicates_free(&conversion.duplicates);
    return output_finish(&conversion.output, &batch);
}

const struct command convert_command = {
    .name = "convert",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Rewrite games in another format",
    .details = "Tags, comments, marks and variations are kept in YAML and PDN; lines keeps only\n"
               "the main line. html is one page to read and step through, on which puzzles are\n"
               "a sheet to print. A game with a fault is named and left out, and a file that\n"
               "exists is then not replaced. The output may be one of the inputs: it keeps its\n"
               "format without --to, and stays as FILE.~1~ if the new text lacks "
               "anything.\n" DETAILS_OF_FOLDERS,
    .options =
        (const struct option_spec[]){
            OPTION_TO,
            OPTION_GAMES_OUTPUT,
            {.name = "unique", .help = "leave out a game that adds nothing to an earlier one"},
            {.name = "merge", .help = "fold the games into one tree of variations"},
            {.name = "plies", .value = "N", .help = "merge only the first N plies"},
            OPTION_FROM,
            {0}},
    .run = run_convert,
};
