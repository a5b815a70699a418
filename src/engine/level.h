/* The computer's levels: as they are typed and stored, and the limits that they set to a search. */
#ifndef BACKRANK_ENGINE_LEVEL_H
#define BACKRANK_ENGINE_LEVEL_H

#include "base/random.h"
#include "base/words.h"
#include "core/game.h"
#include "core/line.h"

/* A level is a number, up to the expert's, or a name whose number depends on the game. So
 * levels are compared by `level_number`. */
enum level {
    LEVEL_AUTO, /* only as a setting: the level that fits the player's results */
    LEVEL_EXPERT = TOP_LEVEL,
    LEVEL_EASY,
    LEVEL_MEDIUM,
    LEVEL_HARD
};

enum {
    LAST_LEVEL = LEVEL_HARD
};

/* What may be typed for a level, as a message lists it. */
#define LEVEL_CHOICES "easy, medium, hard, expert or a number from 1 to 20"

/* "easy", or a number such as "7". */
const char *level_name(enum level level);

/* "easy", or "level 7". */
struct word level_title(enum level level);

/* Reads a level's number, or its name in any letter case. */
bool level_parse(const char *text, enum level *level);

/* The same for the player's own choice, which may also be LEVEL_AUTO. */
bool level_parse_or_auto(const char *text, enum level *level);

/* From LOWEST_LEVEL to TOP_LEVEL. */
int level_number(const struct game *game, enum level level);

/* The level with this number, by its name where it has one. */
enum level level_numbered(const struct game *game, int number);

static inline bool level_has_name(enum level level)
{
    return level >= LEVEL_EXPERT;
}

/* In seconds, with 0 for no limit. */
struct time_limits {
    double soft; /* no new depth is begun after this */
    double hard; /* the search is cut off here */
};

/* What a request comes to, once its level is taken into account. */
struct search_limits {
    int depth;
    uint64_t nodes; /* 0 for no limit */
    struct time_limits time;
    int threads;
    int lines; /* MultiPV */
    bool uses_network;
    int oversight;         /* as in `struct level_rules` */
    int noise;             /* each root move gains a random score below this */
    bool exact_when_ahead; /* the noise ends with the first depth that favours the mover */
    bool hasty;            /* whether it judges its moves without looking at any reply */
    struct random random;  /* for the noise */
};

struct search_request;

struct search_limits level_limits(const struct line *line, const struct search_request *request);

/* Takes out the moves that do not occur to the level. A few are left, and any that wins at once. */
void level_overlook(const struct line *line, struct search_limits *limits, struct move_list *moves);

#endif
