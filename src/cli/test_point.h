/* What `run` found out about one document, and that as JSON. */
#ifndef BACKRANK_CLI_TEST_POINT_H
#define BACKRANK_CLI_TEST_POINT_H

#include "practice/puzzle.h"

/* A zeroed one has failed. */
struct test_point {
    const char *path;              /* NULL where the fault is in no file */
    const struct reading *reading; /* NULL where it is in no document */
    bool passed;
    bool skipped;
    struct failure failure;
    struct puzzle puzzle; /* has a game where the document was read as one */
    int tables_wanted;    /* by a goal of a lesson, which is therefore not proven; or 0 */
    bool has_first_moves;
    struct first_moves first_moves;
};

/* Prints one line on standard output. */
void test_point_print_json(const struct test_point *point);

#endif
