/* The commands that go through files of games: `check`, `convert` and `find`. */
#include "base/json.h"
#include "base/text.h"
#include "base/words.h"
#include "cli/batch.h"
#include "core/notation.h"
#include "opening/catalogue.h"
#include "record/archive/archive.h"
#include "view/scoresheet.h"

#include <string.h>

/* `backrank check` */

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

static void print_check_json(struct batch *batch, struct reading *reading, void *context)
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

static void check_game(struct batch *batch, struct reading *reading, void *context)
{
    uint64_t *plies = context;
    if (reading->status != READING_UNREADABLE)
        *plies += (uint64_t)reading->main_line.plies;
    batch_report(batch, reading);
}

static void print_count(const struct batch *batch, uint64_t plies)
{
    const size_t *games = batch->games;
    const size_t total = batch_games(batch);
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
    const bool json = cli->json;
    batch.options.main_line_only = true;
    batch.options.strict = options_has(&cli->options, "strict");
    batch.options.referee = json && batch.options.format == FORMAT_LINES;
    uint64_t plies = 0;
    batch_run(&batch, json ? print_check_json : check_game, &plies);
    if (!json)
        print_count(&batch, plies);
    return batch.status;
}

static const struct option_spec check_options[] = {
    {.name = "strict", .help = "make no repairs, and refuse a move after a draw"},
    OPTION_FROM,
    OPTION_JSON,
    {0},
};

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
    .options = check_options,
    .run = run_check,
};

/* `backrank convert` */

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
    batch_report(batch, reading);
    if (reading->status != READING_LEGAL)
        return;
    if (conversion->unique)
        duplicates_note(&conversion->duplicates, batch->path, reading, &repeat);
    if (repeat.adds_nothing)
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
    merger_finish(merger);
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
    const size_t games = batch_games(batch);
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

static bool prepare_conversion(struct conversion *conversion, struct batch *batch,
                               const struct cli *cli, struct error *error)
{
    const struct options *options = &cli->options;
    conversion->unique = options_has(options, "unique");
    conversion->merge = options_has(options, "merge");
    if (options_has(options, "plies") && !conversion->merge)
        return error_set(error, "usage", "--plies goes with --merge");
    return options_int(options, "plies", 1, RECORD_MAX_PLIES, &conversion->merger.plies, error) &&
           batch_begin(batch, cli, error) &&
           cli_number_range(cli, &batch->first, &batch->last, error) &&
           output_begin(&conversion->output, batch, error) &&
           (conversion->output.writer != NULL ||
            error_set(error, "usage",
                      "say which format, with --to yaml, pdn, lines, json, html or sheet"));
}

static enum status run_convert(const struct cli *cli)
{
    struct conversion conversion = {0};
    struct batch batch;
    struct error error;
    if (!prepare_conversion(&conversion, &batch, cli, &error))
        return cli_fail(cli, &error);
    batch_run(&batch, convert_game, &conversion);
    write_trees(&conversion, &batch);
    sum_up(&conversion, &batch);
    merger_free(&conversion.merger);
    duplicates_free(&conversion.duplicates);
    return output_finish(&conversion.output, &batch);
}

static const struct option_spec convert_options[] = {
    OPTION_TO,
    OPTION_GAMES_OUTPUT,
    {.name = "number", .value = "N", .help = "only this game of each file, or a range: 10-20"},
    {.name = "unique", .help = "leave out a game that adds nothing to an earlier one"},
    {.name = "merge", .help = "fold the games into one tree of variations"},
    {.name = "plies", .value = "N", .help = "merge only the first N plies"},
    OPTION_FROM,
    {0},
};

const struct command convert_command = {
    .name = "convert",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Rewrite games in another format",
    .details = "Tags, comments, marks and variations are kept in YAML and PDN; lines keeps only\n"
               "the main line. json is YAML's keys, a game to a line. html is one page to step\n"
               "through, on which puzzles are a sheet to print, with their answers; sheet takes\n"
               "each position with moves and a result for a puzzle too. A game with a fault is\n"
               "named and left out, and a file that exists is then not replaced. The output may\n"
               "be one of the inputs: it keeps its format without --to, and stays as FILE.~1~\n"
               "if the new text lacks anything.\n" DETAILS_OF_FOLDERS,
    .options = convert_options,
    .run = run_convert,
};

