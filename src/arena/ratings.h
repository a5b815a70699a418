/* The schedule of a match or a tournament, its results, and the ratings that they give. */
#ifndef BACKRANK_ARENA_RATINGS_H
#define BACKRANK_ARENA_RATINGS_H

#include "core/position.h"

#include <stdbool.h>
#include <stdint.h>

/* Who plays whom, and when. A match is the schedule of two players.
 *
 * In each round every pairing plays that round's opening twice, with the colours swapped. So a run
 * that is cut short is still fair, and a game keeps its number when more rounds are added. */

enum {
    SEATS = 2, /* the players of one game */
    MAX_PLAYERS = 256,
    MAX_SCHEDULED_GAMES = 1000000
};

struct schedule {
    int players;
    bool gauntlet; /* the first plays the rest, who do not meet */
    int games;     /* for each pairing */
};

struct fixture {
    int number;         /* from 1 */
    int round;          /* from 0 */
    int pairing;        /* from 0 */
    int players[SEATS]; /* the lower first */
    bool swapped;       /* the second of them has the side that begins a game */
};

int schedule_pairings(const struct schedule *schedule);

/* The pairing of two players, in either order, or -1 if they do not meet. */
int schedule_find_pairing(const struct schedule *schedule, int one, int other);

/* The games in all. */
int schedule_games(const struct schedule *schedule);

/* No game has a higher number. With an odd number of games, the last round leaves gaps. */
int schedule_last_number(const struct schedule *schedule);

/* Finds the game with this number, if there is one. */
bool schedule_fixture(const struct schedule *schedule, int number, struct fixture *fixture);

/* The score of a match, and what it says about the players' strength. */

#define Z_95 1.959964
#define ELO_SCALE 400.0

/* The variance of two imagined pairs of even games, which keeps a measured variance sound while the
 * real pairs are few or all alike. */
#define IMAGINED_VARIANCE (2 * 0.125)

enum {
    PAIR_SCORES = 5, /* two games give 0 to 4 half points */
    ELO_LIMIT = 2000 /* stands for the endless difference that a clean sweep suggests */
};

/* All is counted for the first player. The two games of an opening are not independent, so the
 * statistics rest on pairs. Zeroed, it has no games. */
struct standings {
    int wins;
    int losses;
    int draws;
    int pairs[PAIR_SCORES]; /* finished pairs, by their half points */
};

/* An estimate and its 95% interval. */
struct interval {
    double value;
    double low;
    double high;
};

/* A sequential test of whether the difference in Elo is `high` rather than `low`, which errs at
 * most one time in twenty either way. */
struct sprt {
    double low;
    double high;
};

enum sprt_verdict {
    SPRT_UNDECIDED,
    SPRT_LOW,
    SPRT_HIGH
};

#define SPRT_BOUND 2.944 /* ln(0.95 / 0.05) */

int standings_games(const struct standings *standings);

double standings_points(const struct standings *standings);

/* The share of the points, from 0 to 1. */
struct interval standings_score(const struct standings *standings);

struct interval standings_elo(const struct standings *standings);

/* The logarithm of how much likelier the pairs are under `high` than under `low`. */
double sprt_ratio(const struct sprt *sprt, const struct standings *standings);

enum sprt_verdict sprt_verdict(const struct sprt *sprt, const struct standings *standings);

/* The results of a match or a tournament, and the ratings that they give. */

/* It comes out the same in whatever order the games are added. Zeroed, it may be freed. */
struct crosstable {
    struct schedule schedule;
    int games;
    struct standings *pairings; /* all the games of each, for the lower of its players */
    /* The same without any pair that repeats another, or a lone game that does. Players who always
     * choose alike would otherwise seem ever better known, so all statistics rest on these. */
    struct standings *evidence;
    int *forfeits; /* by player */
    bool *played;  /* by number, as `entries` is */
    struct crosstable_entry *entries;
    struct key_index seen; /* from the key of a game or a pair to the number of its first example */
};

void crosstable_begin(struct crosstable *table, const struct schedule *schedule);

/* Adds a game that it does not have, with what the first of its players scored. `moves` is a hash
 * that tells it from other games. */
void crosstable_add(struct crosstable *table, const struct fixture *fixture, int half_points,
                    bool forfeited, uint64_t moves);

/* One player's games against another, with no count of pairs. */
struct standings crosstable_between(const struct crosstable *table, int player, int opponent);

/* How many of a player's games count as evidence. */
int crosstable_distinct_games(const struct crosstable *table, int player);

/* Writes each player's Elo above the average player, with its 95% interval. */
void crosstable_ratings(const struct crosstable *table, struct interval ratings[]);

void crosstable_free(struct crosstable *table);

#endif
