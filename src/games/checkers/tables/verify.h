/* Checking the tables against the rules. */
#ifndef CHECKERS_TABLES_VERIFY_H
#define CHECKERS_TABLES_VERIFY_H

#include "shelf.h"

/* See `verify` in endgames.h. */
bool verify_tables(struct shelf *shelf, const struct table_job *job, struct error *error);

#endif
