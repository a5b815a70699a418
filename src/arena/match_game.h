/* One game of a match. */
#ifndef BACKRANK_ARENA_MATCH_GAME_H
#define BACKRANK_ARENA_MATCH_GAME_H

#include "arena/player.h"

/* Plays the game with this number, or returns NULL where the match cannot go on, with the code
 * "stopped" if it was told to stop. */
struct match_game *match_game_play(struct player players[SEATS], int number, struct error *error);

/* Accepts NULL. */
void match_game_free(struct match_game *game);

#endif
