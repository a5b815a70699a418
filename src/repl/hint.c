/* A suggested move. */
#include "prompt.h"

static bool run_hint(struct repl *repl, const struct arguments *arguments, struct error *error)
{
    (void)arguments;
    const struct session *session = repl->session;
    const struct game *game = session_game(session);
    if (line_ending(&session->line) != ENDING_NONE) {
        repl_say(repl, STYLE_PLAIN,
                 "The game is over, so there is no move to suggest. Type `undo` or `back` first.");
        return true;
    }
    struct engine *engine = adviser_engine(&repl->adviser, game, error);
    if (!engine)
        return false;
    const struct search_request request =
        adviser_request(&repl->adviser, session->preferences.seconds);
    struct search_result result;
    engine_search(engine, &session->line, &request, &result);

    const struct move move = result.lines[0].moves[0];
    board_mark_offered(&repl->extra, move);
    repl_caption(repl, STYLE_PLAIN, "Hint: try `%s`.", move_name(game, move).text);
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "hint", .help = "Suggests a move, and marks it on the board.", .run = run_hint},
    {0},
};

const struct command_group hint_commands = {"Play", commands};
