/* Counting pieces, now and once the captures have run out. That count is quick and asks no
 * evaluation, but it is no proof: it looks only so far, and is blind to a game that is won
 * meanwhile. The solver's CLAIM_LEAD proves a lead. */
#ifndef BACKRANK_CORE_MATERIAL_H
#define BACKRANK_CORE_MATERIAL_H

#include "core/game.h"

/* The same pieces with the other side to move, which shows what that side threatens. */
static inline struct position position_passed(const struct position *position)
{
    struct position passed = *position;
    passed.turn = (uint8_t)side_other(position->turn);
    return passed;
}

/* The same pieces with this side to move. */
static inline struct position position_for(const struct position *position, enum side side)
{
    return position->turn == side ? *position : position_passed(position);
}

/* The side whose piece stands on a square that is not empty. */
static inline enum side position_owner(const struct position *position, int square)
{
    return bits_has(position->pieces[SIDE_WHITE], square) ? SIDE_WHITE : SIDE_BLACK;
}

/* The pieces of `side` less those of the other. */
static inline int position_lead(const struct position *position, enum side side)
{
    return bits_count(position->pieces[side]) - bits_count(position->pieces[side_other(side)]);
}

/* Whether a legal move makes a king of a man. */
bool material_crowns(const struct game *game, const struct position *position, struct move move);

/* The pieces that the mover takes, less those it loses, when both sides only capture and do it
 * best. Where capturing is optional either side may stop, so the answer is never negative. */
int material_at_stake(const struct game *game, const struct position *position);

/* The same count for the mover, when it begins with this move. */
int material_after_move(const struct game *game, const struct position *position, struct move move);

/* The squares of the pieces that a legal move takes. */
uint64_t material_taken(const struct game *game, const struct position *position, struct move move);

/* Lists the mover's captures. */
void material_captures(const struct game *game, const struct position *position,
                       struct move_list *list);

#endif
