/* The commands that choose how the game is shown. */
#include "base/words.h"
#include "repl/command.h"
#include "repl/drawing.h"
#include "repl/games.h"

static bool read_choice(const struct call *call, int *choice)
{
    *choice = call->count == 1 ? words_choice(call->command->choices, call->words[0]) : -1;
    return *choice >= 0 || call_refuse_usage(call);
}

/* A game that nobody has chosen yet stays out of sight. */
static bool redraw(const struct call *call)
{
    if (midend_is_choosing(call->midend) && !repl_is_script(call->repl))
        repl_offer_games(call->repl);
    else
        call->screen->board_due = true;
    return true;
}

static bool run_display(const struct call *call)
{
    int choice;
    if (!read_choice(call, &choice))
        return false;
    call->midend->settings.display = (enum display)choice;
    if (choice == DISPLAY_WORDS)
        screen_reply(call->screen, STYLE_PLAIN,
                     "Each move will be said in words, and `board` lists the pieces.");
    else if (drawing_display(call->repl) != (enum display)choice)
        screen_reply(call->screen, STYLE_PLAIN,
                     "The fixed display needs a terminal that has a second screen, so this one "
                     "scrolls.");
    return redraw(call);
}

static bool run_pieces(const struct call *call)
{
    int choice;
    if (!read_choice(call, &choice))
        return false;
    call->midend->settings.pieces = (enum pieces)choice;
    return redraw(call);
}

static bool run_numbers(const struct call *call)
{
    return call_read_switch(call, &call->midend->settings.numbers) && redraw(call);
}

static bool run_mouse(const struct call *call)
{
    bool *on = &call->midend->settings.mouse;
    if (!call_read_switch(call, on))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "%s",
                 !*on ? "The mouse is left to the terminal."
                 : drawing_display(call->repl) == DISPLAY_FIXED
                     ? "Click a piece, and then its square. Hold Shift to select text."
                     : "Clicks will work in the fixed display.");
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "display",
     .operands = DISPLAY_CHOICES,
     .most = 1,
     .help = "Keeps the board in one place, prints each board below the last, or says it all in "
             "words for a screen reader.",
     .choices = DISPLAY_CHOICES,
     .run = run_display},
    {.name = "pieces",
     .operands = PIECES_CHOICES,
     .most = 1,
     .help = "Draws the pieces in plain ASCII, or round in Unicode.",
     .choices = PIECES_CHOICES,
     .run = run_pieces},
    {.name = "numbers",
     .operands = "on|off",
     .most = 1,
     .help = "Shows or hides the squares' numbers.",
     .choices = "on|off",
     .run = run_numbers},
    {.name = "mouse",
     .operands = "on|off",
     .most = 1,
     .help = "Lets you click pieces, squares, the moves in the list and the commands in a message, "
             "in the fixed display. While it is on, selecting text needs Shift.",
     .choices = "on|off",
     .run = run_mouse},
    {0},
};

const struct command_group look_commands = {"Look", commands};
