#include "cli/match_host.h"
#include "cli/match_report.h"
#include "record/splice.h"

/* What follows the match as it is played. */
struct audience {
    struct match_setup setup;
    struct match_totals totals;
    struct progress progress;
    struct appender *games; /* or NULL */
};

static bool write_game(struct audience *audience, const struct match_game *game,
                       struct error *error)
{
    struct record record;
    if (!match_record(&audience->setup.plan, game, &record, error))
        return false;
    struct receipt receipt;
    const bool written = appender_add(audience->games, &record, &receipt, error);
    record_free(&record);
    if (written && receipt.warning.code) {
        progress_clear(&audience->progress);
        cli_warning(NULL, &receipt.warning);
    }
    return written;
}

static bool on_finished(const struct match_game *game, void *context, struct error *error)
{
    struct audience *audience = context;
    match_totals_add(&audience->totals, &audience->setup.plan, game);
    if (game->forfeit.code || appender_prints(audience->games))
        progress_clear(&audience->progress);
    match_tell_forfeit(game);
    return !audience->games || write_game(audience, game, error);
}

static bool on_waiting(void *context)
{
    struct audience *audience = context;
    const struct match_setup *setup = &audience->setup;
    match_show_progress(&audience->progress, setup, &audience->totals);
    return !setup->sequential ||
           (sprt_verdict(&setup->sprt, audience->totals.table.evidence) == SPRT_UNDECIDED &&
            !match_is_exhausted(&audience->totals));
}

static bool open_output(const struct cli *cli, struct audience *audience, struct error *error)
{
    const char *path = options_text(&cli->options, "output");
    if (!path)
        return true;
    audience->games = appender_open(&(struct destination){.path = path}, error);
    return audience->games &&
           (!appender_prints(audience->games) || match_may_print_games(cli, error));
}

/* A bot is started beforehand only to see that it knows its options. */
static bool check_options(const struct match_plan *plan, struct error *error)
{
    char name[BOT_NAME_SIZE];
    for (int seat = 0; seat < SEATS; seat++)
        if (plan->entrants[seat].option_count > 0 &&
            !match_introduce(plan, &plan->entrants[seat], name, error))
            return false;
    return true;
}

static bool play(const struct cli *cli, struct audience *audience, struct error *error)
{
    struct match_setup *setup = &audience->setup;
    const struct match_observer observer = {on_finished, on_waiting, audience};
    const bool played = match_totals_begin(&audience->totals, &setup->plan) &&
                        match_host(&setup->plan, &observer, &audience->progress, error);
    const int games = audience->totals.table.games;
    if (!played && games == 0)
        return false;
    if (options_has(&cli->options, "json"))
        match_print_json(stdout, setup, &audience->totals);
    else
        match_print_summary(appender_prints(audience->games) ? stderr : stdout, setup,
                            &audience->totals);
    return played && match_ran_through(&setup->plan, games, error);
}

static enum status run_match(const struct cli *cli)
{
    struct audience audience = {0};
    struct error error;
    enum status status = match_setup_read(cli, cli->seed, &audience.setup);
    if (status == STATUS_OK &&
        !(open_output(cli, &audience, &error) && check_options(&audience.setup.plan, &error) &&
          play(cli, &audience, &error)))
        status = cli_fail(cli, &error);
    appender_close(audience.games);
    crosstable_free(&audience.totals.table);
    return match_setup_close(cli, &audience.setup, status);
}

static const struct option_spec options[] = {
    {.name = "games", .value = "N", .help = "how many (100, or two for each opening of a file)"},
    {.name = "sprt", .value = "LOW,HIGH", .help = "stop once A's lead in Elo is seen to be either"},
    {.name = "output", .value = "FILE", .help = "write each game as it ends", .letter = 'o'},
    MATCH_OPTIONS,
    {0},
};

const struct command match_command = {
    .name = "match",
    .operands = "A B",
    .min_operands = SEATS,
    .max_operands = SEATS,
    .summary = "Play two levels or UCI engines against each other",
    .details = "A and B are each easy, medium, hard, expert, a level from 1 to 20, classic (the\n"
               "expert's search with the classic evaluation), random, or uci:COMMAND. Each\n"
               "opening is played with both colours, and the score is A's. An engine that\n"
               "crashes, hangs or moves illegally loses that game. Ctrl-C keeps the finished\n"
               "games.\n"
               "\n"
               "Where an option takes two values, they are A's and B's, and either may be left\n"
               "empty. The levels below expert keep their own limits.\n",
    .options = options,
    .run = run_match,
};
