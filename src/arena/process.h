/* A child program that is spoken to in lines, and the transcript of what is said. */
#ifndef BACKRANK_ARENA_PROCESS_H
#define BACKRANK_ARENA_PROCESS_H

#include "arena/bot.h"
#include "base/memory.h"

#include <sys/types.h>

/* What a bot and Backrank have said: all of it for the log, and the end of it to explain a fault.
 */

enum {
    TAIL_LINES = 10,
    TAIL_LINE_SIZE = 160,
    LABEL_SIZE = 96
};

struct tail {
    char lines[TAIL_LINES][TAIL_LINE_SIZE]; /* a ring */
    size_t count;                           /* of all lines, kept or not */
};

/* Zeroed, it is empty and logs nothing. An exchange is a question and all that answers it. */
struct transcript {
    const struct bot_log *log;
    char label[LABEL_SIZE];
    size_t logged;      /* bytes from the bot in this exchange */
    struct buffer sent; /* in this exchange, as `received` is */
    struct tail received;
    struct tail errors; /* since the bot was started */
};

void transcript_begin_exchange(struct transcript *transcript);

/* Writes one indented line of evidence. `heading` may be empty. */
void transcript_write_row(FILE *out, const char *heading, const char *text, size_t length);

/* Writes the last exchange and the end of standard error, as such lines. */
void transcript_write(FILE *out, const struct transcript *transcript);

void transcript_free(struct transcript *transcript);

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
