/* The figures are tenths of a logit, from a softmax regression on the moves of self-play. */
#include "games/breakthrough/policy.h"

#include "games/breakthrough/cover.h"

enum landing {
    LANDING_FREE,
    LANDING_DEFENDED, /* as often as it is attacked */
    LANDING_LOST,
    LANDINGS
};

enum {
    TENTH = POLICY_ONE / 10,
    FLEEING_BONUS = 30,     /* for a piece that is attacked more often than it is defended */
    RESCUING_BONUS = 30,    /* for coming to the defence of such a piece */
    DESERTING_PENALTY = 24, /* for a defender that cannot be spared */
    HUDDLING_PENALTY = 5    /* for each defender of the square that it lands on */
};

/* By whether the move captures, how safe it lands, and on which of the mover's rows. */
static const int8_t landing_values[2][LANDINGS][BOARD_WIDTH] = {
    {{0, -7, -6, -12, -17, -6, 0, 0},
     {0, 9, -1, -9, -16, -11, 0, 0},
     {0, -72, -71, -64, -64, -43, -44, 0}},
    {{0, 54, 54, 49, 40, 33, 33, 0}, {0, 14, 14, 44, 34, 13, 13, 0}, {0, 14, 14, 15, -9, 1, 9, 0}}};

/* By file. A piece should head for the centre, and a guard should stay on the home row. */
static const int8_t arrival_values[BOARD_WIDTH] = {-21, -4, 3, 7, 7, 3, -4, -21};
static const int8_t departure_values[2][BOARD_WIDTH] = {{12, -1, -6, -9, -9, -6, -1, 12},
                                                        {12, -30, -32, -13, -13, -32, -30, 12}};

void breakthrough_classic_policy(const struct position *position, const struct move_list *list,
                                 int32_t logits[MAX_MOVES])
{
    const enum side mover = position->turn;
    const enum side other = side_other(mover);
    const struct cover own = cover_of(position, mover);
    const struct cover enemy = cover_of(position, other);
    const uint64_t attacked = position->pieces[mover] & enemy.once;
    const uint64_t hanging = attacked & cover_outnumbers(enemy, own);
    const uint64_t rescues = breakthrough_attacks(other, hanging);
    const uint64_t needed = breakthrough_attacks(other, attacked & ~cover_outnumbers(own, enemy));
    const int view = mover == SIDE_WHITE ? 0 : BOARD_WIDTH - 1;
    for (int i = 0, count = list->count; i < count; i++) {
        const struct move move = list->moves[i];
        const int row = square_rank(move.to) ^ view;
        const int attackers = cover_count(enemy, move.to);
        const int defenders =
            cover_count(own, move.to) - (square_file(move.from) != square_file(move.to));
        const int landing = (attackers > 0) + (attackers > defenders);
        logits[i] =
            TENTH *
            (landing_values[move.captures][landing][row] + arrival_values[square_file(move.to)] +
             departure_values[row == 1][square_file(move.from)] +
             FLEEING_BONUS * bits_has(hanging, move.from) +
             RESCUING_BONUS * bits_has(rescues, move.to) -
             DESERTING_PENALTY * bits_has(needed, move.from) - HUDDLING_PENALTY * defenders);
    }
}
