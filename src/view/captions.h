/* The words round a game and its diagrams, as plain text. */
#ifndef BACKRANK_VIEW_CAPTIONS_H
#define BACKRANK_VIEW_CAPTIONS_H

#include "base/buffer.h"
#include "record/record.h"

struct caption {
    char text[MOVE_TEXT_SIZE + 64];
};

/* Adds the players, as "Ada v Ben"; or else the event, or else the game's own name. */
void caption_add_title(struct buffer *text, const struct record *record);

/* The number of the move at this ply, as "12." or "12...". */
struct caption caption_number(const struct record *record, int ply);

/* The position after a move, or at the start: "After 12. 11-15, White to play". */
struct caption caption_position(const struct record *record, const struct node *node,
                                const struct position *position);

#endif
