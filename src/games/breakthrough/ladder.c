/* The levels of Breakthrough. tests/bench/ladder.sh measures each rung against the one below. */
#include "core/game.h"

/* The named rungs are a promise: with a seed, they play as in every release. */
const struct game_ladder breakthrough_ladder = {
    .easy = 4,
    .medium = 7,
    .hard = 10,
    .rungs[1] = {.nodes = 40, .noise = 90, .haste = 50, .oversight = 40},
    .rungs[2] = {.nodes = 40, .noise = 90, .haste = 50, .oversight = 18},
    .rungs[3] = {.nodes = 40, .noise = 90, .haste = 37},
    .rungs[4] = {.nodes = 40, .noise = 110, .haste = 20},
    .rungs[5] = {.nodes = 40, .noise = 90, .haste = 9},
    .rungs[6] = {.nodes = 200, .noise = 70},
    .rungs[7] = {.nodes = 1500, .noise = 25},
    .rungs[8] = {.nodes = 7000, .noise = 18},
    .rungs[9] = {.nodes = 32000, .noise = 11},
    .rungs[10] = {.nodes = 150000, .noise = 5},
    .rungs[11] = {.nodes = 60, .noise = 70},
    .rungs[12] = {.nodes = 150, .noise = 40},
    .rungs[13] = {.nodes = 215},
    .rungs[14] = {.nodes = 540},
    .rungs[15] = {.nodes = 1300},
    .rungs[16] = {.nodes = 3000},
    .rungs[17] = {.nodes = 7500},
    .rungs[18] = {.nodes = 21000},
    .rungs[19] = {.nodes = 65000},
};
