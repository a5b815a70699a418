/* Ratings and standings. */
#include "../support/support.h"

#include "arena/ratings.h"
#include "base/random.h"

#include <math.h>

TEST_EACH(every_pairing_plays_its_games_with_both_colours, 4)
{
    const struct schedule schedule = {.players = 6, .gauntlet = row & 1, .games = 4 + row / 2};
    int met[6][6][2] = {0};
    int games = 0;
    struct fixture fixture;
    for (int number = 0; number < 200; number++) {
        if (!schedule_fixture(&schedule, number, &fixture))
            continue;
        const int *pair = fixture.players;
        ck_assert_int_le(number, schedule_last_number(&schedule));
        ck_assert_int_eq(schedule_find_pairing(&schedule, pair[1], pair[0]), fixture.pairing);
        met[pair[0]][pair[1]][fixture.swapped]++;
        games++;
    }
    ck_assert_int_eq(games, schedule_games(&schedule));
    for (int a = 0; a < 6; a++) {
        for (int b = 0; b < 6; b++) {
            const bool meet = a < b && (a == 0 || !schedule.gauntlet);
            ck_assert_int_eq(met[a][b][0], meet * (2 + row / 2));
            ck_assert_int_eq(met[a][b][1], meet * 2);
        }
    }
}

/* Plays a tournament between players of these true ratings, and rates it. */
static void simulate(const struct schedule *schedule, const double truth[], double draws,
                     struct random *random, struct interval ratings[])
{
    struct crosstable table;
    struct fixture fixture;
    crosstable_begin(&table, schedule);
    for (int number = 1; schedule_fixture(schedule, number, &fixture); number++) {
        const double lead = truth[fixture.players[0]] - truth[fixture.players[1]];
        const double wins = 1 / (1 + pow(10, -lead / 400)) - draws / 2;
        const double luck = random_fraction(random);
        crosstable_add(&table, &fixture, (luck < wins) + (luck < wins + draws), false,
                       (uint64_t)number);
    }
    crosstable_ratings(&table, ratings);
    crosstable_free(&table);
}

TEST_EACH(the_intervals_hold_the_truth_nineteen_times_in_twenty, 4)
{
    static const double truth[] = {20, -110, 100, -40, 30};
    const struct schedule schedule = {.players = 5, .gauntlet = row & 1, .games = 60};
    struct random random = {1};
    int held = 0;
    for (int i = 0; i < 400; i++) {
        struct interval ratings[5];
        simulate(&schedule, truth, row < 2 ? 0 : 0.4, &random, ratings);
        for (int k = 0; k < 5; k++)
            held += ratings[k].low <= truth[k] && truth[k] <= ratings[k].high;
    }
    ck_assert_double_eq_tol(held / 2000.0, 0.95, 0.02);
}

TEST(a_field_of_clean_sweeps_is_rated_in_order)
{
    double truth[40];
    struct interval ratings[40];
    double sum = 0;
    for (int i = 0; i < 40; i++)
        truth[i] = -1e5 * i;
    simulate(&(struct schedule){.players = 40, .games = 100}, truth, 0, &(struct random){1},
             ratings);
    for (int i = 0; i < 40; i++) {
        ck_assert(isfinite(ratings[i].low) && ratings[i].low < ratings[i].value);
        ck_assert(i == 0 || ratings[i].value < ratings[i - 1].value);
        sum += ratings[i].value;
    }
    ck_assert_double_eq_tol(sum, 0, 1e-3);
}

/* Each game is a letter, and a capital one is a win. */
static const struct {
    const char *games;
    struct standings evidence;
} repeats[] = {
    {"AbAbAb", {1, 1, 0, {[2] = 1}}},         {"AbAbA", {1, 1, 0, {[2] = 1}}},
    {"AbAbC", {2, 1, 0, {[2] = 1}}},          {"AbACAbAC", {3, 1, 0, {[2] = 1, [4] = 1}}},
    {"AbcDADcb", {4, 4, 0, {1, 0, 2, 0, 1}}}, {"AAAA", {2, 0, 0, {[4] = 1}}},
};

TEST_EACH(a_repeated_pair_is_no_evidence_in_whatever_order_it_comes, 2 * COUNT_OF(repeats))
{
    const char *games = repeats[row / 2].games;
    const struct schedule schedule = {.players = 2, .games = (int)strlen(games)};
    struct crosstable table;
    struct fixture fixture;
    crosstable_begin(&table, &schedule);
    for (int i = 0; i < schedule.games; i++) {
        ck_assert(schedule_fixture(&schedule, row % 2 ? schedule.games - i : i + 1, &fixture));
        const char game = games[fixture.number - 1];
        crosstable_add(&table, &fixture, game < 'a' ? 2 : 0, false, (uint64_t)game);
    }
    ck_assert_int_eq(standings_games(table.pairings), schedule.games);
    ck_assert_mem_eq(table.evidence, &repeats[row / 2].evidence, sizeof *table.evidence);
    crosstable_free(&table);
}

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
