/* A child program that is spoken to in lines, and may crash or hang at any time. */
#ifndef BACKRANK_ARENA_PROCESS_H
#define BACKRANK_ARENA_PROCESS_H

#include "arena/transcript.h"

#include <sys/types.h>

enum {
    PROCESS_LINE_SIZE = 16384 /* a longer line is handed over in pieces */
};

/* One of the child's two outputs. */
struct outlet {
    int file;     /* -1 once it has ended */
    size_t start; /* of what is in `buffer` and not yet handed over */
    size_t end;
    char buffer[PROCESS_LINE_SIZE];
};

/* Zeroed, it is not running. */
struct process {
    const atomic_bool *stop;      /* ends any wait; or NULL */
    struct transcript transcript; /* outlasts the child, and is its owner's to free */
    pid_t id;                     /* also that of its process group */
    int input;
    struct outlet output;
    struct outlet errors;
};

/* Fails with "cannot-run". */
bool process_start(struct process *process, const char *command, struct error *error);

/* These two give up at `deadline`, by `machine_seconds`. The codes are "hung", "stopped",
 * "crashed", and "cannot-run" where the shell found no such program. After any failure the
 * process is no longer running. The text is whole lines. */
bool process_send(struct process *process, const char *text, double deadline, struct error *error);

/* The next line, without its end, which holds until the next call; or NULL. */
char *process_read_line(struct process *process, double deadline, struct error *error);

/* Puts what it has written to standard error so far into the transcript. */
void process_collect_errors(struct process *process);

/* Sends its last words, gives it a moment to leave, and kills it and all that it started. */
void process_end(struct process *process, const char *farewell);

#endif
