/* A position in words, as books give it: "Black: 1, 5, King 14. White: 21, 30. White to play". */
#ifndef BACKRANK_RECORD_LISTING_H
#define BACKRANK_RECORD_LISTING_H

#include "base/buffer.h"
#include "core/game.h"

/* What the lines so far have said. A zeroed one has had none. */
struct listing {
    struct listed_piece {
        char square[SQUARE_TEXT_SIZE];
        uint8_t side;
        bool king;
    } pieces[BOARD_SQUARES];
    size_t count;
    bool has_side, has_turn;
    enum side side, turn;
    bool kings;       /* the squares that follow have kings on them */
    bool wants_piece; /* "King" has had no square yet */
};

/* Reads a line, and returns its rest: nothing, or the moves that follow. Returns NULL where it is
 * no part of a position in words. */
const char *listing_read(struct listing *listing, const char *line);

/* Whether it gives both sides, and is more than a score such as "Black 3, White 2". */
bool listing_is_whole(const struct listing *listing);

/* Adds it as a position's text, with a question mark where it gives no turn. `game` may be NULL. */
void listing_write(const struct listing *listing, const struct game *game, struct buffer *text);

/* Whether a side's name and a square begin here. */
bool begins_listing(const char *text);

/* A side's name in any game, as a whole word. Returns its bytes, or 0. */
size_t lex_side(const char *text, enum side *side);

#endif
