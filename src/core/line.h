/* A line of play: a start and the moves since, which is what the draw rules look at. */
#ifndef BACKRANK_CORE_LINE_H
#define BACKRANK_CORE_LINE_H

#include "base/random.h"
#include "core/game.h"

struct line_step {
    struct position position; /* after `move` */
    struct move move;         /* unset in step 0 */
    int quiet_plies;          /* reversible plies in a row that led here */
};

struct line {
    const struct game *game;
    struct line_step *steps; /* from 0, the start, to `plies` */
    int plies;
    int capacity;
};

enum ending {
    ENDING_NONE,
    ENDING_ON_BOARD,
    ENDING_REPETITION,
    ENDING_QUIET_LIMIT
};

/* Begins a line at `start`. `line` is zeroed or was begun before, whose memory is then reused. */
void line_begin(struct line *line, const struct game *game, const struct position *start);

/* Makes `copy`, which is zeroed or was begun before, the same as `line`. */
void line_copy(struct line *copy, const struct line *line);

/* Frees the memory and zeroes the line. */
void line_free(struct line *line);

/* Adds a legal move, also after a draw by rule. */
void line_play(struct line *line, struct move move);

/* Drops every move after the first `plies`. */
void line_rewind(struct line *line, int plies);

/* The last position. The pointer holds until the line changes. */
static inline const struct position *line_position(const struct line *line)
{
    return &line->steps[line->plies].position;
}

/* Reversible plies in a row at the end of the line. */
static inline int line_quiet_plies(const struct line *line)
{
    return line->steps[line->plies].quiet_plies;
}

/* How often the last position has stood, this time included. */
int line_repetitions(const struct line *line);

/* What ends the game in the last position, if anything. A win comes before a draw. */
enum ending line_ending(const struct line *line);

/* The result that the rules give in the last position. */
enum result line_result(const struct line *line);

/* Writes how the game ended, as "White wins: reached the far row" or "Draw: ...", with no final
 * stop. The text is empty while the game goes on. */
void line_describe_ending(const struct line *line, char *text, size_t size);

/* Any legal move, each as likely as another. There is one. */
struct move line_random_move(const struct line *line, struct random *random);

/* Plays on at random until the line has so many plies in all, or the game is over. */
void line_play_random(struct line *line, int plies, struct random *random);

/* `move_read` for a live game, where a move after a draw by rule is refused as "game-over". */
bool line_read_move(const struct line *line, const char *text, size_t length, struct move *move,
                    struct error *error);

#endif
