#include "games/games.h"

#include <strings.h>

extern const struct game breakthrough_game;
extern const struct game checkers_game;

const struct game *games_at(int index)
{
    static const struct game *const games[GAME_COUNT] = {&breakthrough_game, &checkers_game};
    return games[index];
}

const struct game *games_find(const char *name)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game *game = games_at(i);
        if (strcasecmp(name, game->name) == 0 ||
            (game->alias != NULL && strcasecmp(name, game->alias) == 0))
            return game;
    }
    return NULL;
}

const struct game *games_for_position(const char *text)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (games_at(i)->notation.resembles_position(text))
            return games_at(i);
    return NULL;
}

void games_offer(struct nearest *nearest)
{
    for (int i = 0; i < GAME_COUNT; i++)
        nearest_offer(nearest, games_at(i)->name);
}

void games_append_names(struct error *error, const char *before, const char *after)
{
    for (int i = 0; i < GAME_COUNT; i++)
        error_append(error, "%s%s%s%s", words_joint(i, GAME_COUNT, " or "), before,
                     games_at(i)->name, after);
}
