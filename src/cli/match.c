/* `backrank match`: two players against each other. */
#include "base/json.h"
#include "base/words.h"
#include "cli/bots.h"
#include "record/write/replacement.h"

#include <math.h>

/* The score */

static double mean(double total, double count)
{
    return count > 0 ? total / count : 0;
}

static double mean_plies(const struct match_totals *totals)
{
    return mean((double)totals->plies, totals->table.games);
}

static double mean_seconds(const struct time_used *used)
{
    return mean(used->seconds, (double)used->moves);
}

static struct word elo_name(double elo)
{
    struct word word;
    if (fabs(elo) >= ELO_LIMIT)
        snprintf(word.text, sizeof word.text, "%cinfinity", elo > 0 ? '+' : '-');
    else
        snprintf(word.text, sizeof word.text, "%+ld", lround(elo));
    return word;
}

static void show_progress(struct progress *progress, const struct match_setup *setup,
                          const struct match_totals *totals)
{
    const struct standings *score = totals->table.pairings;
    const struct standings *evidence = totals->table.evidence;
    const int games = standings_games(score);
    const int planned = setup->plan.schedule.games;
    const struct interval elo = standings_elo(evidence);
    if (setup->sequential)
        progress_update(progress, PROGRESS_UNKNOWN, "%d games: +%d -%d =%d, Elo %s, LLR %.2f",
                        games, score->wins, score->losses, score->draws, elo_name(elo.value).text,
                        sprt_ratio(&setup->sprt, evidence));
    else
        progress_update(progress, (double)games / planned, "%d of %d games: +%d -%d =%d", games,
                        planned, score->wins, score->losses, score->draws);
}

static void print_sprt(FILE *out, const struct sprt *sprt, const struct match_totals *totals)
{
    const struct standings *standings = totals->table.evidence;
    const enum sprt_verdict verdict = sprt_verdict(sprt, standings);
    fputs("SPRT   ", out);
    if (verdict == SPRT_UNDECIDED)
        fprintf(out, "undecided between %+g and %+g Elo", sprt->low, sprt->high);
    else if (verdict == SPRT_HIGH)
        fprintf(out, "passed: %+g Elo rather than %+g", sprt->high, sprt->low);
    else
        fprintf(out, "failed: %+g Elo rather than %+g", sprt->low, sprt->high);
    fprintf(out, " (LLR %.2f, bounds %.2f and %.2f)\n", sprt_ratio(sprt, standings), -SPRT_BOUND,
            SPRT_BOUND);
    if (verdict == SPRT_UNDECIDED && match_is_exhausted(totals))
        fputs("       It ended since the games only repeat. More openings would give new ones.\n",
              out);
}

static void print_summary(FILE *out, const struct match_setup *setup,
                          const struct match_totals *totals)
{
    const struct standings *standings = totals->table.pairings;
    const struct standings *evidence = totals->table.evidence;
    const struct interval score = standings_score(evidence);
    const struct interval elo = standings_elo(evidence);
    const int games = standings_games(standings);
    fprintf(out, "%s against %s, %d game%s of %s\n", setup->players[0].name, setup->players[1].name,
            games, words_plural((uint64_t)games), setup->openings.lines[0].game->title);
    if (games == 0)
        return;
    fprintf(out, "Games  %d won, %d lost, %d drawn; %.1f plies on average\n", standings->wins,
            standings->losses, standings->draws, mean_plies(totals));
    if (standings_games(evidence) < games)
        fprintf(out, "       Only %d of them differ and count below: the other %d repeat those.\n",
                standings_games(evidence), games - standings_games(evidence));
    fprintf(out, "Score  %.1f%% (95%% interval: %.1f%% to %.1f%%)\n", 100 * score.value,
            100 * score.low, 100 * score.high);
    fprintf(out, "Elo    %s (%s to %s)\n", elo_name(elo.value).text, elo_name(elo.low).text,
            elo_name(elo.high).text);
    if (setup->sequential)
        print_sprt(out, &setup->sprt, totals);
    for (int i = 0; i < SEATS; i++) {
        fprintf(out, "%-7s%s: %.2f ms a move, %.1f ms at most", i == 0 ? "Time" : "",
                setup->players[i].name, 1000 * mean_seconds(&totals->used[i]),
                1000 * totals->used[i].longest);
        if (totals->table.forfeits[i] > 0)
            fprintf(out, "; forfeited %d", totals->table.forfeits[i]);
        putc('\n', out);
    }
}

static void add_players(struct json *json, const struct match_setup *setup,
                        const struct match_totals *totals)
{
    json_open_array(json, "players");
    for (int i = 0; i < SEATS; i++) {
        json_open_object(json, NULL);
        json_string(json, "name", setup->players[i].name);
        json_integer(json, "moves", totals->used[i].moves);
        json_real(json, "mean_seconds", mean_seconds(&totals->used[i]), 6);
        json_real(json, "longest_seconds", totals->used[i].longest, 6);
        json_integer(json, "forfeits", totals->table.forfeits[i]);
        json_close_object(json);
    }
    json_close_array(json);
}

