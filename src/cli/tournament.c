#include "arena/tournament_file.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/match_host.h"
#include "cli/match_options.h"
#include "cli/tournament_report.h"

#include <string.h>
#include <unistd.h>

enum {
    NAME_SIZE = 2 * BOT_NAME_SIZE,
    NAME_SUFFIX_SIZE = sizeof " (-2147483648)"
};

struct tournament {
    struct match_setup setup;
    char names[MAX_ENTRANTS][NAME_SIZE + NAME_SUFFIX_SIZE];
    struct buffer conditions;
    struct tournament_file file; /* not open where the games are not kept */
    struct crosstable table;
    int resumed; /* games that an earlier run played */
    struct progress progress;
};

static bool is_taken(const struct tournament *tournament, int index)
{
    for (int i = 0; i < index; i++)
        if (strcmp(tournament->names[i], tournament->names[index]) == 0)
            return true;
    return false;
}

/* A bot goes by its `id name`. Those who share a name are numbered in the order given. */
static bool name_entrant(struct tournament *tournament, int index, struct error *error)
{
    struct entrant *entrant = &tournament->setup.entrants[index];
    char own[BOT_NAME_SIZE] = "";
    if (entrant->kind == ENTRANT_BOT &&
        !match_introduce(&tournament->setup.plan, entrant, own, error))
        return false;
    char *name = tournament->names[index];
    snprintf(name, NAME_SIZE, "%s", *own ? own : entrant->name);
    text_scrub(name);
    char *suffix = name + text_trim(name, strlen(name));
    *suffix = '\0';
    for (int copy = 2; is_taken(tournament, index); copy++)
        snprintf(suffix, NAME_SUFFIX_SIZE, " (%d)", copy);
    entrant->name = name;
    return true;
}

static bool means_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || file_is_open_as(path, STDOUT_FILENO);
}

static enum status open_games(const struct cli *cli, struct tournament *tournament)
{
    const char *path = options_text(&cli->options, "output");
    struct tournament_file *file = &tournament->file;
    struct error warning;
    struct error error;
    file->plan = &tournament->setup.plan;
    file->conditions = buffer_text(&tournament->conditions);
    if (!path)
        return STATUS_OK;
    if (means_stdout(path) && !match_may_print_games(cli, &error))
        return cli_fail(cli, &error);
    file->path = means_stdout(path) ? "-" : path;
    if (tournament_file_open(file, &tournament->table, &warning, &error)) {
        if (warning.code)
            cli_warning(NULL, &warning);
        tournament->resumed = tournament->table.games;
        if (tournament->resumed > 0)
            fprintf(stderr, "%s has %d of the %d games already.\n", text_safe(path).text,
                    tournament->resumed, schedule_games(&tournament->table.schedule));
        return STATUS_OK;
    }
    if (!error_is(&error, "other-games"))
        return cli_fail(cli, &error);
    cli_error(path, &error);
    fputs("Repeat the command that began this file, or name a new file.\n", stderr);
    return STATUS_FAILED;
}

static bool on_finished(const struct match_game *game, void *context, struct error *error)
{
    struct tournament *tournament = context;
    struct tournament_file *file = &tournament->file;
    match_count(&tournament->table, &tournament->setup.plan, &game->fixture, &game->line,
                game->result, game->forfeit.code != NULL);
    if (game->forfeit.code || appender_prints(file->games))
        progress_clear(&tournament->progress);
    match_tell_forfeit(game);
    struct error warning = {0};
    const bool added = !file->games || tournament_file_add(file, game, &warning, error);
    if (warning.code) {
        progress_clear(&tournament->progress);
        cli_warning(NULL, &warning);
    }
    return added;
}

static bool on_waiting(void *context)
{
    struct tournament *tournament = context;
    const int games = tournament->table.games;
    const int planned = schedule_games(&tournament->table.schedule);
    progress_update(&tournament->progress,
                    (double)(games - tournament->resumed) / (planned - tournament->resumed),
                    "%d of %d games", games, planned);
    return true;
}

static bool play(const struct cli *cli, struct tournament *tournament, struct error *error)
{
    struct match_plan *plan = &tournament->setup.plan;
    const struct crosstable *table = &tournament->table;
    const struct match_observer observer = {on_finished, on_waiting, tournament};
    plan->played = table->played;
    const bool played = match_host(plan, &observer, &tournament->progress, error);
    FILE *out = appender_prints(tournament->file.games) ? stderr : stdout;
    if (table->games > 0 && !tournament_report(out, &cli->options, plan, table))
        return false;
    if (!played || match_ran_through(plan, table->games, error))
        return played;
    error_append(error, tournament->file.held ? "; the same command goes on from there" : "");
    return false;
}

static enum status hold(const struct cli *cli, struct tournament *tournament)
{
    const struct schedule *schedule = &tournament->setup.plan.schedule;
    struct error error;
    bool sound = match_conditions(&cli->options, &tournament->conditions) &&
                 crosstable_begin(&tournament->table, schedule);
    for (int i = 0; sound && i < schedule->entrants; i++)
        sound = name_entrant(tournament, i, &error);
    if (!sound)
        return cli_fail(cli, &error);
    const enum status status = open_games(cli, tournament);
    return status != STATUS_OK || play(cli, tournament, &error) ? status : cli_fail(cli, &error);
}

static enum status run_tournament(const struct cli *cli)
{
    struct tournament tournament = {0};
    const char *path = options_text(&cli->options, "output");
    uint64_t seed = cli->seed;
    if (path && !means_stdout(path) && !options_has(&cli->options, "seed"))
        tournament_file_seed(path, &seed);
    enum status status = match_setup_read(cli, seed, &tournament.setup);
    if (status == STATUS_OK)
        status = hold(cli, &tournament);
    tournament_file_close(&tournament.file);
    crosstable_free(&tournament.table);
    buffer_free(&tournament.conditions);
    return match_setup_close(cli, &tournament.setup, status);
}

static const struct option_spec options[] = {
    {.name = "gauntlet", .help = "play only the first against each of the others"},
    {.name = "games",
     .value = "N",
     .help = "for each pair (100, or two for each opening of a file)"},
    {.name = "output",
     .value = "FILE",
     .help = "keep the games here, and go on from those that it has",
     .letter = 'o'},
    MATCH_OPTIONS,
    {0},
};

const struct command tournament_command = {
    .name = "tournament",
    .operands = "PLAYER...",
    .min_operands = SEATS,
    .max_operands = MAX_ENTRANTS,
    .summary = "Play all against all, and rate the players",
    .details = "The players are as for 'match', and a bot goes by its 'id name'. It prints the\n"
               "ratings and a cross-table. With --output, a run that was stopped goes on when\n"
               "the command is repeated, and a higher --games adds to one that has ended.\n"
               "\n"
               "Where an option takes a list, give one value for all, two for the first player\n"
               "and the others, or one for each.\n",
    .options = options,
    .run = run_tournament,
};
