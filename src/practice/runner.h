/* A scenario as it runs. */
#ifndef BACKRANK_PRACTICE_RUNNER_H
#define BACKRANK_PRACTICE_RUNNER_H

#include "base/buffer.h"
#include "base/yaml.h"
#include "practice/failure.h"
#include "record/record.h"
#include "solver/analyst.h"

/* A sentence for a move's comment. */
struct remark {
    struct node *node;
    size_t start; /* in the runner's `remark_text` */
};

struct runner {
    struct analyst *analyst;
    struct line line;
    struct node *node; /* the line's last move in the record */
    int depth;         /* in variations, of that move */
    struct failure *failure;
    struct error *error; /* the failure's */
    bool checked;        /* whether any step so far could have failed */

    /* Kept until the end, since a comment that grew step by step would be measured each time. */
    struct remark *remarks;
    size_t remark_count, remark_capacity;
    struct buffer remark_text; /* each ends with a NUL */
};

/* Notes what was expected and what was found, in place of anything noted before. */
void runner_expected(struct runner *runner, const char *format, ...) PRINTF_LIKE(2, 3);
void runner_found(struct runner *runner, const char *format, ...) PRINTF_LIKE(2, 3);

/* Add a sentence, or any text, to the comment on the last move. */
bool runner_comment(struct runner *runner, const char *format, ...) PRINTF_LIKE(2, 3);
bool runner_say(struct runner *runner, const char *text);

/* Puts the comments into the record, and frees the runner's memory. */
bool runner_finish(struct runner *runner);

/* Reads a value that must be a legal move now. */
bool runner_read_move(struct runner *runner, const struct yaml_value *value, struct move *move);

/* Refuses a game that is over, at this value's place. */
bool runner_expect_live(struct runner *runner, const struct yaml_value *value);

/* The step `expect`: expectation.c */
bool runner_expect(struct runner *runner, const struct yaml_value *map);

#endif
