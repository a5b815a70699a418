/* A player's progress in one game, gathered from all that is kept of it. */
#ifndef BACKRANK_SESSION_STATS_H
#define BACKRANK_SESSION_STATS_H

#include "practice/career.h"
#include "view/stats.h"

/* Fills in all but the lessons and the puzzles. */
void stats_gather(struct stats *stats, const struct game *game, const struct career *career);

/* Adds the built-in lessons and puzzles, and if progress is `lasting`, how many are done. Progress
 * that cannot be read counts as none. */
bool stats_gather_studies(struct stats *stats, bool lasting, struct error *error);

#endif
