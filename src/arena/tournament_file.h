/* A tournament's file of games, which is all that a stopped run needs in order to go on. */
#ifndef BACKRANK_ARENA_TOURNAMENT_FILE_H
#define BACKRANK_ARENA_TOURNAMENT_FILE_H

#include "arena/match.h"
#include "arena/ratings.h"
#include "record/write/replacement.h"

/* Set the first three, and leave the rest zero. */
struct tournament_file {
    const char *path; /* "-" for standard output */
    const struct match_plan *plan;
    const char *conditions; /* the limits and options as words, which a later run must repeat */
    struct appender *games;
    FILE *held; /* the file, locked against other tournaments; NULL for standard output */
};

/* Gives the seed of the tournament in a file, if there is one. */
void tournament_file_seed(const char *path, uint64_t *seed);

/* Opens the file to be added to, and puts the games that it holds into the table. A last game that
 * was cut short is taken out, with a warning. The code is "other-games" where the file holds
 * anything else; it is then left as it was. */
bool tournament_file_open(struct tournament_file *file, struct crosstable *table,
                          struct error *warning, struct error *error);

/* Writes a game straight through, so that it outlasts a killed run. */
bool tournament_file_add(struct tournament_file *file, const struct match_game *game,
                         struct error *warning, struct error *error);

/* Closes what `tournament_file_open` opened, if anything. */
void tournament_file_close(struct tournament_file *file);

#endif
