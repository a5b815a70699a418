/* Searching games by their moves and their headings, and counting what was played next. */
#ifndef BACKRANK_RECORD_ARCHIVE_H
#define BACKRANK_RECORD_ARCHIVE_H

#include "record/record.h"

#include <stdio.h>

enum {
    RESULT_COUNT = RESULT_DRAW + 1
};

/* A game must meet every part that is set. A zeroed query matches all. */
struct query {
    const struct game *game; /* or NULL */
    const struct line *line; /* a position and the moves after it, of `game`; or NULL */
    bool anywhere;           /* the line may begin at any ply, and not only at the game's start */

    /* Each text is a part of a name, in any case and with any accents; or NULL. */
    const char *const *either; /* a list that ends with NULL, each of either player */
    const char *players[SIDES];
    const char *event;

    int first_year, last_year; /* both 0 for any, and a game with no year is in no range */
    bool has_result;
    enum result result;
};

/* The ply at which the query's line first ends in the game's main line: 0 where the query has none,
 * and -1 where the game does not match. */
int query_match(const struct query *query, const struct record *record,
                const struct line *main_line);

/* The year in which the game was played, or 0 where its date does not tell. */
int record_year(const struct record *record);

/* A hash of a line's start and moves, the same on every machine. */
uint64_t line_digest(const struct line *line);

/* That of the same line with one more move. */
uint64_t digest_after(uint64_t digest, struct move move);

/* The same with a text, or NULL, in the place of a move. */
uint64_t digest_text(uint64_t digest, const char *text);

/* A move that followed a match, and how the games with it ended. */
struct sequel {
    const struct game *game;
    enum side mover;
    struct move move;
    size_t games;
    size_t results[RESULT_COUNT]; /* by enum result */
};

/* A zeroed list is empty. It is kept with the most played first. */
struct sequels {
    struct sequel *items;
    size_t count, capacity;
};

/* Counts the move that follows `ply` in a game with this result, if one does. */
bool sequels_add(struct sequels *sequels, const struct line *main_line, int ply,
                 enum result result);

/* Counts a move, which is that of `sequel`; its own counts are ignored. */
void sequels_count(struct sequels *sequels, const struct sequel *sequel, enum result result);

/* Prints the table of moves, with its heading and a last line that says whose results they are. */
void sequels_print(FILE *stream, const struct sequels *sequels);

void sequels_free(struct sequels *sequels);

/* The mover's share of the points in the finished games, from 0 to 1; negative where none is. */
double sequel_score(const struct sequel *sequel);

#endif
