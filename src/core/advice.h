/* What a game can tell the coach from the position alone. The game proposes findings, and the
 * coach puts each through its trial before anything is said. */
#ifndef BACKRANK_CORE_ADVICE_H
#define BACKRANK_CORE_ADVICE_H

#include "core/notation.h"

/* The ideas that a line of play can show, the most telling first. Each is about the side that
 * plays the line's first move. */
enum theme {
    THEME_DEFENCE,   /* the first move alone holds, which the line itself cannot show */
    THEME_SHOT,      /* compulsory captures take its pieces, and it takes more */
    THEME_BLOCK,     /* the line ends with enemy pieces that cannot move */
    THEME_SACRIFICE, /* the first move offers a piece that the captures do not win back */
    THEME_EXCHANGE,  /* the first move starts a trade that loses nothing */
    THEME_TEMPO,     /* the first move threatens nothing, yet every reply loses a piece */
    THEME_WING,      /* it breaks through on a wing that has one defender or none */
    THEME_RUNNER,    /* within three moves it has a piece that nothing can stop */
    THEME_CROWNING,  /* within three moves it crowns a man */
    THEME_ENDGAME    /* few pieces are left */
};

enum {
    THEME_COUNT = 10
};

/* The most urgent first. The comments say what a finding's side is. */
enum finding_kind {
    FINDING_EXACT,    /* wins; in a draw, is to move */
    FINDING_CAPTURE,  /* must capture */
    FINDING_THREAT,   /* threatens */
    FINDING_SHOT,     /* can play it */
    FINDING_RUNNER,   /* owns the piece */
    FINDING_HANGING,  /* owns the piece */
    FINDING_EXCHANGE, /* attacks the square */
    FINDING_TEMPO,    /* has fewer waiting moves */
    FINDING_TRADE,    /* is ahead */
    FINDING_WING,     /* has left it open */
    FINDING_HOME_ROW, /* owns the row */
    FINDING_BACK_ROW, /* owns the row */
    FINDING_CENTRE    /* holds it */
};

enum {
    FINDING_KINDS = 13,
    MAX_PROPOSALS = 32
};

struct finding {
    enum finding_kind kind;
    enum side side;
    uint64_t squares;
    struct sentence words;
};

/* What the search must confirm. A trial's move may belong to the side that is not to move. */
enum trial {
    TRIAL_NONE,  /* the board shows it */
    TRIAL_RACE,  /* said, with the winner, only where the result is proven */
    TRIAL_AHEAD, /* said only where the finding's side stands better */
    TRIAL_GAIN,  /* said, with what the move wins, only where it wins pieces */
    TRIAL_BONUS  /* said in any case, and with what the move wins where it does */
};

struct proposal {
    struct finding finding;
    enum trial trial;
    struct move move; /* for TRIAL_GAIN and TRIAL_BONUS */
};

struct proposals {
    const struct game *game;
    const struct position *position; /* in which the game is not over */
    int count;
    struct proposal list[MAX_PROPOSALS + 1]; /* the last takes whatever does not fit */
};

/* One idea of the game's strategy. */
struct tip {
    const char *name;     /* in lower case */
    const char *position; /* that shows it */
    const char *squares;  /* to mark, with spaces between them */
    const char *text;     /* up to 8 lines of 41 columns */
};

struct aspects;

struct game_advice {
    uint64_t themes;        /* those that the game can show, as `bit(theme)` */
    int endgame_pieces;     /* an endgame has no more pieces than this */
    const struct tip *tips; /* ending with a NULL name */

    /* The moves in which the piece on `square` reaches its far row whatever the other side does to
     * stop it, or 0 where that is not certain. The other side may still win first. */
    int (*run_length)(const struct position *position, int square);
    /* Adds what the position suggests. Within a kind, what matters more comes first. */
    void (*propose)(struct proposals *proposals);
    /* Adds a move's merits and flaws. */
    void (*describe)(struct aspects *aspects);
};

/* The word that JSON uses, such as "home-row". */
const char *finding_kind_name(enum finding_kind kind);

/* Adds a proposal that needs no trial, for the caller to word. */
struct proposal *advice_propose(struct proposals *proposals, enum finding_kind kind, enum side side,
                                uint64_t squares);

/* The square of the side's runner that needs the fewest moves, or -1. */
int advice_runner(const struct game *game, const struct position *position, enum side side);

/* ---- What a move does ----
 *
 * A game lists what the board shows of any move, and the coach keeps what tells one move from the
 * others. A flaw is named only where the line that punishes the move makes use of it. */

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
    MOTIVE_BACK_ROW
};

enum {
    MOTIVE_COUNT = MOTIVE_BACK_ROW + 1
};

static inline uint64_t motive_bit(enum motive motive)
{
    return bit((int)motive);
}

/* The word that JSON uses, such as "home-row". */
const char *motive_name(enum motive motive);

/* A move's merits, or its flaws: at most one for each motive, the weightiest first. */
struct aspect_list {
    int count;
    uint64_t motives; /* by `motive_bit` */
    struct aspect {
        enum motive motive;
        int square;            /* of a flaw: where the other side could make use of it */
        struct sentence words; /* to follow the move, as "backs up the man on 15" */
    } aspects[MOTIVE_COUNT];
};

struct aspects {
    const struct game *game;
    struct position before;
    struct move move;
    struct position after;
    struct aspect_list merits;
    struct aspect_list flaws;
};

/* Has the game describe a legal move. */
void aspects_find(struct aspects *aspects, const struct game *game, const struct position *position,
                  struct move move);

/* Adds an aspect, unless the list has one of that motive. */
void aspect_add(struct aspect_list *list, enum motive motive, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Likewise adds a flaw, whose words are `before` and `after` with the square's name between. */
void aspect_add_flaw(struct aspects *aspects, enum motive motive, const char *before, int square,
                     const char *after);

/* The list's first aspect whose motive is not among these, or NULL. */
const struct aspect *aspect_first_beyond(const struct aspect_list *list, uint64_t motives);

/* A legal move's first merit that another lacks. Its words are empty where there is none. */
struct aspect aspect_beyond_rival(const struct game *game, const struct position *position,
                                  struct move move, struct move rival);

#endif
