#include "backrank/advice.h"

#include "backrank/theme.h"
#include "rules.h"

enum {
    LONGEST_RUN = 4 /* moves */
};

/* Whether the man crowns by moving alone, with nothing lost on the way, against every reply. */
static bool runs_free(const struct position *position, enum side side, int square)
{
    if (bits_has(position->kings, square))
        return true;
    const bool running = position->turn == side;
    struct move_list list;
    checkers_generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct move move = list.moves[i];
        if (running && move.from != square)
            continue;
        if (move.captures > 0)
            return false;
        struct position after;
        checkers_play(position, move, &after);
        if (runs_free(&after, side, running ? move.to : square) == running)
            return running;
    }
    return !running && list.count > 0;
}

static int run_length(const struct position *position, int square)
{
    const enum side side = bits_has(position->pieces[SIDE_WHITE], square) ? SIDE_WHITE : SIDE_BLACK;
    const int rows =
        side == SIDE_WHITE ? BOARD_WIDTH - 1 - square_rank(square) : square_rank(square);
    if (bits_has(position->kings, square) || rows > LONGEST_RUN)
        return 0;
    return runs_free(position, side, square) ? rows : 0;
}

const struct game_advice checkers_advice = {
    .themes = 1U << THEME_SHOT | 1U << THEME_BLOCK | 1U << THEME_SACRIFICE | 1U << THEME_EXCHANGE |
              1U << THEME_TEMPO | 1U << THEME_CROWNING | 1U << THEME_ENDGAME,
    .endgame_pieces = 6,
    .run_length = run_length,
};
