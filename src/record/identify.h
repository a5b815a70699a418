/* Which game a record is of, where its file does not say, and whether it is of one that Backrank
 * does not play. */
#ifndef BACKRANK_RECORD_IDENTIFY_H
#define BACKRANK_RECORD_IDENTIFY_H

#include "record/draft.h"

enum {
    CONVINCING_PLIES = 4 /* fewer could be a slip */
};

/* Gives the record the game and the start that it lacks. The game is the one in the options, or
 * else the one that the first move is written for, or else one that a tag names, or else that
 * of the game before. */
void identify_game(struct draft *draft);

/* The game that a first move is written for, or NULL. */
const struct game *identify_by_move(const char *text);

/* The game with this GameType, or NULL. */
const struct game *identify_by_type(long type);

/* Whether a name such as "Italian draughts" is that of another kind. */
bool identify_is_other_name(const char *name);

/* Makes the game unreadable as "other-game". `evidence` says how that is known. */
void identify_refuse(struct draft *draft, struct place place, const char *evidence);

/* Where the moves of an illegal game are those of another kind of draughts, or of chess, refuses
 * it as that. */
void identify_other_game(struct draft *draft);

/* Refuses a game whose GameType, as in "21,B,8,8,N1,0", gives it another board or numbers its
 * squares otherwise. The moves must have been drafted. */
void identify_board(struct draft *draft, const char *type, struct place place);

#endif
