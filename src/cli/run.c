#include "base/file.h"
#include "base/progress.h"
#include "cli/cli.h"
#include "cli/tap.h"
#include "cli/test_point.h"
#include "cli/walk.h"
#include "games/games.h"
#include "practice/lesson.h"
#include "practice/puzzle.h"
#include "practice/scenario.h"
#include "record/document.h"

struct scenario_run {
    const struct cli *cli;
    uint64_t nodes;
    bool json;
    struct analyst analysts[GAME_COUNT]; /* those in use come first; they own their tables */
    struct progress progress;
    size_t points;
    size_t skipped;
    enum status status;
};

/* `name` is for TAP, where every point has one. */
static void report(struct scenario_run *run, const char *name, const struct test_point *point)
{
    const enum status status = point->passed ? STATUS_OK : cli_file_status(&point->failure.error);
    run->status = status > run->status ? status : run->status;
    run->skipped += point->skipped;
    if (run->json) {
        run->points++;
        test_point_print_json(point);
    } else if (!point->passed) {
        tap_fail(&run->points, name, point->path,
                 point->reading ? point->reading->record.game : NULL, &point->failure);
    } else if (point->skipped) {
        tap_skip(&run->points, name, "a legal game, with no steps and no goal");
    } else {
        tap_pass(&run->points, name);
        if (point->tables_wanted > 0)
            printf("# a goal is only unrefuted; its proof needs `backrank endgames build %d`\n",
                   point->tables_wanted);
    }
    fflush(stdout);
}

/* Reports a fault that is in no one document. */
static void fail(struct scenario_run *run, const char *name, const char *path,
                 const struct error *error)
{
    report(run, name, &(struct test_point){.path = path, .failure.error = *error});
}

static struct analyst *analyst_for(struct scenario_run *run, const struct game *game,
                                   struct error *error)
{
    struct analyst *analyst = run->analysts;
    while (analyst->game && analyst->game != game)
        analyst++;
    if (analyst->game)
        return analyst;
    struct analyst_limits limits = analyst_repeatable_limits();
    limits.proof_nodes = run->nodes;
    if (options_has(&run->cli->options, "seed"))
        limits.seed = run->cli->seed;
    struct endgames *tables = endgames_open(game);
    if (analyst_prepare(analyst, game, tables, &limits, error))
        return analyst;
    endgames_close(tables);
    return NULL;
}

static bool check_puzzle(const struct scenario_run *run, struct analyst *analyst,
                         struct test_point *point)
{
    struct puzzle *puzzle = &point->puzzle;
    if (!puzzle_read(puzzle, point->reading, &point->failure.error))
        return false;
    const bool proven = puzzle_prove(analyst, puzzle, &point->failure);
    /* Where only the solution is at fault, the setter wants the right moves all the more. */
    const bool has_goal = proven || !position_equal(&point->failure.position, &puzzle->position);
    point->has_first_moves = run->json && has_goal && puzzle->position.turn == puzzle->goal.side;
    if (point->has_first_moves)
        puzzle_sort_first_moves(analyst, puzzle, &point->first_moves);
    return proven;
}

static bool check_lesson(struct analyst *analyst, struct test_point *point)
{
    struct lesson lesson;
    const bool proven = lesson_read(&lesson, point->reading, &point->failure.error) &&
                        lesson_prove(analyst, &lesson, &point->tables_wanted, &point->failure);
    lesson_free(&lesson);
    return proven;
}

/* A game is not run, but one with a key it should not have is a misspelt scenario or puzzle. */
static bool check_game(const struct reading *reading, struct error *error)
{
    for (size_t i = 0; i < reading->warnings.count; i++) {
        *error = reading->warnings.faults[i].error;
        if (error_is(error, "unknown-key")) {
            error_append(error, " (a scenario has `steps`, and a puzzle has a `goal`)");
            return false;
        }
    }
    const struct yaml_value *name = yaml_find(reading->document, "name");
    return !name || yaml_refuse(error, name, "missing-key",
                                "a scenario needs `steps`, and a puzzle needs a `goal`");
}

