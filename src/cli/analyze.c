/* The commands that study a position or a game: `analyze`, `explain`, `hint`, `opening` and
 * `review`. */
#include "base/json.h"
#include "base/machine.h"
#include "base/progress.h"
#include "base/words.h"
#include "cli/batch.h"
#include "coach/coach.h"
#include "coach/player_report.h"
#include "core/notation.h"
#include "games/games.h"
#include "opening/book.h"
#include "view/board.h"
#include "view/report.h"
#include "view/style.h"

#include <string.h>

/* `backrank analyze` */

#define DEFAULT_SECONDS 1.0
#define BRIEF_SECONDS 3.0

enum {
    BRIEF_NODES = 10 * 1000 * 1000,
    LONG_HASH_MEGABYTES = 128
};

struct search_watcher {
    const struct game *game;
    struct progress progress;
    double seconds; /* 0 for no limit */
};

static void show_search_progress(const struct search_result *result, void *context)
{
    struct search_watcher *watcher = context;
    const struct search_line *best = &result->lines[0];
    if (result->line_count > 0)
        progress_update(
            &watcher->progress,
            watcher->seconds > 0 ? result->seconds / watcher->seconds : PROGRESS_UNKNOWN,
            "Depth %d: %s %s", result->depth, move_name(watcher->game, best->moves[0]).text,
            score_name(watcher->game, best->score).text);
}

static bool read_search_request(const struct cli *cli, struct search_request *request,
                                struct error *error)
{
    const struct options *options = &cli->options;
    /* A search that is not timed is expected to repeat exactly, which takes one thread. */
    const bool counted = options_has(options, "depth") || options_has(options, "nodes");
    *request = (struct search_request){.level = LEVEL_EXPERT,
                                       .seconds = counted ? 0 : DEFAULT_SECONDS,
                                       .threads = counted ? 1 : machine_cores(),
                                       .lines = 1,
                                       .analysing = true};
    return options_time(options, "time", &request->seconds, error) &&
           options_int(options, "depth", 1, MAX_SEARCH_DEPTH, &request->depth, error) &&
           options_count(options, "nodes", 1, INT64_MAX, &request->nodes, error) &&
           options_int(options, "lines", 1, MAX_SEARCH_LINES, &request->lines, error) &&
           options_int(options, "threads", 1, MAX_SEARCH_THREADS, &request->threads, error);
}

static void add_score(struct json *json, const struct game *game, const struct search_line *line)
{
    json_string(json, "move", move_name(game, line->moves[0]).text);
    json_integer(json, "score", line->score);
    if (score_win_in(line->score) != 0)
        json_integer(json, "win_in", score_win_in(line->score));
    json_real(json, "chances", score_chances(game, line->score), 3);
}

