/* Which legal move a written one stands for, with the repairs that real files need. */
#ifndef BACKRANK_RECORD_INTERPRET_H
#define BACKRANK_RECORD_INTERPRET_H

#include "record/draft.h"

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

struct interpreter {
    struct move_cache *cache;
    const struct draft *draft;
    const struct game *game;
    bool turned; /* algebraic squares are named from the other side of the board */
    bool joins;  /* a jump may be split over several moves */
    long budget; /* plies left for looking ahead to settle short captures */
};

struct interpretation {
    struct move move;
    size_t last;          /* the token of its last part */
    bool wrong_separator; /* a dash in a capture, or an x in a step */
    bool spelled;         /* newly found to be written in full, with nothing to repair */
};

/* For a draft whose record has its game and start. */
struct interpreter interpreter_for(const struct draft *draft, struct move_cache *cache);

/* Reads the move at token `index`, or says why it is refused. */
bool interpret(struct interpreter *interpreter, const struct position *position, size_t index,
               struct interpretation *interpretation, struct error *error);

/* How many moves of the line stay legal, from the one at token `index` on. */
size_t legal_run(struct interpreter *interpreter, struct position position, size_t index);

/* The first token from `index` on that is a move of the same line, or the draft's token count. */
size_t next_move_token(const struct draft *draft, size_t index);

#endif
