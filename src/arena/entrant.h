/* Who takes part in a match, and within what limits. */
#ifndef BACKRANK_ARENA_ENTRANT_H
#define BACKRANK_ARENA_ENTRANT_H

#include "arena/bot.h"
#include "engine/engine.h"

enum {
    ANY_ENDGAME_PIECES = BOARD_SQUARES,
    MAX_BOT_OPTIONS = 64
};

enum entrant_kind {
    ENTRANT_RANDOM,
    ENTRANT_LEVEL,
    ENTRANT_BOT
};

/* At least one of the three limits is set. The levels below expert keep limits of their own. */
struct entrant {
    const char *name;
    enum entrant_kind kind;
    enum level level;
    bool classic;              /* the expert's search with the classic evaluation */
    bool book;                 /* it opens from its book */
    const char *command;       /* of a bot */
    double seconds;            /* for each move, or 0 */
    uint64_t nodes;            /* likewise */
    struct time_control clock; /* or zero */
    int threads;
    const char *weights;                  /* a network's file, or NULL */
    int endgame_pieces;                   /* the largest table to use */
    const char *options[MAX_BOT_OPTIONS]; /* of a bot, as "NAME=VALUE" */
    int option_count;
};

/* Reads a level's name, "classic", "random" or "uci:COMMAND", and sets no limit. The entrant points
 * into `text`. Fails with the code "usage". */
bool entrant_parse(const char *text, struct entrant *entrant, struct error *error);

/* Whether it is the built-in engine at full strength, with either evaluation. */
static inline bool entrant_is_expert(const struct entrant *entrant)
{
    return entrant->kind == ENTRANT_LEVEL && entrant->level == LEVEL_EXPERT;
}

/* A bot's program, with its options, yet to be started; or NULL. `setup` lacks only the command. */
struct bot *entrant_new_bot(const struct entrant *entrant, struct bot_setup setup);

/* Puts a bot's name before the message of its failure. Returns false. */
bool entrant_blame(const struct entrant *entrant, struct error *error);

#endif
