/* Proof numbers: guesses at the work that each result would take to prove. They steer a search and
 * decide nothing. */
#ifndef BACKRANK_SOLVER_PROOF_NUMBERS_H
#define BACKRANK_SOLVER_PROOF_NUMBERS_H

#include "engine/network.h"

#define ENDLESS_WORK (UINT64_C(1) << 52) /* no number is greater; a settled position has it */

/* For the side to move. */
struct proof_numbers {
    uint64_t win;
    uint64_t loss;
};

static inline uint64_t work_least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* The numbers of a position whose result is known, and whose pattern is still to be fetched. They
 * are below those of any guess. */
static inline struct proof_numbers numbers_of_settled(bool mover_wins, int plies)
{
    return mover_wins ? (struct proof_numbers){0, ENDLESS_WORK}
                      : (struct proof_numbers){ENDLESS_WORK, (uint64_t)plies};
}

static inline bool numbers_are_settled(struct proof_numbers numbers)
{
    return numbers.win == ENDLESS_WORK || numbers.loss == ENDLESS_WORK;
}

struct progress_note {
    struct proof_numbers numbers;
    uint64_t nodes; /* spent on the position so far */
};

struct note_entry;

/* A hash table of notes. */
struct note_table {
    struct note_entry *entries;
    uint64_t size;
    uint64_t generation; /* entries of any other are empty */
};

bool note_table_init(struct note_table *table, size_t bytes);

/* Accepts a zeroed table. */
void note_table_free(struct note_table *table);

/* Empties the table, in no time. */
void note_table_forget(struct note_table *table);

/* Each of these takes `position_hash`. Any thread may read and write at any time. */
void note_table_prefetch(const struct note_table *table, uint64_t hash);
bool note_table_read(const struct note_table *table, uint64_t hash, struct progress_note *note);
void note_table_write(const struct note_table *table, uint64_t hash,
                      const struct progress_note *note);

/* Writes first numbers for the position after each move, from the network's value and policy. */
void proof_numbers_guess(struct evaluator *evaluator, const struct position *position, int ply,
                         const struct move_list *moves, struct proof_numbers numbers[]);

#endif
