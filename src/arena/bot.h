/* A bot: another program that plays through UCI. It may crash, hang or lie at any time, so of all
 * that it says about a game only a legal move is believed.
 *
 * The message of every failure here reads on from the bot's name. The codes "crashed", "hung" and
 * "illegal" are faults in its play, "cannot-run" means that it cannot play at all, and "stopped"
 * that it was told to stop. */
#ifndef BACKRANK_ARENA_BOT_H
#define BACKRANK_ARENA_BOT_H

#include "arena/time_control.h"
#include "arena/uci.h"
#include "core/line.h"

#include <stdatomic.h>
#include <stdio.h>

#define BOT_PREFIX "uci:"
#define BOT_USUAL_TIMEOUT 5.0

enum {
    BOT_NAME_SIZE = 64,
    MAX_DIVISION = 2 * MAX_MOVES
};

/* Where all that is said goes. Bots on several threads may share one. */
struct bot_log {
    FILE *stream;
    double opened; /* by `machine_seconds` */
};

/* What it points to must outlive the bot. */
struct bot_setup {
    const char *command;       /* a program's path, or else a command for the shell */
    double timeout;            /* seconds by which any answer may be late */
    const struct bot_log *log; /* or NULL */
    const atomic_bool *stop;   /* ends any wait; or NULL */
};

/* What a bot is given for a move: one or more of these. */
struct move_limits {
    double seconds;
    uint64_t nodes;
    const struct time_control *clocks; /* one for each side, or NULL */
    double margin;                     /* by which the mover's clock may be overdrawn */
};

/* The answer to `go perft`. */
struct division {
    int count;
    struct {
        char move[MOVE_TEXT_SIZE]; /* as the bot wrote it */
        uint64_t leaves;
    } rows[MAX_DIVISION];
    uint64_t total;
};

struct bot;

/* The COMMAND of "uci:COMMAND", or NULL for any other text. */
const char *bot_command(const char *text);

/* A bot that is yet to be started. */
struct bot *bot_new(const struct bot_setup *setup);

/* Tells it to quit, and kills it and all that it started. Accepts NULL. */
void bot_free(struct bot *bot);

/* Adds a UCI option, "NAME=VALUE" or a button's "NAME", to be sent whenever it is started. */
void bot_add_option(struct bot *bot, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets what its lines in the log begin with. */
void bot_set_label(struct bot *bot, const char *format, ...) PRINTF_LIKE(2, 3);

/* Makes it ready for a game on the board of this line, starting it if it is not running. It gets
 * the seed if it has the option Seed. */
bool bot_new_game(struct bot *bot, const struct line *line, uint32_t seed, struct error *error);

/* Whether it is running. It is not after a failure, other than an illegal move. */
bool bot_is_running(const struct bot *bot);

/* Its `id name`, made safe to show; empty until it has given one. */
const char *bot_name(const struct bot *bot);

/* Whether it listed the option that "NAME=VALUE" sets. */
bool bot_has_option(const struct bot *bot, const char *setting);

/* Asks a running bot for its move at the end of a line, where the game goes on. */
bool bot_move(struct bot *bot, const struct line *line, const struct move_limits *limits,
              struct move *move, struct error *error);

/* Whether a failure is a fault in its play, which loses a game. */
bool bot_is_at_fault(const struct error *error);

/* After a failure: indented lines with the position, what was last sent, what came back, and the
 * end of its standard error. `line` may be NULL. The caller frees the text. */
char *bot_evidence(struct bot *bot, const struct line *line);

/* Holding a bot's move generator against Backrank's, through `go perft`. */

enum perft_fault {
    PERFT_AGREES,
    PERFT_MOVES,  /* the bot's moves are not the legal ones */
    PERFT_BRANCH, /* its count below a move is wrong, yet right when it is asked after that move */
    PERFT_TOTAL   /* its total is wrong, and no count below a move says why */
};

/* Where and how a bot differs. Zeroed, it does not. The caller frees the line. */
struct perft_difference {
    enum perft_fault fault;
    struct line line; /* which leads to the position */
    int depth;
    struct move_list missing;
    struct division extra; /* the moves that are illegal, or listed again */
    struct move move;      /* of a branch */
    uint64_t leaves;       /* of the branch, or the total */
    uint64_t bot_leaves;
};

/* Makes `line` a random game from its start, cut off at any point and often near its end, where
 * generators go wrong. */
void perft_sample(struct line *line, struct random *random);

/* Compares the counts at the end of `difference->line`, and narrows any difference down to one
 * position, to which the line then leads. The bot has `seconds` for each count, or with 0, a time
 * that grows with the count. It fails where the bot does. */
bool perft_compare(struct bot *bot, int depth, double seconds, struct perft_difference *difference,
                   struct error *error);

#endif
