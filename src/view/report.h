/* Reports for a person: an analysis, a solution, an opening, a graph of a game, and statistics. */
#ifndef BACKRANK_VIEW_REPORT_H
#define BACKRANK_VIEW_REPORT_H

#include "base/json.h"
#include "base/words.h"
#include "core/advice.h"
#include "core/game.h"
#include "engine/engine.h"
#include "solver/solver.h"
#include "view/screen.h"

#include <stdbool.h>
#include <stdio.h>

/* A search's findings, worded for a person. */

/* Prints a heading and one row for each of the best lines, cut to fit the screen. `line` is what
 * was searched; where it has no move left, this says how the game ended. */
void analysis_print(FILE *out, bool colour, const struct line *line,
                    const struct search_result *result);

/* The solver's findings, worded for a person. */

/* Prints the value of `position` and the line that shows it, or what might settle it. */
void solution_print(FILE *out, bool colour, const struct game *game,
                    const struct position *position, const struct solution *solution);

/* An opening's name and the book's moves, for a person or a script. */

/* The opening of a game and where it left the book. It is empty where there is nothing to say. */
struct sentence opening_summary(const struct line *line);

/* Prints the opening, and the book's moves at the end of the line or else where it left the book.
 */
void opening_print(const struct surface *surface, const struct line *line);

/* The same in a few lines of prose, with each move marked as one to type. */
struct sentence opening_describe(const struct line *line);

/* Adds the name under this key, and `ballot`; each is null where there is none. */
void opening_add_title(struct json *json, const char *key, const struct line *line);

/* Adds `left_book`: the ply that did, or null. */
void opening_add_exit(struct json *json, const struct line *line);

/* The course of a game, drawn in ASCII. */

struct graph_point {
    double white; /* White's chances, from 0 to 1 */
    int number;   /* of the move, for the axis */
    char mark;    /* to show below the point, or 0 */
    int weight;   /* where points share a column, the heaviest one's mark shows */
};

/* Draws 11 lines that fit a window so many columns wide, and never take 80. `count` is at least 1.
 */
void graph_draw(FILE *out, bool colour, int window, const struct graph_point *points, int count);

/* A player's progress in one game, as text. */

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
    struct results_row by_rung[TOP_RUNG + 1];
    int rated;                   /* of those games */
    double rating;               /* NAN while none is */
    double course[COURSE_GAMES]; /* the rating after each of the latest */
    int course_count;
    int fitting_rung; /* that `level auto` would choose */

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

void stats_print(const struct surface *surface, const struct stats *stats);

#endif
