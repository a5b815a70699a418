/* An entrant at the board, for one thread: the engine or the bot that makes its moves. */
#ifndef BACKRANK_ARENA_PLAYER_H
#define BACKRANK_ARENA_PLAYER_H

#include "arena/match.h"
#include "base/random.h"

/* Set the first two, and leave the rest zero. */
struct player {
    const struct match_plan *plan;
    const atomic_bool *stop;
    const struct entrant *entrant;
    struct random random;
    struct engine *engine;
    struct network *network;
    struct bot *bot;
};

/* Makes the player ready to play this side of a game, as whichever entrant has it. A bot that has
 * died is started again. */
bool player_new_game(struct player *player, const struct fixture *fixture, enum side side,
                     uint64_t seed, struct error *error);

/* Gets a legal move in a game that goes on. `clocks` is NULL where this player has none. */
bool player_move(struct player *player, const struct line *line, const struct time_control *clocks,
                 struct move *move, struct error *error);

/* Frees what it holds. It can then play again. */
void player_leave(struct player *player);

#endif
