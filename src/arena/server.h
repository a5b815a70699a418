/* The state of a UCI engine, shared by its options, its search and its command loop. */
#ifndef BACKRANK_ARENA_SERVER_H
#define BACKRANK_ARENA_SERVER_H

#include "arena/dialect.h"
#include "arena/inbox.h"
#include "engine/engine.h"

#include <stdio.h>

/* The options that are numbers. */
enum spin {
    SPIN_THREADS,
    SPIN_HASH,
    SPIN_LINES,
    SPIN_SEED,
    SPIN_ENDGAME_PIECES,
    SPIN_COUNT
};

/* All but `out` and `inbox` belong to the thread that takes the commands. */
struct server {
    FILE *out;
    struct inbox inbox;
    struct variant variant;
    enum level level;
    bool ponder; /* `bestmove` names the reply that it expects */
    bool own_book;
    uint64_t spins[SPIN_COUNT];
    struct network *network; /* from EvalFile, or NULL */
    struct engine *engine;   /* NULL until it is needed, as `tables` is */
    struct endgames *tables;

    struct line line;
    bool line_valid; /* false after a `position` that was refused */
};

/* Sends one line, whole and at once, from any thread. */
void server_say(const struct server *server, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sends an error as an `info string`. */
void server_complain(const struct server *server, const struct error *error);

/* Changes the variant and goes to its start. */
bool server_set_variant(struct server *server, struct variant variant);

/* Fails after a `position` that was refused. */
bool server_has_position(const struct server *server, struct error *error);

/* Makes the engine and opens the tables, as the options now stand. Once done, it costs nothing. */
bool server_prepare(struct server *server, struct error *error);

/* Frees all that the server holds. */
void server_free(struct server *server);

/* Gives the options their defaults. */
void server_default_options(struct server *server);

/* Sends the `option` lines. */
void server_list_options(const struct server *server);

/* Obeys the words that follow `setoption`. */
bool server_set_option(struct server *server, char *words, struct error *error);

/* Runs the search or the count that the words after `go` ask for. A search ends in `bestmove`. */
void server_go(struct server *server, char *words);

/* Obeys `go perft DEPTH`. */
void server_perft(struct server *server, const char *depth_word);

#endif
