#include "session/conduct.h"

#include "base/memory.h"
#include "coach/review.h"
#include "session/midend.h"
#include "session/rating.h"

#include <stdlib.h>

void session_forgo_rating(struct session *session)
{
    if (session->conduct.worth == WORTH_RATED)
        session->conduct.worth = WORTH_UNRATED;
}

enum worth session_worth(const struct session *session)
{
    const struct conduct *conduct = &session->conduct;
    const bool unbroken = !session->in_variation && session->tip->ply == conduct->plies &&
                          record_has_usual_start(&session->record);
    return conduct->worth == WORTH_RATED && !unbroken ? WORTH_UNRATED : conduct->worth;
}

static enum fortune fortune_against(enum side opponent, enum result result)
{
    if (result == RESULT_DRAW)
        return FORTUNE_DRAW;
    return result == result_win_for(opponent) ? FORTUNE_LOSS : FORTUNE_WIN;
}

bool midend_enter_result(struct midend *midend)
{
    struct session *game = &midend->game;
    const enum worth worth = session_worth(game);
    const bool ended = game->conduct.ended && game->record.result != RESULT_UNFINISHED;
    game->conduct.worth = ended ? WORTH_NOTHING : worth;
    game->conduct.ended = false;
    const struct computer computer = document_computer(&game->record);
    if (!ended || worth == WORTH_NOTHING || !computer.plays || game->bot)
        return false;
    career_add_encounter(
        &midend->career,
        (struct encounter){.game = session_game(game),
                           .rung = level_rung(session_game(game), computer.level),
                           .fortune = fortune_against(computer.side, game->record.result),
                           .rated = worth == WORTH_RATED});
    return true;
}

int midend_enter_review(struct midend *midend, const struct review *review)
{
    const struct computer computer = document_computer(&midend->game.record);
    if (!computer.plays)
        return 0;
    struct lapse *lapses = xcalloc((size_t)review->line->plies + 1, sizeof *lapses);
    if (!lapses) {
        out_of_memory();
        return 0;
    }
    int count = 0;
    for (int ply = 1; ply <= review->line->plies; ply++)
        count += review_mover(review, ply) != computer.side &&
                 lapse_from_review(review, ply, &lapses[count]);
    if (count > 0)
        career_add_lapses(&midend->career, lapses, (size_t)count);
    free(lapses);
    return count;
}

enum level midend_level_for(struct midend *midend, const struct game *game)
{
    if (midend->settings.level != LEVEL_AUTO)
        return midend->settings.level;
    career_refresh(&midend->career);
    return (enum level)rating_fitting_rung(&midend->career, game);
}
