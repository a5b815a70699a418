/* What a game knows for certain without search, for the solver. */
#ifndef BACKRANK_CORE_PROOF_H
#define BACKRANK_CORE_PROOF_H

#include "core/endgames.h"

struct proof_outlook {
    enum value value;   /* for the side to move: a win, a loss or unknown */
    int plies;          /* a known value takes at most so many; 0 when the game is over */
    int soonest[SIDES]; /* with the game not over, each side needs at least so many plies to win */
};

struct game_proof {
    const struct game_patterns *patterns; /* pattern.h; only in a finite game, or else NULL */
    struct proof_outlook (*look)(const struct position *position);
    /* A guess at the mover's chances, in hundredths of a piece. It only orders the moves. */
    int (*guess)(const struct position *position);
    /* Lists the legal moves of a game that is not over. It may leave out those that lose to the
     * very next move, as long as one move is listed. */
    void (*moves)(const struct position *position, struct move_list *list);
    /* Replaces a position with the chosen one of its twins that have the same winner and length;
     * NULL in a game that has none. */
    void (*normalize)(struct position *position);
};

/* Whether every game ends in a win, and within 250 plies. */
static inline bool game_is_finite(const struct game *game)
{
    return game->proof->patterns != NULL;
}

#endif
