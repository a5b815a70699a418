/* The checks that hold the coach to what it says. Each prints its figures, with every case that
 * went wrong, and fails with the code "missed" where a figure misses its mark. */
#ifndef BACKRANK_TRAIN_AUDIT_H
#define BACKRANK_TRAIN_AUDIT_H

#include "base/random.h"
#include "coach/coach.h"
#include "train/train.h"

/* What a check counts. The meaning of each index is the check's own. */
enum {
    AUDIT_COUNTERS = 6
};

struct audit {
    const struct train_task *task;
    struct endgames *tables;
    struct analyst_limits limits;
    uint64_t deep_nodes; /* for the search that the coach is held to */
    int wanted;          /* cases */
};

/* One thread's tools, and what it has counted. */
struct auditor {
    const struct audit *audit;
    const struct game *game;
    struct analyst coach;
    struct engine *engine;
    struct random random;
    struct line line;
    struct search_result result;
    int counts[AUDIT_COUNTERS];
    bool failed;
    struct error error;
};

/* Calls `examine` for each of `games` on every core, with the line at the start and a seed that
 * depends on the game's number alone, and adds up the counts. */
bool audit_games(const struct audit *audit, int games, bool (*examine)(struct auditor *),
                 int counts[AUDIT_COUNTERS], struct error *error);

/* The expert level's best line at the end of the auditor's line, where there is a legal move. */
const struct search_line *auditor_search(struct auditor *auditor, uint64_t nodes);

/* Whether the auditor's game goes on, and is not yet too long to be of use. */
bool auditor_is_playing(const struct auditor *auditor);

/* Plays a random legal move. */
bool auditor_play_random(struct auditor *auditor);

/* Plays the move that the expert level finds in so many nodes. */
bool auditor_play_best(struct auditor *auditor, uint64_t nodes);

/* Begins a game with a few random moves. */
bool auditor_open(struct auditor *auditor);

/* Plays a game as a learner might, and calls `check` on a position from each tenth of it. That may
 * use the auditor's line. */
bool auditor_sample_game(struct auditor *auditor,
                         bool (*check)(struct auditor *, const struct line *, struct move played));

/* How many such games give the cases that are wanted. */
int audit_games_to_sample(const struct audit *audit);

/* Prints "WHAT: 3 of 200 (1.5%)", and returns the share, which is 0 of none. */
double audit_print_share(const char *what, int part, int whole);

bool audit_claims(const struct audit *audit, struct error *error);
bool audit_hints(const struct audit *audit, struct error *error);
bool audit_themes(const struct audit *audit, struct error *error);
bool audit_planted(const struct audit *audit, struct error *error);
bool audit_lost(const struct audit *audit, struct error *error);
bool audit_expert(const struct audit *audit, struct error *error);

#endif
