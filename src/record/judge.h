/* The second half of reading: from a draft to its record and its verdict. */
#ifndef BACKRANK_RECORD_JUDGE_H
#define BACKRANK_RECORD_JUDGE_H

#include "record/interpret.h"

/* What is kept from one game of a file to the next. A zeroed one has had none. */
struct judge {
    struct move_cache cache;
    struct position last_end; /* of the game before */
    bool last_was_position;   /* that game was a position and nothing more */
};

/* Plays out a draft, whose `main_line` is still that of the game before. */
void judge_draft(struct judge *judge, struct draft *draft);

#endif
