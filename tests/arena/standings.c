#include "../support/support.h"

#include "arena/standings.h"
#include "base/random.h"

#include <math.h>

TEST(independent_games_get_wilsons_interval)
{
    /* 150 of 200, paired as chance would pair them. Wilson's formula gives 68.6% to 80.5%. */
    const struct standings standings = {.wins = 150, .losses = 50, .pairs = {6, 0, 38, 0, 56}};
    const struct interval score = standings_score(&standings);
    ck_assert_double_eq_tol(score.low, 0.686, 0.002);
    ck_assert_double_eq_tol(score.high, 0.805, 0.002);
    ck_assert_double_eq_tol(standings_elo(&standings).value, 190.85, 0.01);
}

TEST(a_clean_sweep_has_a_finite_lower_bound)
{
    const struct interval won = standings_elo(&(struct standings){.wins = 200, .pairs[4] = 100});
    const struct interval lost = standings_elo(&(struct standings){.losses = 200, .pairs[0] = 100});
    ck_assert(won.value == ELO_LIMIT && won.high == ELO_LIMIT && lost.low == -ELO_LIMIT);
    ck_assert_double_eq_tol(won.low, 400 * log10(200 / 3.8415), 0.1);
    ck_assert_double_eq_tol(lost.high, -won.low, 1e-6);
}

TEST(openings_that_decide_both_games_do_not_widen_the_interval)
{
    const struct standings split = {.wins = 100, .losses = 100, .pairs[2] = 100};
    const struct standings mixed = {.wins = 100, .losses = 100, .pairs = {25, 0, 50, 0, 25}};
    ck_assert_double_gt(standings_elo(&split).high, 0);
    ck_assert_double_lt(standings_elo(&split).high, standings_elo(&mixed).high / 4);
}

static void play_pair(struct standings *standings, double elo, struct random *random)
{
    static const double draws = 0.4;
    const double wins = 1 / (1 + pow(10, -elo / 400)) - draws / 2;
    int half_points = 0;
    for (int game = 0; game < 2; game++) {
        const double luck = random_fraction(random);
        standings->wins += luck < wins;
        standings->draws += luck >= wins && luck < wins + draws;
        standings->losses += luck >= wins + draws;
        half_points += (luck < wins) + (luck < wins + draws);
    }
    standings->pairs[half_points]++;
}

TEST(the_interval_holds_the_truth_nineteen_times_in_twenty)
{
    struct random random = {1};
    int held = 0;
    for (int match = 0; match < 2000; match++) {
        struct standings standings = {0};
        for (int pair = 0; pair < 100; pair++)
            play_pair(&standings, 80, &random);
        const struct interval elo = standings_elo(&standings);
        held += elo.low <= 80 && 80 <= elo.high;
    }
    ck_assert_double_eq_tol(held / 2000.0, 0.95, 0.015);
}

TEST_EACH(the_sequential_test_seldom_errs, 2)
{
    const struct sprt sprt = {0, 60};
    struct random random = {2};
    int wrong = 0;
    for (int match = 0; match < 200; match++) {
        struct standings standings = {0};
        while (sprt_verdict(&sprt, &standings) == SPRT_UNDECIDED)
            play_pair(&standings, row ? sprt.high : sprt.low, &random);
        wrong += sprt_verdict(&sprt, &standings) != (row ? SPRT_HIGH : SPRT_LOW);
    }
    ck_assert_int_le(wrong, 18);
}
