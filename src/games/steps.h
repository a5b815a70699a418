/* The inner loop of every move generator. */
#ifndef BACKRANK_GAMES_STEPS_H
#define BACKRANK_GAMES_STEPS_H

#include "core/position.h"

#include <string.h>

#define PLAIN_STEP ((struct move){0})

/* Writes a move like `kind` onto each of `targets`, from `step` squares before it, and returns the
 * new end. `kind` has no squares of its own. */
static inline struct move *add_moves(struct move *end, uint64_t targets, int step, struct move kind)
{
    /* A move is built as one word: that of a sample, plus the distance to this target in both of
     * its squares. Taking the words from structs makes this hold for any byte order. */
    enum {
        SAMPLE = BOARD_SQUARES / 2
    };
    union word {
        struct move move;
        uint64_t value;
    };
    const union word unit = {.move = {.from = 1, .to = 1}};
    kind.from = (uint8_t)(SAMPLE - step);
    kind.to = SAMPLE;
    const union word sample = {kind};
    const uint64_t origin = sample.value - SAMPLE * unit.value;
    while (targets != 0) {
        const uint64_t word = origin + (uint64_t)(unsigned)bits_pop(&targets) * unit.value;
        memcpy(end++, &word, sizeof word);
    }
    return end;
}

#endif
