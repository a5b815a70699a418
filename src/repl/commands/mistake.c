/* Stepping from one faulty move to the next. */
#include "base/words.h"
#include "repl/command.h"
#include "repl/editing.h"
#include "repl/narration.h"

static bool run_mistake(const struct call *call)
{
    struct session *board = call->board;
    const int way = call->count > 0 ? words_choice("next|back", call->words[0]) : 0;
    if (way < 0)
        return call_refuse_usage(call);
    if (!editing_begin(call))
        return false;
    struct node *node = way == 0 ? session_next_mistake(board) : session_previous_mistake(board);
    const bool wraps = !node && way == 0;
    if (wraps)
        node = session_first_mistake(board);
    if (!node) {
        screen_reply(call->screen, STYLE_PLAIN, "%s",
                     way == 0 ? "No move is marked as a mistake. `review` looks for them."
                              : "No earlier move is marked as a mistake.");
        return true;
    }
    if (wraps && board->cursor != board->tip)
        screen_caption(call->screen, STYLE_FAINT, "That was the last. This is the first again.");
    session_visit(board, node);
    narrate_notes(call->repl);
    if (node->alternative && !repl_is_script(call->repl))
        screen_caption(call->screen, STYLE_FAINT,
                       "`back` and then `%s` follows the other line. Enter goes to the next.",
                       move_name(session_game(board), node->alternative->move).text);
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "mistake",
     .alias = "mistakes",
     .operands = "[back]",
     .most = 1,
     .help = "Steps to the next move that `review` or anyone else has marked ?!, ? or ??, or with "
             "`back` to the one before. Enter then steps to the next.",
     .choices = "back",
     .repeats = true,
     .run = run_mistake},
    {0},
};

const struct command_group mistake_commands = {"Explore", commands};
