#include "study.h"

/* A finite game is tried in rounds of growing size: first for short wins, then to the very end. */
enum {
    FIRST_ROUND_NODES = 1 << 13,
    LONG_ROUND_NODES = 1 << 21,
    SHORT_WINS_SHARE = 8 /* of a long round, as a divisor */
};

struct study study_begin(struct inquiry *inquiry, const struct position *position)
{
    return (struct study){
        .inquiry = inquiry, .position = *position, .bounds = inquiry_recall(inquiry, position)};
}

static int least(const struct study *study, enum side side)
{
    return bounds_least(&study->bounds, side);
}

static int most(const struct study *study, enum side side)
{
    return bounds_most(&study->bounds, side);
}

bool study_knows(const struct study *study, enum side side)
{
    return least(study, side) >= WORTH_WIN || most(study, side) < WORTH_WIN;
}

/* Runs a trial unless its answer is known. Returns whether the answer is a yes or a no. */
static bool attempt(struct study *study, struct trial trial)
{
    if (least(study, trial.prover) >= trial.target || most(study, trial.prover) < trial.target)
        return true;
    const struct finding finding = trial_run(study->inquiry, &study->position, trial);
    if (finding.answer != ANSWER_YES && finding.answer != ANSWER_NO)
        return false;
    const enum side gainer = finding.answer == ANSWER_YES ? trial.prover : side_other(trial.prover);
    bounds_raise(&study->bounds, gainer, gainer == trial.prover ? finding.worth : -finding.worth);
    if (gainer == study->position.turn || !study->has_move)
        study->move = finding.move;
    study->has_move = true;
    if (trial.horizon != NO_HORIZON && trial.horizon > study->horizon)
        study->horizon = trial.horizon;
    return true;
}

static bool try_soonest_win(struct study *study, enum side side)
{
    return most(study, side) > WORTH_COUNTED &&
           attempt(study, (struct trial){side, most(study, side), NO_HORIZON});
}

static void decide_finite(struct study *study)
{
    struct inquiry *inquiry = study->inquiry;
    const enum side mover = study->position.turn;
    for (uint64_t nodes = FIRST_ROUND_NODES; !study_knows(study, mover) && !inquiry->spent;
         nodes *= 2) {
        inquiry_allow(inquiry, nodes < LONG_ROUND_NODES ? nodes : nodes / SHORT_WINS_SHARE);
        for (bool going = true; going && !study_knows(study, mover);) {
            const bool white = most(study, SIDE_WHITE) > most(study, SIDE_BLACK);
            going = try_soonest_win(study, white ? SIDE_WHITE : SIDE_BLACK);
        }
        inquiry_allow(inquiry, nodes);
        attempt(study, (struct trial){mover, WORTH_WIN, NO_HORIZON});
    }
}

/* Where play can go on for ever, failing to find a win proves nothing. So each win is argued from
 * both ends, ever deeper: that one side forces it, and that the other holds the draw. */
static void decide_endless(struct study *study, const bool wanted[SIDES])
{
    for (int horizon = 0; horizon <= MAX_HORIZON && !study->inquiry->spent; horizon++) {
        for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
            if (wanted[side] && !attempt(study, (struct trial){side, WORTH_WIN, horizon}))
                attempt(study, (struct trial){side_other(side), WORTH_DRAW, horizon});
    }
}

void study_decide(struct study *study, const bool wanted[SIDES])
{
    if (study->inquiry->game->proof->finite)
        decide_finite(study);
    else
        decide_endless(study, wanted);
}

void study_count_up(struct study *study, enum side side, int target)
{
    while (most(study, side) >= target && most(study, side) > least(study, side) &&
           try_soonest_win(study, side))
        continue;
}

void study_shorten(struct study *study, enum side winner, uint64_t nodes)
{
    inquiry_allow(study->inquiry, nodes);
    /* A win that ends in a table with no lengths first needs a way to a table that has them. */
    for (int horizon = 0; horizon <= MAX_HORIZON && !inquiry_is_exhausted(study->inquiry);
         horizon++)
        if (attempt(study, (struct trial){winner, WORTH_COUNTED, horizon}))
            break;
    study_count_up(study, winner, WORTH_COUNTED);
}
