/* Who moves first and who has which side, where a file leaves it open or has it the other way. */
#ifndef BACKRANK_RECORD_SIDES_H
#define BACKRANK_RECORD_SIDES_H

#include "record/interpret.h"

/* Settles the start's turn and colours by the moves, and then gives the players their sides. */
void sides_settle(struct draft *draft, struct move_cache *cache);

#endif
