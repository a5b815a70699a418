/* Why a scenario or a puzzle does not pass. */
#ifndef BACKRANK_PRACTICE_FAILURE_H
#define BACKRANK_PRACTICE_FAILURE_H

#include "core/sentence.h"

/* A text that does not apply is empty. */
struct failure {
    struct error error; /* the place, and what is wrong there */
    struct sentence expected;
    struct sentence found;
    struct sentence play; /* moves from `position` that show it */
    bool has_position;
    struct position position;
};

#endif
