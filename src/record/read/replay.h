/* The second half of reading: from a parsed game to its record and its verdict. */
#ifndef BACKRANK_RECORD_READ_REPLAY_H
#define BACKRANK_RECORD_READ_REPLAY_H

#include "record/read/parsed_game.h"

/* Which legal move a written one stands for (replay_moves.c) */

enum {
    CACHE_BITS = 12
};

/* The moves that short texts spell in full, since a file has the same few hundred over and over. A
 * zeroed cache is empty. */
struct move_cache {
    struct cached_move {
        uint64_t key; /* the text */
        const struct game *game;
        struct move move;
        uint8_t files, ranks;
    } entries[1 << CACHE_BITS];
};

struct resolver {
    struct move_cache *cache;
    const struct parsed_game *parsed;
    const struct game *game;
    bool turned; /* algebraic squares are named from the other side of the board */
    bool joins;  /* a jump may be split over several moves */
    long budget; /* plies left for looking ahead to settle short captures */
};

struct resolved {
    struct move move;
    size_t last;          /* the token of its last part */
    bool wrong_separator; /* a dash in a capture, or an x in a step */
    bool spelled;         /* newly found to be written in full, with nothing to repair */
};

/* For a parsed game whose record has its game and start. */
struct resolver resolver_for(const struct parsed_game *parsed, struct move_cache *cache);

/* Reads the move at token `index`, or says why it is refused. */
bool resolve_move(struct resolver *resolver, const struct position *position, size_t index,
                  struct resolved *resolved, struct error *error);

/* How many moves of the line stay legal, from the one at token `index` on. */
size_t legal_run(struct resolver *resolver, struct position position, size_t index);

/* Settles the start's turn and colours by the moves, and then gives the players their sides. */
void sides_settle(struct parsed_game *parsed, struct move_cache *cache);

/* Sorts the main line, each move with its notes and variations: by the move numbers, where they are
 * out of order but leave none out, or else down the columns of a block. Leaves it alone where it
 * stays legal longer as it stands. */
void order_moves(struct parsed_game *parsed, struct move_cache *cache);

/* The whole game (replay.c) */

/* What is kept from one game of a file to the next. A zeroed one has had none. */
struct replay {
    struct move_cache cache;
    struct position last_end; /* of the game before */
    bool last_was_position;   /* that game was a position and nothing more */
};

/* Plays out a parsed game, whose `main_line` is still that of the game before. */
void replay_game(struct replay *replay, struct parsed_game *parsed);

#endif
