/* A Bayesian filter. Unlike Elo's fixed steps, it finds a new player's place in a few games, and
 * learns nothing from a result that was certain beforehand. */
#include "practice/career.h"

#include <assert.h>
#include <math.h>

enum {
    DRIFT_PASSES = 2 /* with which a player's strength may change by a quarter of a level a game */
};

/* In levels. The prior falls off exponentially, so a first run of wins climbs at a steady pace. */
static const double newcomers_mean = 3;

/* A level multiplies the odds by e, which is a score of 73% or 174 Elo. */
static double expected_score(double strength, int number)
{
    return 1 / (1 + exp(number - strength));
}

static double strength_at(int point)
{
    return (double)point / RATING_STEPS;
}

static void normalise(struct rating *rating)
{
    double total = 0;
    for (int i = 0; i < RATING_POINTS; i++)
        total += rating->weights[i];
    assert(total > 0);
    for (int i = 0; i < RATING_POINTS; i++)
        rating->weights[i] /= total;
}

struct rating rating_of_newcomer(void)
{
    struct rating rating;
    for (int i = 0; i < RATING_POINTS; i++)
        rating.weights[i] = exp(-strength_at(i) / newcomers_mean);
    normalise(&rating);
    return rating;
}

double rating_value(const struct rating *rating)
{
    double mean = 0;
    for (int i = 0; i < RATING_POINTS; i++)
        mean += strength_at(i) * rating->weights[i];
    return fmin(fmax(mean, LOWEST_LEVEL), TOP_LEVEL);
}

/* Passes a share of each weight to each of its neighbours. */
static void drift(struct rating *rating, double share)
{
    const struct rating before = *rating;
    for (int i = 1; i < RATING_POINTS; i++) {
        const double flow = share * (before.weights[i] - before.weights[i - 1]);
        rating->weights[i - 1] += flow;
        rating->weights[i] -= flow;
    }
}

/* The old results fade only as far as the new one was in doubt. A run of foregone results would
 * otherwise move the rating towards the middle of the ladder. */
void rating_add(struct rating *rating, int number, enum player_result result)
{
    assert(number >= LOWEST_LEVEL && number <= TOP_LEVEL);
    const double score = (double)result / PLAYER_WIN;
    const double expected = expected_score(rating_value(rating), number);
    for (int pass = 0; pass < DRIFT_PASSES; pass++)
        drift(rating, fmin(fabs(score - expected), 0.5) / 2);
    for (int i = 0; i < RATING_POINTS; i++) {
        const double chance = expected_score(strength_at(i), number);
        rating->weights[i] *= pow(chance, score) * pow(1 - chance, 1 - score);
    }
    normalise(rating);
}

int rating_fitting_level(const struct career *career, const struct game *game)
{
    bool has_rating = false;
    for (size_t i = 0; i < career->game_count; i++)
        has_rating = has_rating || (career->games[i].game == game && career->games[i].rated);
    struct rating rating = rating_of_newcomer();
    for (size_t i = 0; i < career->game_count; i++)
        if (career->games[i].game == game && career->games[i].rated == has_rating)
            rating_add(&rating, career->games[i].level, career->games[i].result);
    return (int)lround(rating_value(&rating));
}
