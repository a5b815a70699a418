/* Getting tables into the tablebase. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_BUILD_H
#define BACKRANK_GAMES_CHECKERS_TABLES_BUILD_H

#include "games/checkers/tables/tablebase.h"

/* Loads the default tables, building any that it must, and then maps the larger ones that are
 * there. It gives up when the tablebase is closing, and what goes wrong becomes the tablebase's
 * warning. */
void build_on_opening(struct tablebase *tablebase);

/* See `build` in endgames.h. */
bool build_tables(struct tablebase *tablebase, const struct table_job *job, struct error *error);

#endif
