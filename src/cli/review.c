/* `backrank review`. */
#include "coach/review.h"
#include "base/json.h"
#include "base/machine.h"
#include "base/parallel.h"
#include "base/words.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "core/notation.h"
#include "view/opening.h"
#include "view/style.h"

#include <string.h>

struct review_request {
    struct batch batch;
    struct output output;
    struct review_job job;
    size_t first;
    size_t last;
    size_t number; /* of the latest game that was read */
    size_t printed;
    enum status status; /* of the games that matter: a fault in another is ignored */
    bool writing;       /* annotated games */
    bool json;
};

static void show_progress(int done, int total, void *context)
{
    struct review_request *request = context;
    progress_update(&request->batch.progress, PROGRESS_UNKNOWN, "Reviewing game %s: %d%%",
                    words_count_name(request->number).text, 100 * done / total);
}

static void add_move(struct json *json, const struct review *review, int ply)
{
    const struct game *game = review->line->game;
    const struct judgement *judgement = review_at(review, ply);
    const struct search_line *best = &judgement->better.best;
    json_open_object(json, NULL);
    json_integer(json, "ply", ply);
    json_string(json, "side", side_name(review_mover(review, ply)));
    json_string(json, "move", move_name(game, judgement->move).text);
    json_integer(json, "score", judgement->score);
    if (score_win_in(judgement->score) != 0)
        json_integer(json, "win_in", score_win_in(judgement->score));
    json_string(json, "best", move_name(game, best->moves[0]).text);
    json_integer(json, "best_score", best->score);
    json_real(json, "loss", judgement->loss, 3);
    json_string(json, "verdict", verdict_name(judgement->verdict));
    json_string(json, "text", review_comment(review, ply).text);
    json_close_object(json);
}

static void print_json(const struct batch *batch, const struct reading *reading,
                       const struct review *review)
{
    struct json json = json_begin(stdout);
    json_string(&json, "file", batch->path);
    json_count(&json, "number", reading->number);
    json_string(&json, "game", reading->record.game->name);
    opening_add_title(&json, "opening", review->line);
    opening_add_exit(&json, review->line);
    if (review->turning_point > 0)
        json_integer(&json, "turning_point", review->turning_point);
    else
        json_null(&json, "turning_point");
    json_open_array(&json, "moves");
    for (int ply = 1; ply <= review->line->plies; ply++)
        add_move(&json, review, ply);
    json_close_array(&json);
    json_end(&json);
}

static bool hand_over(struct review_request *request, struct reading *reading,
                      const struct review *review, struct error *error)
{
    const struct cli *cli = request->batch.cli;
    progress_clear(&request->batch.progress);
    if (request->writing) {
        if (!review_annotate(review, &reading->record, error))
            return false;
        output_add(&request->output, &request->batch, reading);
        if (request->output.path == NULL)
            return true;
    }
    if (request->json) {
        print_json(&request->batch, reading, review);
        return true;
    }
    if (request->printed++ > 0)
        putchar('\n');
    cli_print_heading(cli, reading);
    putchar('\n');
    const struct surface surface = {.out = stdout,
                                    .colour = cli->colour,
                                    .columns = SCREEN_COLUMNS,
                                    .prose_columns = SCREEN_COLUMNS};
    return review_print(&surface, review);
}

static void review_game(struct review_request *request, struct reading *reading)
{
    struct review_job *job = &request->job;
    if (job->tables == NULL || job->tables->game != reading->record.game) {
        cli_close_endgames(job->tables);
        job->tables = endgames_open_ready(reading->record.game);
    }
    struct review review;
    struct error error;
    if (!review_line(&review, &reading->main_line, job, &error) ||
        !hand_over(request, reading, &review, &error))
        batch_abort(&request->batch, &error);
    review_free(&review);
    (void)fflush(stdout);
}

/* A file that is annotated in place keeps the games that were not asked for. */
static void visit(struct batch *batch, struct reading *reading, void *context)
{
    struct review_request *request = context;
    const bool in_place = request->output.in_place;
    const bool wanted = reading->number >= request->first && reading->number <= request->last;
    request->number = reading->number;
    if (!wanted && !in_place) {
        batch->status = request->status;
        return;
    }
    batch_report(batch, reading);
    if (reading->status == READING_LEGAL && wanted)
        review_game(request, reading);
    else if (reading->status == READING_LEGAL)
        output_add(&request->output, batch, reading);
    batch->stop = batch->stop || (reading->number == request->last && !in_place);
    request->status = batch->status;
}

static bool read_request(const struct cli *cli, struct review_request *request, struct error *error)
{
    const struct options *options = &cli->options;
    const char *path = options_text(options, "output");
    struct review_job *job = &request->job;
    *request = (struct review_request){
        .job = {.limits.seconds = options_has(options, "nodes") ? 0 : REVIEW_SECONDS,
                .jobs = machine_cores(),
                .report = show_progress,
                .context = request},
        .first = 1,
        .last = SIZE_MAX,
        .writing = path != NULL || options_has(options, "to"),
        .json = options_has(options, "json"),
    };
    if (request->json && request->writing && (path == NULL || strcmp(path, "-") == 0))
        return error_set(error, "usage", "with --json, name a file for the games with --output");
    return cli_number_range(cli, &request->first, &request->last, error) &&
           options_time(options, "time", &job->limits.seconds, error) &&
           options_count(options, "nodes", 1, UINT32_MAX, &job->limits.nodes, error) &&
           options_int(options, "jobs", 1, MAX_PARALLEL_THREADS, &job->jobs, error) &&
           batch_begin(&request->batch, cli, error) &&
           output_begin(&request->output, &request->batch, error);
}

static enum status run_review(const struct cli *cli)
{
    struct review_request request;
    struct error error;
    if (!read_request(cli, &request, &error))
        return cli_fail(cli, &error);
    request.job.limits.stop = request.batch.interrupt;
    batch_run(&request.batch, visit, &request);
    cli_close_endgames(request.job.tables);
    if (request.batch.status == STATUS_OK && request.number < request.first) {
        error_set(&error, "no-game", "there is no game %zu: the file holds %zu", request.first,
                  request.number);
        request.batch.status = cli_refuse_file(cli->options.operands[0], &error);
    }
    return output_finish(&request.output, &request.batch);
}

static const struct option_spec options[] = {
    {.name = "number", .value = "N", .help = "only this game, from 1, or a range: 10-20"},
    {.name = "time", .value = "TIME", .help = "for each move (100ms); a doubtful one gets more"},
    {.name = "nodes", .value = "N", .help = "for each move, for a review that repeats exactly"},
    {.name = "jobs", .value = "N", .help = "moves to judge at a time (every core)"},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "write the annotated games here"},
    OPTION_TO,
    OPTION_FROM,
    OPTION_JSON,
    {0},
};

const struct command review_command = {
    .name = "review",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find a game's mistakes, and what was better",
    .details = "Each move is graded by the winning chances that it gave up. Annotated games keep\n"
               "their own comments, marks and variations, and an earlier review's are replaced.\n"
               "The output may be the input itself.\n",
    .options = options,
    .run = run_review,
};
