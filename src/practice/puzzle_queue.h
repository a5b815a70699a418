/* A set of puzzles, which of them to pose next, and how the player has done at them. */
#ifndef BACKRANK_PRACTICE_PUZZLE_QUEUE_H
#define BACKRANK_PRACTICE_PUZZLE_QUEUE_H

#include "practice/progress.h"

enum {
    THEME_WORD_SIZE = 64
};

/* Which puzzles to pose. What is zero stays as it is, or is chosen to suit the player. */
struct puzzle_request {
    const char *path;               /* a file of puzzles, in place of the built-in ones */
    const char *encoding;           /* of that file, or NULL */
    const struct game *game;        /* whose built-in puzzles */
    const struct game *likely_game; /* whose, unless the name is another game's */
    const char *theme;              /* empty for any */
    const char *name;               /* of the first puzzle, or part of it; a theme comes first */
    int difficulty;
    size_t number; /* of the puzzle to begin with */
};

struct puzzle_filter {
    char theme[THEME_WORD_SIZE]; /* empty for any */
    int difficulty;              /* 0 for any */
};

struct puzzle_queue {
    struct puzzle_set set;
    char *path;    /* that the set was read from, or NULL */
    bool built_in; /* the set is a game's own */
    bool *offered; /* for each of the set, whether it was posed in this run */
    struct puzzle_filter filter;
    const struct puzzle *current; /* the one chosen last, or NULL */
    struct puzzle_progress progress;
    bool lasting;          /* the progress is kept in the saved state */
    struct error unsaved;  /* has a code where that has a fault to tell of */
    struct error left_out; /* has a code where the file has a puzzle that cannot be read */
};

/* Reads the progress if it is `lasting`, and the request's set. With neither a file nor a game,
 * that is the likely game or the one played last, or else the first that has what is asked for. An
 * error's place is in the request's file. Even after a failure, call `puzzle_queue_free`. */
bool puzzle_queue_open(struct puzzle_queue *queue, const struct puzzle_request *request,
                       bool lasting, struct error *error);

void puzzle_queue_free(struct puzzle_queue *queue);

/* Whether the request is about this set, and not one that must be opened. */
bool puzzle_queue_serves(const struct puzzle_queue *queue, const struct puzzle_request *request);

/* Finds the filter that holds after the request. Fails where no puzzle passes it. */
bool puzzle_queue_filter(const struct puzzle_queue *queue, const struct puzzle_request *request,
                         struct puzzle_filter *filter, struct error *error);

bool puzzle_filter_passes(const struct puzzle_filter *filter, const struct puzzle *puzzle);

/* Narrows the set as the request says, and makes the puzzle that it names, or else the most
 * fitting one, current. On failure nothing changes. */
bool puzzle_queue_advance(struct puzzle_queue *queue, const struct puzzle_request *request,
                          struct error *error);

/* Notes how the current puzzle ended. */
void puzzle_queue_note(struct puzzle_queue *queue, enum puzzle_outcome outcome);

/* Counts the puzzles that pass the filter: all, or only those solved. */
size_t puzzle_queue_count(const struct puzzle_queue *queue, bool only_solved);

#endif
