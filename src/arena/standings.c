#include "arena/standings.h"

#include <assert.h>
#include <math.h>

#define UNSEEN_PAIRS 1e-3 /* keeps a score that has not yet occurred possible */

enum {
    BISECTIONS = 60
};

static double pair_share(int half_points)
{
    return (double)half_points / (PAIR_SCORES - 1);
}

void standings_add(struct standings *standings, int half_points)
{
    assert(half_points >= 0 && half_points <= 2);
    standings->wins += half_points == 2;
    standings->draws += half_points == 1;
    standings->losses += half_points == 0;
}

double standings_points(const struct standings *standings)
{
    return standings->wins + standings->draws / 2.0;
}

int standings_games(const struct standings *standings)
{
    return standings->wins + standings->losses + standings->draws;
}

/* The variance of the pairs, as a share of what independent games with no draws would give. */
static double dispersion(const struct standings *standings)
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < PAIR_SCORES; i++) {
        count += standings->pairs[i];
        sum += standings->pairs[i] * pair_share(i);
        squares += standings->pairs[i] * pair_share(i) * pair_share(i);
    }
    const double mean = count > 0 ? sum / count : 0;
    return (squares - sum * mean + IMAGINED_VARIANCE) / (sum * (1 - mean) / 2 + IMAGINED_VARIANCE);
}

/* Wilson's interval, which stays sound near 0 and 1. */
struct interval standings_score(const struct standings *standings)
{
    const int games = standings_games(standings);
    if (games == 0)
        return (struct interval){0.5, 0, 1};
    const double score = standings_points(standings) / games;
    const double spread = Z_95 * Z_95 * dispersion(standings) / games;
    const double middle = (score + spread / 2) / (1 + spread);
    const double reach = sqrt(spread * score * (1 - score) + spread * spread / 4) / (1 + spread);
    return (struct interval){score, fmin(score, fmax(0, middle - reach)),
                             fmax(score, fmin(1, middle + reach))};
}

static double score_to_elo(double score)
{
    const double elo = score < 1 ? ELO_SCALE * log10(score / (1 - score)) : ELO_LIMIT;
    return fmax(-ELO_LIMIT, fmin(ELO_LIMIT, elo));
}

struct interval standings_elo(const struct standings *standings)
{
    const struct interval score = standings_score(standings);
    return (struct interval){score_to_elo(score.value), score_to_elo(score.low),
                             score_to_elo(score.high)};
}

/* The log-likelihood of the pairs, less a constant, under the likeliest distribution that has this
 * Elo. That one divides each observed frequency by 1 + tilt * (share - mean), for the tilt that
 * gives the right mean. */
static double likelihood(const struct standings *standings, double elo)
{
    const double mean = 1 / (1 + pow(10, -elo / ELO_SCALE));
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    double sum = 0;
    for (int step = 0; step < BISECTIONS; step++) {
        const double tilt = (low + high) / 2;
        double excess = 0;
        sum = 0;
        for (int i = 0; i < PAIR_SCORES; i++) {
            const double count = standings->pairs[i] + UNSEEN_PAIRS;
            const double divisor = 1 + tilt * (pair_share(i) - mean);
            excess += count * (pair_share(i) - mean) / divisor;
            sum -= count * log(divisor);
        }
        *(excess > 0 ? &low : &high) = tilt;
    }
    return sum;
}

double sprt_ratio(const struct sprt *sprt, const struct standings *standings)
{
    assert(sprt->low < sprt->high);
    return likelihood(standings, sprt->high) - likelihood(standings, sprt->low);
}

enum sprt_verdict sprt_verdict(const struct sprt *sprt, const struct standings *standings)
{
    const double ratio = sprt_ratio(sprt, standings);
    if (ratio >= SPRT_BOUND)
        return SPRT_HIGH;
    return ratio <= -SPRT_BOUND ? SPRT_LOW : SPRT_UNDECIDED;
}
