/* What a move does, as far as the board shows it. A game lists the deeds of any move, and the
 * coach keeps those that tell one move from the others. */
#ifndef BACKRANK_CORE_DEED_H
#define BACKRANK_CORE_DEED_H

#include "core/sentence.h"

/* The kinds of reason for a move. */
enum motive {
    MOTIVE_WIN,
    MOTIVE_GAIN,
    MOTIVE_FORCED,
    MOTIVE_DRAW,
    MOTIVE_RESISTANCE,
    MOTIVE_RECAPTURE,
    MOTIVE_DEFENCE,
    MOTIVE_THREAT,
    MOTIVE_PREVENTION,
    MOTIVE_PREPARATION,
    MOTIVE_SAFETY,
    MOTIVE_TEMPO,
    MOTIVE_EXCHANGE,
    MOTIVE_RUNNER,
    MOTIVE_SUPPORT,
    MOTIVE_WING,
    MOTIVE_ADVANCE,
    MOTIVE_PURSUIT,
    MOTIVE_PHALANX,
    MOTIVE_CENTRE,
    MOTIVE_DEVELOPMENT,
    MOTIVE_HOME_ROW,
    MOTIVE_BACK_ROW,
    MOTIVE_ALTERNATIVE /* the natural move is worse */
};

enum {
    MOTIVE_COUNT = MOTIVE_ALTERNATIVE + 1
};

static inline uint64_t motive_bit(enum motive motive)
{
    return bit((int)motive);
}

/* The word that JSON uses, such as "home-row". */
const char *motive_name(enum motive motive);

/* A move's merits, or its flaws: at most one for each motive, the weightiest first. */
struct deed_list {
    int count;
    uint64_t motives; /* by `motive_bit` */
    struct deed {
        enum motive motive;
        struct sentence words; /* to follow the move, as "backs up the man on 15" */
    } deeds[MOTIVE_COUNT];
};

struct deeds {
    const struct game *game;
    struct position before;
    struct move move;
    struct position after;
    struct deed_list merits;
    struct deed_list flaws;
};

/* Has the game describe a legal move. */
void deeds_find(struct deeds *deeds, const struct game *game, const struct position *position,
                struct move move);

/* Adds a deed, unless the list has one of that motive. */
void deed_add(struct deed_list *list, enum motive motive, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The list's first deed whose motive is not among these, or NULL. */
const struct deed *deed_first_beyond(const struct deed_list *list, uint64_t motives);

/* How one legal move compares with another. Either text is empty where there is nothing to say. */
struct deed_contrast {
    struct deed merit; /* of the move, that the rival lacks */
    struct deed flaw;  /* of the rival, that the move lacks */
};

struct deed_contrast deeds_contrast(const struct game *game, const struct position *position,
                                    struct move move, struct move rival);

/* The rows that a square lies ahead of the side's own first row. */
static inline int rows_advanced(const struct position *position, enum side side, int square)
{
    return side == SIDE_WHITE ? square_rank(square) : position->ranks - 1 - square_rank(square);
}

#endif
