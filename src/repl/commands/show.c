/* The commands that show the game. */
#include "repl/command.h"
#include "repl/display.h"
#include "repl/editing.h"
#include "view/scoresheet.h"

#include <string.h>
#include <strings.h>

static bool redraw(const struct call *call)
{
    call->screen->board_due = true;
    return true;
}

static bool run_board(const struct call *call)
{
    call->screen->pieces_due = true;
    return redraw(call);
}

static void list_moves(struct screen *screen, const struct game *game, const struct move_list *list)
{
    char text[MAX_MOVES * (MOVE_TEXT_SIZE + 1)] = "";
    for (int i = 0, length = 0; i < list->count; i++)
        length +=
            sprintf(text + length, "%s%s", i > 0 ? " " : "", move_name(game, list->moves[i]).text);
    screen_reply(screen, STYLE_PLAIN, "%s", text);
}

static bool run_moves(const struct call *call)
{
    const struct game *game = session_game(call->board);
    const struct position *position = session_position(call->board);
    struct route route = {0};
    if (call->count > 0 &&
        (!route_parse(game, position, call->rest, strlen(call->rest), &route) || route.count > 1))
        return error_set(call->error, "bad-notation", "'%.40s' is not a square on this board.",
                         call->rest);
    struct move_list list;
    session_moves(call->board, &route, &list);
    if (list.count > 0)
        list_moves(call->screen, game, &list);
    else if (session_is_over(call->board))
        screen_reply(call->screen, STYLE_PLAIN, "There are no moves: the game is over.");
    else
        screen_reply(call->screen, STYLE_PLAIN, "%s has no move from %s.",
                     side_title(position->turn), square_name(game, route.squares[0]).text);
    return true;
}

static bool run_history(const struct call *call)
{
    const struct session *board = call->board;
    if (call->count > 0)
        return strcasecmp(call->rest, "all") == 0 ? editing_show_all(call)
                                                  : call_refuse_usage(call);
    if (board->tip->ply == 0) {
        screen_reply(call->screen, STYLE_PLAIN, "No move has been played yet.");
    } else {
        const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
        scoresheet_print(page.out, &board->record, board->nodes, board->tip->ply,
                         board->cursor->ply, page.columns);
    }
    if (session_is_over(board))
        screen_reply(call->screen, STYLE_PLAIN, "%s.", session_ending(board).text);
    return true;
}

static bool run_flip(const struct call *call)
{
    call->board->bottom = side_other(call->board->bottom);
    return redraw(call);
}

static bool run_highlight(const struct call *call)
{
    return call_read_switch(call, &call->midend->settings.highlight) && redraw(call);
}

static const struct prompt_command commands[] = {
    {.name = "board",
     .help = "Draws the board again, or in the words display lists the pieces.",
     .run = run_board},
    {.name = "moves",
     .operands = "[SQUARE]",
     .most = 1,
     .help = "Lists the legal moves, or those of one piece.",
     .completion = COMPLETE_SQUARES,
     .run = run_moves},
    {.name = "history",
     .operands = "[all]",
     .most = 1,
     .help = "Lists the moves so far. Brackets show where you have stepped to, and a plus marks a "
             "move that has variations. `history all` shows them too, with tags and comments.",
     .choices = "all",
     .run = run_history},
    {.name = "flip", .help = "Turns the board round.", .run = run_flip},
    {.name = "highlight",
     .alias = "hints",
     .operands = "on|off",
     .most = 1,
     .help =
         "Marks the pieces that can move: only the capturing ones when a capture is compulsory.",
     .choices = "on|off",
     .run = run_highlight},
    {0},
};

const struct command_group show_commands = {"Look", commands};
