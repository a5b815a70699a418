/* Schedules, results and ratings. */
#include "arena/ratings.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- The schedule ---- */

int schedule_pairings(const struct schedule *schedule)
{
    const int players = schedule->players;
    assert(players >= SEATS && players <= MAX_PLAYERS);
    return schedule->gauntlet ? players - 1 : players * (players - 1) / 2;
}

/* The two players of a pairing, the lower first. The first player's pairings come first, so a
 * gauntlet's are the start of the same list. */
static void schedule_pairing(const struct schedule *schedule, int pairing, int players[SEATS])
{
    assert(pairing >= 0 && pairing < schedule_pairings(schedule));
    int first = 0;
    for (; pairing >= schedule->players - first - 1; first++)
        pairing -= schedule->players - first - 1;
    players[0] = first;
    players[1] = first + 1 + pairing;
}

int schedule_find_pairing(const struct schedule *schedule, int one, int other)
{
    const int first = one < other ? one : other;
    const int second = one + other - first;
    assert(first >= 0 && second < schedule->players);
    const int pairing = first * (2 * schedule->players - first - 1) / 2 + second - first - 1;
    return first < second && pairing < schedule_pairings(schedule) ? pairing : -1;
}

int schedule_games(const struct schedule *schedule)
{
    assert(schedule->games <= MAX_SCHEDULED_GAMES / schedule_pairings(schedule));
    return schedule->games * schedule_pairings(schedule);
}

int schedule_last_number(const struct schedule *schedule)
{
    return schedule_games(schedule) + schedule->games % 2 * (schedule_pairings(schedule) - 1);
}

bool schedule_fixture(const struct schedule *schedule, int number, struct fixture *fixture)
{
    if (number < 1)
        return false;
    const int pair_of_games = (number - 1) / 2;
    *fixture = (struct fixture){.number = number,
                                .round = pair_of_games / schedule_pairings(schedule),
                                .pairing = pair_of_games % schedule_pairings(schedule),
                                .swapped = number % 2 == 0};
    schedule_pairing(schedule, fixture->pairing, fixture->players);
    return 2 * fixture->round + fixture->swapped < schedule->games;
}

/* ---- A match's score, Elo and SPRT ---- */

#define UNSEEN_PAIRS 1e-3 /* keeps a score that has not yet occurred possible */

enum {
    BISECTIONS = 60
};

static double pair_share(int half_points)
{
    return (double)half_points / (PAIR_SCORES - 1);
}

/* Counts a game, but no pair. */
static void standings_add(struct standings *standings, int half_points)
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
static double match_dispersion(const struct standings *standings)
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

/* Wilson's interval, which stays sound near 0 and 1. The variance is measured over pairs, since the
 * two games of an opening are not independent. */