static void print_json(FILE *out, const struct match_setup *setup,
                       const struct match_totals *totals)
{
    static const char *const verdicts[] = {
        [SPRT_UNDECIDED] = "undecided", [SPRT_LOW] = "failed", [SPRT_HIGH] = "passed"};
    const struct standings *standings = totals->table.pairings;
    const struct standings *evidence = totals->table.evidence;
    const struct interval score = standings_score(evidence);
    const struct interval elo = standings_elo(evidence);
    struct json json = json_begin(out);
    json_string(&json, "game", setup->openings.lines[0].game->name);
    json_integer(&json, "games", standings_games(standings));
    json_integer(&json, "wins", standings->wins);
    json_integer(&json, "losses", standings->losses);
    json_integer(&json, "draws", standings->draws);
    json_integer(&json, "distinct_games", standings_games(evidence));
    json_real(&json, "share", score.value, 4);
    json_real(&json, "share_low", score.low, 4);
    json_real(&json, "share_high", score.high, 4);
    json_real(&json, "elo", elo.value, 1);
    json_real(&json, "elo_low", elo.low, 1);
    json_real(&json, "elo_high", elo.high, 1);
    json_real(&json, "mean_plies", mean_plies(totals), 2);
    if (setup->sequential) {
        json_string(&json, "sprt", verdicts[sprt_verdict(&setup->sprt, evidence)]);
        json_real(&json, "llr", sprt_ratio(&setup->sprt, evidence), 3);
        json_bool(&json, "exhausted", match_is_exhausted(totals));
    }
    add_players(&json, setup, totals);
    json_end(&json);
}

/* The games */

/* A match as it is played. */
struct match_run {
    struct match_setup setup;
    struct match_totals totals;
    struct progress progress;
    struct appender *games; /* or NULL */
};

static bool write_game(struct match_run *run, const struct match_game *game, struct error *error)
{
    struct record record;
    if (!match_record(&run->setup.plan, game, &record, error))
        return false;
    struct receipt receipt;
    const bool written = appender_add(run->games, &record, &receipt, error);
    record_free(&record);
    if (written && receipt.warning.code) {
        progress_clear(&run->progress);
        cli_warning(NULL, &receipt.warning);
    }
    return written;
}

static bool on_finished(const struct match_game *game, void *context, struct error *error)
{
    struct match_run *run = context;
    match_totals_add(&run->totals, &run->setup.plan, game);
    if (game->forfeit.code || appender_prints(run->games))
        progress_clear(&run->progress);
    match_warn_of_forfeit(game);
    return !run->games || write_game(run, game, error);
}

static bool on_waiting(void *context)
{
    struct match_run *run = context;
    const struct match_setup *setup = &run->setup;
    show_progress(&run->progress, setup, &run->totals);
    return !setup->sequential ||
           (sprt_verdict(&setup->sprt, run->totals.table.evidence) == SPRT_UNDECIDED &&
            !match_is_exhausted(&run->totals));
}

static bool open_output(const struct cli *cli, struct match_run *run, struct error *error)
{
    const char *path = options_text(&cli->options, "output");
    if (!path)
        return true;
    run->games = appender_open(&(struct destination){.path = path}, error);
    return run->games && (!appender_prints(run->games) || match_may_print_games(cli, error));
}

/* A bot is started beforehand only to see that it knows its options. */
static bool check_options(const struct match_plan *plan, struct error *error)
{
    char name[BOT_NAME_SIZE];
    for (int seat = 0; seat < SEATS; seat++)
        if (plan->players[seat].option_count > 0 &&
            !match_try_bot(plan, &plan->players[seat], name, error))
            return false;
    return true;
}

static bool play(const struct cli *cli, struct match_run *run, struct error *error)
{
    struct match_setup *setup = &run->setup;
    const struct match_observer observer = {on_finished, on_waiting, run};
    match_totals_begin(&run->totals, &setup->plan);
    const bool played = match_run_games(&setup->plan, &observer, &run->progress, error);
    const int games = run->totals.table.games;
    if (!played && games == 0)
        return false;
    if (cli->json)
        print_json(stdout, setup, &run->totals);
    else
        print_summary(appender_prints(run->games) ? stderr : stdout, setup, &run->totals);
    return played && match_ran_through(&setup->plan, games, error);
}

static enum status run_match(const struct cli *cli)
{
    struct match_run run = {0};
    struct error error;
    enum status status = match_setup_read(cli, cli->seed, &run.setup);
    if (status == STATUS_OK && !(open_output(cli, &run, &error) &&
                                 check_options(&run.setup.plan, &error) && play(cli, &run, &error)))
        status = cli_fail(cli, &error);
    appender_close(run.games);
    crosstable_free(&run.totals.table);
    return match_setup_close(cli, &run.setup, status);
}

static const struct option_spec match_options[] = {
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
    .start = START_IS_OPTIONAL,
    .summary = "Play two levels or UCI engines against each other",
    .details = "A and B are each easy, medium, hard, expert, a level from 1 to 20, classic (the\n"
               "expert's search with the classic evaluation), random, or uci:COMMAND. Each\n"
               "opening is played with both colours, and the score is A's. An engine that\n"
               "crashes, hangs or moves illegally loses that game. Ctrl-C keeps the finished\n"
               "games.\n"
               "\n"
               "Where an option takes two values, they are A's and B's, and either may be left\n"
               "empty. The levels below expert keep their own limits.\n",
    .options = match_options,
    .run = run_match,
};
