/* The commands of a real game: offers and the clock. */
#include "base/words.h"
#include "repl/command.h"
#include "repl/narration.h"
#include "session/offers.h"

static bool run_draw(const struct call *call)
{
    const bool asks_computer =
        call->board->computer.plays && call->board->offers.result != RESULT_DRAW;
    enum draw_answer answer = DRAW_PENDING;
    if (!midend_offer_draw(call->midend, &answer, call->error))
        return false;
    if (answer == DRAW_AGREED) {
        screen_caption(call->screen, STYLE_PLAIN, "%s",
                       asks_computer ? "Backrank accepts the draw." : "The draw is agreed.");
        narrate_ending(call->repl);
    } else if (answer == DRAW_PENDING) {
        screen_reply(
            call->screen, STYLE_STRONG,
            "A draw is offered. The other player types `draw` to accept; a move declines.");
    } else {
        screen_reply(call->screen, STYLE_PLAIN, "Backrank declines the draw: %s.",
                     answer == DRAW_TOO_EARLY ? "there is plenty of play left"
                                              : "it likes its position");
    }
    return true;
}

static bool run_accept(const struct call *call)
{
    if (!session_accept_offer(call->board, call->error))
        return false;
    call->screen->board_due = true;
    narrate_ending(call->repl);
    return true;
}

static struct sentence describe_clock(const struct session *game)
{
    const struct time_control *control = &game->clock.control;
    struct sentence words = {""};
    if (!game_clock_is_set(&game->clock)) {
        sentence_add(&words, "The clock is off.");
        return words;
    }
    sentence_add(&words, "Each side has %s for %s game", words_time_name(control->seconds).text,
                 game->record.result == RESULT_UNFINISHED ? "the" : "the next");
    if (control->increment > 0)
        sentence_add(&words, ", and gains %s a move", words_time_name(control->increment).text);
    sentence_add(&words, ".");
    return words;
}

static bool run_clock(const struct call *call)
{
    struct session *game = call->board;
    struct time_control control = {0};
    if (call->count > 0 && !time_control_parse_or_off(call->rest, &control, call->error))
        return error_set(call->error, "bad-value",
                         "'%.40s' is not a clock. Type `clock 5m+3s` for 5 minutes and 3 seconds "
                         "more with each move, `clock 10m` or `clock off`.",
                         call->rest);
    if (call->count > 0 && !session_set_clock(game, control))
        return false;
    const bool shows = call->count > 0 || game_clock_is_set(&game->clock);
    if (shows && !midend_is_choosing(call->midend))
        screen_caption(call->screen, STYLE_PLAIN, "%s", describe_clock(game).text);
    else
        screen_reply(call->screen, STYLE_PLAIN, "%s", describe_clock(game).text);
    return true;
}

static const struct prompt_command offer_rows[] = {
    {.name = "draw",
     .help = "Offers a draw in checkers, or accepts one. The computer agrees when it finds nothing "
             "to play for.",
     .run = run_draw},
    {.name = "accept",
     .help = "Accepts what is on offer: a draw, or the computer's resignation.",
     .run = run_accept},
    {0},
};

static const struct prompt_command clock_rows[] = {
    {.name = "clock",
     .operands = "5m+3s|off",
     .most = 5,
     .help = "Gives each side a time for the game, and after the plus what it gains with each "
             "move. Whoever runs out loses. The clocks start at once, `new` winds them again, and "
             "they stand still while Backrank is closed.",
     .choices = "off",
     .run = run_clock},
    {0},
};

const struct command_group offer_commands = {"Play", offer_rows};
const struct command_group clock_commands = {"Set up", clock_rows};
