/* Which moves look promising at a glance. It orders the search for a network with no policy. */
#ifndef BACKRANK_GAMES_BREAKTHROUGH_POLICY_H
#define BACKRANK_GAMES_BREAKTHROUGH_POLICY_H

#include "core/game.h"

/* `classic_policy` of `struct game_evaluation`. */
void breakthrough_classic_policy(const struct position *position, const struct move_list *list,
                                 int32_t logits[MAX_MOVES]);

#endif
