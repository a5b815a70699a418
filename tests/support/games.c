#include "games.h"

#include "support.h"

#include "core/notation.h"
#include "games/games.h"

struct line line_from(const char *text)
{
    const struct game *named = games_find(text);
    const struct game *game = named ? named : games_for_position(text);
    ck_assert_msg(game, "%s is neither a game nor a position", text);
    struct position start = game->rules.start;
    struct line line = {0};
    struct error error;
    ck_assert_msg(named || game->notation.read_position(text, &start, &error), "%s: %s", text,
                  error.message);
    line_begin(&line, game, &start);
    return line;
}

void line_add(struct line *line, const char *moves)
{
    for (moves += strspn(moves, " "); *moves; moves += strspn(moves, " ")) {
        const size_t length = strcspn(moves, " ");
        struct move move;
        struct error error;
        ck_assert_msg(move_read(line->game, line_position(line), moves, length, &move, &error),
                      "%.*s: %s", (int)length, moves, error.message);
        line_play(line, move);
        moves += length;
    }
}
