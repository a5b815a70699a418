/* `backrank tournament`: all against all, or one against the others. */
#include "arena/ratings.h"
#include "arena/tournament_file.h"
#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "cli/bots.h"
#include "view/style.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The ratings and the cross-table */

enum {
    PLACE_COLUMNS = 4,
    MOST_NAME_COLUMNS = 24
};

struct ranked {
    int player;
    const char *name;
    struct interval elo;
    struct standings score;
};

struct ranking {
    const struct crosstable *table;
    int count;
    int name_columns;
    struct ranked rows[MAX_PLAYERS]; /* the best first */
};

/* Equal ratings can differ in their last bits, so they are compared as they are printed. */
static double rounded(double elo)
{
    return round(10 * elo) / 10 + 0.0; /* adding zero drops the sign of -0 */
}

static int compare_ranked(const void *first, const void *second)
{
    const struct ranked *a = first;
    const struct ranked *b = second;
    const double lead = rounded(a->elo.value) - rounded(b->elo.value);
    return lead > 0 ? -1 : lead < 0 ? 1 : a->player - b->player;
}

static void rank(struct ranking *ranking, const struct match_plan *plan,
                 const struct interval ratings[])
{
    for (int i = 0; i < ranking->count; i++) {
        struct ranked *row = &ranking->rows[i];
        *row = (struct ranked){.player = i, .name = plan->players[i].name, .elo = ratings[i]};
        for (int opponent = 0; opponent < ranking->count; opponent++) {
            const struct standings part = crosstable_between(ranking->table, i, opponent);
            row->score.wins += part.wins;
            row->score.losses += part.losses;
            row->score.draws += part.draws;
        }
        const int columns = text_width(row->name, strlen(row->name));
        ranking->name_columns = (int)fmax(ranking->name_columns, fmin(columns, MOST_NAME_COLUMNS));
    }
    qsort(ranking->rows, (size_t)ranking->count, sizeof *ranking->rows, compare_ranked);
}

/* A long name loses its middle, since versions and numbers at the end tell names apart. */
static void print_name(FILE *out, const struct ranking *ranking, const char *name)
{
    int room = ranking->name_columns;
    if (text_width(name, strlen(name)) > room) {
        const size_t head = text_fit(name, room / 2 - 1);
        fprintf(out, "%.*s..", (int)head, name);
        room -= text_width(name, head) + 2;
        while (text_width(name, strlen(name)) > room)
            name += text_prefix(name, 1);
    }
    fprintf(out, "%s%*s", name, room - text_width(name, strlen(name)), "");
}

static void print_row_head(FILE *out, const struct ranking *ranking, int place)
{
    fprintf(out, "%*d ", PLACE_COLUMNS - 1, place + 1);
    print_name(out, ranking, ranking->rows[place].name);
}

static void print_ratings(FILE *out, const struct ranking *ranking)
{
    fprintf(out, "\n%*s%-*s   Elo    95%% interval   Score   Won  Lost Drawn\n", PLACE_COLUMNS, "",
            ranking->name_columns, "Player");
    for (int place = 0; place < ranking->count; place++) {
        const struct ranked *row = &ranking->rows[place];
        const struct standings *score = &row->score;
        print_row_head(out, ranking, place);
        fprintf(out, " %+5ld  %+5ld to %+5ld  %5.1f%% %5d %5d %5d\n", lround(row->elo.value),
                lround(row->elo.low), lround(row->elo.high),
                100 * standings_points(score) / fmax(1, standings_games(score)), score->wins,
                score->losses, score->draws);
    }
}

static struct word points_name(const struct ranking *ranking, int place, int other_place)
{
    const struct standings score = crosstable_between(ranking->table, ranking->rows[place].player,
                                                      ranking->rows[other_place].player);
    struct word word = {"."};
    if (standings_games(&score) > 0)
        snprintf(word.text, sizeof word.text, "%.8g", standings_points(&score));
    return word;
}

/* A table that is wider than the screen is printed in several blocks. */
static void print_crosstable(FILE *out, const struct ranking *ranking)
{
    const int cell = snprintf(NULL, 0, "  %d.5", ranking->table->schedule.games);
    const int head = PLACE_COLUMNS + ranking->name_columns;
    const int across = (SCREEN_COLUMNS - head) / cell;
    for (int first = 0; first < ranking->count; first += across) {
        const int end = first + across < ranking->count ? first + across : ranking->count;
        fprintf(out, "\n%-*s", head, "Points v.");
        for (int other = first; other < end; other++)
            fprintf(out, "%*d", cell, other + 1);
        putc('\n', out);
        for (int place = 0; place < ranking->count; place++) {
            print_row_head(out, ranking, place);
            for (int other = first; other < end; other++)
                fprintf(out, "%*s", cell, points_name(ranking, place, other).text);
            putc('\n', out);
        }
    }
}

static void print_forfeits(FILE *out, const struct ranking *ranking)
{
    const char *gap = "\n";
    for (const struct ranked *row = ranking->rows; row < ranking->rows + ranking->count; row++) {
        const int forfeits = ranking->table->forfeits[row->player];
        if (forfeits == 0)
            continue;
        fprintf(out, "%s%s forfeited %d game%s.\n", gap, row->name, forfeits,
                words_plural((uint64_t)forfeits));
        gap = "";
    }
}

