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