static bool is_runnable(const struct reading *reading)
{
    return document_kind(reading) != DOCUMENT_GAME || reading_is_puzzle(reading);
}

static bool check_document(struct scenario_run *run, struct reading *reading,
                           struct test_point *point)
{
    struct failure *failure = &point->failure;
    if (!reading_accept(reading, &failure->error) ||
        (document_kind(reading) == DOCUMENT_GAME && !check_game(reading, &failure->error)))
        return false;
    if (!is_runnable(reading))
        return true;
    struct analyst *analyst = analyst_for(run, reading->record.game, &failure->error);
    if (!analyst)
        return false;
    if (document_kind(reading) == DOCUMENT_LESSON)
        return check_lesson(analyst, point);
    return document_kind(reading) == DOCUMENT_SCENARIO ? scenario_run(analyst, reading, failure)
                                                       : check_puzzle(run, analyst, point);
}

static void run_document(struct scenario_run *run, const char *path, struct reading *reading)
{
    char place[FILE_PATH_SIZE];
    snprintf(place, sizeof place, "%s:%zu", path, reading->line);
    const char *name = reading_name(reading) ? reading_name(reading) : place;
    struct test_point point = {.path = path, .reading = reading};
    progress_update(&run->progress, PROGRESS_UNKNOWN, "Checking number %zu", run->points + 1);
    point.passed = check_document(run, reading, &point);
    point.skipped = point.passed && !is_runnable(reading);
    progress_clear(&run->progress);
    if (point.failure.error.line == 0) {
        point.failure.error.line = reading->line;
        point.failure.error.column = 1;
    }
    report(run, name, &point);
    puzzle_free(&point.puzzle);
}

static bool run_file(const char *path, void *context)
{
    struct scenario_run *run = context;
    const struct reader_options options = {
        .game = run->cli->game, .encoding = run->cli->encoding, .schema = &document_schema};
    struct error error;
    struct reader *reader = reader_open(path, &options, &error);
    for (struct reading *reading; reader && (reading = reader_next(reader)) != NULL;)
        run_document(run, path, reading);
    if (!reader || reader_failed(reader, &error))
        fail(run, path, path, &error);
    reader_close(reader);
    return true;
}

static bool may_hold_a_test(const char *name)
{
    const enum format format = format_of_ending(name);
    return format == FORMAT_YAML || format == FORMAT_PDN;
}

static void fail_folder(const char *folder, const struct error *error, void *run)
{
    fail(run, folder, folder, error);
}

static enum status run_all(const struct cli *cli)
{
    struct scenario_run run = {.cli = cli,
                               .nodes = analyst_repeatable_limits().proof_nodes,
                               .json = options_has(&cli->options, "json"),
                               .progress = progress_begin(cli_progress_stream())};
    struct error error;
    if (!options_count(&cli->options, "nodes", 1, INT64_MAX, &run.nodes, &error))
        return cli_fail(cli, &error);
    const struct folder_walk walk = {may_hold_a_test, run_file, fail_folder, &run};
    for (int i = 0; i < cli->options.operand_count; i++)
        walk_operand(&walk, cli->options.operands[i]);
    if (run.points == run.skipped) {
        error_set(&error, "no-game", "nothing to check: no scenario or puzzle was found");
        fail(&run, "something to check", NULL, &error);
    }
    if (!run.json)
        tap_end(run.points);
    for (int i = 0; i < GAME_COUNT; i++) {
        struct endgames *tables = run.analysts[i].tables;
        analyst_free(&run.analysts[i]);
        cli_close_endgames(tables);
    }
    return run.status;
}

static const struct option_spec options[] = {
    {.name = "nodes", .value = "N", .help = "the budget for one proof (20M)"},
    OPTION_ENCODING,
    OPTION_JSON,
    {0},
};

const struct command run_command = {
    .name = "run",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Run scenarios and prove puzzles, printing TAP",
    .details = "Each document is one test point. A folder stands for the YAML and PDN files in\n"
               "and below it. A position with a result and no moves is a puzzle. The verdicts\n"
               "are the same on every machine. --json also tries every first move of a puzzle,\n"
               "and says whether only one reaches the goal.\n",
    .options = options,
    .run = run_all,
};
