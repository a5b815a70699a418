#include "base/json.h"
#include "base/text.h"
#include "base/words.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "core/notation.h"
#include "opening/catalogue.h"
#include "record/archive.h"
#include "record/duplicates.h"
#include "view/scoresheet.h"

#include <string.h>

enum {
    LAST_YEAR = 9999
};

struct search {
    struct query query;
    struct line line;                    /* the query's, */
    const char *either[MAX_REPEATS + 1]; /* and so is this */
    struct catalogue openings;           /* of which a game must reach one, if there are any */
    struct output output;
    bool json;
    bool prints;  /* standard output is free for the matches */
    bool summary; /* of them, only the table is wanted */
    bool repeats; /* only duplicates match */
    struct duplicates duplicates;
    size_t matches;
    struct sequels sequels;
};

static bool read_line(struct search *search, const struct cli *cli, struct error *error)
{
    search->query.anywhere = options_has(&cli->options, "position");
    if (!cli_read_line(cli, &search->line, error))
        return false;
    if (search->line.game != NULL) {
        search->query.game = search->line.game;
        search->query.line = &search->line;
    }
    return true;
}

static bool read_opening(struct search *search, const char *text, struct error *error)
{
    if (text == NULL)
        return true;
    catalogue_fill(&search->openings, catalogue_game(search->query.game));
    return catalogue_narrow(&search->openings, text, error) || options_blame("opening", error);
}

static bool read_years(struct query *query, const char *text, struct error *error)
{
    if (text == NULL || cli_read_range(text, LAST_YEAR, &query->first_year, &query->last_year))
        return true;
    return error_set(error, "usage", "--year: write a year such as 1990, or a range: 1990-1995");
}

static bool read_query(struct search *search, const struct cli *cli, struct error *error)
{
    const char *result = options_text(&cli->options, "result");
    for (int i = 0; i < MAX_REPEATS; i++)
        search->either[i] = options_nth(&cli->options, "player", i);
    search->query = (struct query){
        .game = cli->game,
        .either = search->either,
        .players = {[SIDE_WHITE] = options_text(&cli->options, "white"),
                    [SIDE_BLACK] = options_text(&cli->options, "black")},
        .event = options_text(&cli->options, "event"),
        .has_result = result != NULL,
    };
    if (result != NULL && !result_parse(result, &search->query.result))
        return error_set(error, "usage", "--result must be white, black, draw or unfinished");
    return read_years(&search->query, options_text(&cli->options, "year"), error) &&
           read_line(search, cli, error) &&
           read_opening(search, options_text(&cli->options, "opening"), error);
}

static void print_json(const struct batch *batch, const struct reading *reading, int ply,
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
    if (repeat->found && strcmp(repeat->first.path, batch->path) != 0) {
        char name[FILE_PATH_SIZE];
        snprintf(name, sizeof name, "%s", repeat->first.path);
        text_scrub(name);
        printf(" of %s", name);
    }
    putchar('\n');
}

/* The ply at which the game has met every condition, or -1. */
static int match_ply(const struct search *search, const struct reading *reading)
{
    const int ply = query_match(&search->query, &reading->record, &reading->main_line);
    if (ply < 0 || search->openings.count == 0)
        return ply;
    const int reached = catalogue_match(&search->openings, &reading->main_line);
    return reached < 0 || search->query.line == NULL ? reached : ply;
}

static void consider(struct batch *batch, struct reading *reading, void *context)
{
    struct search *search = context;
    const struct record *record = &reading->record;
    const bool legal = reading->status == READING_LEGAL;
    struct repeat repeat = {0};
    struct error error;
    if (legal && search->repeats &&
        !duplicates_note(&search->duplicates, batch->path, reading, &repeat))
        batch_abort(batch, &error);
    const int ply = legal && repeat.found == search->repeats ? match_ply(search, reading) : -1;
    if (!legal || ply >= 0)
        batch_report(batch, reading);
    if (ply < 0)
        return;
    search->matches++;
    if (search->output.writer != NULL)
        output_add(&search->output, batch, reading);
    /* First moves from different starts would not compare. */
    if ((search->query.line != NULL || record_has_usual_start(record)) &&
        !sequels_add(&search->sequels, &reading->main_line, ply, record->result))
        batch_abort(batch, &error);
    if (search->prints && !search->summary) {
        progress_clear(&batch->progress);
        (search->json ? print_json : print_match)(batch, reading, ply, &repeat);
    }
}

