#include "fuzz.h"

#include "core/notation.h"
#include "games/games.h"

#include <stdlib.h>

static void check_position(const struct game *game, const struct position *position)
{
    struct position again;
    struct error error;
    fuzz_require(game->notation.read_position(position_name(game, position).text, &again, &error) &&
                     position_equal(position, &again),
                 "a position survives writing and reading");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_string(data, size);
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game *game = games_at(i);
        struct position position;
        struct move_list list;
        struct error error;
        if (!game->notation.read_position(text, &position, &error)) {
            fuzz_require_harmless(error.message);
            continue;
        }
        fuzz_require(games_for_position(text) == game, "a position tells its game");
        check_position(game, &position);
        game->rules.generate(&position, &list);
        for (int move = 0; move < list.count; move++) {
            const struct position after = game_after(game, &position, list.moves[move]);
            check_position(game, &after);
        }
    }
    free(text);
    return 0;
}
