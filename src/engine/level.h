/* The computer's levels, as they are typed and stored. */
#ifndef BACKRANK_ENGINE_LEVEL_H
#define BACKRANK_ENGINE_LEVEL_H

#include "base/words.h"
#include "core/game.h"
#include "core/ladder.h"

/* A level is a rung's number, up to the expert's, or a name whose rung depends on the game. So
 * levels are compared by `level_rung`. */
enum level {
    LEVEL_AUTO, /* only as a setting: the rung that fits the player's results */
    LEVEL_EXPERT = TOP_RUNG,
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

/* From LOWEST_RUNG to TOP_RUNG. */
int level_rung(const struct game *game, enum level level);

/* The level on a rung, by its name where it has one. */
enum level level_on_rung(const struct game *game, int rung);

static inline bool level_has_name(enum level level)
{
    return level >= LEVEL_EXPERT;
}

#endif
