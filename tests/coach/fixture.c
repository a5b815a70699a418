#include "fixture.h"

#include "core/notation.h"

struct fixture fixture_open(const char *position, const char *moves)
{
    struct fixture fixture = {.line = line_from(position)};
    struct error error;
    line_add(&fixture.line, moves);
    share_tables();
    if (bits_count(position_occupied(line_position(&fixture.line))) <=
        fixture.line.game->advice->endgame_pieces)
        fixture.tables = endgames_open_ready(fixture.line.game);
    const struct analyst_limits limits = coach_limits((struct analyst_limits){.nodes = 30000});
    ck_assert(analyst_prepare(&fixture.coach, fixture.line.game, fixture.tables, &limits, &error));
    return fixture;
}

void fixture_close(struct fixture *fixture)
{
    analyst_free(&fixture->coach);
    endgames_close(fixture->tables);
    line_free(&fixture->line);
}

struct move fixture_move(const struct fixture *fixture, const char *text)
{
    struct move move;
    struct error error;
    require(line_read_move(&fixture->line, text, strlen(text), &move, &error), "%s", error.message);
    return move;
}
