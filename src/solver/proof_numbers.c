#include "solver/proof_numbers.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

enum {
    NOTE_WAYS = 2,
    NODE_BITS = 44 /* the generation has the rest of the word */
};

/* `lock` is the xor of the hash and the other words, so a torn entry matches nothing. */
struct note_entry {
    _Atomic uint64_t lock;
    _Atomic uint64_t win;
    _Atomic uint64_t loss;
    _Atomic uint64_t work;
};

bool note_table_init(struct note_table *table, size_t bytes)
{
    *table = (struct note_table){large_alloc(bytes), bytes / sizeof(struct note_entry), 1};
    return table->entries != NULL;
}

void note_table_free(struct note_table *table)
{
    large_free(table->entries);
}

void note_table_forget(struct note_table *table)
{
    if (++table->generation < bit(64 - NODE_BITS))
        return;
    memset(table->entries, 0, table->size * sizeof(struct note_entry));
    table->generation = 1;
}

static struct note_entry *entries_of(const struct note_table *table, uint64_t hash)
{
    return &table->entries[((hash >> 32) * (table->size / NOTE_WAYS) >> 32) * NOTE_WAYS];
}

void note_table_prefetch(const struct note_table *table, uint64_t hash)
{
    __builtin_prefetch(entries_of(table, hash));
}

/* Returns whether the entry is that of the hash. An empty one reads as no nodes. */
static bool unpack(const struct note_table *table, const struct note_entry *entry, uint64_t hash,
                   struct progress_note *note)
{
    const uint64_t win = atomic_load_explicit(&entry->win, memory_order_relaxed);
    const uint64_t loss = atomic_load_explicit(&entry->loss, memory_order_relaxed);
    const uint64_t work = atomic_load_explicit(&entry->work, memory_order_relaxed);
    const uint64_t lock = atomic_load_explicit(&entry->lock, memory_order_relaxed);
    const bool used = work >> NODE_BITS == table->generation;
    *note = (struct progress_note){{win, loss}, used ? work % bit(NODE_BITS) : 0};
    return used && (lock ^ win ^ loss ^ work) == hash;
}

bool note_table_read(const struct note_table *table, uint64_t hash, struct progress_note *note)
{
    const struct note_entry *entries = entries_of(table, hash);
    for (int i = 0; i < NOTE_WAYS; i++)
        if (unpack(table, &entries[i], hash, note))
            return true;
    return false;
}

void note_table_write(const struct note_table *table, uint64_t hash,
                      const struct progress_note *note)
{
    struct note_entry *entries = entries_of(table, hash);
    struct note_entry *chosen = entries;
    uint64_t cheapest = UINT64_MAX;
    for (int i = 0; i < NOTE_WAYS; i++) {
        struct progress_note old;
        if (unpack(table, &entries[i], hash, &old)) {
            chosen = &entries[i];
            break;
        }
        if (old.nodes < cheapest) {
            cheapest = old.nodes;
            chosen = &entries[i];
        }
    }
    const struct proof_numbers numbers = note->numbers;
    const uint64_t work = table->generation << NODE_BITS | note->nodes % bit(NODE_BITS);
    atomic_store_explicit(&chosen->win, numbers.win, memory_order_relaxed);
    atomic_store_explicit(&chosen->loss, numbers.loss, memory_order_relaxed);
    atomic_store_explicit(&chosen->work, work, memory_order_relaxed);
    atomic_store_explicit(&chosen->lock, hash ^ numbers.win ^ numbers.loss ^ work,
                          memory_order_relaxed);
}

/* A guess is 2 to a power, in 256ths. The weights say how much a logit adds to that power: one of
 * the position's value, and one by which a move falls short of the policy's favourite. */
enum {
    POWER_ONE = 256,
    MIN_POWER = 8 * POWER_ONE, /* gives more than any count of plies */
    EVEN_POWER = 22 * POWER_ONE,
    MAX_POWER = 42 * POWER_ONE,
    VALUE_WEIGHT = 185,
    DOUBT_WEIGHT = 369,  /* such a move is harder to win with, */
    NEGLECT_WEIGHT = 130 /* and easier to refute */
};

static uint64_t power_of_two(int64_t power)
{
    power = power < MIN_POWER ? MIN_POWER : power > MAX_POWER ? MAX_POWER : power;
    return ((uint64_t)(POWER_ONE + power % POWER_ONE) << power / POWER_ONE) / POWER_ONE;
}

void proof_numbers_guess(struct evaluator *evaluator, const struct position *position, int ply,
                         const struct move_list *moves, struct proof_numbers numbers[])
{
    int32_t logits[MAX_MOVES];
    evaluator_policy(evaluator, position, ply, moves, logits);
    const int64_t odds = evaluator_odds(evaluator, position, ply, POLICY_ONE);
    int32_t best = INT32_MIN;
    for (int i = 0; i < moves->count; i++)
        best = logits[i] > best ? logits[i] : best;
    for (int i = 0; i < moves->count; i++) {
        const int64_t shortfall = best - logits[i];
        const int64_t win = VALUE_WEIGHT * odds - NEGLECT_WEIGHT * shortfall;
        const int64_t loss = DOUBT_WEIGHT * shortfall - VALUE_WEIGHT * odds;
        numbers[i] = (struct proof_numbers){power_of_two(EVEN_POWER + win / POLICY_ONE),
                                            power_of_two(EVEN_POWER + loss / POLICY_ONE)};
    }
}
