/* What the commands that run bots and matches share. */
#ifndef BACKRANK_CLI_BOTS_H
#define BACKRANK_CLI_BOTS_H

#include "arena/match.h"
#include "base/memory.h"
#include "base/progress.h"
#include "cli/cli.h"

/* The options of every command that runs a bot */

/* clang-format off */
#define OPTION_BOT_OPTION {.name = "option", .value = "NAME=VALUE", .help = "set a UCI option of the bot; may be repeated", .repeatable = true}
#define OPTION_BOT_LOG {.name = "log", .value = "FILE", .help = "add all that is said to and by bots to this file"}
/* clang-format on */

/* Gives each bot the values of --option that are for it: those with no "PLACE:" before them, and
 * those with its own place. */
bool bot_options_read(const struct options *options, struct player players[], int count,
                      struct error *error);

/* Warns of each of its options that a bot, which has been started, does not list. */
void bot_options_check(const struct player *player, const struct bot *bot);

/* Opens the file of --log, which is standard error for "-". Without one the stream is NULL. */
bool bot_log_open(const struct options *options, struct bot_log *log, struct error *error);

/* Returns `status`, or where the log could not be written, says so and returns STATUS_FAILED. */
enum status bot_log_close(const struct cli *cli, struct bot_log *log, enum status status);

/* The command line of `match` and `tournament` */

/* The rows that the two share. */
/* clang-format off */
#define MATCH_OPTIONS                                                                              \
    {.name = "time", .value = "TIME[,TIME]", .help = "for each move (100ms, with no other limit)"}, \
    {.name = "clock", .value = "CLOCK[,CLOCK]",                                                    \
     .help = "for the game, plus for each move: 10s+100ms"},                                       \
    {.name = "nodes", .value = "N[,N]", .help = "for each move"},                                  \
    {.name = "threads", .value = "N[,N]", .help = "for each search (1)"},                          \
    {.name = "weights", .value = "FILE[,FILE]", .help = "a network in place of the built-in one"}, \
    {.name = "endgame-pieces", .value = "N[,N]", .help = "the largest table to use; 0 for none"},  \
    {.name = "book", .value = "on|off[,on|off]", .help = "open from the book, from hard up (off)"}, \
    {.name = "option", .value = "NAME=VALUE", .repeatable = true,                                  \
     .help = "set a UCI option of every bot, or as 2:NAME=VALUE of the second player alone; may be repeated"}, \
    {.name = "openings", .value = "FILE",                                                          \
     .help = "begin with these games or positions, in order; 'ballots' is the three-move deck"},   \
    {.name = "shuffle", .help = "take those openings in random order"},                       \
    {.name = "opening-plies", .value = "N", .help = "the length of random openings (4)"},          \
    OPTIONS_OF_START,                                                                              \
    {.name = "jobs", .value = "N", .help = "games at once (as many as fill the cores)"},           \
    {.name = "timeout", .value = "TIME",                                                           \
     .help = "how late a bot may be with a move (5s), or anyone on a clock (100ms)"},              \
    OPTION_BOT_LOG,                                                                                \
    OPTION_JSON
/* clang-format on */

/* A plan, with the things that it points to. It is not to be moved. */
struct match_setup {
    struct match_plan plan;
    bool sequential; /* the match ends at the verdict of `sprt` */
    struct sprt sprt;
    struct openings openings;
    struct player *players;
    char *weights[MAX_PLAYERS];
    struct bot_log log;
};

/* Fills in a zeroed setup, but for the tables, or prints why it cannot. From then on Ctrl-C sets
 * the plan's `stop`. Either way the caller ends with `match_setup_close`. */
enum status match_setup_read(const struct cli *cli, uint64_t seed, struct match_setup *setup);

/* Adds the options that decide how well the players play, as words of a command line. */
void match_conditions(const struct options *options, struct buffer *words);

/* Returns `status`, unless the log could not be written. */
enum status match_setup_close(const struct cli *cli, struct match_setup *setup, enum status status);

/* What those two do round the games */

/* Starts a bot once, to learn its name and warn of options that it lacks. The name is empty if it
 * gives none. It fails for a bot that cannot play at all, and not for one that will forfeit. */
bool match_try_bot(const struct match_plan *plan, const struct player *player,
                   char name[BOT_NAME_SIZE], struct error *error);

/* Fails where standard output is needed for --json. */
bool match_may_print_games(const struct cli *cli, struct error *error);

/* `match_play`, with the endgame tables that the players need, and a line of progress. */
bool match_run_games(struct match_plan *plan, const struct match_observer *observer,
                     struct progress *progress, struct error *error);

/* Prints a warning with its evidence, if the game was forfeited. */
void match_warn_of_forfeit(const struct match_game *game);

/* Fails, as "stopped", where Ctrl-C left games unplayed. */
bool match_ran_through(const struct match_plan *plan, int games, struct error *error);

#endif
