/* A game's named openings and ballots, played out so that they are known by their positions. */
#ifndef BACKRANK_OPENING_CATALOGUE_H
#define BACKRANK_OPENING_CATALOGUE_H

#include "core/line.h"

struct query;

enum {
    MAX_KNOWN_OPENINGS = 256,
    MAX_KNOWN_PLIES = 10
};

/* It has a name, or a ballot's number, or both. */
struct known_opening {
    const char *name; /* or NULL */
    int ballot;       /* or 0 */
    bool in_deck;     /* it is a ballot, and not a barred one */
    int plies;
    struct move moves[MAX_KNOWN_PLIES];
    struct position position; /* after them */
};

/* The ballots come first, in order. It holds nothing to free. */
struct catalogue {
    const struct game *game;
    int count;
    struct known_opening openings[MAX_KNOWN_OPENINGS];
};

/* What a game's opening is called. */
struct opening_title {
    const char *name; /* of the last named position that it passed, or NULL */
    int ballot;       /* that it passed, or 0 */
};

/* `game`, or where that is NULL, the one game whose openings have names and ballots. */
const struct game *catalogue_game(const struct game *game);

/* Fills in all of the game's, which may be none. */
void catalogue_fill(struct catalogue *catalogue, const struct game *game);

/* The opening that leads to this position, or NULL. */
const struct known_opening *catalogue_at(const struct catalogue *catalogue,
                                         const struct position *position);

/* Keeps the openings that a text stands for: a ballot's number, a name, or else a part of names, in
 * any letter case and punctuation; or moves from the start, which give an opening whether it is
 * known or not. Fails with the code "usage" where that leaves none. */
bool catalogue_narrow(struct catalogue *catalogue, const char *text, struct error *error);

/* Has a query ask for one of the openings that a text stands for, reached by any order of moves.
 * The text may be NULL, for any. It fails as `catalogue_narrow` does. */
bool catalogue_restrict(struct query *query, const char *text, struct error *error);

struct opening_title opening_title_of(const struct line *line);

/* Draws a ballot from the deck. Unless `text` is empty, it is one that leads to or from an opening
 * that the text stands for; a barred one is drawn only where no other does. */
bool ballot_draw(const struct game *game, const char *text, struct random *random,
                 struct known_opening *ballot, struct error *error);

/* Makes `line`, which is zeroed or was begun before, the moves of an opening. */
void known_opening_line(const struct known_opening *opening, const struct game *game,
                        struct line *line);

#endif
