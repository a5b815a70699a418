#include "repl/computer_turn.h"

#include "arena/bot.h"
#include "base/words.h"
#include "repl/display.h"
#include "repl/storage.h"
#include "repl/timekeeping.h"
#include "session/offers.h"

#include <stdlib.h>

static void announce_thinking(struct repl *repl)
{
    const struct session *board = repl->midend.board;
    const struct word time = words_time_name(repl->midend.settings.seconds);
    struct sentence words = {""};
    if (board->bot && board->clock.running)
        sentence_add(&words, "%s is thinking", board->bot);
    else if (board->bot)
        sentence_add(&words, "%s has %s to think", board->bot, time.text);
    else if (board->clock.running)
        sentence_add(&words, "Thinking");
    else
        sentence_add(&words, "Thinking for up to %s", time.text);
    display_show(repl);
    screen_reply(&repl->screen, STYLE_FAINT, "%s. Ctrl-C %s.", words.text,
                 board->bot ? "stops it" : "makes Backrank move now");
    display_show(repl);
}

/* Any news, such as of a fallen flag, waits until the game is saved. */
static void run_clocks(void *context)
{
    struct repl *repl = context;
    timekeeping_update_thinking(repl);
    if (!repl_is_script(repl) && !screen_has_news(&repl->screen))
        display_show(repl);
}

static bool explain_bots_failure(struct repl *repl, struct error *error)
{
    const struct midend *midend = &repl->midend;
    char *evidence =
        bot_is_at_fault(error) ? bot_evidence(midend_bot(midend), &midend->board->line) : NULL;
    if (evidence)
        fputs(evidence, display_open_page(repl, MESSAGE_REPLY).out);
    free(evidence);
    error_append(error, ". `go` asks it again, and `level easy` puts Backrank in its place.");
    return false;
}

bool computer_turn_think(struct repl *repl, struct search_line *choice, struct error *error)
{
    const struct session *board = repl->midend.board;
    const struct waiting waiting = {run_clocks, repl};
    /* The thinking may be long, and the program may not live through it. */
    storage_save_settings(repl);
    storage_save_game(repl, false);
    timekeeping_update_thinking(repl);
    if (session_is_over(board))
        return true;
    if ((board->bot || board->computer.level == LEVEL_EXPERT) && !repl_is_script(repl) &&
        !midend_has_book_move(&repl->midend))
        announce_thinking(repl);
    const bool chosen =
        midend_choose_move(&repl->midend, board->clock.running ? &waiting : NULL, choice, error);
    timekeeping_update(repl);
    return chosen || session_is_over(board) || (board->bot && explain_bots_failure(repl, error));
}

bool computer_turn_end(struct repl *repl, int score, struct error *error)
{
    enum result offered = RESULT_UNFINISHED;
    if (repl_is_script(repl) || repl->midend.board->bot)
        return true;
    if (!midend_consider_offer(&repl->midend, score, &offered, error))
        return false;
    if (offered == RESULT_DRAW)
        screen_caption(&repl->screen, STYLE_STRONG,
                       "Backrank offers a draw. Type `draw` to accept, or play on.");
    else if (offered != RESULT_UNFINISHED)
        screen_caption(&repl->screen, STYLE_GOOD,
                       "Backrank offers to resign. Type `accept` to take the win, or play it out.");
    midend_ponder(&repl->midend);
    return true;
}
