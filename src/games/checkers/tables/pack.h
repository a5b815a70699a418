/* Compressing a table with lengths. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_PACK_H
#define BACKRANK_GAMES_CHECKERS_TABLES_PACK_H

#include "games/checkers/tables/work.h"

/* Counts a freshly solved table into its summary, and makes its file. The caller frees the bytes.
 */
bool pack_table(struct work *work, struct table *table, struct image *image, struct error *error);

#endif
