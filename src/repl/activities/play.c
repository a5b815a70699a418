#include "repl/activities/play.h"

#include "repl/advice.h"
#include "repl/computer_turn.h"
#include "repl/narration.h"
#include "repl/timekeeping.h"

#include <assert.h>

enum {
    HOME_COLUMNS = 26
};

bool play_computer_move(struct repl *repl, struct error *error)
{
    assert(!session_is_over(repl->midend.board));
    struct search_line choice = {0};
    if (!computer_turn_think(repl, &choice, error))
        return false;
    return session_is_over(repl->midend.board) ||
           (narrate_move(repl, choice.moves[0], true, error) &&
            computer_turn_end(repl, choice.score, error));
}

bool play_computer_reply(struct repl *repl, struct error *error)
{
    return !session_awaits_computer(repl->midend.board) || play_computer_move(repl, error);
}

static bool take_move(struct repl *repl, struct move move, struct error *error)
{
    bool kept = false;
    if (!advice_vet_move(repl, move, &kept, error))
        return false;
    timekeeping_update(repl); /* the coach's question takes time */
    if (!kept || session_is_over(repl->midend.board))
        return true;
    return narrate_move(repl, move, false, error) && play_computer_reply(repl, error);
}

static const char *player_name(const struct session *board, enum side side)
{
    const struct computer computer = session_shown_computer(board);
    if (computer.plays && computer.side == side)
        return session_shown_bot(board) ? session_shown_bot(board) : "Backrank";
    if (board->record.players[side])
        return board->record.players[side];
    return computer.plays ? "You" : side_title(side);
}

static void describe(const struct repl *repl, struct scene *scene)
{
    for (int side = 0; side < SIDES; side++)
        scene->players[side] = player_name(repl->midend.board, (enum side)side);
    const struct session *board = repl->midend.board;
    if (board->home.path && !repl_is_script(repl))
        scene_add_row(scene, "%s", narrate_home(board, HOME_COLUMNS).text);
}

const struct activity play_activity = {.take_move = take_move, .describe = describe};
