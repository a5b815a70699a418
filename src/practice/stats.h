/* A player's progress in one game, gathered from all that is kept of it. */
#ifndef BACKRANK_PRACTICE_STATS_H
#define BACKRANK_PRACTICE_STATS_H

#include "base/words.h"
#include "core/advice.h"
#include "practice/career.h"

enum {
    COURSE_GAMES = 60
};

struct results_row {
    int wins, losses, draws;
};

struct puzzles_row {
    const char *theme;
    int solved, total;
};

struct stats {
    const struct game *game;
    struct results_row results;
    struct results_row by_level[TOP_LEVEL + 1];
    int rated;                   /* of those games */
    double rating;               /* NAN while none is */
    double course[COURSE_GAMES]; /* the rating after each of the latest */
    int course_count;
    int fitting_level; /* that `level auto` would choose */

    int lessons, lessons_done;
    struct puzzles_row puzzles;
    struct puzzles_row by_theme[THEME_COUNT];
    int theme_count;

    int mistakes;
    int unsolved_mistakes;
    struct {
        int count; /* 0 where there is no mistake */
        struct word kind;
        const char *phrase, *advice;
    } commonest;
};

static inline int results_row_games(struct results_row row)
{
    return row.wins + row.losses + row.draws;
}

/* Fills in all but the lessons and the puzzles. */
void stats_gather(struct stats *stats, const struct game *game, const struct career *career);

/* Adds the built-in lessons and puzzles, and if progress is `lasting`, how many are done. Progress
 * that cannot be read counts as none. */
bool stats_gather_studies(struct stats *stats, bool lasting, struct error *error);

#endif
