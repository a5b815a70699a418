/* The player's progress. */
#include "session/stats.h"
#include "games/games.h"
#include "repl/display.h"
#include "repl/prompt.h"

static void print_game(const struct call *call, const struct game *game, const char *gap)
{
    struct stats stats;
    struct error unread;
    stats_gather(&stats, game, &call->midend->career);
    const bool whole = stats_gather_studies(&stats, !repl_is_script(call->repl), &unread);
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    fputs(gap, page.out);
    stats_print(&page, &stats);
    if (!whole)
        display_warning(call->repl, &unread);
}

/* The board's game comes last, where it stays in sight. */
static bool run_stats(const struct call *call)
{
    const struct game *game = session_game(call->board);
    if (call->count > 0 && !call_read_game(call, call->words[0], &game))
        return false;
    career_refresh(&call->midend->career);
    const char *gap = "";
    for (int i = 0; i < GAME_COUNT && call->count == 0; i++) {
        if (games_at(i) != game) {
            print_game(call, games_at(i), gap);
            gap = "\n";
        }
    }
    print_game(call, game, gap);
    if (repl_is_script(call->repl))
        screen_reply(call->screen, STYLE_PLAIN,
                     "A script counts only its own games. `backrank stats` shows yours.");
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "stats",
     .operands = "[GAME]",
     .most = 1,
     .help = "Shows your rating on the scale of the levels, your results and puzzles, and your "
             "commonest mistake. A game with a hint, the coach or a take-back is counted, but not "
             "rated.",
     .completion = COMPLETE_GAMES,
     .run = run_stats},
    {0},
};

const struct command_group stats_commands = {"Study", commands};
