#include "cli/match_options.h"

#include "base/file.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "opening/catalogue.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SECONDS 0.1
#define DEFAULT_MARGIN 0.1
#define DECK "ballots"

enum {
    DEFAULT_GAMES = 100,
    DEFAULT_SPRT_GAMES = 20000,
    MAX_JOBS = 1024,
    DEFAULT_OPENING_PLIES = 4,
    MAX_OPENING_PLIES = 200,
    MAX_SPRT_ELO = 1000
};

/* The options that take one value for all, the first player's and the others', or one for each. */
static const char *const listed_options[] = {"time",    "clock",          "nodes", "threads",
                                             "weights", "endgame-pieces", "book"};

static int count_parts(const char *text)
{
    int parts = 1;
    for (; text && *text; text++)
        parts += *text == ',';
    return parts;
}

static bool check_parts(const struct options *options, struct error *error)
{
    const int players = options->operand_count;
    for (size_t i = 0; i < COUNT_OF(listed_options) && players > SEATS; i++) {
        const int parts = count_parts(options_text(options, listed_options[i]));
        if (parts > SEATS && parts != players)
            return error_set(error, "usage", "--%s has %d values for %d players", listed_options[i],
                             parts, players);
    }
    return true;
}

/* Copies one player's part of such an option. Returns false where that is empty or the option is
 * absent. */
static bool part_of(const struct options *options, const char *name, int player,
                    char part[FILE_PATH_SIZE])
{
    const char *text = options_text(options, name);
    if (!text)
        return false;
    for (int i = 0; i < player && strchr(text, ','); i++)
        text = strchr(text, ',') + 1;
    const size_t length = player == options->operand_count - 1 ? strlen(text) : strcspn(text, ",");
    snprintf(part, FILE_PATH_SIZE, "%.*s", (int)length, text);
    return *part != '\0';
}

static bool read_switch(const char *text, bool *on, struct error *error)
{
    const int choice = words_choice("off|on", text);
    *on = choice == 1;
    return choice >= 0 || error_set(error, "bad-value", "'%s' is not on or off", text);
}

static bool read_entrant(const struct options *options, int index, struct match_setup *setup,
                         struct error *error)
{
    struct entrant *entrant = &setup->entrants[index];
    char part[FILE_PATH_SIZE];
    if (!entrant_parse(options->operands[index], entrant, error))
        return false;
    if (part_of(options, "time", index, part) && !words_time(part, &entrant->seconds, error))
        return options_blame("time", error);
    if (part_of(options, "clock", index, part) && !time_control_parse(part, &entrant->clock, error))
        return options_blame("clock", error);
    if (part_of(options, "nodes", index, part) &&
        !words_count(part, 1, INT64_MAX, &entrant->nodes, error))
        return options_blame("nodes", error);
    if (part_of(options, "threads", index, part) &&
        !words_int(part, 1, MAX_SEARCH_THREADS, &entrant->threads, error))
        return options_blame("threads", error);
    if (part_of(options, "endgame-pieces", index, part) &&
        !words_int(part, 0, ANY_ENDGAME_PIECES, &entrant->endgame_pieces, error))
        return options_blame("endgame-pieces", error);
    if (part_of(options, "book", index, part) && !read_switch(part, &entrant->book, error))
        return options_blame("book", error);
    if (part_of(options, "weights", index, part) && !(setup->weights[index] = xstrdup(part)))
        return out_of_memory();
    entrant->weights = setup->weights[index];
    if (entrant->seconds == 0 && entrant->nodes == 0 && entrant->clock.seconds == 0)
        entrant->seconds = DEFAULT_SECONDS;
    return true;
}

static bool read_entrants(const struct options *options, struct match_setup *setup,
                          struct error *error)
{
    const int count = options->operand_count;
    assert(count >= SEATS && count <= MAX_ENTRANTS);
    setup->entrants = xcalloc((size_t)count, sizeof *setup->entrants);
    if (!setup->entrants)
        return out_of_memory();
    bool sound = check_parts(options, error);
    for (int i = 0; sound && i < count; i++)
        sound = read_entrant(options, i, setup, error);
    return sound && bot_options_read(options, setup->entrants, count, error);
}

static bool read_sprt(const struct options *options, struct match_setup *setup, struct error *error)
{
    struct sprt *sprt = &setup->sprt;
    char part[FILE_PATH_SIZE];
    setup->sequential = options_has(options, "sprt");
    return !setup->sequential ||
           (part_of(options, "sprt", 0, part) && words_real(part, &sprt->low, error) &&
            part_of(options, "sprt", 1, part) && words_real(part, &sprt->high, error) &&
            sprt->low < sprt->high && fmax(-sprt->low, sprt->high) <= MAX_SPRT_ELO) ||
           error_set(error, "usage",
                     "--sprt needs two differences of up to %d Elo, the lower first, such as 0,10",
                     MAX_SPRT_ELO);
}

static int jobs_to_fill_cores(const struct match_plan *plan)
{
    int threads = 1;
    for (int i = 0; i < plan->schedule.entrants; i++)
        threads = (int)fmax(threads, plan->entrants[i].threads);
    return (int)fmax(1, (double)machine_cores() / threads);
}

