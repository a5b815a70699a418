#include "cli/match_host.h"

#include "cli/bot_options.h"

bool match_introduce(const struct match_plan *plan, const struct entrant *entrant,
                     char name[BOT_NAME_SIZE], struct error *error)
{
    const struct bot_setup setup = {.timeout = plan->timeout, .log = plan->log, .stop = plan->stop};
    struct bot *bot = entrant_new_bot(entrant, setup);
    if (!bot)
        return false;
    bot_set_label(bot, "%s", entrant->name);
    const bool ready = bot_new_game(bot, &plan->openings->lines[0], 0, error);
    if (ready)
        bot_options_check(entrant, bot);
    snprintf(name, BOT_NAME_SIZE, "%s", bot_name(bot));
    bot_free(bot);
    return ready || bot_is_at_fault(error) || entrant_blame(entrant, error);
}

bool match_may_print_games(const struct cli *cli, struct error *error)
{
    return !options_has(&cli->options, "json") ||
           error_set(error, "usage", "the games and --json cannot share standard output");
}

static bool needs_tables(const struct match_plan *plan)
{
    for (int i = 0; i < plan->schedule.entrants; i++)
        if (entrant_is_expert(&plan->entrants[i]) && plan->entrants[i].endgame_pieces > 0)
            return true;
    return false;
}

bool match_host(struct match_plan *plan, const struct match_observer *observer,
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

void match_tell_forfeit(const struct match_game *game)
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
