#include "coach/lapse.h"

#include "coach/review.h"

static enum lapse_kind classify(const struct judgement *judgement)
{
    if (judgement->pieces_lost > 0)
        return bits_has(judgement->reply.themes, THEME_SHOT) ? LAPSE_SHOT : LAPSE_LOST_PIECE;
    if (judgement->score <= -SCORE_DECIDED)
        return LAPSE_LOST_GAME;
    if (judgement->better.best.score >= SCORE_DECIDED)
        return LAPSE_MISSED_WIN;
    return judgement->better.gain > 0 ? LAPSE_MISSED_GAIN : LAPSE_POSITIONAL;
}

bool lapse_from_review(const struct review *review, int ply, struct lapse *lapse)
{
    const struct judgement *judgement = review_at(review, ply);
    if (judgement->verdict < VERDICT_MISTAKE ||
        move_equal(judgement->move, judgement->better.best.moves[0]))
        return false;
    *lapse = (struct lapse){.game = review->line->game,
                            .position = review->line->steps[ply - 1].position,
                            .played = judgement->move,
                            .better = judgement->better.best.moves[0],
                            .kind = classify(judgement)};
    return true;
}
