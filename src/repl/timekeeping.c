#include "repl/timekeeping.h"

#include "base/machine.h"
#include "repl/display.h"
#include "repl/narration.h"

static void call_flag(struct repl *repl)
{
    struct session *game = &repl->midend.game;
    struct error error;
    screen_caption(&repl->screen, STYLE_WARNING, "%s's flag has fallen.",
                   side_title(game->clock.side));
    if (!session_lose_on_time(game, &error))
        display_warning(repl, &error);
    narrate_ending(repl);
}

static void update(struct repl *repl, bool thinking)
{
    struct midend *midend = &repl->midend;
    struct session *game = &midend->game;
    machine_skip_suspensions(); /* also with no clock, since a bot has a time to answer in */
    if (!game_clock_is_set(&game->clock))
        return;
    const bool on_board = midend->has_game && midend->board == game;
    const double now = machine_seconds();
    if (!on_board)
        session_hold_clock(game);
    if (session_stop_clock(game, now))
        call_flag(repl);
    const bool persons_turn = !session_computer_has(game, session_side_on_clock(game));
    if (on_board && (thinking ? game->cursor == game->tip : persons_turn))
        session_start_clock(game, now);
}

void timekeeping_update(struct repl *repl)
{
    update(repl, false);
}

void timekeeping_update_thinking(struct repl *repl)
{
    update(repl, true);
}

static bool tick(struct repl *repl)
{
    timekeeping_update(repl);
    return repl->midend.game.clock.running;
}

static void describe(const struct repl *repl, struct scene *scene)
{
    const struct session *board = repl->midend.board;
    if (!game_clock_is_set(&board->clock))
        return;
    for (int side = 0; side < SIDES; side++)
        scene->clocks[side] = (struct clock_face){
            .shown = true,
            .running = session_clock_is_live(board) && (int)session_side_on_clock(board) == side,
            .seconds = board->clock.left[side].seconds};
}

const struct task timekeeping_task = {
    .tick = tick, .pause = timekeeping_update, .describe = describe};
