#include "core/endgames.h"

const char *value_name(enum value value)
{
    static const char *const names[] = {"unknown", "loss", "draw", "win"};
    return names[value];
}

enum value value_opposite(enum value value)
{
    if (value == VALUE_WIN)
        return VALUE_LOSS;
    return value == VALUE_LOSS ? VALUE_WIN : value;
}

bool table_job_goes_on(const struct table_job *job, struct error *error)
{
    return !table_job_is_stopped(job) || error_set(error, "stopped", "stopped before the end");
}

struct endgames *endgames_open(const struct game *game)
{
    return game->endgames ? game->endgames->open(game, NULL) : NULL;
}

void endgames_wait(struct endgames *tables)
{
    if (tables)
        tables->game->endgames->wait(tables);
}

struct endgames *endgames_open_ready(const struct game *game)
{
    struct endgames *tables = endgames_open(game);
    endgames_wait(tables);
    return tables;
}

bool endgames_take_warning(struct endgames *tables, struct error *warning)
{
    return tables && tables->game->endgames->take_warning(tables, warning);
}

void endgames_close(struct endgames *tables)
{
    if (tables)
        tables->game->endgames->close(tables);
}

int endgames_pieces(const struct endgames *tables)
{
    return tables ? tables->game->endgames->pieces(tables) : 0;
}

struct exact_value endgames_probe(struct endgames *tables, const struct position *position)
{
    if (!tables)
        return (struct exact_value){VALUE_UNKNOWN, PLIES_UNKNOWN};
    return tables->game->endgames->probe(tables, position);
}
