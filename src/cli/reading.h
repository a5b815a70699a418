/* What the commands that take chosen games from one file share. */
#ifndef BACKRANK_CLI_READING_H
#define BACKRANK_CLI_READING_H

#include "cli/batch.h"

/* Reads "12" or "10-20", with numbers from 1 to `most`. */
bool cli_read_range(const char *text, int most, int *low, int *high);

/* Reads --number, as "12" or "10-20". Without it the results are left alone. */
bool cli_number_range(const struct cli *cli, size_t *first, size_t *last, struct error *error);

/* Reads --position and --after into a zeroed line, which stays so where neither is given. */
bool cli_read_line(const struct cli *cli, struct line *line, struct error *error);

/* Prints a line that names a readable game and its players. */
void cli_print_heading(const struct cli *cli, const struct reading *reading);

#endif
