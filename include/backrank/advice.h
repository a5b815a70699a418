/* What a game can tell the coach from the position alone. */
#ifndef BACKRANK_ADVICE_H
#define BACKRANK_ADVICE_H

#include "backrank/game.h"

struct game_advice {
    uint64_t themes;    /* those that the game can show, as `bit(theme)` */
    int endgame_pieces; /* an endgame has no more pieces than this */

    /* The moves in which the piece on `square` reaches its far row whatever the other side does to
     * stop it, or 0 where that is not certain. The other side may still win first. */
    int (*run_length)(const struct position *position, int square);
};

/* The square of the side's runner that needs the fewest moves, or -1. */
int advice_runner(const struct game *game, const struct position *position, enum side side);

#endif
