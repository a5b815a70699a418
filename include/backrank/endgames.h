/* Endgame tables: exact values of positions with few pieces. */
#ifndef BACKRANK_ENDGAMES_H
#define BACKRANK_ENDGAMES_H

#include "backrank/game.h"

/* The value of a position for the side to move. */
enum value {
    VALUE_UNKNOWN,
    VALUE_LOSS,
    VALUE_DRAW,
    VALUE_WIN
};

enum {
    PLIES_UNKNOWN = -1
};

struct exact_value {
    enum value value;
    int plies; /* to the end of a decided game with best play, or PLIES_UNKNOWN */
};

/* A game's open tables. The caller owns the handle and lends it to the engine. */
struct endgames;

struct game_endgames {
    /* The most pieces for which `probe` can answer now. */
    int (*pieces)(const struct endgames *tables);
    /* Looks a position up, ignoring the draw rules. Any thread may call it at any time. */
    struct exact_value (*probe)(struct endgames *tables, const struct position *position);
};

#endif
