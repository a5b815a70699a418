/* The report on a player's games of one kind: results and faults by opening, and the positions in
 * which they went wrong more than once. */
#ifndef BACKRANK_COACH_PLAYER_REPORT_H
#define BACKRANK_COACH_PLAYER_REPORT_H

#include "base/progress.h"
#include "coach/review.h"

struct player_report;

/* Its texts and its line are copied. */
struct players_game {
    const char *path;
    size_t number;            /* in that file */
    const char *const *names; /* by the side */
    const char *event;        /* or NULL */
    unsigned sides;           /* that the player has; with both, it counts as two games */
    enum result result;
    const struct line *line;
};

struct player_report *player_report_new(const struct game *game);

/* Accepts NULL. */
void player_report_free(struct player_report *report);

/* Leaves out a copy of a game that it has: one with the same moves, players and event. */
void player_report_add(struct player_report *report, const struct players_game *game);

/* Reviews the games, the lost ones first, once all are added. Where the job has neither seconds nor
 * nodes, the more games there are, the less each move gets. To be stopped is no failure: the report
 * then has the faults of the games so far. */
bool player_report_review(struct player_report *report, const struct review_job *job,
                          struct progress *progress, struct error *error);

void player_report_print(const struct surface *surface, const struct player_report *report);

/* Prints one object, which leaves no opening or position out. */
void player_report_print_json(FILE *out, const struct player_report *report);

#endif
