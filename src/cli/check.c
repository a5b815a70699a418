#include "base/json.h"
#include "base/words.h"
#include "cli/batch.h"
#include "core/notation.h"

static const char *const status_names[] = {
    [READING_LEGAL] = "legal", [READING_ILLEGAL] = "illegal", [READING_UNREADABLE] = "unreadable"};

static void print_faults(struct json *json, const char *key, const struct fault_list *list)
{
    json_open_array(json, key);
    for (const struct fault *fault = list->faults; fault < list->faults + list->count; fault++) {
        json_open_object(json, NULL);
        json_string(json, "code", fault->error.code);
        json_count(json, "line", fault->error.line);
        json_count(json, "column", fault->error.column);
        json_string(json, "message", fault->error.message);
        if (fault->ply > 0) {
            json_integer(json, "ply", fault->ply);
            json_string(json, "move", fault->move);
        }
        json_close_object(json);
    }
    json_close_array(json);
}

static void print_json(struct batch *batch, struct reading *reading, void *context)
{
    (void)context;
    const struct game *game = reading->record.game;
    const struct line *line = &reading->main_line;
    progress_clear(&batch->progress);
    struct json json = json_begin(stdout);
    json_string(&json, "file", batch->path);
    json_count(&json, "number", reading->number);
    json_count(&json, "line", reading->line);
    json_string(&json, "game", game != NULL ? game->name : NULL);
    json_string(&json, "status", status_names[reading->status]);
    if (reading->status == READING_UNREADABLE) {
        json_null(&json, "plies");
        json_null(&json, "position");
        json_null(&json, "result");
    } else {
        json_integer(&json, "plies", line->plies);
        json_string(&json, "position", position_name(game, line_position(line)).text);
        json_string(&json, "result", result_name(line_result(line)));
    }
    print_faults(&json, "errors", &reading->errors);
    print_faults(&json, "warnings", &reading->warnings);
    json_end(&json);
    if (batch->options.referee)
        fflush(stdout);
}

static void report(struct batch *batch, struct reading *reading, void *context)
{
    uint64_t *plies = context;
    if (reading->status != READING_UNREADABLE)
        *plies += (uint64_t)reading->main_line.plies;
    batch_report(batch, reading);
}

static void print_count(const struct batch *batch, uint64_t plies)
{
    const size_t *games = batch->games;
    const size_t total = games[READING_LEGAL] + games[READING_ILLEGAL] + games[READING_UNREADABLE];
    printf("%s game%s, %s %s:", words_count_name(total).text, words_plural(total),
           words_count_name(plies).text, plies == 1 ? "ply" : "plies");
    for (size_t i = 0; i < COUNT_OF(status_names); i++)
        if (i == READING_LEGAL || games[i] > 0)
            printf("%s %s %s", i == READING_LEGAL ? "" : ",", words_count_name(games[i]).text,
                   status_names[i]);
    const size_t warnings = batch_warnings(batch);
    if (warnings > 0)
        printf("; %s warning%s", words_count_name(warnings).text, words_plural(warnings));
    putchar('\n');
}

static enum status run_check(const struct cli *cli)
{
    struct batch batch;
    struct error error;
    if (!batch_begin(&batch, cli, &error))
        return cli_fail(cli, &error);
    const bool json = options_has(&cli->options, "json");
    batch.options.main_line_only = true;
    batch.options.strict = options_has(&cli->options, "strict");
    batch.options.referee = json && batch.options.format == FORMAT_LINES;
    uint64_t plies = 0;
    batch_run(&batch, json ? print_json : report, &plies);
    if (!json)
        print_count(&batch, plies);
    return batch.status;
}

const struct command check_command = {
    .name = "check",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Check every move of every game",
    .details = "FILE holds YAML, PDN or one game a line; - is standard input. Each fault is\n"
               "given with its place, its reason and the legal moves, and a count ends the "
               "run.\n" DETAILS_OF_FOLDERS
               "With --from lines --json, every line gets one answer at once, so that another\n"
               "program can use this as its referee.\n",
    .options =
        (const struct option_spec[]){
            {.name = "strict", .help = "make no repairs, and refuse a move after a draw"},
            OPTION_FROM,
            OPTION_JSON,
            {0}},
    .run = run_check,
};
