/* The levels of checkers. tests/bench/ladder.sh measures each rung against the one below. */
#include "core/game.h"

/* The named rungs are a promise: with a seed, they play as in every release. */
const struct game_ladder checkers_ladder = {
    .easy = 4,
    .medium = 10,
    .hard = 15,
    .rungs[1] = {.nodes = 40, .noise = 110, .haste = 125},
    .rungs[2] = {.nodes = 40, .noise = 110, .haste = 76},
    .rungs[3] = {.nodes = 40, .noise = 110, .haste = 42},
    .rungs[4] = {.nodes = 40, .noise = 110, .haste = 20},
    .rungs[5] = {.nodes = 40, .noise = 95, .haste = 6},
    .rungs[6] = {.nodes = 50, .noise = 85},
    .rungs[7] = {.nodes = 110, .noise = 70},
    .rungs[8] = {.nodes = 260, .noise = 55},
    .rungs[9] = {.nodes = 640, .noise = 40},
    .rungs[10] = {.nodes = 1500, .noise = 25},
    .rungs[11] = {.nodes = 3800, .noise = 20},
    .rungs[12] = {.nodes = 9500, .noise = 15},
    .rungs[13] = {.nodes = 24000, .noise = 11},
    .rungs[14] = {.nodes = 60000, .noise = 8},
    .rungs[15] = {.nodes = 150000, .noise = 5},
    .rungs[16] = {.nodes = 4500},
    .rungs[17] = {.nodes = 12000},
    .rungs[18] = {.nodes = 33000},
    .rungs[19] = {.nodes = 90000},
};