/* `backrank find` */

struct search {
    struct query query;
    struct output output;
    bool prints;  /* standard output is free for the matches */
    bool summary; /* of them, only the table is wanted */
    struct duplicates duplicates;
    size_t matches;
    struct next_moves next_moves;
};

/* A file's position is looked for by any order of moves, as --position is. */
static enum status read_query(struct query *query, const struct cli *cli)
{
    struct line *line = &query->line;
    struct error error;
    enum status status = cli_read_start(cli, line);
    if (status == STATUS_OK && cli->file != NULL) {
        const struct position position = *line_position(line);
        line_begin(line, line->game, &position);
    }
    if (status != STATUS_OK || (status = cli_read_after(cli, line)) != STATUS_OK)
        return status;
    query->game = cli->game;
    if (!query_read(query, &cli->options, NULL, &error) ||
        !catalogue_restrict(query, options_text(&cli->options, "opening"), &error))
        return cli_fail(cli, &error);
    query->anywhere = query->anywhere || cli->file != NULL;
    return STATUS_OK;
}

static void print_match_json(const struct batch *batch, const struct reading *reading, int ply,
                             const struct repeat *repeat)
{
    const struct record *record = &reading->record;
    const struct line *line = &reading->main_line;
    struct json json = json_begin(stdout);
    json_string(&json, "file", batch->path);
    json_count(&json, "number", reading->number);
    json_count(&json, "line", reading->line);
    json_string(&json, "game", record->game->name);
    json_open_object(&json, "players");
    for (int side = 0; side < SIDES; side++)
        json_string(&json, side_name((enum side)side), record->players[side]);
    json_close_object(&json);
    json_string(&json, "result", result_name(record->result));
    json_integer(&json, "ply", ply);
    json_string(&json, "next",
                ply < line->plies ? move_name(record->game, line->steps[ply + 1].move).text : NULL);
    if (repeat->found) {
        json_open_object(&json, "repeats");
        json_string(&json, "file", repeat->first.path);
        json_count(&json, "number", repeat->first.number);
        json_count(&json, "line", repeat->first.line);
        json_close_object(&json);
    }
    json_end(&json);
}

static const char *player_of(const struct record *record, enum side side)
{
    const char *name = record->players[side];
    return name != NULL && *name != '\0' ? name : side_title(side);
}

static void print_match(const struct batch *batch, const struct reading *reading, int ply,
                        const struct repeat *repeat)
{
    const struct record *record = &reading->record;
    const enum side first = record->game->rules.start.turn;
    const char *event = record_tag(record, "Event");
    printf("%s:%zu: game %zu: %s v %s", batch->name, reading->line, reading->number,
           player_of(record, first), player_of(record, side_other(first)));
    if (event != NULL && *event != '\0')
        printf(" (%s)", event);
    printf(", %s", scoresheet_result(record->result));
    if (ply > 0 && ply < reading->main_line.plies)
        printf("; ply %d was %s", ply + 1,
               move_name(record->game, reading->main_line.steps[ply + 1].move).text);
    if (repeat->found)
        printf("; repeats game %zu", repeat->first.number);
    if (repeat->found && strcmp(repeat->first.path, batch->path) != 0)
        printf(" of %s", text_safe(repeat->first.path).text);
    putchar('\n');
}

static void search_game(struct batch *batch, struct reading *reading, void *context)
{
    struct search *search = context;
    const struct record *record = &reading->record;
    const bool legal = reading->status == READING_LEGAL;
    struct repeat repeat = {0};
    if (legal && search->query.duplicates)
        duplicates_note(&search->duplicates, batch->path, reading, &repeat);
    const int ply = legal && repeat.found == search->query.duplicates
                        ? query_match(&search->query, record, &reading->main_line)
                        : -1;
    if (!legal || ply >= 0)
        batch_report(batch, reading);
    if (ply < 0)
        return;
    search->matches++;
    if (search->output.writer != NULL)
        output_add(&search->output, batch, reading);
    /* First moves from different starts would not compare. */
    if (search->query.line.game != NULL || record_has_usual_start(record))
        next_moves_add(&search->next_moves, &reading->main_line, ply, record->result);
    if (search->prints && !search->summary) {
        progress_clear(&batch->progress);
        (batch->cli->json ? print_match_json : print_match)(batch, reading, ply, &repeat);
    }
}

