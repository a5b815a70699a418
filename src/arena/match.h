/* Playing the games of a match or a tournament, judged by Backrank's own rules. */
#ifndef BACKRANK_ARENA_MATCH_H
#define BACKRANK_ARENA_MATCH_H

#include "arena/crosstable.h"
#include "arena/entrant.h"
#include "arena/openings.h"
#include "record/record.h"

#define MATCH_NUMBER_TAG "Round"
#define MATCH_FORFEIT_TAG "Termination"

/* The time that one player really took. */
struct time_used {
    int64_t moves;
    double seconds;
    double longest;
};

struct match_game {
    struct fixture fixture;
    enum side first_side; /* which the first of the fixture's entrants had */
    struct line line;
    enum result result;
    struct error forfeit; /* what the loser did wrong; the code is NULL if nothing */
    char *evidence;       /* for a bot's forfeit, as `bot_evidence` gives it; or NULL */
    struct time_used used[SEATS];
};

struct match_plan {
    struct schedule schedule;
    const struct entrant *entrants;
    const struct openings *openings; /* one a round, in turn and round again */
    const bool *played;              /* by number: the games to leave out; or NULL */
    int jobs;
    double timeout;            /* seconds by which a bot may be late before it forfeits */
    double margin;             /* and by which anyone may overdraw a clock */
    const struct bot_log *log; /* or NULL */
    struct endgames *tables;   /* lent to the built-in players; or NULL */
    uint64_t seed;
    const atomic_bool *stop; /* ends the match, dropping the games in play; or NULL */
};

/* Follows a match, on the thread that called `match_play`. */
struct match_observer {
    /* Gets the games in order of number, and ends the match by failing. */
    bool (*finished)(const struct match_game *game, void *context, struct error *error);
    /* Called after each game, and several times a second. Returns whether more are wanted. */
    bool (*waiting)(void *context);
    void *context;
};

/* Plays the games. It fails where a player cannot be set up at all, or `finished` fails. */
bool match_play(const struct match_plan *plan, const struct match_observer *observer,
                struct error *error);

/* Where a game begins. */
const struct line *match_opening(const struct match_plan *plan, const struct fixture *fixture);

/* The side that the first of a game's entrants has. */
enum side match_first_side(const struct match_plan *plan, const struct fixture *fixture);

/* The entrant who has this side in a game. */
const struct entrant *match_entrant(const struct match_plan *plan, const struct fixture *fixture,
                                    enum side side);

/* Adds a finished game to the table. Fails only when memory runs out. */
bool match_count(struct crosstable *table, const struct match_plan *plan,
                 const struct fixture *fixture, const struct line *line, enum result result,
                 bool forfeited);

/* Begins `record` as this game of the match, with its players and any forfeit. */
bool match_record(const struct match_plan *plan, const struct match_game *game,
                  struct record *record, struct error *error);

/* The score between two players. The caller frees its table. */
struct match_totals {
    struct crosstable table;
    int64_t plies;
    struct time_used used[SEATS];
    int openings;     /* that lead to different positions */
    int first_rounds; /* in which each of those is played */
    int last_news;    /* the round of the last game that added to the evidence */
};

bool match_totals_begin(struct match_totals *totals, const struct match_plan *plan);

/* Counts the games of a match, which come in order of number. */
bool match_totals_add(struct match_totals *totals, const struct match_plan *plan,
                      const struct match_game *game);

/* Whether more games would only repeat those so far: every opening has been played, and for a long
 * run of pairs nothing was new. */
bool match_is_exhausted(const struct match_totals *totals);

#endif
