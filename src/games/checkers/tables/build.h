/* Getting tables onto the shelf. */
#ifndef CHECKERS_TABLES_BUILD_H
#define CHECKERS_TABLES_BUILD_H

#include "shelf.h"

/* Loads the default tables, building any that it must, and then maps the larger ones that are
 * there. It gives up when the shelf is closing, and what goes wrong becomes the shelf's warning. */
void build_on_opening(struct shelf *shelf);

/* See `build` in endgames.h. */
bool build_tables(struct shelf *shelf, const struct table_job *job, struct error *error);

#endif
