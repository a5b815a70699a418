/* Checking the tables against the rules. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_VERIFY_H
#define BACKRANK_GAMES_CHECKERS_TABLES_VERIFY_H

#include "games/checkers/tables/tablebase.h"

/* See `verify` in endgames.h. */
bool verify_tables(struct tablebase *tablebase, const struct table_job *job, uint64_t *checked,
                   struct error *error);

#endif
