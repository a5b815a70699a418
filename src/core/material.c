#include "core/material.h"

enum {
    LONGEST_TRADE = 12 /* plies; a cap on the work where two full armies interlock */
};

void material_captures(const struct game *game, const struct position *position,
                       struct move_list *list)
{
    game->rules.generate(position, list);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (list->moves[i].captures > 0)
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

/* Alpha-beta over captures alone. */
static int trade(const struct game *game, const struct position *position, int alpha, int beta,
                 int plies)
{
    struct move_list list;
    material_captures(game, position, &list);
    if (list.count == 0 || plies == 0)
        return 0;
    int best = game->rules.must_capture ? -BOARD_SQUARES : 0;
    for (int i = 0; i < list.count && best < beta; i++) {
        const int taken = list.moves[i].captures;
        const struct position after = game_after(game, position, list.moves[i]);
        alpha = best > alpha ? best : alpha;
        const int net = taken - trade(game, &after, taken - beta, taken - alpha, plies - 1);
        best = net > best ? net : best;
    }
    return best;
}

int material_at_stake(const struct game *game, const struct position *position)
{
    return trade(game, position, -BOARD_SQUARES, BOARD_SQUARES, LONGEST_TRADE);
}

int material_after_move(const struct game *game, const struct position *position, struct move move)
{
    const struct position after = game_after(game, position, move);
    return move.captures - material_at_stake(game, &after);
}

uint64_t material_taken(const struct game *game, const struct position *position, struct move move)
{
    const enum side other = side_other(position->turn);
    return position->pieces[other] & ~game_after(game, position, move).pieces[other];
}

bool material_crowns(const struct game *game, const struct position *position, struct move move)
{
    return !bits_has(position->kings, move.from) &&
           bits_has(game_after(game, position, move).kings, move.to);
}
