/* Which puzzles someone has solved, and how hard the next should be. */
#ifndef BACKRANK_SESSION_PUZZLE_PROGRESS_H
#define BACKRANK_SESSION_PUZZLE_PROGRESS_H

#include "core/notation.h"
#include "games/games.h"
#include "practice/puzzle.h"

enum {
    PUZZLE_PROGRESS_FORMAT = 1
};

/* A zeroed one is a newcomer's. A puzzle is known by its position, so it may be renamed. */
struct puzzle_progress {
    const struct game *game; /* of the last puzzle, or NULL */
    int points[GAME_COUNT];  /* by the game's place in the list */
    struct position_name *solved;
    size_t solved_count;
    size_t capacity;
};

enum puzzle_outcome {
    PUZZLE_CLEAN,  /* solved at the first try with no hint */
    PUZZLE_HELPED, /* solved in the end */
    PUZZLE_GIVEN_UP
};

/* Replaces the progress with what is saved. A failure's message names the file. */
bool puzzle_progress_load(struct puzzle_progress *progress, struct error *error);

void puzzle_progress_free(struct puzzle_progress *progress);

bool puzzle_progress_has_solved(const struct puzzle_progress *progress,
                                const struct puzzle *puzzle);

/* Fails only when memory runs out. */
bool puzzle_progress_note(struct puzzle_progress *progress, const struct puzzle *puzzle,
                          enum puzzle_outcome outcome);

/* `puzzle_progress_note` on the progress as it is now saved. Returns whether that was saved again.
 * Even then `*warning` may be set; but not twice to the same message, so it starts zeroed. */
bool puzzle_progress_store(struct puzzle_progress *progress, const struct puzzle *puzzle,
                           enum puzzle_outcome outcome, struct error *warning);

/* The difficulty that fits, from 1. */
int puzzle_progress_difficulty(const struct puzzle_progress *progress, const struct game *game);

#endif
