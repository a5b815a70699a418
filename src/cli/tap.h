/* The Test Anything Protocol, on standard output. */
#ifndef BACKRANK_CLI_TAP_H
#define BACKRANK_CLI_TAP_H

#include "practice/failure.h"

/* Each of these prints the test point after the `*count` before it, and counts it. */

void tap_pass(size_t *count, const char *name);

void tap_skip(size_t *count, const char *name, const char *why);

/* Adds the failure as comments. `game` may be NULL where it has no position. */
void tap_fail(size_t *count, const char *name, const char *path, const struct game *game,
              const struct failure *failure);

/* Prints the plan, which comes last. */
void tap_end(size_t count);

#endif
