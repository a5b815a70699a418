/* What the tests of scenarios, puzzles and lessons share. */
#ifndef TESTS_PRACTICE_COMMON_H
#define TESTS_PRACTICE_COMMON_H

#include "../support/support.h"

#include <stdlib.h>

#define FROZEN_PUZZLES source_path("tests/frozen/puzzle.yaml")

/* Writes a file and runs it. */
static inline struct run run_text(const char *text)
{
    share_tables();
    write_file("case.yaml", text);
    return backrank(NULL, "run", "case.yaml");
}

#endif
