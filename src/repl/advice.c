#include "repl/advice.h"

#include "base/machine.h"
#include "repl/display.h"

enum {
    WARNING_NODES = 150000 /* few, since every move waits for them */
};

bool advice_hint(struct repl *repl, struct error *error)
{
    const struct line *line = &repl->midend.board->line;
    if (line_ending(line) != ENDING_NONE) {
        screen_reply(
            &repl->screen, STYLE_PLAIN,
            "The game is over, so there is no move to suggest. Type `undo` or `back` first.");
        return true;
    }
    const struct analyst_limits limits = {.seconds = repl->midend.settings.seconds,
                                          .threads = machine_cores()};
    struct analyst *coach = midend_coach(&repl->midend, limits, error);
    if (!coach)
        return false;
    struct reason reason;
    coach_hint(coach, line, &reason);
    board_mark_offered(repl->screen.scene.marks, reason.best.moves[0]);
    screen_caption(&repl->screen, STYLE_PLAIN, "Hint: %s",
                   reason_as_hint(line->game, &reason).text);
    return true;
}

static void caption_warning(struct screen *screen, const struct game *game,
                            const struct judgement *judgement)
{
    const struct search_line *reply = &judgement->reply.best;
    board_mark_offered(screen->scene.marks, judgement->move);
    if (reply->length > 0)
        screen->scene.marks[BOARD_NOTED] = bit(reply->moves[0].from) | bit(reply->moves[0].to);
    screen_caption(screen, STYLE_WARNING, "%s", judgement_warning(game, judgement).text);
}

bool advice_vet_move(struct repl *repl, struct move move, bool *kept, struct error *error)
{
    struct session *board = repl->midend.board;
    const struct game *game = session_game(board);
    struct move_list legal;
    session_moves(board, NULL, &legal);
    *kept = true;
    if (!repl->midend.settings.coach || legal.count == 1 || node_find(board->cursor, move))
        return true;
    struct analyst *coach =
        midend_coach(&repl->midend, (struct analyst_limits){.nodes = WARNING_NODES}, error);
    if (!coach)
        return false;
    struct judgement judgement;
    coach_judge(coach, &board->line, move, &judgement);
    struct warning_memory *ignored = &board->ignored[session_position(board)->turn];
    if (!judgement_warrants_warning(game, &judgement, board->line.plies, ignored))
        return true;
    caption_warning(&repl->screen, game, &judgement);
    *kept = display_confirm(repl, "Play it anyway?") || repl_is_script(repl);
    if (*kept)
        *ignored = judgement_memory(&judgement, board->line.plies);
    else
        screen_reply(&repl->screen, STYLE_PLAIN,
                     "Taken back. Choose another move, or ask for a `hint`.");
    return true;
}
