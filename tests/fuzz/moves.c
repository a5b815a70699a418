/* The input is a position, or nothing for each game's start, and then one move a line. */
#include "fuzz.h"

#include "core/notation.h"
#include "games/games.h"

#include <stdlib.h>
#include <string.h>

static void try_move(const struct game *game, struct position *position, const char *text,
                     size_t length)
{
    struct move move;
    struct move again;
    struct move_list legal;
    struct error error;
    if (!move_read(game, position, text, length, &move, &error)) {
        fuzz_require(error.code != NULL && error.message[0] != '\0', "a refusal says why");
        fuzz_require_harmless(error.message);
        return;
    }
    game->rules.generate(position, &legal);
    fuzz_require(move_list_find(&legal, move) >= 0, "a move that was read is legal");
    const struct move_name name = move_name(game, move);
    fuzz_require(move_read(game, position, name.text, strlen(name.text), &again, &error) &&
                     move_equal(move, again),
                 "a move survives writing and reading");
    *position = game_after(game, position, move);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *start = fuzz_string(data, size);
    start[strcspn(start, "\n")] = '\0';
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game *game = games_at(i);
        struct position position;
        struct error error;
        if (!game->notation.read_position(start, &position, &error))
            position = game->rules.start;
        /* The last move ends with the input, where reading past it is noticed. */
        for (size_t at = 0, end = 0; at < size; at = ++end) {
            while (end < size && data[end] != '\n')
                end++;
            try_move(game, &position, (const char *)data + at, end - at);
        }
    }
    free(start);
    return 0;
}