static void print_json_sequel(const struct sequel *sequel)
{
    struct json json = json_begin(stdout);
    json_string(&json, "game", sequel->game->name);
    json_string(&json, "side", side_name(sequel->mover));
    json_string(&json, "move", move_name(sequel->game, sequel->move).text);
    json_count(&json, "games", sequel->games);
    json_count(&json, "won", sequel->results[result_win_for(sequel->mover)]);
    json_count(&json, "drawn", sequel->results[RESULT_DRAW]);
    json_count(&json, "lost", sequel->results[result_win_for(side_other(sequel->mover))]);
    if (sequel_score(sequel) >= 0)
        json_real(&json, "score", sequel_score(sequel), 3);
    else
        json_null(&json, "score");
    json_end(&json);
}

static void print_summary(const struct search *search, const struct batch *batch)
{
    const size_t games = batch->games[READING_LEGAL];
    const struct sequels *sequels = &search->sequels;
    if (search->json) {
        for (size_t i = 0; search->summary && i < sequels->count; i++)
            print_json_sequel(&sequels->items[i]);
        return;
    }
    const bool has_table =
        sequels->count > 0 && (search->summary || !search->repeats || search->query.line != NULL);
    if (!search->summary || !has_table)
        printf("%s%s of %s game%s matched.\n%s",
               search->matches > 0 && !search->summary ? "\n" : "",
               words_count_name(search->matches).text, words_count_name(games).text,
               words_plural(games), has_table ? "\n" : "");
    if (has_table)
        sequels_print(stdout, sequels);
}

static bool prepare(struct search *search, struct batch *batch, const struct cli *cli,
                    struct error *error)
{
    if (!batch_begin(batch, cli, error) || !read_query(search, cli, error) ||
        !output_begin(&search->output, batch, error))
        return false;
    batch->options.main_line_only = search->output.writer == NULL;
    search->json = options_has(&cli->options, "json");
    search->summary = options_has(&cli->options, "summary");
    search->repeats = options_has(&cli->options, "duplicates");
    search->prints = search->output.writer == NULL || search->output.path != NULL;
    return search->prints || !(search->json || search->summary) ||
           error_set(error, "usage", "--%s and --to both want standard output; add -o FILE",
                     search->json ? "json" : "summary");
}

static enum status run_find(const struct cli *cli)
{
    struct search search = {0};
    struct batch batch;
    struct error error;
    if (!prepare(&search, &batch, cli, &error)) {
        line_free(&search.line);
        return cli_fail(cli, &error);
    }
    batch_run(&batch, consider, &search);
    if (search.prints)
        print_summary(&search, &batch);
    sequels_free(&search.sequels);
    duplicates_free(&search.duplicates);
    line_free(&search.line);
    return output_finish(&search.output, &batch);
}

const struct command find_command = {
    .name = "find",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Search games, and show what was played next",
    .details = "A game must meet every condition that is given. The list of matches ends with\n"
               "each move that was played next and how it scored. With --to, the matching games\n"
               "are written out instead.\n" DETAILS_OF_FOLDERS,
    .options =
        (const struct option_spec[]){
            {.name = "position", .value = "POSITION", .help = "games that reach it, by any moves"},
            {.name = "after",
             .value = "MOVES",
             .help = "games that open so, or go on so from --position"},
            {.name = "opening",
             .value = "TEXT",
             .help = "games with this opening's name or ballot's number"},
            {.name = "player",
             .value = "TEXT",
             .help = "games with this in a player's name; may be repeated",
             .repeatable = true},
            {.name = "white", .value = "TEXT", .help = "games with this in White's name"},
            {.name = "black", .value = "TEXT", .help = "games with this in Black's name"},
            {.name = "event", .value = "TEXT", .help = "games with this in the event's name"},
            {.name = "year", .value = "YEARS", .help = "games of this year, or these: 1990-1995"},
            {.name = "result", .value = "RESULT", .help = "white, black, draw or unfinished"},
            {.name = "duplicates", .help = "games whose moves repeat an earlier game's"},
            {.name = "summary", .help = "print only the table of next moves"},
            OPTION_TO,
            OPTION_GAMES_OUTPUT,
            OPTION_FROM,
            OPTION_JSON,
            {0}},
    .run = run_find,
};
