#include "train/sieve.h"

#include "core/material.h"
#include "core/proof.h"
#include "practice/theme.h"

enum {
    FEW_SAFE_MOVES = 4,
    FEW_LEGAL_MOVES = 3
};

static bool wins_evidently(const struct game *game, const struct position *position)
{
    return game->proof->look(position).value == VALUE_WIN;
}

/* The other side has few moves that lose nothing at once, and there is nothing to take yet. */
static bool is_short_of_safe_moves(const struct game *game, const struct position *position)
{
    const struct position passed = position_passed(position);
    struct move_list list;
    game->rules.generate(&passed, &list);
    int safe = 0;
    for (int i = 0; i < list.count && safe <= FEW_SAFE_MOVES; i++) {
        const struct position after = game_after(game, &passed, list.moves[i]);
        safe += !wins_evidently(game, &after) &&
                material_at_stake(game, &after) <= list.moves[i].captures;
    }
    return safe <= FEW_SAFE_MOVES && game->proof->look(position).value == VALUE_UNKNOWN &&
           material_at_stake(game, position) <= 0;
}

/* The other side has fewer moves than pieces, and no capture. */
static bool is_cramped(const struct game *game, const struct position *position)
{
    const struct position passed = position_passed(position);
    struct move_list list;
    game->rules.generate(&passed, &list);
    return list.count > 0 && list.count <= FEW_LEGAL_MOVES && list.moves[0].captures == 0 &&
           list.count < bits_count(position->pieces[passed.turn]);
}

/* A piece can move on a thin wing in the other side's half. */
static bool reaches_thin_wing(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct move move = list.moves[i];
        const bool abroad = (move.to > move.from) == (2 * square_rank(move.to) >= position->ranks);
        if (abroad && theme_thin_wing(position, move) != 0)
            return true;
    }
    return false;
}

/* The other side would win a race if it were to move, and has not won it yet. */
static bool is_threatened(const struct game *game, const struct position *position)
{
    const struct position passed = position_passed(position);
    return wins_evidently(game, &passed) && game->proof->look(position).value == VALUE_UNKNOWN;
}

sieve *sieve_for(const struct game *game, enum theme theme)
{
    static sieve *const sieves[THEME_COUNT] = {[THEME_DEFENCE] = is_threatened,
                                               [THEME_BLOCK] = is_cramped,
                                               [THEME_TEMPO] = is_short_of_safe_moves,
                                               [THEME_WING] = reaches_thin_wing};
    /* Only a race can be read off the board. */
    const bool races = bits_has(game->advice->themes, THEME_RUNNER);
    return theme != THEME_DEFENCE || races ? sieves[theme] : NULL;
}
