/* What one record lacks of another. */
#ifndef BACKRANK_RECORD_COMPARE_H
#define BACKRANK_RECORD_COMPARE_H

#include "record/record.h"

/* A set of these is an `unsigned`. */
enum lack {
    LACKS_START = 1 << 0, /* it is another game altogether, and nothing else is compared */
    LACKS_MOVES = 1 << 1,
    LACKS_NOTES = 1 << 2,
    LACKS_PLAYERS = 1 << 3,
    LACKS_TAGS = 1 << 4,
    LACKS_RESULT = 1 << 5,
    LACKS_KEYS = 1 << 6,
    LACKS_NUMBERS = 1 << 7
};

/* What `old` holds and `record` does not. A line that has become a variation is still held. */
unsigned record_lacks(const struct record *record, const struct record *old);

/* Adds a set's names to the message, as in "moves and the result". */
void lacks_append(struct error *error, unsigned lacks);

/* A hash of all that a record holds, the same on every machine and never 0. */
uint64_t record_digest(const struct record *record);

#endif
