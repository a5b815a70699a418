#include "arena/schedule.h"

#include <assert.h>

int schedule_pairings(const struct schedule *schedule)
{
    const int entrants = schedule->entrants;
    assert(entrants >= SEATS && entrants <= MAX_ENTRANTS);
    return schedule->gauntlet ? entrants - 1 : entrants * (entrants - 1) / 2;
}

/* The first entrant's pairings come first, so a gauntlet's are the start of the same list. */
void schedule_pairing(const struct schedule *schedule, int pairing, int entrants[SEATS])
{
    assert(pairing >= 0 && pairing < schedule_pairings(schedule));
    int first = 0;
    for (; pairing >= schedule->entrants - first - 1; first++)
        pairing -= schedule->entrants - first - 1;
    entrants[0] = first;
    entrants[1] = first + 1 + pairing;
}

int schedule_find_pairing(const struct schedule *schedule, int one, int other)
{
    const int first = one < other ? one : other;
    const int second = one + other - first;
    assert(first >= 0 && second < schedule->entrants);
    const int pairing = first * (2 * schedule->entrants - first - 1) / 2 + second - first - 1;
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
    schedule_pairing(schedule, fixture->pairing, fixture->entrants);
    return 2 * fixture->round + fixture->swapped < schedule->games;
}
