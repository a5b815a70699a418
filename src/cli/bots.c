#include "cli/bots.h"

#include "base/file.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "opening/catalogue.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The options of every command that runs a bot */

enum {
    EVERY_PLACE = -1
};

/* Steps past "2:" or "B:", and returns that place, from 0. */
static int read_place(const char **text)
{
    const char *word = *text;
    const size_t digits = strspn(word, "0123456789");
    const size_t length = digits > 0 ? digits : *word && strchr("ABab", *word);
    if (length == 0 || word[length] != ':')
        return EVERY_PLACE;
    *text += length + 1;
    if (digits == 0)
        return *word == 'B' || *word == 'b';
    const long place = strtol(word, NULL, 10);
    return place >= 1 && place <= INT_MAX ? (int)place - 1 : INT_MAX;
}

static bool give_option(const char *given, struct player players[], int count, struct error *error)
{
    const char *setting = given;
    const int place = read_place(&setting);
    int takers = 0;
    if (strcspn(setting, "=") == 0 || strpbrk(setting, "\r\n"))
        return error_set(error, "usage", "--option: '%s' is not NAME=VALUE", given);
    for (int i = 0; i < count; i++) {
        struct player *player = &players[i];
        if (player->kind != PLAYER_BOT || (place != EVERY_PLACE && place != i))
            continue;
        if (player->option_count == MAX_BOT_OPTIONS)
            return error_set(error, "usage", "a bot takes at most %d options", MAX_BOT_OPTIONS);
        player->options[player->option_count++] = setting;
        takers++;
    }
    return takers > 0 || error_set(error, "usage", "--option %s: %s " BOT_PREFIX "COMMAND", given,
                                   place == EVERY_PLACE ? "no player is" : "that player is not");
}

bool bot_options_read(const struct options *options, struct player players[], int count,
                      struct error *error)
{
    const char *given;
    for (int i = 0; (given = options_nth(options, "option", i)) != NULL; i++)
        if (!give_option(given, players, count, error))
            return false;
    return true;
}

void bot_options_check(const struct player *player, const struct bot *bot)
{
    for (int i = 0; i < player->option_count; i++) {
        const char *setting = player->options[i];
        struct error warning;
        error_set(&warning, "unknown-option", "%.200s does not list the option '%.*s'",
                  player->name, (int)strcspn(setting, "="), setting);
        if (!bot_has_option(bot, setting))
            cli_warning(NULL, &warning);
    }
}

bool bot_log_open(const struct options *options, struct bot_log *log, struct error *error)
{
    static const char *const others[] = {"output", "openings"};
    const char *path = options_text(options, "log");
    *log = (struct bot_log){.opened = machine_seconds()};
    if (!path)
        return true;
    const bool is_file = strcmp(path, "-") != 0;
    for (size_t i = 0; i < COUNT_OF(others) && is_file; i++) {
        const char *other = options_text(options, others[i]);
        if (other && (strcmp(path, other) == 0 || file_same(path, other)))
            return error_set(error, "usage", "--log and --%s name the same file", others[i]);
    }
    log->stream = is_file ? fopen(path, "ae") : stderr;
    return log->stream ||
           error_set(error, "cannot-write", "cannot write %s: %s", path, strerror(errno));
}

enum status bot_log_close(const struct cli *cli, struct bot_log *log, enum status status)
{
    if (!log->stream || log->stream == stderr)
        return status;
    const bool failed = ferror(log->stream) != 0;
    if (fclose(log->stream) == 0 && !failed)
        return status;
    struct error error;
    error_set(&error, "cannot-write", "could not write all of %s",
              options_text(&cli->options, "log"));
    return cli_fail(cli, &error);
}

/* The command line of `match` and `tournament` */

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

static bool read_player(const struct options *options, int index, struct match_setup *setup,
                        struct error *error)
{
    struct player *player = &setup->players[index];
    char part[FILE_PATH_SIZE];
    if (!player_parse(options->operands[index], player, error))
        return false;
    if (part_of(options, "time", index, part) && !words_time(part, &player->seconds, error))
        return options_blame("time", error);
    if (part_of(options, "clock", index, part) && !time_control_parse(part, &player->clock, error))
        return options_blame("clock", error);
    if (part_of(options, "nodes", index, part) &&
        !words_count(part, 1, INT64_MAX, &player->nodes, error))
        return options_blame("nodes", error);
    if (part_of(options, "threads", index, part) &&
        !words_int(part, 1, MAX_SEARCH_THREADS, &player->threads, error))
        return options_blame("threads", error);
    if (part_of(options, "endgame-pieces", index, part) &&
        !words_int(part, 0, ANY_ENDGAME_PIECES, &player->endgame_pieces, error))
        return options_blame("endgame-pieces", error);
    if (part_of(options, "book", index, part) && !read_switch(part, &player->book, error))
        return options_blame("book", error);
    if (part_of(options, "weights", index, part))
        setup->weights[index] = xstrdup(part);
    player->weights = setup->weights[index];
    if (player->seconds == 0 && player->nodes == 0 && player->clock.seconds == 0)
        player->seconds = DEFAULT_SECONDS;
    return true;
}

