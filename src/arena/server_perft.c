/* `go perft`, in Stockfish's format. */
#include "arena/dialect.h"
#include "arena/server.h"
#include "base/words.h"

#include <inttypes.h>

enum {
    MAX_DEPTH = 64,
    UNWATCHED_DEPTH = 4 /* a tree this shallow is counted with no look at `stop` */
};

static uint64_t count_until_stopped(const struct server *server, const struct position *position,
                                    int depth)
{
    const struct game *game = server->variant.game;
    if (depth <= UNWATCHED_DEPTH)
        return game_perft(game, position, depth);
    struct move_list list;
    uint64_t leaves = 0;
    game->rules.generate(position, &list);
    for (int i = 0; i < list.count && !server->inbox.stop; i++) {
        const struct position after = game_after(game, position, list.moves[i]);
        leaves += count_until_stopped(server, &after, depth - 1);
    }
    return leaves;
}

/* Sends the count below each move. Returns false if it was stopped. */
static bool send_division(const struct server *server, int depth, uint64_t *total)
{
    const struct game *game = server->variant.game;
    const struct position *position = line_position(&server->line);
    struct move_list list;
    game->rules.generate(position, &list);
    moves_sort(game, &list);
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(game, position, list.moves[i]);
        const uint64_t leaves = count_until_stopped(server, &after, depth - 1);
        if (depth - 1 > UNWATCHED_DEPTH && server->inbox.stop)
            return false;
        server_say(server, "%s: %" PRIu64, dialect_move_name(game, list.moves[i]).text, leaves);
        *total += leaves;
    }
    return true;
}

void server_perft(struct server *server, const char *depth_word)
{
    struct error error;
    int depth = 0;
    if (!words_int(depth_word, 0, MAX_DEPTH, &depth, &error) ||
        !server_has_position(server, &error)) {
        server_say(server, "info string perft: %s", error.message);
        return;
    }
    uint64_t total = depth == 0;
    inbox_begin_task(&server->inbox, (struct inbox_task){.counting = true});
    const bool whole = depth == 0 || send_division(server, depth, &total);
    inbox_end_task(&server->inbox);
    if (whole)
        server_say(server, "\n" DIALECT_PERFT_TOTAL " %" PRIu64 "\n", total);
    else
        server_say(server, "info string perft: stopped");
}
