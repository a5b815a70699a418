/* Puts moves that were printed in columns into the order of play. */
#ifndef BACKRANK_RECORD_ORDER_H
#define BACKRANK_RECORD_ORDER_H

#include "record/interpret.h"

/* Sorts the main line, each move with its notes and variations: by the move numbers, where they are
 * out of order but leave none out, or else down the columns of a block. Leaves it alone where it
 * stays legal longer as it stands. */
void order_moves(struct draft *draft, struct move_cache *cache);

#endif