struct interval standings_score(const struct standings *standings)
{
    const int games = standings_games(standings);
    if (games == 0)
        return (struct interval){0.5, 0, 1};
    const double score = standings_points(standings) / games;
    const double spread = Z_95 * Z_95 * match_dispersion(standings) / games;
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

/* ---- The crosstable ---- */

struct crosstable_entry {
    int original; /* the number of the first game that was added with these moves */
    uint8_t half_points;
    bool paired; /* of an original: whether its place in the evidence has gone to a pair */
};

void crosstable_begin(struct crosstable *table, const struct schedule *schedule)
{
    /* From 0, and on to the partner of the last game. */
    const size_t numbers = (size_t)schedule_last_number(schedule) + 2;
    *table = (struct crosstable){
        .schedule = *schedule,
        .pairings = xcalloc((size_t)schedule_pairings(schedule), sizeof *table->pairings),
        .evidence = xcalloc((size_t)schedule_pairings(schedule), sizeof *table->evidence),
        .forfeits = xcalloc((size_t)schedule->players, sizeof *table->forfeits),
        .played = xcalloc(numbers, sizeof *table->played),
        .entries = xcalloc(numbers, sizeof *table->entries),
    };
}

/* Each different game is in the evidence once already. It counts again only in a second pair. */
static void add_pair(struct crosstable *table, struct standings *evidence, int number)
{
    const struct crosstable_entry *games = &table->entries[number];
    const uint64_t key = bits_mix((uint64_t)games[0].original << 32 | (uint64_t)games[1].original);
    if (key_index_find(&table->seen, key) != NO_PLACE)
        return;
    evidence->pairs[games[0].half_points + games[1].half_points]++;
    for (int i = 0; i < 2; i++) {
        struct crosstable_entry *original = &table->entries[games[i].original];
        if (original->paired)
            standings_add(evidence, original->half_points);
        original->paired = true;
    }
    key_index_add(&table->seen, key, number);
}

void crosstable_add(struct crosstable *table, const struct fixture *fixture, int half_points,
                    bool forfeited, uint64_t moves)
{
    const int number = fixture->number;
    assert(number <= schedule_last_number(&table->schedule) && !table->played[number]);
    assert(!forfeited || half_points != 1);
    struct standings *evidence = &table->evidence[fixture->pairing];
    const int kind = (fixture->pairing * 2 + fixture->swapped) * 3 + half_points;
    const uint64_t key = bits_mix(bits_mix(moves) + (uint64_t)kind);
    int original = key_index_find(&table->seen, key);
    if (original == NO_PLACE) {
        original = number;
        key_index_add(&table->seen, key, number);
        standings_add(evidence, half_points);
    }
    standings_add(&table->pairings[fixture->pairing], half_points);
    table->played[number] = true;
    table->entries[number] = (struct crosstable_entry){original, (uint8_t)half_points, false};
    table->forfeits[fixture->players[half_points > 0]] += forfeited;
    table->games++;
    const int first = number - fixture->swapped;
    if (table->played[first] && table->played[first + 1])
        add_pair(table, evidence, first);
}

struct standings crosstable_between(const struct crosstable *table, int player, int opponent)
{
    const int pairing = schedule_find_pairing(&table->schedule, player, opponent);
    if (pairing < 0)
        return (struct standings){0};
    const struct standings *lower = &table->pairings[pairing];
    return (struct standings){.wins = player < opponent ? lower->wins : lower->losses,
                              .losses = player < opponent ? lower->losses : lower->wins,
                              .draws = lower->draws};
}

int crosstable_distinct_games(const struct crosstable *table, int player)
{
    int games = 0;
    for (int opponent = 0; opponent < table->schedule.players; opponent++) {
        const int pairing = schedule_find_pairing(&table->schedule, player, opponent);
        games += pairing < 0 ? 0 : standings_games(&table->evidence[pairing]);
    }
    return games;
}

void crosstable_free(struct crosstable *table)
{
    free(table->pairings);
    free(table->evidence);
    free(table->forfeits);
    free(table->played);
    free(table->entries);
    key_index_free(&table->seen);
    *table = (struct crosstable){0};
}

/* ---- A tournament's ratings ---- */

/* The ratings under which a tournament's results are likeliest (the Bradley-Terry model), found by
 * Newton's method. A strength is the logarithm of the odds, and a draw is half a win. The ratings
 * average zero. Their intervals come from the curvature of the likelihood, scaled by the scatter of
 * the pairs of games. */

/* Each player is given this many drawn games with an average player, which keeps the rating of
 * one who won or lost every game finite. */
#define IMAGINED_DRAWS 1.0
#define LONGEST_STEP 1.0
#define SETTLED_STEP 1e-9

enum {
    MOST_STEPS = 200
};

struct rating_fit {
    int size;
    double strengths[MAX_PLAYERS];
    double slopes[MAX_PLAYERS];              /* of the log-likelihood */
    double matrix[MAX_PLAYERS][MAX_PLAYERS]; /* its curvature, or the inverse: the covariances */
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
    double steps[MAX_PLAYERS] = {0};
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
    double with_mean[MAX_PLAYERS]; /* each strength's covariance with the mean of all */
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

void crosstable_ratings(const struct crosstable *table, struct interval ratings[])
{
    struct rating_fit *fit = xcalloc(1, sizeof *fit);

    fit->size = table->schedule.players;
    assert(fit->size <= MAX_PLAYERS);
    int steps = 0;
    do {
        differentiate(fit, table);
        invert(fit);
    } while (take_step(fit) > SETTLED_STEP && ++steps < MOST_STEPS);
    centre(fit, pair_dispersion(fit, table), ratings);
    free(fit);
}
