/* What the files of a bot share. */
#ifndef BACKRANK_ARENA_BOT_STATE_H
#define BACKRANK_ARENA_BOT_STATE_H

#include "arena/dialect.h"
#include "arena/process.h"

/* The three buffers hold one item a line. */
struct bot {
    struct bot_setup setup;
    struct buffer settings; /* as `bot_add_option` took them */
    struct process process;

    /* From its answer to `uci`. */
    char name[BOT_NAME_SIZE];
    struct buffer options;
    struct buffer variants; /* empty where it has no such list */

    struct variant board;   /* what it was started for */
    struct variant variant; /* what it was told, which for some bots is the full board */
};

/* Skips to the line that begins with `word`, and returns the rest of it, or NULL. */
char *bot_await(struct bot *bot, const char *word, double deadline, struct error *error);

/* The move that it answers with, legal or not, which holds until it is next spoken to; or NULL. */
const char *bot_ask_move(struct bot *bot, const struct line *line, const struct move_limits *limits,
                         struct error *error);

/* Starts the program, and sets it up for `board`. */
bool bot_start(struct bot *bot, struct error *error);

/* Sends lines that have no answer, or whose answer takes no thought. */
bool bot_send(struct bot *bot, struct error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/* When such an answer is due. */
double bot_ready_deadline(const struct bot *bot);

/* Whether one of the user's settings is of this option. */
bool bot_has_setting(const struct bot *bot, const char *name);

#endif
