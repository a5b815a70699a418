#include "arena/crosstable.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

struct crosstable_entry {
    int original; /* the number of the first game that was added with these moves */
    uint8_t half_points;
    bool paired; /* of an original: whether its place in the evidence has gone to a pair */
};

bool crosstable_begin(struct crosstable *table, const struct schedule *schedule)
{
    /* From 0, and on to the partner of the last game. */
    const size_t numbers = (size_t)schedule_last_number(schedule) + 2;
    *table = (struct crosstable){
        .schedule = *schedule,
        .pairings = xcalloc((size_t)schedule_pairings(schedule), sizeof *table->pairings),
        .evidence = xcalloc((size_t)schedule_pairings(schedule), sizeof *table->evidence),
        .forfeits = xcalloc((size_t)schedule->entrants, sizeof *table->forfeits),
        .played = xcalloc(numbers, sizeof *table->played),
        .entries = xcalloc(numbers, sizeof *table->entries),
    };
    return (table->pairings && table->evidence && table->forfeits && table->played &&
            table->entries) ||
           out_of_memory();
}

/* Each different game is in the evidence once already. It counts again only in a second pair. */
static bool add_pair(struct crosstable *table, struct standings *evidence, int number)
{
    const struct crosstable_entry *games = &table->entries[number];
    const uint64_t key = bits_mix((uint64_t)games[0].original << 32 | (uint64_t)games[1].original);
    if (key_index_find(&table->seen, key) != NO_PLACE)
        return true;
    evidence->pairs[games[0].half_points + games[1].half_points]++;
    for (int i = 0; i < 2; i++) {
        struct crosstable_entry *original = &table->entries[games[i].original];
        if (original->paired)
            standings_add(evidence, original->half_points);
        original->paired = true;
    }
    return key_index_add(&table->seen, key, number);
}

bool crosstable_add(struct crosstable *table, const struct fixture *fixture, int half_points,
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
    table->forfeits[fixture->entrants[half_points > 0]] += forfeited;
    table->games++;
    const int first = number - fixture->swapped;
    return !table->played[first] || !table->played[first + 1] || add_pair(table, evidence, first);
}

struct standings crosstable_between(const struct crosstable *table, int entrant, int opponent)
{
    const int pairing = schedule_find_pairing(&table->schedule, entrant, opponent);
    if (pairing < 0)
        return (struct standings){0};
    const struct standings *lower = &table->pairings[pairing];
    return (struct standings){.wins = entrant < opponent ? lower->wins : lower->losses,
                              .losses = entrant < opponent ? lower->losses : lower->wins,
                              .draws = lower->draws};
}

int crosstable_distinct_games(const struct crosstable *table, int entrant)
{
    int games = 0;
    for (int opponent = 0; opponent < table->schedule.entrants; opponent++) {
        const int pairing = schedule_find_pairing(&table->schedule, entrant, opponent);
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
