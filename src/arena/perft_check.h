/* Holding a bot's move generator against Backrank's, through `go perft`. */
#ifndef BACKRANK_ARENA_PERFT_CHECK_H
#define BACKRANK_ARENA_PERFT_CHECK_H

#include "arena/bot.h"
#include "arena/dialect.h"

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
bool perft_sample(struct line *line, struct random *random);

/* Compares the counts at the end of `difference->line`, and narrows any difference down to one
 * position, to which the line then leads. The bot has `seconds` for each count, or with 0, a time
 * that grows with the count. It fails where the bot does. */
bool perft_compare(struct bot *bot, int depth, double seconds, struct perft_difference *difference,
                   struct error *error);

#endif
