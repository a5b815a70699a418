/* Squares, moves and positions as text, and sentences that name them. */
#ifndef BACKRANK_CORE_NOTATION_H
#define BACKRANK_CORE_NOTATION_H

#include "core/game.h"

/* The squares that a written move names. It may leave out landings, and need not be legal. */
struct route {
    int count; /* at least 1 */
    uint8_t squares[MAX_MOVE_SQUARES];
    bool marked_capture; /* some separator was x, a times sign or a colon */
    bool marked_step;    /* some separator was a dash */
    bool algebraic;      /* the first square was written as a letter and a digit */
};

/* Texts that are returned by value, to be used within one expression: `move_name(game, move).text`.
 */
struct square_name {
    char text[SQUARE_TEXT_SIZE];
};
struct move_name {
    char text[MOVE_TEXT_SIZE];
};
struct position_name {
    char text[POSITION_TEXT_SIZE];
};

struct square_name square_name(const struct game *game, int square);
struct move_name move_name(const struct game *game, struct move move);
struct position_name position_name(const struct game *game, const struct position *position);

/* The bytes of the move number that a string begins with: "12.", "12...", "12)" or "12.)"; or 0. */
size_t move_number_length(const char *text);

/* Reads one square or several, with any separator or spaces between them and perhaps a final star.
 * Fails unless that is all of the text. `position` gives the board's size. */
bool route_parse(const struct game *game, const struct position *position, const char *text,
                 size_t length, struct route *route);

/* Lists the legal moves that the route stands for: the one it spells in full, or else every one
 * that it shortens. */
void route_matches(const struct game *game, const struct position *position,
                   const struct route *route, struct move_list *matches);

/* Finds the one legal move that a route stands for. Otherwise the error's code is the first reason
 * that applies, of bad-notation, game-over, no-piece, not-your-piece, ambiguous, jump-unfinished,
 * capture-required, unreachable and occupied, and its message says why and what would be legal. */
bool route_resolve(const struct game *game, const struct position *position,
                   const struct route *route, struct move *move, struct error *error);

/* `route_parse`, then `route_resolve`. */
bool move_read(const struct game *game, const struct position *position, const char *text,
               size_t length, struct move *move, struct error *error);

/* Sorts moves into the order in which they are shown. */
void moves_sort(const struct game *game, struct move_list *list);

/* ---- Sentences ----
 *
 * A few sentences about a game, built piece by piece. What does not fit is cut off. */

enum {
    SENTENCE_SIZE = 640
};

/* A zeroed one is empty. */
struct sentence {
    char text[SENTENCE_SIZE];
};

static inline bool sentence_is_empty(const struct sentence *sentence)
{
    return sentence->text[0] == '\0';
}

void sentence_add(struct sentence *sentence, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds "c3, d4 and e5". */
void sentence_add_squares(struct sentence *sentence, const struct game *game, uint64_t squares);

/* Adds "c1xd2 or e1xd2". */
void sentence_add_choices(struct sentence *sentence, const struct game *game,
                          const struct move_list *moves);

/* Adds moves that follow each other, with spaces between them. */
void sentence_add_line(struct sentence *sentence, const struct game *game, const struct move *moves,
                       int length);

/* Adds "one move" or "three moves". The noun is given in the singular, and may be "man". */
void sentence_add_count(struct sentence *sentence, int count, const char *noun);

/* "no", "one", "two" and so on, or "many" past the size of an army. */
const char *sentence_number(int count);

/* What to call this position's pieces: "man" where they could be kings and none is, or "piece". */
const char *sentence_piece_noun(const struct game *game, const struct position *position);

#endif
