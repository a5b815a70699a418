/* What lasts from game to game and from run to run. A new setting is a member here and a row in
 * settings.c, which gives its key, its values and its default. */
#ifndef BACKRANK_SESSION_SETTINGS_H
#define BACKRANK_SESSION_SETTINGS_H

#include "base/yaml.h"
#include "engine/engine.h"

enum {
    SETTINGS_FORMAT = 1,
    PLAYER_NAME_SIZE = 128,
    SIDE_TO_MOVE = SIDES /* as a choice of side: whichever moves first */
};

enum display {
    DISPLAY_FIXED, /* where the terminal can do it, and otherwise the next */
    DISPLAY_SCROLL,
    DISPLAY_WORDS
};

enum pieces {
    PIECES_ASCII,
    PIECES_UNICODE
};

#define DISPLAY_CHOICES "fixed|scroll|words"
#define PIECES_CHOICES "ascii|unicode"

struct settings {
    enum level level;
    double seconds; /* for a move at the expert level, and for a hint */
    bool friend;    /* a new game is between two people */
    int side;       /* the human's in a new game, or SIDE_TO_MOVE */
    bool highlight; /* mark the pieces that can move */
    bool coach;     /* warn before a bad move */
    enum display display;
    enum pieces pieces;
    bool numbers;                /* show the squares' numbers, in a game that has them */
    bool mouse;                  /* take clicks in the fixed display */
    bool book;                   /* the computer opens from its book */
    char name[PLAYER_NAME_SIZE]; /* the player's, or empty */
};

struct settings settings_default(void);

/* Sets the name from a text, less any double quotes round it. */
bool settings_set_name(struct settings *settings, const char *text, struct error *error);

bool settings_equal(const struct settings *a, const struct settings *b);

/* Takes each setting that a map, which may be NULL, gives a good value. Fails if any is bad. */
bool settings_read(struct settings *settings, const struct yaml_value *map, struct error *error);

/* Whether the settings file has been written yet. */
bool settings_are_stored(void);

/* `settings_read` from the settings file, if there is one. A failure's message names the place. */
bool settings_load(struct settings *settings, struct error *error);

/* Writes the settings that differ from `before`. The file keeps its comments and its other keys,
 * which another run or a later version may have set, and one that cannot be read is left alone. */
bool settings_store(const struct settings *settings, const struct settings *before,
                    struct error *error);

#endif
