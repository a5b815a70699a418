/* The ratings under which a tournament's results are likeliest (the Bradley-Terry model), found by
 * Newton's method. A strength is the logarithm of the odds, and a draw is half a win. */
#include "arena/crosstable.h"
#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each entrant is given this many drawn games with an average player, which keeps the rating of
 * one who won or lost every game finite. */
#define IMAGINED_DRAWS 1.0
#define LONGEST_STEP 1.0
#define SETTLED_STEP 1e-9

enum {
    MOST_STEPS = 200
};

struct rating_fit {
    int size;
    double strengths[MAX_ENTRANTS];
    double slopes[MAX_ENTRANTS];               /* of the log-likelihood */
    double matrix[MAX_ENTRANTS][MAX_ENTRANTS]; /* its curvature, or the inverse: the covariances */
};

static double expected_share(double lead)
{
    return 1 / (1 + exp(-lead));
}

static double pairing_share(const struct rating_fit *fit, const int pair[SEATS])
{
    return expected_share(fit->strengths[pair[0]] - fit->strengths[pair[1]]);
}

static void differentiate(struct rating_fit *fit, const struct crosstable *table)
{
    for (int i = 0; i < fit->size; i++) {
        const double share = expected_share(fit->strengths[i]);
        memset(fit->matrix[i], 0, sizeof fit->matrix[i]);
        fit->slopes[i] = IMAGINED_DRAWS * (0.5 - share);
        fit->matrix[i][i] = IMAGINED_DRAWS * share * (1 - share);
    }
    for (int pairing = 0; pairing < schedule_pairings(&table->schedule); pairing++) {
        const struct standings *score = &table->evidence[pairing];
        int pair[SEATS];
        schedule_pairing(&table->schedule, pairing, pair);
        const double share = pairing_share(fit, pair);
        const double surplus = standings_points(score) - standings_games(score) * share;
        const double weight = standings_games(score) * share * (1 - share);
        for (int seat = 0; seat < SEATS; seat++) {
            fit->slopes[pair[seat]] += seat == 0 ? surplus : -surplus;
            fit->matrix[pair[seat]][pair[seat]] += weight;
            fit->matrix[pair[seat]][pair[!seat]] -= weight;
        }
    }
}

/* Gauss-Jordan elimination in place. The matrix is positive definite, so no rows are swapped. */
static void invert(struct rating_fit *fit)
{
    for (int k = 0; k < fit->size; k++) {
        double *pivot_row = fit->matrix[k];
        const double pivot = pivot_row[k];
        assert(pivot > 0);
        pivot_row[k] = 1;
        for (int j = 0; j < fit->size; j++)
            pivot_row[j] /= pivot;
        for (int i = 0; i < fit->size; i++) {
            if (i == k)
                continue;
            const double factor = fit->matrix[i][k];
            fit->matrix[i][k] = 0;
            for (int j = 0; j < fit->size; j++)
                fit->matrix[i][j] -= factor * pivot_row[j];
        }
    }
}

/* Returns the length of the full step. A long one is shortened, since it would overshoot. */
static double take_step(struct rating_fit *fit)
{
    double steps[MAX_ENTRANTS] = {0};
    double longest = 0;
    for (int i = 0; i < fit->size; i++) {
        for (int j = 0; j < fit->size; j++)
            steps[i] += fit->matrix[i][j] * fit->slopes[j];
        longest = fmax(longest, fabs(steps[i]));
    }
    for (int i = 0; i < fit->size; i++)
        fit->strengths[i] += steps[i] * LONGEST_STEP / fmax(longest, LONGEST_STEP);
    return longest;
}

/* As for a match: how widely the pairs of games scatter, against independent games with no draws.
 * The fit has used up one pair for each rating that is free. */
static double pair_dispersion(const struct rating_fit *fit, const struct crosstable *table)
{
    double pairs = 0;
    double seen = 0;
    double expected = 0;
    for (int pairing = 0; pairing < schedule_pairings(&table->schedule); pairing++) {
        int pair[SEATS];
        schedule_pairing(&table->schedule, pairing, pair);
        const double share = pairing_share(fit, pair);
        for (int half_points = 0; half_points < PAIR_SCORES; half_points++) {
            const int count = table->evidence[pairing].pairs[half_points];
            pairs += count;
            seen += count * pow((double)half_points / (PAIR_SCORES - 1) - share, 2);
            expected += count * share * (1 - share) / 2;
        }
    }
    const double freedom = pairs >= fit->size ? 1 - (fit->size - 1) / pairs : 0;
    return (seen + IMAGINED_VARIANCE) / (expected * freedom + IMAGINED_VARIANCE);
}

static double average(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum / count;
}

static void centre(const struct rating_fit *fit, double dispersion, struct interval ratings[])
{
    const double scale = ELO_SCALE / log(10);
    double with_mean[MAX_ENTRANTS]; /* each strength's covariance with the mean of all */
    for (int i = 0; i < fit->size; i++)
        with_mean[i] = average(fit->matrix[i], fit->size);
    for (int i = 0; i < fit->size; i++) {
        const double variance =
            fit->matrix[i][i] - 2 * with_mean[i] + average(with_mean, fit->size);
        const double elo = scale * (fit->strengths[i] - average(fit->strengths, fit->size));
        const double reach = scale * Z_95 * sqrt(dispersion * variance);
        ratings[i] = (struct interval){elo, elo - reach, elo + reach};
    }
}

bool crosstable_ratings(const struct crosstable *table, struct interval ratings[])
{
    struct rating_fit *fit = xcalloc(1, sizeof *fit);
    if (!fit)
        return out_of_memory();
    fit->size = table->schedule.entrants;
    assert(fit->size <= MAX_ENTRANTS);
    int steps = 0;
    do {
        differentiate(fit, table);
        invert(fit);
    } while (take_step(fit) > SETTLED_STEP && ++steps < MOST_STEPS);
    centre(fit, pair_dispersion(fit, table), ratings);
    free(fit);
    return true;
}
