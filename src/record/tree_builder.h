/* Plays out a draft's tokens, and builds the record's tree from the legal ones. */
#ifndef BACKRANK_RECORD_TREE_BUILDER_H
#define BACKRANK_RECORD_TREE_BUILDER_H

#include "record/interpret.h"

/* Completes the reading of a readable draft whose record has its game and start. */
void tree_build(struct draft *draft, struct move_cache *cache);

#endif
