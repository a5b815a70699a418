#include "coach/lapse.h"

#include "coach/review.h"

#include <assert.h>

static const struct {
    const char *phrase;
    const char *advice;
} wordings[LAPSE_KINDS] = {
    [LAPSE_SHOT] = {"walking into a shot",
                    "Before you move, ask what you could be forced to capture next."},
    [LAPSE_LOST_PIECE] = {"leaving a piece to be won",
                          "Before you move, look at each capture that could answer it."},
    [LAPSE_LOST_GAME] = {"allowing a forced win",
                         "Ask what your opponent would do if it were their move."},
    [LAPSE_MISSED_WIN] = {"missing a forced win",
                          "Look first at the moves that leave your opponent no choice."},
    [LAPSE_MISSED_GAIN] = {"missing a piece that could be won",
                           "Look at your own captures and threats before any quiet move."},
    [LAPSE_POSITIONAL] = {"weakening the position",
                          "Ask what a piece guards before you move it away."},
};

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

bool lapses_share_position(const struct lapse *a, const struct lapse *b)
{
    return a->game == b->game && position_equal(&a->position, &b->position);
}

const char *lapse_kind_phrase(enum lapse_kind kind)
{
    assert((int)kind < LAPSE_KINDS);
    return wordings[kind].phrase;
}

const char *lapse_kind_advice(enum lapse_kind kind)
{
    assert((int)kind < LAPSE_KINDS);
    return wordings[kind].advice;
}
