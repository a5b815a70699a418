/* What `explain` and `hint` share: one position, and a coach to ask about it. */
#ifndef BACKRANK_CLI_CONSULT_H
#define BACKRANK_CLI_CONSULT_H

#include "cli/cli.h"
#include "coach/coach.h"

extern const struct option_spec consult_options[];

/* Reads those options, and calls `answer` with a coach and a line that holds the position. */
enum status cli_consult(const struct cli *cli,
                        void (*answer)(const struct cli *cli, struct analyst *coach,
                                       const struct line *line));

#endif
