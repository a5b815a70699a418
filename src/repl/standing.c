#include "repl/standing.h"

#include "repl/storage.h"
#include "session/ballot.h"
#include "session/stats.h"

#include <stdlib.h>

enum {
    NEWCOMERS_GAMES = 3, /* after each of these, an unfair level brings the offer of `level auto` */
    FAIR_RUNGS = 2
};

void standing_check_career(struct repl *repl)
{
    struct error *fault = &repl->midend.career.fault;
    if (!fault->code)
        return;
    storage_warn(repl, fault);
    fault->code = NULL;
}

/* The coach's silence is help too. It and the live analysis count once each side has moved, so
 * that they can be turned off as a game begins. */
static bool is_helped(const struct repl *repl)
{
    const struct midend *midend = &repl->midend;
    const struct prompt_command *command = repl->last_command;
    if (midend->board != &midend->game)
        return false;
    return (command && command->helps) ||
           ((repl->analysis.on || midend->settings.coach) && midend->game.tip->ply >= SIDES);
}

/* It is brief, since a game's end all but fills the room for messages in a small window. */
static void tell_standing(struct repl *repl)
{
    const struct midend *midend = &repl->midend;
    const struct career *career = &midend->career;
    if (career->encounter_count == 0) /* for want of memory */
        return;
    const struct encounter *last = &career->encounters[career->encounter_count - 1];
    struct stats stats;
    stats_gather(&stats, last->game, career);
    struct sentence words = {""};
    if (last->rated)
        sentence_add(&words, "Rating %.1f (`stats`).", stats.rating);
    else
        sentence_add(&words, "Not rated (`stats`).");
    if (midend->settings.level == LEVEL_AUTO)
        sentence_add(&words, " Next: level %d.", stats.fitting_rung);
    else if (results_row_games(stats.results) <= NEWCOMERS_GAMES &&
             abs(stats.fitting_rung - last->rung) >= FAIR_RUNGS)
        sentence_add(&words, " Try `level auto`.");
    screen_caption(&repl->screen, STYLE_PLAIN, "%s", words.text);
}

void standing_update(struct repl *repl)
{
    struct midend *midend = &repl->midend;
    career_store(&midend->career);
    if (is_helped(repl))
        session_forgo_rating(&midend->game);
    if (midend_enter_result(midend) && !session_awaits_return(&midend->game) &&
        (!repl_is_script(repl) || midend->settings.level == LEVEL_AUTO))
        tell_standing(repl);
    standing_check_career(repl);
}

void standing_offer_auto(struct repl *repl)
{
    struct midend *midend = &repl->midend;
    const struct session *game = &midend->game;
    if (repl_is_script(repl) || !game->computer.plays || game->bot || game->own_level ||
        game->tip->ply >= SIDES || midend->settings.level != settings_default().level ||
        settings_are_stored())
        return;
    career_refresh(&midend->career);
    if (midend->career.encounter_count == 0)
        screen_caption(&repl->screen, STYLE_FAINT,
                       "`level auto` starts gently, and then follows your results.");
}
