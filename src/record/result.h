/* How a game ended, out of all that its file and its board say. */
#ifndef BACKRANK_RECORD_RESULT_H
#define BACKRANK_RECORD_RESULT_H

#include "record/draft.h"

/* For a draft that has been played out. The stated result comes first, then the one after the
 * moves; a win on the board overrules both. Warns wherever two of them disagree. */
void result_settle(struct draft *draft);

#endif
