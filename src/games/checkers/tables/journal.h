/* The file of a sliced table while it is built. Slices are added to it as they are solved, each
 * with its checksum, so whatever ends the program, the next build finds which of them are whole. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_JOURNAL_H
#define BACKRANK_GAMES_CHECKERS_TABLES_JOURNAL_H

#include "games/checkers/tables/work.h"

struct journal {
    struct table *table; /* NULL while it is closed; otherwise mapped from the journal */
    int descriptor;
    bool *done;                   /* by the number of the slice */
    struct table_summary summary; /* of the file so far */
    char path[FILE_PATH_SIZE];
};

/* Opens the table's journal or starts one, and waits for any other program that has it. Close it
 * even after a failure. */
bool journal_open(struct journal *journal, struct work *work, struct table *table,
                  struct error *error);

/* Adds a slice that is not done. The table can read it after `journal_publish`. */
bool journal_add(struct journal *journal, uint32_t number, struct image packed,
                 struct error *error);

bool journal_publish(struct journal *journal, struct error *error);

/* Makes a journal that has every slice the table's file. */
bool journal_commit(struct journal *journal, struct tablebase *tablebase, struct error *error);

/* Leaves the table unmapped, and removes a journal with no slice in it. Accepts a zeroed one. */
void journal_close(struct journal *journal);

#endif
