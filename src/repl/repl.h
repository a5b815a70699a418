/* The prompt: lines typed at a terminal, or the same lines as a script. */
#ifndef BACKRANK_REPL_REPL_H
#define BACKRANK_REPL_REPL_H

#include "practice/drill.h"
#include "practice/puzzle_queue.h"
#include "session/midend.h"

#include <stdio.h>

struct repl_options {
    /* The script to run, or NULL for a person at the terminal. Only that uses Readline, the saved
     * state and the signal handlers, and so only one such prompt may be open at a time. */
    FILE *script;
    FILE *out;
    FILE *diagnostics; /* for a script's errors and warnings */
    bool colour;
    bool keep_going; /* a script runs on after a refused line */
    uint64_t seed;
};

struct repl;

/* A prompt that asks which game to play, unless it is given one before it runs.  */
struct repl *repl_new(const struct repl_options *options);

/* Accepts NULL. */
void repl_free(struct repl *repl);

/* Takes up the game that was saved last, if there is one. */
void repl_resume(struct repl *repl);

/* Starts a game, from the usual start where `start` is NULL. */
void repl_start(struct repl *repl, const struct game *game, const struct position *start);

/* Starts a game from a ballot, as `ballot_draw` chooses it. `game` may be NULL. */
bool repl_start_ballot(struct repl *repl, const struct game *game, const char *text,
                       struct error *error);

/* Takes up a game from a file, at its end. An error's place is in that file. */
bool repl_load(struct repl *repl, const struct game_source *source, struct error *error);

/* `repl_load` for stepping through: at `ply`, with no computer opponent, and leaving the saved
 * game as the one to resume unless the record is changed. */
bool repl_replay(struct repl *repl, const struct game_source *source, int ply, struct error *error);

/* Takes a seat in the game of a file, or for a new file shares the game in play there. `side` may
 * be SIDE_TO_MOVE, for no wish. With neither a file nor a game it fails as "no-file". */
bool repl_share(struct repl *repl, const char *path, int side, struct error *error);

/* Poses a puzzle, while the game in play waits. An error's place is in the request's file. */
bool repl_pose_puzzles(struct repl *repl, const struct puzzle_request *request,
                       struct error *error);

/* Which lesson to begin. With neither a game nor a file, it is of the course or game at hand. */
struct lesson_request {
    const struct game *game; /* or NULL */
    const char *path;        /* of a teacher's file, or NULL */
    const char *encoding;    /* of that file, or NULL */
    size_t number;           /* from 1, or 0 for the first that is not done */
};

/* Begins a lesson, while the game in play waits. An error's place is in the request's file. */
bool repl_learn(struct repl *repl, const struct lesson_request *request, struct error *error);

/* Begins a drill, while the game in play waits. It fails as `drill_open` does. */
bool repl_open_drill(struct repl *repl, const struct drill_request *request, struct error *error);

/* The mid-end, to be set up before the prompt runs. */
struct midend *repl_midend(struct repl *repl);

/* Runs to the end of the input or `quit`. Returns false where a script had a line refused. */
bool repl_run(struct repl *repl);

#endif