static bool read_players(const struct options *options, struct match_setup *setup,
                         struct error *error)
{
    const int count = options->operand_count;
    assert(count >= SEATS && count <= MAX_PLAYERS);
    setup->players = xcalloc((size_t)count, sizeof *setup->players);
    bool sound = check_parts(options, error);
    for (int i = 0; sound && i < count; i++)
        sound = read_player(options, i, setup, error);
    return sound && bot_options_read(options, setup->players, count, error);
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
    for (int i = 0; i < plan->schedule.players; i++)
        threads = (int)fmax(threads, plan->players[i].threads);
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
    if (!read_players(options, setup, error) || !read_sprt(options, setup, error))
        return false;
    plan->schedule.players = options->operand_count;
    plan->schedule.gauntlet = options_has(options, "gauntlet");
    plan->players = setup->players;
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

static enum status invent_openings(const struct cli *cli, struct match_setup *setup)
{
    const struct options *options = &cli->options;
    const char *output = options_text(options, "output");
    if (cli->file && output && file_same(cli->file, output))
        return cli_usage(cli, "the output would overwrite the opening");
    /* Whoever names a position wants that one played. */
    const bool named =
        cli->file || options_has(options, "position") || options_has(options, "after");
    int plies = named ? 0 : DEFAULT_OPENING_PLIES;
    struct line line = {0};
    struct error error;
    enum status status = cli_read_line(cli, &line);
    if (status == STATUS_OK &&
        !(options_int(options, "opening-plies", 0, MAX_OPENING_PLIES, &plies, &error) &&
          cli_default_line(cli, &line, &error) &&
          openings_invent(&setup->openings, line.game, line_position(&line), plies,
                          (setup->plan.schedule.games + 1) / 2, setup->plan.seed, &error)))
        status = cli_fail(cli, &error);
    line_free(&line);
    return status;
}

/* A file of that name comes first. */
static bool names_deck(const char *path)
{
    struct stat file;
    return strcmp(path, DECK) == 0 && (stat(path, &file) != 0 || S_ISDIR(file.st_mode));
}

static enum status read_openings(const struct cli *cli, const char *path, struct match_setup *setup)
{
    static const char *const excluded[] = {"position", "size", "after",
                                           "number",   "ply",  "opening-plies"};
    const struct options *options = &cli->options;
    const char *output = options_text(options, "output");
    struct error error = {0};
    for (size_t i = 0; i < COUNT_OF(excluded); i++)
        if (options_has(options, excluded[i]))
            error_set(&error, "usage", "--openings cannot go with --%s", excluded[i]);
    if (cli->file)
        error_set(&error, "usage", "--openings cannot go with a FILE");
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
    if (!read_plan(&cli->options, setup, &error))
        return cli_fail(cli, &error);
    const enum status status = path ? read_openings(cli, path, setup) : invent_openings(cli, setup);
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

void match_conditions(const struct options *options, struct buffer *words)
{
    for (size_t i = 0; i < COUNT_OF(listed_options); i++)
        add_condition(words, listed_options[i], options_text(options, listed_options[i]));
    for (int i = 0; options_nth(options, "option", i); i++)
        add_condition(words, "option", options_nth(options, "option", i));
    buffer_cut(words, text_trim(buffer_text(words), words->length));
}

enum status match_setup_close(const struct cli *cli, struct match_setup *setup, enum status status)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        free(setup->weights[i]);
    free(setup->players);
    openings_free(&setup->openings);
    return bot_log_close(cli, &setup->log, status);
}

/* What those two do round the games */

bool match_try_bot(const struct match_plan *plan, const struct player *player,
                   char name[BOT_NAME_SIZE], struct error *error)
{
    const struct bot_setup setup = {.timeout = plan->timeout, .log = plan->log, .stop = plan->stop};
    struct bot *bot = player_new_bot(player, setup);
    bot_set_label(bot, "%s", player->name);
    const bool ready = bot_new_game(bot, &plan->openings->lines[0], 0, error);
    if (ready)
        bot_options_check(player, bot);
    snprintf(name, BOT_NAME_SIZE, "%s", bot_name(bot));
    bot_free(bot);
    return ready || bot_is_at_fault(error) || player_blame(player, error);
}

bool match_may_print_games(const struct cli *cli, struct error *error)
{
    return !cli->json ||
           error_set(error, "usage", "the games and --json cannot share standard output");
}

static bool needs_tables(const struct match_plan *plan)
{
    for (int i = 0; i < plan->schedule.players; i++)
        if (player_is_expert(&plan->players[i]) && plan->players[i].endgame_pieces > 0)
            return true;
    return false;
}

bool match_run_games(struct match_plan *plan, const struct match_observer *observer,
                     struct progress *progress, struct error *error)
{
    /* Waiting for the tables gives the first games the same players as the last. */
    if (needs_tables(plan))
        plan->tables = endgames_open_ready(plan->openings->lines[0].game);
    const bool logging_there = plan->log && plan->log->stream == stderr;
    *progress = progress_begin(logging_there ? NULL : cli_progress_stream());
    const bool played = match_play(plan, observer, error);
    progress_clear(progress);
    cli_close_endgames(plan->tables);
    plan->tables = NULL;
    return played;
}

void match_warn_of_forfeit(const struct match_game *game)
{
    if (!game->forfeit.code)
        return;
    struct error warning;
    error_set(&warning, game->forfeit.code, "game %d is forfeited: %s", game->fixture.number,
              game->forfeit.message);
    cli_warning(NULL, &warning);
    if (game->evidence)
        fputs(game->evidence, stderr);
}

bool match_ran_through(const struct match_plan *plan, int games, struct error *error)
{
    const int planned = schedule_games(&plan->schedule);
    return !*plan->stop || games == planned ||
           error_set(error, "stopped", "interrupted after %d of %d games", games, planned);
}
