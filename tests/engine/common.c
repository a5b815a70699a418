#include "common.h"

struct line line_of(const char *position, const char *moves)
{
    struct line line = line_from(position);
    line_add(&line, moves);
    return line;
}

bool wander(const struct game *game, struct position *position, struct random *random)
{
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count > 0)
        *position =
            game_after(game, position, list.moves[random_below(random, (uint32_t)list.count)]);
    return list.count > 0;
}

const struct search_result *search(const struct line *line, struct search_request request)
{
    static struct search_result result;
    struct error error;
    struct engine *engine = engine_new(line->game, 1, &error);
    require(engine != NULL, "%s", error.message);
    engine_search(engine, line, &request, &result);
    engine_free(engine);
    return &result;
}

const char *best_move(const struct line *line, struct search_request request)
{
    return formatted("%s", move_name(line->game, search(line, request)->lines[0].moves[0]).text);
}

/* Whether the mover wins within `depth` plies, or for an even depth, loses within them. */
static bool ends_within(const struct game *game, const struct position *position, int depth)
{
    const bool attacking = depth % 2 == 1;
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count == 0 || depth == 0)
        return list.count == 0 && !attacking;
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(game, position, list.moves[i]);
        if (ends_within(game, &after, depth - 1) == attacking)
            return attacking;
    }
    return !attacking;
}

int plain_win_in(const struct game *game, const struct position *position, int depth)
{
    for (int plies = 1; plies <= depth; plies++)
        if (ends_within(game, position, plies))
            return plies % 2 == 1 ? plies : -plies;
    return 0;
}
