/* What every test program shares. Link it with $(TEST_LIBS), which brings `main`.
 *
 * Each test runs in a process of its own, in a new empty folder that is also HOME and holds the
 * XDG folders. CK_RUN_CASE=NAME runs only the tests of NAME.c. Every text that is returned here
 * lasts until the test ends, and is not to be freed. */
#ifndef BACKRANK_TESTS_SUPPORT_H
#define BACKRANK_TESTS_SUPPORT_H

#include "base/error.h"
#include "base/words.h"

#include <check.h>
#include <stdio.h>
#include <string.h>

/* Defines and registers a test that runs once for each `row` from 0 to `count` - 1. */
#define TEST_EACH(name, count)                                                                     \
    static void name(int row);                                                                     \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        support_register(&test, (int)(count));                                                     \
    }                                                                                              \
    static void name(__attribute__((unused)) int row)

/* Defines and registers a test: `TEST(name) { ... }`. */
#define TEST(name) TEST_EACH(name, 1)

/* For a search that must be given a time. This much is up before it begins, so a test asks only for
 * what is found on any machine, however busy. */
#define NO_TIME "0.001ms"

void support_register(const TTest *test, int count);

/* `ck_assert_msg` for long loops: Check's own assertions write to a file each time they pass. */
#define require(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))

#define assert_contains(text, part) support_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) support_contains(text, part, false, __FILE__, __LINE__)

void support_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* A formatted text. */
const char *formatted(const char *format, ...) PRINTF_LIKE(1, 2);

/* How often `part` stands in `text`. */
int occurrences(const char *text, const char *part);

/* The full path of a file, given from the top of the source tree or of the build tree. */
const char *source_path(const char *relative);
const char *built_path(const char *relative);

/* Spares the test the building of the small endgame tables, by using a cache that tests share. */
void share_tables(void);

/* These fail the test where they cannot do their work. */
void write_file(const char *path, const char *text);
const char *read_file(const char *path);

/* All that has been written to a stream from `tmpfile`, which is then closed. */
const char *read_back(FILE *stream);

struct run {
    int status; /* the exit status, or 128 plus the signal that ended it */
    const char *out;
    const char *err;
};

/* Runs a program to its end, with `input` (or nothing, for NULL) on its standard input.
 * `words` ends with NULL. A sanitizer's finding in the program fails the test. */
struct run run_program(const char *input, const char *const *words);

/* Runs the built program: `backrank(NULL, "perft", "3")`. For no arguments, pass NULL. */
#define backrank(input, ...)                                                                       \
    run_program(input, (const char *const[]){built_path("backrank"), __VA_ARGS__, NULL})

/* Runs a shell command, in which `backrank` is the built program. */
#define shell(command) run_program(NULL, (const char *const[]){"sh", "-c", command, NULL})

#define assert_status(run, wanted) support_status(run, wanted, __FILE__, __LINE__)

void support_status(struct run run, int wanted, const char *file, int line);

#endif