static void print_repeats(FILE *out, const struct crosstable *table)
{
    int distinct = 0;
    for (int pairing = 0; pairing < schedule_pairings(&table->schedule); pairing++)
        distinct += standings_games(&table->evidence[pairing]);
    if (distinct < table->games)
        fprintf(out, "Only %d of them differ and count for Elo: the other %d repeat those.\n",
                distinct, table->games - distinct);
}

static void add_score(struct json *json, const char *name, const struct standings *score)
{
    json_string(json, "name", name);
    json_integer(json, "wins", score->wins);
    json_integer(json, "losses", score->losses);
    json_integer(json, "draws", score->draws);
}

static void print_json(FILE *out, const struct ranking *ranking, const struct ranked *row,
                       const char *operand)
{
    struct json json = json_begin(out);
    add_score(&json, row->name, &row->score);
    json_real(&json, "elo", rounded(row->elo.value), 1);
    json_real(&json, "elo_low", rounded(row->elo.low), 1);
    json_real(&json, "elo_high", rounded(row->elo.high), 1);
    json_integer(&json, "forfeits", ranking->table->forfeits[row->player]);
    json_integer(&json, "distinct_games", crosstable_distinct_games(ranking->table, row->player));
    json_string(&json, "player", operand);
    json_open_array(&json, "against");
    for (const struct ranked *other = ranking->rows; other < ranking->rows + ranking->count;
         other++) {
        const struct standings score =
            crosstable_between(ranking->table, row->player, other->player);
        if (standings_games(&score) == 0)
            continue;
        json_open_object(&json, NULL);
        add_score(&json, other->name, &score);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_end(&json);
}

static void print_report(FILE *out, const struct options *options, const struct match_plan *plan,
                         const struct crosstable *table)
{
    struct interval ratings[MAX_PLAYERS];
    struct ranking ranking = {
        .table = table, .count = table->schedule.players, .name_columns = (int)strlen("Player")};
    crosstable_ratings(table, ratings);
    rank(&ranking, plan, ratings);
    if (options_has(options, "json")) {
        for (const struct ranked *row = ranking.rows; row < ranking.rows + ranking.count; row++)
            print_json(out, &ranking, row, options->operands[row->player]);
        return;
    }
    fprintf(out, "%d players, %d game%s of %s\n", ranking.count, table->games,
            words_plural((uint64_t)table->games), plan->openings->lines[0].game->title);
    print_repeats(out, table);
    print_ratings(out, &ranking);
    print_crosstable(out, &ranking);
    print_forfeits(out, &ranking);
}

/* The games */

enum {
    NAME_SIZE = 2 * BOT_NAME_SIZE,
    NAME_SUFFIX_SIZE = sizeof " (-2147483648)"
};

struct tournament {
    struct match_setup setup;
    char names[MAX_PLAYERS][NAME_SIZE + NAME_SUFFIX_SIZE];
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
static bool name_player(struct tournament *tournament, int index, struct error *error)
{
    struct player *player = &tournament->setup.players[index];
    char own[BOT_NAME_SIZE] = "";
    if (player->kind == PLAYER_BOT && !match_try_bot(&tournament->setup.plan, player, own, error))
        return false;
    char *name = tournament->names[index];
    snprintf(name, NAME_SIZE, "%s", *own ? own : player->name);
    text_scrub(name);
    char *suffix = name + text_trim(name, strlen(name));
    *suffix = '\0';
    for (int copy = 2; is_taken(tournament, index); copy++)
        snprintf(suffix, NAME_SUFFIX_SIZE, " (%d)", copy);
    player->name = name;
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
    match_warn_of_forfeit(game);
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
    const bool played = match_run_games(plan, &observer, &tournament->progress, error);
    FILE *out = appender_prints(tournament->file.games) ? stderr : stdout;
    if (table->games > 0)
        print_report(out, &cli->options, plan, table);
    if (!played || match_ran_through(plan, table->games, error))
        return played;
    error_append(error, tournament->file.held ? "; the same command goes on from there" : "");
    return false;
}

static enum status begin_and_play(const struct cli *cli, struct tournament *tournament)
{
    const struct schedule *schedule = &tournament->setup.plan.schedule;
    struct error error;
    match_conditions(&cli->options, &tournament->conditions);
    crosstable_begin(&tournament->table, schedule);
    for (int i = 0; i < schedule->players; i++)
        if (!name_player(tournament, i, &error))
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
        status = begin_and_play(cli, &tournament);
    tournament_file_close(&tournament.file);
    crosstable_free(&tournament.table);
    buffer_free(&tournament.conditions);
    return match_setup_close(cli, &tournament.setup, status);
}

static const struct option_spec tournament_options[] = {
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
    .max_operands = MAX_PLAYERS,
    .start = START_IS_OPTIONAL,
    .summary = "Play all against all, and rate the players",
    .details = "The players are as for 'match', and a bot goes by its 'id name'. It prints the\n"
               "ratings and a cross-table. With --output, a run that was stopped goes on when\n"
               "the command is repeated, and a higher --games adds to one that has ended.\n"
               "\n"
               "Where an option takes a list, give one value for all, two for the first player\n"
               "and the others, or one for each.\n",
    .options = tournament_options,
    .run = run_tournament,
};
