/* What a bot and Backrank have said: all of it for the log, and the end of it to explain a fault.
 */
#ifndef BACKRANK_ARENA_TRANSCRIPT_H
#define BACKRANK_ARENA_TRANSCRIPT_H

#include "arena/bot.h"
#include "base/buffer.h"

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

/* Takes whole lines, each with its newline. */
void transcript_sent(struct transcript *transcript, const char *text);

/* Each takes one line, without its newline: from standard output, and from standard error. */
void transcript_received(struct transcript *transcript, const char *line);
void transcript_error(struct transcript *transcript, const char *line);

/* The last line of standard error, or "". */
const char *transcript_last_error(const struct transcript *transcript);

/* Writes one indented line of evidence. `heading` may be empty. */
void transcript_write_row(FILE *out, const char *heading, const char *text, size_t length);

/* Writes the last exchange and the end of standard error, as such lines. */
void transcript_write(FILE *out, const struct transcript *transcript);

void transcript_free(struct transcript *transcript);

#endif
