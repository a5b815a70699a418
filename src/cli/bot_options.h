/* The options of every command that runs a bot. */
#ifndef BACKRANK_CLI_BOT_OPTIONS_H
#define BACKRANK_CLI_BOT_OPTIONS_H

#include "arena/entrant.h"
#include "cli/cli.h"

/* clang-format off */
#define OPTION_BOT_OPTION {.name = "option", .value = "NAME=VALUE", .help = "set a UCI option of the bot; may be repeated", .repeatable = true}
#define OPTION_BOT_LOG {.name = "log", .value = "FILE", .help = "add all that is said to and by bots to this file"}
/* clang-format on */

/* Gives each bot the values of --option that are for it: those with no "PLACE:" before them, and
 * those with its own place. */
bool bot_options_read(const struct options *options, struct entrant entrants[], int count,
                      struct error *error);

/* Warns of each of its options that a bot, which has been started, does not list. */
void bot_options_check(const struct entrant *entrant, const struct bot *bot);

/* Opens the file of --log, which is standard error for "-". Without one the stream is NULL. */
bool bot_log_open(const struct options *options, struct bot_log *log, struct error *error);

/* Returns `status`, or where the log could not be written, says so and returns STATUS_FAILED. */
enum status bot_log_close(const struct cli *cli, struct bot_log *log, enum status status);

#endif
