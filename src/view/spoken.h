/* The board in words, for a screen reader. */
#ifndef BACKRANK_VIEW_SPOKEN_H
#define BACKRANK_VIEW_SPOKEN_H

#include "core/sentence.h"

/* What a move does, to follow a subject: "a man from 22 to 15, taking 18". */
struct sentence spoken_move(const struct game *game, const struct position *before,
                            struct move move);

/* A line for each side, which says where its pieces stand. */
struct sentence spoken_pieces(const struct game *game, const struct position *position);

#endif
