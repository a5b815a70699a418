#include "arena/server.h"

#include "engine/network.h"

#include <stdarg.h>

void server_say(const struct server *server, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    flockfile(server->out);
    vfprintf(server->out, format, values);
    putc('\n', server->out);
    fflush(server->out);
    funlockfile(server->out);
    va_end(values);
}

void server_complain(const struct server *server, const struct error *error)
{
    server_say(server, "info string %s", error->message);
}

static void drop_engine(struct server *server)
{
    engine_free(server->engine);
    endgames_close(server->tables);
    server->engine = NULL;
    server->tables = NULL;
}

bool server_set_variant(struct server *server, struct variant variant)
{
    if (variant.game != server->variant.game)
        drop_engine(server);
    server->variant = variant;
    server->line_valid = line_begin(&server->line, variant.game, &variant.start);
    return server->line_valid;
}

bool server_has_position(const struct server *server, struct error *error)
{
    return server->line_valid || error_set(error, "bad-position", "there is no position to search");
}

static bool make_server_engine(struct server *server, struct error *error)
{
    server->engine = engine_new(server->variant.game, (size_t)server->spins[SPIN_HASH], error);
    /* This empties the hash table, so it is not done again for each search. */
    if (server->engine)
        engine_use_network(server->engine, server->network);
    return server->engine != NULL;
}

bool server_prepare(struct server *server, struct error *error)
{
    if (!server->engine && !make_server_engine(server, error))
        return false;
    const int pieces = server->level == LEVEL_EXPERT ? (int)server->spins[SPIN_ENDGAME_PIECES] : 0;
    if (pieces > 0 && !server->tables)
        server->tables = endgames_open(server->variant.game);
    for (struct error warning; endgames_take_warning(server->tables, &warning);)
        server_complain(server, &warning);
    engine_use_endgames(server->engine, pieces > 0 ? server->tables : NULL, pieces);
    return true;
}

void server_free(struct server *server)
{
    drop_engine(server);
    network_free(server->network);
    line_free(&server->line);
}
