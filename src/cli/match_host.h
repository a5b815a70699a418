/* What `match` and `tournament` both do round the games. */
#ifndef BACKRANK_CLI_MATCH_HOST_H
#define BACKRANK_CLI_MATCH_HOST_H

#include "arena/match.h"
#include "base/progress.h"
#include "cli/cli.h"

/* Starts a bot once, to learn its name and warn of options that it lacks. The name is empty if it
 * gives none. It fails for a bot that cannot play at all, and not for one that will forfeit. */
bool match_introduce(const struct match_plan *plan, const struct entrant *entrant,
                     char name[BOT_NAME_SIZE], struct error *error);

/* Fails where standard output is needed for --json. */
bool match_may_print_games(const struct cli *cli, struct error *error);

/* `match_play`, with the endgame tables that the players need, and a line of progress. */
bool match_host(struct match_plan *plan, const struct match_observer *observer,
                struct progress *progress, struct error *error);

/* Prints a warning with its evidence, if the game was forfeited. */
void match_tell_forfeit(const struct match_game *game);

/* Fails, as "stopped", where Ctrl-C left games unplayed. */
bool match_ran_through(const struct match_plan *plan, int games, struct error *error);

#endif
