/* `perft --against`. */
#ifndef BACKRANK_CLI_PERFT_AGAINST_H
#define BACKRANK_CLI_PERFT_AGAINST_H

#include "cli/bot_options.h"

/* Compares the bot's counts with Backrank's, from `start` and from positions that follow it. */
enum status perft_against(const struct cli *cli, const struct game *game,
                          const struct position *start, int depth);

#endif
