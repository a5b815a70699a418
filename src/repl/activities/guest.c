#include "repl/activities/guest.h"

#include "repl/activities/play.h"
#include "repl/games.h"

bool guest_resume(const struct call *call)
{
    struct repl *repl = call->repl;
    repl_return_to_play(repl);
    if (repl->midend.has_game) {
        screen_caption(&repl->screen, STYLE_PLAIN, "Back to your game.");
        return true;
    }
    repl_resume(repl);
    if (!repl->midend.has_game)
        repl_offer_games(repl);
    return !repl->midend.has_game || play_computer_reply(repl, call->error);
}

bool guest_refuse(const struct call *call)
{
    return error_set(call->error, "usage", "`%s` is for games. `resume` returns to yours.",
                     call->command->name);
}
