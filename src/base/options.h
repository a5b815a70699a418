/* GNU-style command lines, read from a table that also gives their help. */
#ifndef BACKRANK_BASE_OPTIONS_H
#define BACKRANK_BASE_OPTIONS_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

/* One row of a table, which ends with `{0}`. */
struct option_spec {
    const char *name;    /* without the dashes */
    const char *value;   /* as help shows it: "TIME", "FILE" or "yaml|pdn"; NULL for a flag */
    const char *help;    /* a phrase, in lower case, with no final stop */
    char letter;         /* the short form, or 0 */
    const char *implied; /* what the bare option means, for "a|b" or "[ANY]"; or NULL */
    bool repeatable;     /* every value counts, where otherwise the last does */
};

enum {
    OPTION_TABLES = 2,
    MAX_OPTIONS = 32, /* rows in one table */
    MAX_REPEATS = 256 /* values of repeatable options on one command line */
};

/* Set `tables`, leave the rest zero, and call `options_parse`. */
struct options {
    const struct option_spec *tables[OPTION_TABLES]; /* either may be NULL */
    const char *values[OPTION_TABLES][MAX_OPTIONS];  /* the last given for each row, or NULL */
    struct {
        const char *name;
        const char *value;
    } repeats[MAX_REPEATS];
    int repeat_count;
    char **operands;
    int operand_count;
};

/* Reads `count` words, among which options and operands may be mixed, and moves the operands to
 * the front of `words`. A name may be cut short while it fits only one option. Every error of this
 * header has the code "usage". */
bool options_parse(struct options *options, int count, char **words, struct error *error);

/* The place of the first operand among the words, or `count`. It stops at an unknown option. */
int options_first_operand(const struct option_spec *table, int count, char *const *words);

/* The option's value, "" for a flag, or NULL if it was not given or is in no table. */
const char *options_text(const struct options *options, const char *name);

/* Of the values that a repeatable option was given, the one at `index`, from 0; or NULL. */
const char *options_nth(const struct options *options, const char *name, int index);

bool options_has(const struct options *options, const char *name);

/* Each of these leaves its result, the default, alone where the option was not given. */
bool options_int(const struct options *options, const char *name, int low, int high, int *number,
                 struct error *error);
bool options_count(const struct options *options, const char *name, uint64_t low, uint64_t high,
                   uint64_t *count, struct error *error);
bool options_real(const struct options *options, const char *name, double *number,
                  struct error *error);
bool options_time(const struct options *options, const char *name, double *seconds,
                  struct error *error);
/* For a row whose value is "a|b|c": the place of the given word, from 0. */
bool options_choice(const struct options *options, const char *name, int *index,
                    struct error *error);

/* Makes the error of a bad value a usage error that names its option. Returns false. */
bool options_blame(const char *name, struct error *error);

/* Writes a table as help shows it. */
void options_write_help(FILE *stream, const struct option_spec *table);

#endif
