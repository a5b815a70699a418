/* The command line of `match` and `tournament`. */
#ifndef BACKRANK_CLI_MATCH_OPTIONS_H
#define BACKRANK_CLI_MATCH_OPTIONS_H

#include "arena/match.h"
#include "base/buffer.h"
#include "cli/bot_options.h"

/* The rows that the two share. */
/* clang-format off */
#define MATCH_OPTIONS                                                                              \
    {.name = "time", .value = "TIME[,TIME]", .help = "for each move (100ms, with no other limit)"}, \
    {.name = "clock", .value = "CLOCK[,CLOCK]",                                                    \
     .help = "for the game, plus for each move: 10s+100ms"},                                       \
    {.name = "nodes", .value = "N[,N]", .help = "for each move"},                                  \
    {.name = "threads", .value = "N[,N]", .help = "for each search (1)"},                          \
    {.name = "weights", .value = "FILE[,FILE]", .help = "a network in place of the built-in one"}, \
    {.name = "endgame-pieces", .value = "N[,N]", .help = "the largest table to use; 0 for none"},  \
    {.name = "book", .value = "on|off[,on|off]", .help = "open from the book, from hard up (off)"}, \
    {.name = "option", .value = "NAME=VALUE", .repeatable = true,                                  \
     .help = "set a UCI option of every bot, or as 2:NAME=VALUE of the second player alone; may be repeated"}, \
    {.name = "openings", .value = "FILE",                                                          \
     .help = "begin with these games or positions, in order; 'ballots' is the three-move deck"},   \
    OPTION_ENCODING,                                                                               \
    {.name = "shuffle", .help = "take those openings in random order"},                       \
    {.name = "opening-plies", .value = "N", .help = "the length of random openings (4)"},          \
    OPTION_POSITION,                                                                               \
    OPTION_SIZE,                                                                                   \
    {.name = "jobs", .value = "N", .help = "games at once (as many as fill the cores)"},           \
    {.name = "timeout", .value = "TIME",                                                           \
     .help = "how late a bot may be with a move (5s), or anyone on a clock (100ms)"},              \
    OPTION_BOT_LOG,                                                                                \
    OPTION_JSON
/* clang-format on */

/* A plan, with the things that it points to. It is not to be moved. */
struct match_setup {
    struct match_plan plan;
    bool sequential; /* the match ends at the verdict of `sprt` */
    struct sprt sprt;
    struct openings openings;
    struct entrant *entrants;
    char *weights[MAX_ENTRANTS];
    struct bot_log log;
};

/* Fills in a zeroed setup, but for the tables, or prints why it cannot. From then on Ctrl-C sets
 * the plan's `stop`. Either way the caller ends with `match_setup_close`. */
enum status match_setup_read(const struct cli *cli, uint64_t seed, struct match_setup *setup);

/* Adds the options that decide how well the players play, as words of a command line. */
bool match_conditions(const struct options *options, struct buffer *words);

/* Returns `status`, unless the log could not be written. */
enum status match_setup_close(const struct cli *cli, struct match_setup *setup, enum status status);

#endif
