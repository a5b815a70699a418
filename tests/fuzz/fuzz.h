/* What the libFuzzer targets share. A target aborts where a promise is broken. */
#ifndef BACKRANK_TESTS_FUZZ_H
#define BACKRANK_TESTS_FUZZ_H

#include "record/format.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Each target defines this. It returns -1 for an input that is not to be kept, and otherwise 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_require(bool condition, const char *promise);

/* The input as a string, to be freed. */
char *fuzz_string(const uint8_t *data, size_t size);

/* Whether the input holds any of these words, which end with NULL, in any letter case. */
bool fuzz_mentions(const uint8_t *data, size_t size, const char *const words[]);

/* Requires valid UTF-8 with no control character but a tab or a new line. */
void fuzz_require_harmless(const char *text);

/* Hands `serve` the input as a stream, and requires that all it writes is harmless. */
void fuzz_serve(const uint8_t *data, size_t size, void (*serve)(FILE *in, FILE *out));

/* Reads the input in this format and with none given, and writes and reads back each legal game. */
void fuzz_games(const uint8_t *data, size_t size, enum format format);

#endif
