/* The computer player, for any game. */
#ifndef BACKRANK_ENGINE_ENGINE_H
#define BACKRANK_ENGINE_ENGINE_H

#include "core/endgames.h"
#include "core/line.h"
#include "engine/level.h"
#include "engine/score.h"

#include <stdatomic.h>

enum {
    MAX_SEARCH_DEPTH = 100,
    MAX_SEARCH_PLIES = 128,
    MAX_SEARCH_LINES = 48,
    MAX_SEARCH_THREADS = 256,
    DEFAULT_HASH_MEGABYTES = 16
};

/* A move, its score and the best play that follows. */
struct search_line {
    int score;
    int length; /* at least 1 */
    struct move moves[MAX_SEARCH_PLIES];
};

struct search_result {
    int depth;
    uint64_t nodes;
    double seconds;
    int line_count;                             /* 0 when there is no legal move */
    struct search_line lines[MAX_SEARCH_LINES]; /* the best first */
};

/* A zero means no limit, or the default. The first ply is always searched in full, so that there
 * is a move. With one thread and no time limit, a new engine always gives the same result. */
struct search_request {
    enum level level; /* below expert, the level sets the nodes, threads and evaluation */
    int depth;
    uint64_t nodes;
    uint64_t enough_nodes; /* no further depth is begun after this many */
    double seconds;        /* for this move */
    double clock_seconds;  /* left on the mover's game clock */
    double increment;      /* seconds added to the clock at each move */
    int moves_to_go;       /* until the clock is refilled */
    int lines;             /* how many of the best moves to score exactly; 1 by default */
    int threads;           /* 1 by default */
    uint64_t seed;         /* decides the choices of the lower levels, and varied openings */
    bool playing;          /* the move will be played: vary openings, and answer at once when the
                              move is forced or the result is proven */
    bool analysing;        /* the result will be studied: wait for the default tables, and in a
                                     long search try deep sacrifices */
    bool classic;          /* use the classic evaluation at the expert level too */
    const struct move_list *only; /* the legal moves to choose from, or NULL for all */
    const atomic_bool *stop;      /* ends the search when set, by any thread or signal handler */
    const atomic_bool *pondering; /* while set, the time limits wait, to count from its clearing */
    /* Called on the caller's thread after each finished depth. */
    void (*report)(const struct search_result *result, void *context);
    void *context;
};

struct network;
struct engine;

/* A new engine with a hash table of this size, or NULL with the error set. It is used by one
 * thread at a time. */
struct engine *engine_new(const struct game *game, size_t hash_megabytes, struct error *error);

/* Accepts NULL. */
void engine_free(struct engine *engine);

/* Forgets what earlier searches learned. */
void engine_clear(struct engine *engine);

/* Lends the expert level tables, to use up to `max_pieces`; NULL takes them back. */
void engine_use_endgames(struct engine *engine, struct endgames *tables, int max_pieces);

/* Lends the levels above hard a network in place of the built-in one for the same boards; NULL
 * takes it back. It has passed `network_suits`. */
void engine_use_network(struct engine *engine, const struct network *network);

/* Searches the line's last position, heeding its history. It searches on after a draw by rule. */
void engine_search(struct engine *engine, const struct line *line,
                   const struct search_request *request, struct search_result *result);

#endif
