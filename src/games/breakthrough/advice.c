#include "backrank/advice.h"

#include "backrank/theme.h"
#include "rules.h"

/* Floods forward over the squares that no defender could attack or block in time. */
static int run_length(const struct position *position, int square)
{
    const enum side side = bits_has(position->pieces[SIDE_WHITE], square) ? SIDE_WHITE : SIDE_BLACK;
    const enum side other = side_other(side);
    const uint64_t open = breakthrough_board(position) & ~position->pieces[side];
    const uint64_t goal = breakthrough_row(position, other, 0);
    uint64_t defenders = position->pieces[other];
    uint64_t runner = bit(square);
    for (int moves = 1; runner != 0; moves++) {
        if (moves > 1 || position->turn == other) {
            const uint64_t attacked = breakthrough_attacks(other, defenders);
            runner &= ~attacked;
            defenders |= attacked | breakthrough_ahead(other, defenders);
        }
        runner =
            (breakthrough_attacks(side, runner) | (breakthrough_ahead(side, runner) & ~defenders)) &
            open;
        if (runner & goal)
            return moves;
    }
    return 0;
}

const struct game_advice breakthrough_advice = {
    .themes = 1U << THEME_SACRIFICE | 1U << THEME_EXCHANGE | 1U << THEME_TEMPO |
              1U << THEME_RUNNER | 1U << THEME_ENDGAME,
    .endgame_pieces = 12,
    .run_length = run_length,
};
