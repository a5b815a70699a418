/* What `tournament` prints: the ratings and the cross-table. */
#ifndef BACKRANK_CLI_TOURNAMENT_REPORT_H
#define BACKRANK_CLI_TOURNAMENT_REPORT_H

#include "arena/crosstable.h"
#include "arena/match.h"
#include "base/options.h"

/* Prints text, or as the options say, JSON. It leaves `error` alone unless it fails. */
bool tournament_report(FILE *out, const struct options *options, const struct match_plan *plan,
                       const struct crosstable *table);

#endif
