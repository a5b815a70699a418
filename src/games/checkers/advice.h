/* What the files of checkers' advice share. */
#ifndef BACKRANK_GAMES_CHECKERS_ADVICE_H
#define BACKRANK_GAMES_CHECKERS_ADVICE_H

#include "core/advice.h"
#include "games/checkers/rules.h"

#define CHECKERS_CENTRE (CHECKERS_DARK & UINT64_C(0x00003c3c3c3c0000))

void checkers_describe(struct deeds *deeds);

#endif
