/* The commands that show the game, choose how it is shown, and step through it. */
#include "base/words.h"
#include "repl/display.h"
#include "repl/play.h"
#include "repl/welcome.h"
#include "view/scoresheet.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

/* Showing the game */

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

static bool show_whole_record(const struct call *call)
{
    if (!session_keep_review(call->board, true, call->error))
        return false;
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    annotated_print(page.out, page.colour,
                    page.prose_columns > 0 ? page.prose_columns : page.columns,
                    &call->board->record, call->board->cursor);
    return true;
}

static bool run_history(const struct call *call)
{
    const struct session *board = call->board;
    if (call->count > 0)
        return strcasecmp(call->rest, "all") == 0 ? show_whole_record(call)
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

/* How it is shown */

static bool read_choice(const struct call *call, int *choice)
{
    *choice = call->count == 1 ? words_choice(call->command->choices, call->words[0]) : -1;
    return *choice >= 0 || call_refuse_usage(call);
}

/* A game that nobody has chosen yet stays out of sight. */
static bool show_new_look(const struct call *call)
{
    if (midend_is_choosing(call->midend) && !repl_is_script(call->repl))
        welcome_ask(call->repl);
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
    else if (display_in_use(call->repl) != (enum display)choice)
        screen_reply(call->screen, STYLE_PLAIN,
                     "The fixed display needs a terminal that has a second screen, so this one "
                     "scrolls.");
    return show_new_look(call);
}

static bool run_pieces(const struct call *call)
{
    int choice;
    if (!read_choice(call, &choice))
        return false;
    call->midend->settings.pieces = (enum pieces)choice;
    return show_new_look(call);
}

static bool run_numbers(const struct call *call)
{
    return call_read_switch(call, &call->midend->settings.numbers) && show_new_look(call);
}

static bool run_mouse(const struct call *call)
{
    bool *on = &call->midend->settings.mouse;
    if (!call_read_switch(call, on))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "%s",
                 !*on ? "The mouse is left to the terminal."
                 : display_in_use(call->repl) == DISPLAY_FIXED
                     ? "Click a piece, and then its square. Hold Shift to select text."
                     : "Clicks will work in the fixed display.");
    return true;
}

static const struct prompt_command look_rows[] = {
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

const struct command_group look_commands = {"Look", look_rows};

/* Stepping along the current line, which never changes the record or starts the computer */

static bool step_to(const struct call *call, int ply)
{
    if (ply < 0 || ply > call->board->tip->ply) {
        screen_reply(call->screen, STYLE_PLAIN, "This is the %s of the line.",
                     ply < 0 ? "start" : "end");
        return true;
    }
    session_visit(call->board, call->board->nodes[ply]);
    narrate_notes(call->repl);
    return true;
}

static bool run_first(const struct call *call)
{
    return step_to(call, 0);
}

/* A count that is too large goes as far as there is to go. */
static bool step_by(const struct call *call, int direction)
{
    int count = 1;
    if (call->count > 0 && !words_int(call->words[0], 1, INT_MAX, &count, call->error))
        return error_set(call->error, "usage", "Type `%s` alone, or with a count as in `%s 5`.",
                         call->command->name, call->command->name);
    const int ply = call->board->cursor->ply;
    const int room = direction > 0 ? call->board->tip->ply - ply : ply;
    if (room > 0 && count > room)
        count = room;
    return step_to(call, ply + direction * (room > 0 ? count : 1));
}

static bool run_back(const struct call *call)
{
    return step_by(call, -1);
}

static bool run_next(const struct call *call)
{
    return step_by(call, 1);
}

static bool run_last(const struct call *call)
{
    return step_to(call, call->board->tip->ply);
}

/* To the first ply that bears the number. */
static bool go_to_move(const struct call *call)
{
    const struct session *board = call->board;
    if (board->tip->ply == 0)
        return error_set(call->error, "usage", "No move has been played yet.");
    const int last = scoresheet_half(&board->record, board->tip->ply) / 2 + 1;
    int number = 0;
    if (call->count < 2 || !words_int(call->words[1], 1, last, &number, call->error))
        return error_set(call->error, "usage", "Type `goto move N`, with N from 1 to %d.", last);
    const int ply = 2 * number - 1 - scoresheet_half(&board->record, 1);
    return step_to(call, ply > 0 ? ply : 1);
}

static bool run_goto(const struct call *call)
{
    if (call->count > 0 && strcasecmp(call->words[0], "move") == 0)
        return go_to_move(call);
    if (call->count > 1)
        return call_refuse_usage(call);
    const int last = call->board->tip->ply;
    int ply = 0;
    if (call->count == 0 || !words_int(call->words[0], 0, last, &ply, call->error))
        return error_set(call->error, "usage", "Type `goto N`, with N from 0 to %d.", last);
    return step_to(call, ply);
}

static bool run_mainline(const struct call *call)
{
    struct node *root = call->board->record.root;
    int ply = 0;
    if (call->count > 0 && !words_int(call->words[0], 0, node_last(root)->ply, &ply, call->error))
        return false;
    session_visit_main_line(call->board);
    if (call->count > 0)
        session_visit(call->board, node_at(root, ply));
    narrate_notes(call->repl);
    return true;
}

static const struct prompt_command step_rows[] = {
    {.name = "first", .help = "Steps to the start of the game.", .run = run_first},
    {.name = "back",
     .alias = "b",
     .operands = "[N]",
     .most = 1,
     .help = "Steps back one move, or N, and removes none. Enter then steps again. A move that you "
             "type there is followed if it is recorded, and otherwise starts a variation.",
     .repeats = true,
     .run = run_back},
    {.name = "next",
     .alias = "n",
     .operands = "[N]",
     .most = 1,
     .help = "Steps forward one move, or N. Enter then steps again. On an empty line, the keys "
             "Left, Right, Home and End step too.",
     .repeats = true,
     .run = run_next},
    {.name = "last", .help = "Steps to the end of the line.", .run = run_last},
    {.name = "goto",
     .operands = "N|move N",
     .most = 2,
     .help = "Steps to the position after N moves, counting those of both sides. `goto move "
             "12` steps to the first move that bears the number 12.",
     .run = run_goto},
    {.name = "mainline",
     .operands = "[N]",
     .most = 1,
     .help = "Leaves a variation, for the place in the main line where it began, or for step N. "
             "A click on a review's graph does so too.",
     .run = run_mainline},
    {0},
};

const struct command_group step_commands = {"Step", step_rows};
