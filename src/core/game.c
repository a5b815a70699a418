#include "core/game.h"

#include <strings.h>

static bool names_side(const struct game *game, const char *text, enum side side)
{
    for (const char *const *alias = game->notation.side_aliases[side]; *alias != NULL; alias++)
        if (strcasecmp(text, *alias) == 0)
            return true;
    return strcasecmp(text, side_name(side)) == 0;
}

bool game_parse_side(const struct game *game, const char *text, enum side *side)
{
    for (enum side candidate = SIDE_WHITE; candidate <= SIDE_BLACK; candidate++) {
        if (names_side(game, text, candidate)) {
            *side = candidate;
            return true;
        }
    }
    return false;
}

/* The leaves below a position that is at least two plies above them. */
static uint64_t count_leaves(const struct game_rules *rules, const struct position *position,
                             int depth)
{
    struct move_list list;
    struct move_list replies;
    uint64_t leaves = 0;
    rules->generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        struct position after;
        rules->play(position, list.moves[i], &after);
        if (depth > 2) {
            leaves += count_leaves(rules, &after, depth - 1);
        } else {
            rules->generate(&after, &replies);
            leaves += (uint64_t)replies.count;
        }
    }
    return leaves;
}

uint64_t game_perft(const struct game *game, const struct position *position, int depth)
{
    if (depth <= 0)
        return 1;
    if (depth > 1)
        return count_leaves(&game->rules, position, depth);
    struct move_list list;
    game->rules.generate(position, &list);
    return (uint64_t)list.count;
}

/* ---- Counting material ---- */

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