static void print_search_json(const struct line *line, const struct search_result *result)
{
    struct json json = json_begin(stdout);
    if (result->line_count > 0) {
        add_score(&json, line->game, &result->lines[0]);
    } else {
        const bool won = line_result(line) == result_win_for(line_position(line)->turn);
        json_null(&json, "move");
        json_integer(&json, "score", won ? SCORE_WIN : -SCORE_WIN);
        json_integer(&json, "win_in", 0);
    }
    json_integer(&json, "depth", result->depth);
    json_count(&json, "nodes", result->nodes);
    json_real(&json, "seconds", result->seconds, 6);
    json_open_array(&json, "lines");
    for (int i = 0; i < result->line_count; i++) {
        json_open_object(&json, NULL);
        add_score(&json, line->game, &result->lines[i]);
        json_open_array(&json, "moves");
        for (int ply = 0; ply < result->lines[i].length; ply++)
            json_string(&json, NULL, move_name(line->game, result->lines[i].moves[ply]).text);
        json_close_array(&json);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_end(&json);
}

static void analyze(const struct cli *cli, struct engine *engine, const struct line *line,
                    struct search_request *request)
{
    struct endgames *tables = endgames_open(line->game);
    engine_use_endgames(engine, tables, BOARD_SQUARES);
    struct search_watcher watcher = {line->game, progress_begin(cli_progress_stream()),
                                     request->seconds};
    request->stop = cli_catch_interrupt();
    request->report = show_search_progress;
    request->context = &watcher;
    struct search_result result;
    engine_search(engine, line, request, &result);
    progress_clear(&watcher.progress);
    cli_close_endgames(tables);
    if (cli->json)
        print_search_json(line, &result);
    else
        analysis_print(stdout, cli->colour, line, &result);
}

/* Touching a large table for the first time would cost a brief search much of its time. */
static size_t hash_megabytes(const struct search_request *request)
{
    const bool lengthy = request->seconds > BRIEF_SECONDS || request->nodes > BRIEF_NODES;
    return lengthy ? LONG_HASH_MEGABYTES : DEFAULT_HASH_MEGABYTES;
}

static enum status run_analyze(const struct cli *cli)
{
    struct search_request request;
    struct error error;
    if (!read_search_request(cli, &request, &error))
        return cli_fail(cli, &error);
    struct engine *engine = engine_new(cli->line.game, hash_megabytes(&request), &error);
    if (!engine)
        return cli_fail(cli, &error);
    analyze(cli, engine, &cli->line, &request);
    engine_free(engine);
    return STATUS_OK;
}

static const struct option_spec analyze_options[] = {
    OPTIONS_OF_START,
    {.name = "time", .value = "TIME", .help = "search this long (1s, if nothing else limits it)"},
    {.name = "depth", .value = "N", .help = "search this many plies deep"},
    {.name = "nodes", .value = "N", .help = "search this many positions"},
    {.name = "lines", .value = "N", .help = "show the N best moves (1)"},
    {.name = "threads", .value = "N", .help = "every core, or 1 with --depth or --nodes"},
    OPTION_JSON,
    {0},
};

const struct command analyze_command = {
    .name = "analyze",
    .start = START_IS_READ,
    .summary = "Find the best moves in a position, with their scores",
    .details = "A score is in pieces for the side to move, with the share of the point that it\n"
               "can expect. Ctrl-C ends the search and prints what it has found.\n",
    .options = analyze_options,
    .run = run_analyze,
};

/* What `explain` and `hint` share: one position, and a coach to ask about it */

static const struct option_spec coach_options[] = {
    OPTIONS_OF_START,
    {.name = "time", .value = "TIME", .help = "search this long, not a short fixed amount"},
    {.name = "nodes", .value = "N", .help = "search this many positions (500k)"},
    OPTION_JSON,
    {0},
};

static bool read_limits(const struct options *options, struct analyst_limits *limits,
                        struct error *error)
{
    *limits = (struct analyst_limits){.nodes = options_has(options, "time") ? 0 : EXPLAIN_NODES};
    if (!options_time(options, "time", &limits->seconds, error) ||
        !options_count(options, "nodes", 1, UINT32_MAX, &limits->nodes, error))
        return false;
    limits->threads = limits->nodes > 0 ? 1 : machine_cores();
    *limits = coach_limits(*limits);
    return true;
}

/* Reads those options, and calls `answer` with a coach and a line that holds the position. */
static enum status ask_coach(const struct cli *cli,
                             void (*answer)(const struct cli *cli, struct analyst *coach,
                                            const struct line *line))
{
    const struct game *game = cli->line.game;
    struct analyst_limits limits;
    struct error error;
    if (!read_limits(&cli->options, &limits, &error))
        return cli_fail(cli, &error);
    struct endgames *tables = endgames_open_ready(game);
    struct analyst coach = {0};
    const bool ready = analyst_prepare(&coach, game, tables, &limits, &error);
    if (ready)
        answer(cli, &coach, &cli->line);
    analyst_free(&coach);
    cli_close_endgames(tables);
    return ready ? STATUS_OK : cli_fail(cli, &error);
}

/* `backrank explain` */

static void print_explanation_json(const struct line *line, const struct explanation *explanation)
{
    struct json json = json_begin(stdout);
    json_string(&json, "position", position_name(line->game, line_position(line)).text);
    json_open_array(&json, "findings");
    for (int i = 0; i < explanation->count; i++) {
        const struct finding *finding = &explanation->findings[i];
        json_open_object(&json, NULL);
        json_string(&json, "kind", finding_kind_name(finding->kind));
        json_string(&json, "side", side_name(finding->side));
        json_open_array(&json, "squares");
        for (uint64_t rest = finding->squares; rest != 0;)
            json_string(&json, NULL, square_name(line->game, bits_pop(&rest)).text);
        json_close_array(&json);
        json_string(&json, "text", finding->words.text);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_end(&json);
}

static void print_explanation(const struct cli *cli, const struct line *line,
                              const struct explanation *explanation)
{
    const struct position *position = line_position(line);
    struct board_view view = {.colour = cli->colour};
    view.marks[BOARD_NOTED] = explanation_squares(explanation);
    board_draw(stdout, line->game, position, &view);
    if (line_ending(line) == ENDING_NONE)
        printf("%s to move.\n", side_title(position->turn));
    explanation_print(stdout, cli->colour, SCREEN_COLUMNS, line, explanation);
}

static void explain(const struct cli *cli, struct analyst *coach, const struct line *line)
{
    struct explanation explanation;
    coach_explain(coach, line, &explanation);
    if (cli->json)
        print_explanation_json(line, &explanation);
    else
        print_explanation(cli, line, &explanation);
}

static enum status run_explain(const struct cli *cli)
{
    return ask_coach(cli, explain);
}

const struct command explain_command = {
    .name = "explain",
    .start = START_IS_READ,
    .summary = "Say what matters in a position, most urgent first",
    .details = "The squares that it speaks of are marked on the board. Whatever it says can be\n"
               "won has been proven. --json lists the less urgent findings too.\n",
    .options = coach_options,
    .run = run_explain,
};

/* `backrank hint` */

static void print_hint_json(const struct line *line, const struct reason *reason, const char *text)
{
    const struct ideas ideas = reason_ideas(reason);
    struct json json = json_begin(stdout);
    json_string(&json, "position", position_name(line->game, line_position(line)).text);
    if (reason->best.length > 0)
        json_string(&json, "move", move_name(line->game, reason->best.moves[0]).text);
    else
        json_null(&json, "move");
    json_open_array(&json, "ideas");
    for (int i = 0; i < ideas.count; i++)
        json_string(&json, NULL, ideas.names[i]);
    json_close_array(&json);
    json_string(&json, "text", text);
    json_end(&json);
}

static void hint(const struct cli *cli, struct analyst *coach, const struct line *line)
{
    struct reason reason = {0};
    struct sentence words = {0};
    if (line_ending(line) == ENDING_NONE) {
        coach_hint(coach, line, &reason);
        words = reason_as_hint(line->game, &reason);
    } else {
        line_describe_ending(line, words.text, sizeof words.text);
        sentence_add(&words, ".");
    }
    if (cli->json)
        print_hint_json(line, &reason, words.text);
    else
        style_print(stdout, cli->colour, STYLE_PLAIN, SCREEN_COLUMNS, words.text);
}

static enum status run_hint(const struct cli *cli)
{
    return ask_coach(cli, hint);
}

const struct command hint_command = {
    .name = "hint",
    .start = START_IS_READ,
    .summary = "Suggest a move, and give the reason for it",
    .details = "It says what the move wins, defends, attacks, prepares or prevents. --json\n"
               "names those reasons as ideas.\n",
    .options = coach_options,
    .run = run_hint,
};

/* `backrank opening` */

static void print_opening_json(const struct line *line)
{
    const struct book book = book_built_in(line->game);
    struct book_moves list;
    book_list(&book, line_position(line), &list);
    struct json json = json_begin(stdout);
    opening_add_title(&json, "name", line);
    json_open_array(&json, "book");
    for (int i = 0; i < list.count; i++) {
        json_open_object(&json, NULL);
        json_string(&json, "move", move_name(line->game, list.moves[i].move).text);
        json_integer(&json, "score", list.moves[i].score);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_end(&json);
}

static enum status run_opening(const struct cli *cli)
{
    const struct surface surface = cli_surface(cli);
    if (cli->json)
        print_opening_json(&cli->line);
    else
        opening_print(&surface, &cli->line);
    return STATUS_OK;
}

static const struct option_spec opening_options[] = {
    OPTIONS_OF_START,
    OPTION_JSON,
    {0},
};

const struct command opening_command = {
    .name = "opening",
    .start = START_IS_READ,
    .summary = "Name an opening, and show the book's moves",
    .details = "The book's moves come best first, each with its score for the side to move.\n",
    .options = opening_options,
    .run = run_opening,
};

/* `backrank review` */

struct review_request {
    struct batch batch;
    struct output output;
    struct review_job job;
    size_t first;
    size_t last;
    size_t number; /* of the latest game that was read */
    size_t printed;
    const char *player; /* whose games are wanted, or NULL for anyone's */
    size_t matched;     /* games that were wanted */
    bool summary;
    struct player_report *reports[GAME_COUNT]; /* for that, by the game; or NULL */
    enum status status; /* of the games that matter: a fault in another is ignored */
    bool writing;       /* annotated games */
};

static void show_review_progress(int done, int total, void *context)
{
    struct review_request *request = context;
    progress_update(&request->batch.progress, PROGRESS_UNKNOWN, "Reviewing game %s: %d%%",
                    words_count_name(request->number).text, 100 * done / total);
}

static void add_judged_move(struct json *json, const struct review *review, int ply)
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

static void print_review_json(const struct batch *batch, const struct reading *reading,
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
        add_judged_move(&json, review, ply);
    json_close_array(&json);
    json_end(&json);
}

static bool write_review(struct review_request *request, struct reading *reading,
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
    if (cli->json) {
        print_review_json(&request->batch, reading, review);
        return true;
    }
    if (request->printed++ > 0)
        putchar('\n');
    cli_print_heading(cli, reading);
    putchar('\n');
    const struct surface surface = cli_surface(cli);
    review_print(&surface, review);
    return true;
}

static void use_tables_of(struct review_job *job, const struct game *game)
{
    if (job->tables == NULL || job->tables->game != game) {
        cli_close_endgames(job->tables);
        job->tables = endgames_open_ready(game);
    }
}

static void gather_game(struct review_request *request, const struct reading *reading)
{
    const struct record *record = &reading->record;
    int kind = 0;
    while (games_at(kind) != record->game)
        kind++;
    if (request->reports[kind] == NULL)
        request->reports[kind] = player_report_new(record->game);
    player_report_add(request->reports[kind],
                      &(struct players_game){request->batch.path, reading->number,
                                             (const char *const *)record->players,
                                             heading_tag(record, "Event"),
                                             record_sides_named(record, request->player),
                                             record->result, &reading->main_line});
}

static void print_summary(struct review_request *request, struct player_report *report,
                          const struct game *game)
{
    const struct cli *cli = request->batch.cli;
    use_tables_of(&request->job, game);
    struct progress progress = progress_begin(cli_progress_stream());
    struct error error;
    request->job.limits.stop = cli_catch_interrupt();
    const bool reviewed = player_report_review(report, &request->job, &progress, &error);
    const struct surface surface = cli_surface(cli);
    if (!reviewed) {
        batch_abort(&request->batch, &error);
    } else if (cli->json) {
        player_report_print_json(stdout, report);
    } else {
        fputs(request->printed++ > 0 ? "\n" : "", stdout);
        player_report_print(&surface, report);
    }
}

static void review_game(struct review_request *request, struct reading *reading)
{
    struct review_job *job = &request->job;
    use_tables_of(job, reading->record.game);
    struct review review;
    struct error error;
    if (!review_line(&review, &reading->main_line, job, &error) ||
        !write_review(request, reading, &review, &error))
        batch_abort(&request->batch, &error);
    review_free(&review);
    (void)fflush(stdout);
}

/* A file that is annotated in place keeps the games that were not asked for. */
static void review_if_wanted(struct batch *batch, struct reading *reading, void *context)
{
    struct review_request *request = context;
    const bool in_place = request->output.in_place;
    /* A game that cannot be read may be the player's, so its fault is told. */
    const bool theirs = request->player == NULL || reading->status == READING_UNREADABLE ||
                        record_sides_named(&reading->record, request->player) != 0;
    const bool wanted =
        theirs && reading->number >= request->first && reading->number <= request->last;
    request->number = reading->number;
    request->matched += wanted;
    if (!wanted && !in_place) {
        batch->status = request->status;
        return;
    }
    batch_report(batch, reading);
    if (reading->status == READING_LEGAL && request->summary)
        gather_game(request, reading);
    else if (reading->status == READING_LEGAL && wanted)
        review_game(request, reading);
    else if (reading->status == READING_LEGAL)
        output_add(&request->output, batch, reading);
    batch->stop = batch->stop || (reading->number == request->last && !in_place);
    request->status = batch->status;
}

static bool read_review_request(const struct cli *cli, struct review_request *request,
                                struct error *error)
{
    const struct options *options = &cli->options;
    const char *path = options_text(options, "output");
    struct review_job *job = &request->job;
    const bool summary = options_has(options, "summary");
    *request = (struct review_request){
        .player = options_text(options, "player"),
        .summary = summary,
        .job = {.limits.seconds = summary || options_has(options, "nodes") ? 0 : REVIEW_SECONDS,
                .jobs = machine_cores(),
                .report = show_review_progress,
                .context = request},
        .first = 1,
        .last = SIZE_MAX,
        .writing = path != NULL || options_has(options, "to"),
    };
    if (request->player != NULL && *request->player == '\0')
        return error_set(error, "usage", "--player needs a name");
    if (summary && request->player == NULL)
        return error_set(error, "usage", "--summary needs --player, to say whom it is of");
    if (summary && request->writing)
        return error_set(error, "usage",
                         "--summary writes no games, so leave out --output and --to");
    if (cli->json && request->writing && (path == NULL || strcmp(path, "-") == 0))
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
    if (!read_review_request(cli, &request, &error))
        return cli_fail(cli, &error);
    request.job.limits.stop = request.batch.interrupt;
    batch_run(&request.batch, review_if_wanted, &request);
    for (int i = 0; i < GAME_COUNT; i++) {
        if (request.reports[i] != NULL && request.batch.status != STATUS_FAILED)
            print_summary(&request, request.reports[i], games_at(i));
        player_report_free(request.reports[i]);
    }
    cli_close_endgames(request.job.tables);
    if (request.batch.status == STATUS_OK && request.number < request.first) {
        error_set(&error, "no-game", "there is no game %zu: the file holds %zu", request.first,
                  request.number);
        request.batch.status = cli_refuse_file(cli->options.operands[0], &error);
    } else if (request.batch.status == STATUS_OK && request.player && request.matched == 0) {
        error_set(&error, "no-game", "no game has a player named '%.60s'", request.player);
        request.batch.status = cli_refuse_file(cli->options.operands[0], &error);
    }
    return output_finish(&request.output, &request.batch);
}

static const struct option_spec review_options[] = {
    {.name = "number", .value = "N", .help = "only this game, from 1, or a range: 10-20"},
    {.name = "player", .value = "NAME", .help = "only this player's games"},
    {.name = "summary", .help = "one report on that player, by opening"},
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
               "The output may be the input itself. A summary gives each move less the more\n"
               "games there are, and at Ctrl-C prints what it has.\n",
    .options = review_options,
    .run = run_review,
};