static void print_next_move_json(const struct next_move *next_move)
{
    struct json json = json_begin(stdout);
    json_string(&json, "game", next_move->game->name);
    json_string(&json, "side", side_name(next_move->mover));
    json_string(&json, "move", move_name(next_move->game, next_move->move).text);
    json_count(&json, "games", next_move->games);
    json_count(&json, "won", next_move->results[result_win_for(next_move->mover)]);
    json_count(&json, "drawn", next_move->results[RESULT_DRAW]);
    json_count(&json, "lost", next_move->results[result_win_for(side_other(next_move->mover))]);
    if (next_move_score(next_move) >= 0)
        json_real(&json, "score", next_move_score(next_move), 3);
    else
        json_null(&json, "score");
    json_end(&json);
}

static void print_summary(const struct search *search, const struct batch *batch)
{
    const size_t games = batch->games[READING_LEGAL];
    const struct next_moves *next_moves = &search->next_moves;
    if (batch->cli->json) {
        for (size_t i = 0; search->summary && i < next_moves->count; i++)
            print_next_move_json(&next_moves->items[i]);
        return;
    }
    const bool has_table = next_moves->count > 0 && (search->summary || !search->query.duplicates ||
                                                     search->query.line.game != NULL);
    if (!search->summary || !has_table)
        printf("%s%s of %s game%s matched.\n%s",
               search->matches > 0 && !search->summary ? "\n" : "",
               words_count_name(search->matches).text, words_count_name(games).text,
               words_plural(games), has_table ? "\n" : "");
    if (has_table)
        next_moves_print(stdout, next_moves);
}

static bool prepare_search(struct search *search, struct batch *batch, const struct cli *cli,
                           struct error *error)
{
    if (!batch_begin(batch, cli, error) || !output_begin(&search->output, batch, error))
        return false;
    batch->options.main_line_only = search->output.writer == NULL;
    search->summary = options_has(&cli->options, "summary");
    search->prints = search->output.writer == NULL || search->output.path != NULL;
    return search->prints || !(cli->json || search->summary) ||
           error_set(error, "usage", "--%s and --to both want standard output; add -o FILE",
                     cli->json ? "json" : "summary");
}

static enum status run_find(const struct cli *cli)
{
    struct search search = {0};
    struct batch batch;
    struct error error;
    const enum status status = read_query(&search.query, cli);
    if (status != STATUS_OK || !prepare_search(&search, &batch, cli, &error)) {
        query_free(&search.query);
        return status != STATUS_OK ? status : cli_fail(cli, &error);
    }
    batch_run(&batch, search_game, &search);
    if (search.prints)
        print_summary(&search, &batch);
    next_moves_free(&search.next_moves);
    duplicates_free(&search.duplicates);
    query_free(&search.query);
    return output_finish(&search.output, &batch);
}

static const struct option_spec find_options[] = {
    OPTIONS_OF_QUERY,
    OPTIONS_IN_FILE,
    {.name = "summary", .help = "print only the table of next moves"},
    OPTION_TO,
    OPTION_GAMES_OUTPUT,
    OPTION_FROM,
    OPTION_JSON,
    {0},
};

const struct command find_command = {
    .name = "find",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .start = START_IS_SEARCHED,
    .summary = "Search games, and show what was played next",
    .details = "A game must meet every condition that is given. The list of matches ends with\n"
               "each move that was played next and how it scored. With --to, the matching games\n"
               "are written out instead. --number and --ply take a position to look for from\n"
               "the first FILE.\n" DETAILS_OF_FOLDERS,
    .options = find_options,
    .run = run_find,
};
