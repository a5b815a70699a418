/* `backrank run`: checks scenarios, puzzles and lessons. */
#include "base/file.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/source.h"
#include "base/text.h"
#include "cli/batch.h"
#include "core/notation.h"
#include "games/games.h"
#include "practice/lesson.h"
#include "practice/puzzle.h"
#include "practice/scenario.h"
#include "record/document.h"
#include "view/board.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What was found out about one document. A zeroed one has failed. */
struct test_point {
    const char *path;              /* NULL where the fault is in no file */
    const struct reading *reading; /* NULL where it is in no document */
    bool passed;
    bool skipped;
    struct failure failure;
    struct puzzle puzzle; /* has a game where the document was read as one */
    int tables_wanted;    /* by a goal of a lesson, which is therefore not proven; or 0 */
    bool has_first_moves;
    struct first_moves first_moves;
};

/* A test point in the Test Anything Protocol */

static void write_field(FILE *stream, const char *label, const char *text)
{
    if (text[0] != '\0')
        fprintf(stream, "  %-11s %s\n", label, text);
}

static void write_failure(FILE *stream, const char *path, const struct game *game,
                          const struct failure *failure)
{
    const struct error *error = &failure->error;
    fputs(path && !source_error_names_file(error) ? text_safe(path).text : "backrank", stream);
    if (error->line > 0)
        fprintf(stream, ":%zu:%zu", error->line, error->column > 0 ? error->column : 1);
    fprintf(stream, ": error: %s\n", error->message);
    write_field(stream, "expected:", failure->expected.text);
    write_field(stream, "found:", failure->found.text);
    write_field(stream,
                error_is(error, "refuted") ? "refutation:" : "best play:", failure->play.text);
    if (failure->has_position) {
        write_field(stream, "position:", position_name(game, &failure->position).text);
        board_draw(stream, game, &failure->position, &(struct board_view){.small = true});
    }
}

/* Prints the failure as comments. `game` may be NULL where it has no position. */
static void print_failure(const char *path, const struct game *game, const struct failure *failure)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = memory_stream_open(&text, &size);
    write_failure(stream, path, game, failure);
    memory_stream_close(stream);
    char *rest = NULL;
    for (const char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        printf("# %s\n", line);
    free(text);
    /* A harness hides the comments, but passes standard error on. */
    if (!isatty(STDOUT_FILENO)) {
        fflush(stdout);
        cli_error(path, &failure->error);
    }
}

static void print_tap(size_t number, const char *name, const struct test_point *point)
{
    const struct safe_text safe = text_safe(name);
    printf("%s %zu - ", point->passed ? "ok" : "not ok", number);
    /* A bare # would begin a directive, and "# TODO" would turn a failure into a pass. */
    for (const char *letter = safe.text; *letter != '\0'; letter++) {
        if (*letter == '#' || *letter == '\\')
            putchar('\\');
        putchar(*letter);
    }
    puts(!point->skipped      ? ""
         : point->puzzle.game ? " # SKIP its solution is neither proven nor refuted"
                              : " # SKIP a legal game, with no steps and no goal");
    if (!point->passed)
        print_failure(point->path, point->reading ? point->reading->record.game : NULL,
                      &point->failure);
    else if (point->tables_wanted > 0)
        printf("# a goal is only unrefuted; its proof needs `backrank endgames build %d`\n",
               point->tables_wanted);
}

/* A test point in JSON */

/* A game from a set position has players, where a problem has at most the sides' names. */
static bool is_solved_problem(const struct reading *reading)
{
    if (!reading_is_solved_problem(reading))
        return false;
    for (enum side side = SIDE_WHITE, named; side <= SIDE_BLACK; side++) {
        const char *player = reading->record.players[side];
        if (heading_says_something(player) &&
            !game_parse_side(reading->record.game, player, &named))
            return false;
    }
    return true;
}

static const char *kind_name(const struct reading *reading)
{
    if (reading_is_puzzle(reading) || is_solved_problem(reading))
        return "puzzle";
    if (document_kind(reading) == DOCUMENT_GAME)
        return reading->status == READING_UNREADABLE ? NULL : "game";
    return document_kind(reading) == DOCUMENT_SCENARIO ? "scenario" : "lesson";
}

static void add_document(struct json *json, const struct reading *reading)
{
    if (!reading) {
        for (const char *const *key =
                 (const char *const[]){"number", "line", "game", "name", "kind", NULL};
             *key; key++)
            json_null(json, *key);
        return;
    }
    json_count(json, "number", reading->number);
    json_count(json, "line", reading->line);
    json_string(json, "game", reading->record.game ? reading->record.game->name : NULL);
    json_string(json, "name", reading_name(reading));
    json_string(json, "kind", kind_name(reading));
}

