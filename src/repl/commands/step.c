/* Stepping along the current line, which never changes the record or starts the computer. */
#include "base/words.h"
#include "repl/command.h"
#include "repl/narration.h"
#include "view/scoresheet.h"

#include <limits.h>
#include <strings.h>

static bool step_to(const struct call *call, int ply)
{
    if (ply < 0 || ply > call->board->tip->ply) {
        screen_reply(call->screen, STYLE_PLAIN, "This is the %s of the line.",
                     ply < 0 ? "start" : "end");
        return true;
    }
    if (!session_visit_ply(call->board, ply, call->error))
        return false;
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
        return error_set(call->error, "usage", "Type `goto PLY`, with a ply from 0 to %d.", last);
    return step_to(call, ply);
}

static bool run_mainline(const struct call *call)
{
    session_visit_main_line(call->board);
    narrate_notes(call->repl);
    return true;
}

static const struct prompt_command commands[] = {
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
     .operands = "PLY|move N",
     .most = 2,
     .help = "Steps to the position after that many plies. A ply is one side's move. `goto move "
             "12` steps to the first move that bears the number 12.",
     .run = run_goto},
    {.name = "mainline",
     .help = "Leaves a variation, for the place in the main line where it began.",
     .run = run_mainline},
    {0},
};

const struct command_group step_commands = {"Step", commands};
