/* The rating, against players whose strength is known. */
#include "../support/support.h"

#include "base/random.h"
#include "games/games.h"
#include "session/rating.h"

#include <math.h>

static enum fortune play(double strength, int rung, struct random *random)
{
    return random_fraction(random) < 1 / (1 + exp(rung - strength)) ? FORTUNE_WIN : FORTUNE_LOSS;
}

static const double strengths[] = {1.5, 4, 9.5, 17};

TEST_EACH(the_automatic_level_comes_to_an_even_score, COUNT_OF(strengths))
{
    enum {
        SETTLING = 12,
        GAMES = 100
    };
    struct random random = {(uint64_t)row};
    struct career career = {0};
    int wins = 0;
    for (int i = 0; i < SETTLING + GAMES; i++) {
        const int rung = rating_fitting_rung(&career, games_at(0));
        require(i < SETTLING || fabs(rung - strengths[row]) <= 3, "level %d in game %d", rung, i);
        const enum fortune fortune = play(strengths[row], rung, &random);
        career_add_encounter(&career, (struct encounter){games_at(0), rung, fortune, false});
        wins += i >= SETTLING && fortune == FORTUNE_WIN;
    }
    ck_assert_int_ge(wins, 42);
    ck_assert_int_le(wins, 58);
    ck_assert_int_eq(rating_fitting_rung(&career, games_at(1)), 3);
    career_free(&career);
}

TEST(a_rating_follows_a_player_who_improves)
{
    struct random random = {1};
    struct rating rating = rating_of_newcomer();
    for (int i = 0; i < 240; i++) {
        const int rung = (int)lround(rating_value(&rating));
        rating_add(&rating, rung, play(i < 200 ? 5 : 9, rung, &random));
    }
    ck_assert_double_eq_tol(rating_value(&rating), 9, 1.5);
}

TEST(foregone_results_move_a_rating_little)
{
    struct rating rating = rating_of_newcomer();
    for (int i = 0; i < 20; i++)
        rating_add(&rating, 10, FORTUNE_DRAW);
    const double before = rating_value(&rating);
    ck_assert_double_eq_tol(before, 10, 0.3);
    for (int i = 0; i < 200; i++)
        rating_add(&rating, i < 100 ? LOWEST_RUNG : TOP_RUNG, i < 100 ? FORTUNE_WIN : FORTUNE_LOSS);
    ck_assert_double_eq_tol(rating_value(&rating), before, 0.1);
}

TEST(a_rating_stays_on_the_ladder_and_moves_with_the_result)
{
    struct random random = {2};
    struct rating rating = rating_of_newcomer();
    for (int i = 0; i < 3000; i++) {
        const double before = rating_value(&rating);
        const bool wins = i < 1000 ? random_below(&random, 2) == 0 : i < 2000;
        rating_add(&rating, LOWEST_RUNG + (int)random_below(&random, TOP_RUNG),
                   wins ? FORTUNE_WIN : FORTUNE_LOSS);
        const double after = rating_value(&rating);
        require(after >= LOWEST_RUNG && after <= TOP_RUNG, "%f in game %d", after, i);
        require((wins ? after - before : before - after) > -0.01, "%f to %f", before, after);
    }
}
