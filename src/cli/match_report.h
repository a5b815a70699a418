/* What `match` prints about the score. */
#ifndef BACKRANK_CLI_MATCH_REPORT_H
#define BACKRANK_CLI_MATCH_REPORT_H

#include "base/progress.h"
#include "cli/match_options.h"

void match_show_progress(struct progress *progress, const struct match_setup *setup,
                         const struct match_totals *totals);

void match_print_summary(FILE *out, const struct match_setup *setup,
                         const struct match_totals *totals);

void match_print_json(FILE *out, const struct match_setup *setup,
                      const struct match_totals *totals);

#endif
