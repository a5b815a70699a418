/* What the commands that open the prompt share. */
#ifndef BACKRANK_CLI_OPEN_PROMPT_H
#define BACKRANK_CLI_OPEN_PROMPT_H

#include "cli/cli.h"
#include "repl/repl.h"

/* clang-format off */
#define OPTION_KEEP_GOING {.name = "keep-going", .help = "in a script, go on after a refused line"}
#define OPTION_DISPLAY {.name = "display", .value = DISPLAY_CHOICES, .help = "keep the board in place, scroll, or use words"}
/* clang-format on */

/* Gives the prompt its game, or prints why it cannot. */
typedef enum status prompt_setup(const struct cli *cli, struct repl *repl);

/* Runs the prompt: on the terminal, or else on standard input as a script. */
enum status open_prompt(const struct cli *cli, prompt_setup *set_up);

#endif
