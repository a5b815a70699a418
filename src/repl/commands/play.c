/* The commands of play: hints, taking back, offers and a new game. */
#include "repl/play.h"
#include "base/text.h"
#include "base/words.h"
#include "games/games.h"
#include "repl/display.h"
#include "view/scoresheet.h"

static bool run_hint(const struct call *call)
{
    return play_hint(call->repl, call->error);
}

/* Names the moves after `from`, up to `last`. */
static struct sentence name_moves(const struct record *record, const struct node *from,
                                  const struct node *last)
{
    const int plies = last->ply - from->ply;
    struct sentence words = {""};
    if (plies == 0)
        sentence_add(&words, "the result");
    else if (plies == 1)
        sentence_add(&words, "%s", scoresheet_name(record, last).text);
    else if (plies == 2)
        sentence_add(&words, "%s and %s", move_name(record->game, last->parent->move).text,
                     move_name(record->game, last->move).text);
    else
        sentence_add(&words, "%d moves, up to %s", plies, scoresheet_name(record, last).text);
    return words;
}

static bool may_remove_later_moves(const struct call *call)
{
    const int later = session_moves_at_stake(call->board);
    if (later == 0 || repl_is_script(call->repl))
        return true;
    struct sentence question = {""};
    if (later == 1)
        sentence_add(&question, "Also remove the move that follows?");
    else
        sentence_add(&question, "Also remove the %d moves that follow?", later);
    if (display_confirm(call->repl, question.text))
        return true;
    screen_reply(call->screen, STYLE_PLAIN,
                 "Nothing was taken back. `back` steps back and keeps the moves.");
    return false;
}

static void tell_of_undo(const struct call *call, const char *what)
{
    screen_caption(call->screen, STYLE_PLAIN, "Took back %s. `redo` reverses that.", what);
}

static bool run_undo(const struct call *call)
{
    struct session *board = call->board;
    const struct node *tip = board->tip;
    const char *edit = session_edit_to_undo(board);
    if (edit) {
        tell_of_undo(call, edit);
        session_undo_edit(board);
        return true;
    }
    if (!may_remove_later_moves(call))
        return true;
    if (!session_undo(board, call->error))
        return false;
    tell_of_undo(call, name_moves(&board->record, board->cursor, tip).text);
    if (game_clock_is_set(&board->clock) && !session_clock_is_live(board) && !board->in_variation)
        screen_caption(call->screen, STYLE_PLAIN,
                       "The clocks stand still until you set them again with `clock`.");
    return play_computer_reply(call->repl, call->error);
}

static bool run_redo(const struct call *call)
{
    struct session *board = call->board;
    const struct node *from = NULL;
    const char *edit = session_edit_to_redo(board);
    if (edit) {
        screen_caption(call->screen, STYLE_PLAIN, "Restored %s.", edit);
        session_redo_edit(board);
        return true;
    }
    if (!session_redo(board, &from, call->error))
        return false;
    screen_caption(call->screen, STYLE_PLAIN, "Restored %s.",
                   name_moves(&board->record, from, board->tip).text);
    narrate_ending(call->repl);
    return play_computer_reply(call->repl, call->error);
}

static bool run_go(const struct call *call)
{
    const enum side waiting = side_other(session_position(call->board)->turn);
    if (!session_expect_live(call->board, call->error))
        return false;
    if (session_computer_has(call->board, waiting)) {
        midend_swap_sides(call->midend);
        screen_caption(call->screen, STYLE_PLAIN, "You now play %s.", side_title(waiting));
    }
    return play_computer_move(call->repl, call->error);
}

static bool run_resign(const struct call *call)
{
    if (!session_resign(call->board, call->error))
        return false;
    call->screen->board_due = true;
    narrate_ending(call->repl);
    return true;
}

static bool run_new(const struct call *call)
{
    const struct game *game = session_game(&call->midend->game);
    struct position start = call->midend->game.record.start;
    /* A level goes by its name here, since a number may be meant as a size. */
    const char *last = call->count > 0 ? call->words[call->count - 1] : "";
    enum level level = LEVEL_AUTO;
    const bool has_level = !text_is_digit(last[0]) && level_parse_or_auto(last, &level);
    const int count = call->count - has_level;
    int word = 0;
    if (word < count && !text_is_digit(call->words[word][0])) {
        if (!call_read_game(call, call->words[word++], &game))
            return false;
        start = game->rules.start;
    }
    int files = start.files;
    int ranks = start.ranks;
    if (word < count && !words_size(call->words[word++], &files, &ranks, call->error))
        return false;
    if (word < count)
        return call_refuse_usage(call);
    if (!game->rules.start_sized(files, ranks, &start, call->error))
        return false;
    if (has_level)
        midend_set_next_level(call->midend, level);
    if (!repl_open_play(call->repl, game, &start, call->error))
        return false;
    for (int i = 0; call->count == 0 && display_takes_clicks(call->repl) && i < GAME_COUNT; i++)
        if (games_at(i) != game)
            screen_caption(call->screen, STYLE_FAINT, "`new %s` starts that game instead.",
                           games_at(i)->name);
    return true;
}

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

static const struct prompt_command play_rows[] = {
    {.name = "hint",
     .help = "Suggests a move, says why, and picks its piece up, so that one click plays it.",
     .helps = true,
     .run = run_hint},
    {.name = "undo",
     .alias = "u",
     .help = "Takes back your move with the computer's reply, or one move between friends. After "
             "`resign` it takes back only that. In the middle of a game's record it removes the "
             "moves that follow as well, and asks first. After an edit, it takes back that.",
     .run = run_undo},
    {.name = "redo", .help = "Brings back what `undo` took.", .run = run_redo},
    {.name = "go",
     .help = "Has the computer play the side to move. Against the computer, that swaps sides.",
     .run = run_go},
    {.name = "resign", .help = "Gives the game up.", .run = run_resign},
    {.name = "new",
     .operands = "[GAME] [SIZE] [LEVEL]",
     .most = 3,
     .help =
         "Starts a game, and keeps the old one for `games`. Breakthrough has smaller boards "
         "too: `new breakthrough 5x6` has 5 files and 6 ranks. `new hard` sets a named level too.",
     .completion = COMPLETE_GAMES,
     .run = run_new},
    {.name = "draw",
     .help = "Offers a draw in checkers, or accepts one. The computer agrees when it finds nothing "
             "to play for.",
     .run = run_draw},
    {.name = "accept",
     .help = "Accepts what is on offer: a draw, the computer's resignation, or in a shared "
             "game your friend's wish to take a move back.",
     .run = run_accept},
    {0},
};

const struct command_group play_commands = {"Play", play_rows};
