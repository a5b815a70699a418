#include "solver/pattern_table.h"

#include "base/memory.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

enum {
    BUCKET_PATTERNS = 46, /* so that the header and the signatures fill six lines */
    LINE_BYTES = 64,
    FIRST_LEVEL_SIZE = 64,
    NODES_A_BUCKET = 512 /* leave it about half full */
};

struct pattern_bucket {
    _Alignas(LINE_BYTES) atomic_bool taken;
    uint32_t generation;
    uint32_t count;
    uint32_t clock;
    /* Some of each pattern's demands, so that most misfits are seen without reading the pattern. */
    uint64_t signatures[BUCKET_PATTERNS];
    uint32_t priorities[BUCKET_PATTERNS]; /* the lowest is replaced first */
    uint32_t routes[BUCKET_PATTERNS];
    struct pattern patterns[BUCKET_PATTERNS];
};

/* How often a level's size can be halved and stay above FIRST_LEVEL_SIZE. */
static int halvings(uint64_t size)
{
    return bits_last(size / FIRST_LEVEL_SIZE | 1);
}

bool pattern_table_init(struct pattern_table *table, size_t bytes)
{
    const uint64_t room = bytes / PATTERN_LEVELS / sizeof(struct pattern_bucket);
    assert(room > 0 && room <= UINT32_MAX);
    *table = (struct pattern_table){.buckets = large_alloc(bytes),
                                    .level_room = room >> halvings(room) << halvings(room)};
    return table->buckets != NULL;
}

void pattern_table_free(struct pattern_table *table)
{
    large_free(table->buckets);
}

void pattern_table_begin(struct pattern_table *table, const struct game_patterns *game,
                         const struct position *position)
{
    if (++table->generation == 0) {
        for (uint64_t i = 0; i < PATTERN_LEVELS * table->level_room; i++)
            table->buckets[i].generation = 0;
        table->generation = 1;
    }
    table->level_size = table->level_room >> halvings(table->level_room);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        table->filings[side] = game->filing(position, side);
}

/* The hash of one view of a position. */
static uint32_t route_of(const struct pattern_table *table, int level,
                         const struct position *position, enum side winner)
{
    uint64_t hash = SIDES * (uint64_t)position->turn + winner;
    for (int side = 0; side < SIDES; side++) {
        const uint64_t view =
            level == WHOLE_VIEW ? UINT64_MAX : table->filings[winner].views[level][side];
        hash = bits_mix(hash * UINT64_C(0x9e3779b97f4a7c15) + (position->pieces[side] & view));
    }
    return (uint32_t)hash;
}

static struct pattern_bucket *bucket_at(const struct pattern_table *table, int level,
                                        uint32_t route)
{
    return &table->buckets[(uint64_t)level * table->level_room + (route * table->level_size >> 32)];
}

/* Once the level's size is doubled, a bucket's patterns belong in one of two. */
static void split(const struct pattern_table *table, int level, uint64_t index)
{
    struct pattern_bucket *buckets = bucket_at(table, level, 0);
    struct pattern_bucket old;
    memcpy(&old, &buckets[index], sizeof old);
    for (uint64_t half = 2 * index; half <= 2 * index + 1; half++) {
        buckets[half].generation = table->generation;
        buckets[half].count = 0;
        buckets[half].clock = old.generation == table->generation ? old.clock : 0;
    }
    for (uint32_t i = 0; old.generation == table->generation && i < old.count; i++) {
        struct pattern_bucket *bucket = bucket_at(table, level, old.routes[i]);
        const uint32_t place = bucket->count++;
        bucket->signatures[place] = old.signatures[i];
        bucket->priorities[place] = old.priorities[i];
        bucket->routes[place] = old.routes[i];
        bucket->patterns[place] = old.patterns[i];
    }
}

void pattern_table_grow(struct pattern_table *table, uint64_t nodes)
{
    while (table->level_size < table->level_room && table->level_size < nodes / NODES_A_BUCKET) {
        const uint64_t size = table->level_size;
        table->level_size *= 2;
        for (int level = 0; level < PATTERN_LEVELS; level++)
            for (uint64_t index = size; index-- > 0;)
                split(table, level, index);
    }
}