/* Sets the games of each pairing: as --games says, or else `usual`. */
static bool read_games(const struct options *options, int usual, struct schedule *schedule,
                       struct error *error)
{
    const int most = MAX_SCHEDULED_GAMES / schedule_pairings(schedule);
    schedule->games = usual < most ? usual : most;
    return options_int(options, "games", 1, most, &schedule->games, error);
}

static bool read_plan(const struct options *options, struct match_setup *setup, struct error *error)
{
    struct match_plan *plan = &setup->plan;
    if (!read_entrants(options, setup, error) || !read_sprt(options, setup, error))
        return false;
    plan->schedule.entrants = options->operand_count;
    plan->schedule.gauntlet = options_has(options, "gauntlet");
    plan->entrants = setup->entrants;
    plan->openings = &setup->openings;
    plan->jobs = jobs_to_fill_cores(plan);
    plan->timeout = BOT_USUAL_TIMEOUT;
    plan->margin = DEFAULT_MARGIN;
    return read_games(options, setup->sequential ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES,
                      &plan->schedule, error) &&
           options_int(options, "jobs", 1, MAX_JOBS, &plan->jobs, error) &&
           options_time(options, "timeout", &plan->timeout, error) &&
           options_time(options, "timeout", &plan->margin, error);
}

static bool invent_openings(const struct cli *cli, struct match_setup *setup, struct error *error)
{
    const struct game *game;
    struct position start;
    /* Whoever names a position wants that one played. */
    int plies = options_has(&cli->options, "position") ? 0 : DEFAULT_OPENING_PLIES;
    return options_int(&cli->options, "opening-plies", 0, MAX_OPENING_PLIES, &plies, error) &&
           cli_position(cli, &game, &start, error) &&
           openings_invent(&setup->openings, game, &start, plies,
                           (setup->plan.schedule.games + 1) / 2, setup->plan.seed, error);
}

/* A file of that name comes first. */
static bool names_deck(const char *path)
{
    struct stat file;
    return strcmp(path, DECK) == 0 && (stat(path, &file) != 0 || S_ISDIR(file.st_mode));
}

static enum status read_openings(const struct cli *cli, const char *path, struct match_setup *setup)
{
    static const char *const rivals[] = {"position", "size", "opening-plies"};
    const struct options *options = &cli->options;
    const char *output = options_text(options, "output");
    struct error error = {0};
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (options_has(options, rivals[i]))
            error_set(&error, "usage", "--openings cannot go with --%s", rivals[i]);
    if (output && file_same(path, output))
        error_set(&error, "usage", "the output would overwrite the openings");
    const bool deck = names_deck(path);
    if (error.code || (deck && !openings_deal(&setup->openings, catalogue_game(cli->game), &error)))
        return cli_fail(cli, &error);
    if (!deck && !openings_read(&setup->openings, path, cli->encoding, cli->game, &error))
        return cli_refuse_file(path, &error);
    if (options_has(options, "shuffle"))
        openings_shuffle(&setup->openings, setup->plan.seed);
    if (!setup->sequential &&
        !read_games(options, 2 * setup->openings.count, &setup->plan.schedule, &error))
        return cli_fail(cli, &error);
    return STATUS_OK;
}

enum status match_setup_read(const struct cli *cli, uint64_t seed, struct match_setup *setup)
{
    const char *path = options_text(&cli->options, "openings");
    struct error error;
    setup->plan.seed = seed;
    if (!read_plan(&cli->options, setup, &error) || (!path && !invent_openings(cli, setup, &error)))
        return cli_fail(cli, &error);
    const enum status status = path ? read_openings(cli, path, setup) : STATUS_OK;
    if (status != STATUS_OK)
        return status;
    if (!bot_log_open(&cli->options, &setup->log, &error))
        return cli_fail(cli, &error);
    setup->plan.log = setup->log.stream ? &setup->log : NULL;
    setup->plan.stop = cli_catch_interrupt();
    machine_skip_suspensions();
    return STATUS_OK;
}

static void add_condition(struct buffer *words, const char *name, const char *value)
{
    const char *const parts[] = {words->length > 0 ? " --" : "--", name, " ", value};
    for (size_t i = 0; i < COUNT_OF(parts) && value; i++)
        buffer_add_scrubbed(words, parts[i], strlen(parts[i]));
}

bool match_conditions(const struct options *options, struct buffer *words)
{
    for (size_t i = 0; i < COUNT_OF(listed_options); i++)
        add_condition(words, listed_options[i], options_text(options, listed_options[i]));
    for (int i = 0; options_nth(options, "option", i); i++)
        add_condition(words, "option", options_nth(options, "option", i));
    buffer_cut(words, text_trim(buffer_text(words), words->length));
    return !words->failed || out_of_memory();
}

enum status match_setup_close(const struct cli *cli, struct match_setup *setup, enum status status)
{
    for (int i = 0; i < MAX_ENTRANTS; i++)
        free(setup->weights[i]);
    free(setup->entrants);
    openings_free(&setup->openings);
    return bot_log_close(cli, &setup->log, status);
}