static void add_sentence(struct json *json, const char *key, const struct sentence *sentence)
{
    json_string(json, key, sentence_is_empty(sentence) ? NULL : sentence->text);
}

static void add_failure(struct json *json, const struct test_point *point)
{
    const struct failure *failure = &point->failure;
    json_open_object(json, NULL);
    json_string(json, "code", failure->error.code);
    json_count(json, "line", failure->error.line);
    json_count(json, "column", failure->error.column);
    json_string(json, "message", failure->error.message);
    add_sentence(json, "expected", &failure->expected);
    add_sentence(json, "found", &failure->found);
    add_sentence(json, "play", &failure->play);
    if (failure->has_position)
        json_string(json, "position",
                    position_name(point->reading->record.game, &failure->position).text);
    else
        json_null(json, "position");
    json_close_object(json);
}

static void add_moves(struct json *json, const char *key, const struct test_point *point,
                      const struct move_list *list)
{
    if (!point->has_first_moves) {
        json_null(json, key);
        return;
    }
    json_open_array(json, key);
    for (int i = 0; i < list->count; i++)
        json_string(json, NULL, move_name(point->puzzle.game, list->moves[i]).text);
    json_close_array(json);
}

static void add_first_moves(struct json *json, const struct test_point *point)
{
    const struct first_moves *moves = &point->first_moves;
    add_moves(json, "first_moves", point, &moves->proven);
    add_moves(json, "unsettled_moves", point, &moves->open);
    if (point->has_first_moves && (moves->proven.count > 1 || moves->open.count == 0))
        json_bool(json, "unique", moves->proven.count == 1);
    else
        json_null(json, "unique");
}

static void print_json(const struct test_point *point)
{
    struct json json = json_begin(stdout);
    json_string(&json, "file", point->path);
    add_document(&json, point->reading);
    json_bool(&json, "ok", point->passed);
    json_bool(&json, "skipped", point->skipped);
    json_open_array(&json, "errors");
    if (!point->passed)
        add_failure(&json, point);
    json_close_array(&json);
    if (point->tables_wanted > 0)
        json_integer(&json, "tables_wanted", point->tables_wanted);
    if (point->puzzle.game) {
        puzzle_add_json(&json, &point->puzzle);
        add_first_moves(&json, point);
    }
    json_end(&json);
}

/* Checking the documents */

struct scenario_run {
    const struct cli *cli;
    uint64_t nodes;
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
    run->points++;
    if (run->cli->json)
        print_json(point);
    else
        print_tap(run->points, name, point);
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
    point->has_first_moves =
        run->cli->json && has_goal && puzzle->position.turn == puzzle->goal.side;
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
    return document_kind(reading) != DOCUMENT_GAME || reading_is_puzzle(reading) ||
           is_solved_problem(reading);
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
    /* It may be a game after all, so only a refutation counts against it. */
    if (is_solved_problem(reading) && error_is(&point.failure.error, "unproven") && !point.passed)
        point.passed = point.skipped = true;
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
                               .progress = progress_begin(cli_progress_stream())};
    struct error error;
    if (!options_count(&cli->options, "nodes", 1, INT64_MAX, &run.nodes, &error))
        return cli_fail(cli, &error);
    const struct folder_walk walk = {may_hold_a_test, run_file, fail_folder, &run, NULL};
    for (int i = 0; i < cli->options.operand_count; i++)
        walk_operand(&walk, cli->options.operands[i]);
    if (run.points == run.skipped) {
        error_set(&error, "no-game", "nothing to check: no scenario or puzzle was found");
        fail(&run, "something to check", NULL, &error);
    }
    if (!cli->json)
        printf("1..%zu\n", run.points);
    for (int i = 0; i < GAME_COUNT; i++) {
        struct endgames *tables = run.analysts[i].tables;
        analyst_free(&run.analysts[i]);
        cli_close_endgames(tables);
    }
    return run.status;
}

static const struct option_spec run_options[] = {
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
               "and below it. A position with a result is a puzzle, and any moves are its\n"
               "solution, unless it has moves and names its players. The verdicts are the same\n"
               "on every machine. --json also tries every first move of a puzzle, and says\n"
               "whether only one reaches the goal.\n",
    .options = run_options,
    .run = run_all,
};
