/* The score of a match, and what it says about the players' strength. */
#ifndef BACKRANK_ARENA_STANDINGS_H
#define BACKRANK_ARENA_STANDINGS_H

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

/* Counts a game, but no pair. */
void standings_add(struct standings *standings, int half_points);

int standings_games(const struct standings *standings);

double standings_points(const struct standings *standings);

/* The share of the points, from 0 to 1. */
struct interval standings_score(const struct standings *standings);

struct interval standings_elo(const struct standings *standings);

/* The logarithm of how much likelier the pairs are under `high` than under `low`. */
double sprt_ratio(const struct sprt *sprt, const struct standings *standings);

enum sprt_verdict sprt_verdict(const struct sprt *sprt, const struct standings *standings);

#endif
