/* Reports for a person: an analysis, a solution, an opening, a graph of a game, statistics, and
 * lists of puzzles and lessons. */
#ifndef BACKRANK_VIEW_REPORT_H
#define BACKRANK_VIEW_REPORT_H

#include "base/json.h"

#include "core/game.h"
#include "engine/engine.h"
#include "practice/lesson.h"
#include "practice/puzzle_queue.h"
#include "practice/stats.h"
#include "solver/solver.h"
#include "view/list.h"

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

/* Prints a player's progress in one game. */
void stats_print(const struct surface *surface, const struct stats *stats);

/* The puzzles of a queue that pass a filter, and the lessons of a course, with those that are done
 * marked. */

/* Each of these begins a list, which is zeroed or was begun before. */
void puzzle_listing_fill(struct list *list, const struct puzzle_queue *queue,
                         const struct puzzle_filter *filter);
void course_listing_fill(struct list *list, const struct course *course);

/* Prints an object a puzzle. */
void puzzle_listing_print_json(FILE *out, const struct puzzle_queue *queue,
                               const struct puzzle_filter *filter);

#endif
