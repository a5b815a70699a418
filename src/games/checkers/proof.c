/* Without its tables, checkers knows only when the game is over. */
#include "core/proof.h"
#include "games/checkers/checkers.h"

enum {
    PIECE_WORTH = 100,
    KING_BONUS = 30,
    STEPPER_WORTH = 4
};

static struct proof_outlook look(const struct position *position)
{
    const enum side mover = position->turn;
    if (!checkers_steppers(position, mover) && !checkers_jumpers(position, mover))
        return (struct proof_outlook){.value = position->pieces[side_other(mover)] ? VALUE_LOSS
                                                                                   : VALUE_WIN};
    if (!position->pieces[side_other(mover)])
        return (struct proof_outlook){.value = VALUE_WIN};
    return (struct proof_outlook){
        .soonest = {1 + (mover != SIDE_WHITE), 1 + (mover != SIDE_BLACK)}};
}

static int worth(const struct position *position, enum side side)
{
    const uint64_t pieces = position->pieces[side];
    return PIECE_WORTH * bits_count(pieces) + KING_BONUS * bits_count(pieces & position->kings);
}

static int guess(const struct position *position)
{
    const enum side mover = position->turn;
    const int balance = worth(position, mover) - worth(position, side_other(mover));
    if (checkers_jumpers(position, mover))
        return balance + PIECE_WORTH / 2;
    return balance + STEPPER_WORTH * bits_count(checkers_steppers(position, mover));
}

const struct game_proof checkers_proof = {.look = look, .guess = guess, .moves = checkers_generate};
