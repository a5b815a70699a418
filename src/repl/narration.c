#include "repl/narration.h"

#include "base/text.h"
#include "core/material.h"
#include "repl/command.h"
#include "repl/display.h"
#include "repl/drawing.h"
#include "session/ballot.h"
#include "view/scoresheet.h"
#include "view/spoken.h"

#include <string.h>

/* The move, and what it achieves. */
static struct sentence describe_move(const struct game *game, const struct position *before,
                                     struct move move)
{
    struct sentence text = {""};
    sentence_add(&text, "%s", move_name(game, move).text);
    if (move.captures > 1)
        sentence_add(&text, ", taking %s", sentence_number(move.captures));
    if (material_crowns(game, before, move))
        sentence_add(&text, ", and the man is crowned");
    return text;
}

bool narrate_move(struct repl *repl, struct move move, bool by_computer, struct error *error)
{
    struct session *board = repl->midend.board;
    const struct position before = *session_position(board);
    const bool branches = board->cursor->next && !node_find(board->cursor, move);
    if (!session_play(board, move, error))
        return false;
    const char *computer = board->bot ? board->bot : "Backrank";
    const char *subject = by_computer ? computer : side_title(before.turn);
    const bool by_you = !by_computer && session_computer_has(board, side_other(before.turn));
    const bool spoken = drawing_display(repl) == DISPLAY_WORDS;
    const struct sentence told =
        (spoken ? spoken_move : describe_move)(session_game(board), &before, move);
    repl->screen.replay_due = by_computer;
    screen_caption(&repl->screen, by_computer ? STYLE_STRONG : STYLE_PLAIN, "%s %s%s %s.%s",
                   by_you ? "You" : subject, spoken ? "move" : "play", by_you ? "" : "s", told.text,
                   branches ? " That starts a variation, which `mainline` leaves." : "");
    narrate_ending(repl);
    return true;
}

void narrate_ending(struct repl *repl)
{
    const struct session *board = repl->midend.board;
    const struct computer computer = session_shown_computer(board);
    if (computer.plays && session_result(board) == result_win_for(side_other(computer.side)))
        screen_caption(&repl->screen, STYLE_GOOD, "You win. Well played!");
    if (session_is_over(board) && !repl_is_script(repl))
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "Type `review` to see what decided it, `new` to play again, or `undo`.");
    if (session_is_over(board) && session_awaits_return(board))
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "`ballot return` starts the return game, with the colours swapped.");
}

void narrate_notes(struct repl *repl)
{
    const struct record *record = &repl->midend.board->record;
    const struct node *node = repl->midend.board->cursor;
    const struct surface page = display_open_page(repl, MESSAGE_CAPTION);
    scoresheet_print_notes(page.out, record, node, page.prose_columns);
    if (page.spoken && node->parent) {
        const struct position *before = &repl->midend.board->line.steps[node->ply - 1].position;
        screen_caption(&repl->screen, STYLE_PLAIN, "%s moves %s.", side_title(before->turn),
                       spoken_move(record->game, before, node->move).text);
    }
    if (!node->next || !node->next->alternative)
        return;
    struct sentence listing = {""};
    for (const struct node *next = node->next; next; next = next->alternative) {
        const char *joint = next->alternative ? ", " : " or ";
        sentence_add(&listing, "%s`%s`", next == node->next ? "" : joint,
                     move_name(record->game, next->move).text);
    }
    screen_caption(&repl->screen, STYLE_PLAIN, "The record goes on with %s.", listing.text);
}

void narrate_how_to_move(struct repl *repl)
{
    const struct session *board = repl->midend.board;
    const struct game *game = session_game(board);
    struct move_list moves;
    session_moves(board, NULL, &moves);
    if (repl_is_script(repl) || moves.count == 0 || board->cursor->next)
        return;
    struct move example = moves.moves[moves.count / 2];
    for (int i = 0; i < moves.count; i++)
        if (strcmp(move_name(game, moves.moves[i]).text, game->notation.move_example) == 0)
            example = moves.moves[i];
    if (drawing_takes_clicks(repl)) {
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "Click a piece, or type a move like `%s`. New here? Try `learn` or `help`.",
                       move_name(game, example).text);
        return;
    }
    screen_caption(&repl->screen, STYLE_PLAIN,
                   "Type a move like `%s`, or a square like `%s` to see where that piece can go.\n"
                   "`rules` teaches the game, `hint` suggests a move, and `help` lists the rest.",
                   move_name(game, example).text, square_name(game, example.from).text);
}

void narrate_how_to_step(struct repl *repl)
{
    if (repl_is_script(repl) || !repl->midend.board->cursor->next)
        return;
    screen_caption(&repl->screen, STYLE_PLAIN,
                   "Enter or `next` steps through it, and `back` returns. `help` lists the rest.");
    repl->last_command = prompt_command_find(repl, "next");
}

struct sentence narrate_home(const struct session *session, int columns)
{
    const struct home *home = &session->home;
    const char *slash = strrchr(home->path, '/');
    struct sentence name = {""};
    struct sentence rest = {""};
    snprintf(name.text, sizeof name.text, "%s", slash ? slash + 1 : home->path);
    text_scrub(name.text);
    if (home->bookmark.number > 1)
        sentence_add(&rest, " %zu", home->bookmark.number);
    sentence_add(&rest, ", %s", session_has_unsaved_changes(session) ? "unsaved" : "saved");
    name.text[text_fit(name.text, columns - (int)strlen(rest.text))] = '\0';
    sentence_add(&name, "%s", rest.text);
    return name;
}