/* Packs some squares of the winner's and some of the loser's into a word. */
static uint64_t signature(const struct pattern_table *table, enum side winner, uint64_t winners,
                          uint64_t losers)
{
    const int *first = table->filings[winner].signatures;
    return (uint32_t)(winners >> first[winner]) | losers >> first[side_other(winner)]
                                                                << SIGNATURE_SQUARES;
}

static bool take(const struct pattern_table *table, struct pattern_bucket *bucket)
{
    if (atomic_exchange_explicit(&bucket->taken, true, memory_order_acquire))
        return false;
    if (bucket->generation != table->generation) {
        bucket->generation = table->generation;
        bucket->count = bucket->clock = 0;
    }
    return true;
}

static void release(struct pattern_bucket *bucket)
{
    atomic_store_explicit(&bucket->taken, false, memory_order_release);
}

/* An effort of 0 stands for the bucket's clock. */
static void add(const struct pattern_table *table, int level, uint32_t route,
                const struct pattern *pattern, int effort)
{
    struct pattern_bucket *bucket = bucket_at(table, level, route);
    if (!take(table, bucket))
        return;
    uint32_t place = bucket->count;
    if (place < BUCKET_PATTERNS) {
        bucket->count++;
    } else {
        uint32_t lowest = UINT32_MAX;
        for (uint32_t i = place = 0; i < BUCKET_PATTERNS; i++) {
            place = bucket->priorities[i] < lowest ? i : place;
            lowest = bucket->priorities[i] < lowest ? bucket->priorities[i] : lowest;
        }
    }
    const enum side winner = pattern->winner;
    bucket->signatures[place] =
        signature(table, winner, pattern->held[winner], pattern->clear[side_other(winner)]);
    bucket->priorities[place] = effort > 0 ? (uint32_t)effort : ++bucket->clock;
    bucket->routes[place] = route;
    bucket->patterns[place] = *pattern;
    release(bucket);
}

/* Returns the place of a pattern that fits, or -1. `lacking` has the demands that are not met. */
static int find(const struct pattern_bucket *bucket, const struct position *position,
                uint64_t lacking)
{
    for (int i = (int)bucket->count - 1; i >= 0; i--) {
        const struct pattern *pattern = &bucket->patterns[i];
        if (!(bucket->signatures[i] & lacking) && pattern_fits(pattern, position) &&
            pattern->turn == position->turn)
            return i;
    }
    return -1;
}

static bool read_wins(const struct pattern_table *table, const struct position *position,
                      enum side winner, struct pattern *pattern)
{
    const uint64_t lacking =
        signature(table, winner, ~position->pieces[winner], position->pieces[side_other(winner)]);
    uint32_t routes[PATTERN_LEVELS];
    for (int level = 0; level < PATTERN_LEVELS; level++) {
        routes[level] = route_of(table, level, position, winner);
        for (size_t at = 0; at < offsetof(struct pattern_bucket, priorities); at += LINE_BYTES)
            __builtin_prefetch((const char *)bucket_at(table, level, routes[level]) + at);
    }
    for (int level = 0; level < PATTERN_LEVELS; level++) {
        struct pattern_bucket *bucket = bucket_at(table, level, routes[level]);
        if (!take(table, bucket))
            continue;
        const int place = find(bucket, position, lacking);
        if (place >= 0)
            *pattern = bucket->patterns[place];
        if (place >= 0 && level != WHOLE_VIEW)
            bucket->priorities[place] = ++bucket->clock;
        release(bucket);
        if (place < 0)
            continue;
        if (level > 0 && pattern->winner == winner)
            add(table, 0, routes[0], pattern, 0);
        return true;
    }
    return false;
}

bool pattern_table_read(const struct pattern_table *table, const struct position *position,
                        enum side favourite, struct pattern *pattern)
{
    return read_wins(table, position, favourite, pattern) ||
           read_wins(table, position, side_other(favourite), pattern);
}

void pattern_table_write(const struct pattern_table *table, const struct position *position,
                         const struct pattern *pattern, int effort)
{
    assert(pattern_fits(pattern, position) && pattern->turn == position->turn);
    for (int level = 0; level < PATTERN_VIEWS; level++)
        add(table, level, route_of(table, level, position, pattern->winner), pattern, 0);
    if (effort > 0)
        add(table, WHOLE_VIEW, route_of(table, WHOLE_VIEW, position, pattern->winner), pattern,
            effort);
}
