/* The small words that people type and read: times, counts and sizes. Each reader takes the whole
 * text, and on failure sets the code "bad-value" and leaves its result alone. */
#ifndef BACKRANK_BASE_WORDS_H
#define BACKRANK_BASE_WORDS_H

#include "base/error.h"

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Reads a time above zero: "100ms", "1.5s", "5m", "2h", or a bare number of seconds. */
bool words_time(const char *text, double *seconds, struct error *error);

/* Reads a whole number from `low` to `high`. It may end in k, M or G, for thousands and so on. */
bool words_count(const char *text, uint64_t low, uint64_t high, uint64_t *count,
                 struct error *error);

/* `words_count` for an int. `low` is not negative. */
bool words_int(const char *text, int low, int high, int *number, struct error *error);

/* Reads "12" or "10-20", with numbers from 1 to `most`. A failure may leave `low` changed. */
bool words_range(const char *text, int most, int *low, int *high);

/* Reads a finite number, which may have a sign and a fraction. */
bool words_real(const char *text, double *number, struct error *error);

/* Reads a board's size, "5x6". Whether a game has that board is the game's concern. */
bool words_size(const char *text, int *files, int *ranks, struct error *error);

/* The place of a word, in any letter case, among choices written as "a|b|c"; or -1. */
int words_choice(const char *choices, const char *word);

/* A text that is returned by value, to be used within one expression. */
struct word {
    char text[32];
};

/* The word at this place among such choices, which have one there. */
struct word words_choice_name(const char *choices, int index);

/* A time as `words_time` reads it: "100ms", "1.5s", "5m". */
struct word words_time_name(double seconds);

/* A rough length of time: "8 s", "3 min 20 s", "2 h 5 min". */
struct word words_duration_name(double seconds);

/* A count with its thousands set apart: "1,234,567". */
struct word words_count_name(uint64_t count);

/* A rough size: "12 MB", "1.5 GB". Megabytes are rounded up. */
struct word words_bytes_name(uint64_t bytes);

/* "s" unless the count is 1. */
const char *words_plural(uint64_t count);

/* What stands before the item at `index` of a list of `count`: nothing, a comma, or before the
 * last, `last`, such as " or ". */
const char *words_joint(int index, int count, const char *last);

/* The search for what a mistyped word was meant to be. Start with `{.typed = word}`. */
struct nearest {
    const char *typed;
    const char *best; /* NULL while nothing offered was near */
    int distance;     /* of `best` */
};

/* Keeps `candidate` if it is near the typed word, in any letter case, and the nearest so far. */
void nearest_offer(struct nearest *nearest, const char *candidate);

/* The nearest of a list that ends with NULL, or NULL when none is near. */
const char *nearest_of(const char *typed, const char *const *candidates);

#endif
