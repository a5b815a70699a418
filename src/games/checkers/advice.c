/* What matters in a position of checkers. */
#include "games/checkers/advice.h"

#include "core/game.h"
#include "core/notation.h"

#define WHITE_HALF UINT64_C(0x00000000ffffffff)

extern const struct tip checkers_tips[];

enum {
    LONGEST_RUN = 4,  /* moves */
    CENTRE_MARGIN = 2 /* the pieces by which a side that holds the centre leads there */
};

/* Whether the man crowns by moving alone, with nothing lost on the way, against every reply. */
static bool runs_free(const struct position *position, enum side side, int square)
{
    if (bits_has(position->kings, square))
        return true;
    const bool running = position->turn == side;
    struct move_list list;
    checkers_generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct move move = list.moves[i];
        if (running && move.from != square)
            continue;
        if (move.captures > 0)
            return false;
        struct position after;
        checkers_play(position, move, &after);
        if (runs_free(&after, side, running ? move.to : square) == running)
            return running;
    }
    return !running && list.count > 0;
}

static int run_length(const struct position *position, int square)
{
    const enum side side = position_owner(position, square);
    const int rows =
        side == SIDE_WHITE ? BOARD_WIDTH - 1 - square_rank(square) : square_rank(square);
    if (bits_has(position->kings, square) || rows > LONGEST_RUN)
        return 0;
    return runs_free(position, side, square) ? rows : 0;
}

static void propose_capture(struct proposals *proposals, const struct move_list *captures)
{
    const struct position *position = proposals->position;
    uint64_t squares = 0;
    for (int i = 0; i < captures->count; i++)
        squares |= bit(captures->moves[i].from) |
                   material_taken(proposals->game, position, captures->moves[i]);
    struct sentence *words =
        &advice_propose(proposals, FINDING_CAPTURE, position->turn, squares)->finding.words;
    sentence_add(words, "%s must capture: ", side_title(position->turn));
    sentence_add_choices(words, proposals->game, captures);
    sentence_add(words, ".");
}

/* Any move that compels a capture may begin a shot, and any capture out of turn is a threat. */
static void propose_blows(struct proposals *proposals, enum side side)
{
    const struct position turned = position_for(proposals->position, side);
    const bool to_move = side == proposals->position->turn;
    struct move_list list;
    checkers_generate(&turned, &list);
    for (int i = 0; i < list.count; i++) {
        const struct move move = list.moves[i];
        const struct position after = game_after(proposals->game, &turned, move);
        const bool threat = move.captures > 0 && !to_move;
        const bool offers = checkers_jumpers(&after, after.turn) != 0 &&
                            (move.captures == 0 || material_at_stake(proposals->game, &after) < 0);
        if (!threat && !offers)
            continue;
        const uint64_t squares =
            threat ? material_taken(proposals->game, &turned, move) : bit(move.to);
        struct proposal *proposal = advice_propose(
            proposals, threat ? FINDING_THREAT : FINDING_SHOT, side, bit(move.from) | squares);
        proposal->trial = TRIAL_GAIN;
        proposal->move = move;
        sentence_add(&proposal->finding.words, "%s %s a %s.", side_title(side),
                     to_move ? "has" : "threatens", threat ? "capture" : "shot");
    }
}

static void propose_runner(struct proposals *proposals, enum side side)
{
    const int square = advice_runner(proposals->game, proposals->position, side);
    if (square < 0)
        return;
    struct sentence *words =
        &advice_propose(proposals, FINDING_RUNNER, side, bit(square))->finding.words;
    sentence_add(words, "%s's man on %s has a free run to crown, in ", side_title(side),
                 square_name(proposals->game, square).text);
    sentence_add_count(words, run_length(proposals->position, square), "move");
    sentence_add(words, ".");
}

/* The squares of the side's crowning row that its men in the other half are heading for. */
static uint64_t crowning_goals(const struct position *position, enum side side)
{
    const uint64_t far_half = side == SIDE_WHITE ? ~WHITE_HALF : WHITE_HALF;
    uint64_t reach = position->pieces[side] & ~position->kings & far_half;
    for (int row = 1; row < BOARD_WIDTH / 2; row++)
        reach |= CHECKERS_DARK &
                 (side == SIDE_WHITE ? reach << 7 | reach << 9 : reach >> 7 | reach >> 9);
    return reach & checkers_crowning_row(side);
}

/* The back row matters once an enemy man has crossed the middle, and until one runs free. */
static void propose_back_row(struct proposals *proposals, enum side side)
{
    const struct position *position = proposals->position;
    const enum side other = side_other(side);
    const uint64_t row = checkers_crowning_row(other) & CHECKERS_DARK;
    const uint64_t goals = crowning_goals(position, other);
    const uint64_t open = goals & ~position_occupied(position);
    if (goals != 0 && (row & ~position->pieces[side]) == 0) {
        sentence_add(&advice_propose(proposals, FINDING_BACK_ROW, side, row)->finding.words,
                     "While %s's back row stays filled, %s cannot crown a man.", side_title(side),
                     side_title(other));
    } else if (open != 0 && advice_runner(proposals->game, position, other) < 0) {
        struct sentence *words =
            &advice_propose(proposals, FINDING_BACK_ROW, side, open)->finding.words;
        sentence_add(words, "%s's back row is open on ", side_title(side));
        sentence_add_squares(words, proposals->game, open);
        sentence_add(words, ", where %s may try to crown.", side_title(other));
    }
}

static void propose_centre(struct proposals *proposals, enum side side)
{
    const uint64_t own = proposals->position->pieces[side] & CHECKERS_CENTRE;
    const int others = bits_count(proposals->position->pieces[side_other(side)] & CHECKERS_CENTRE);
    if (bits_count(own) < others + CENTRE_MARGIN)
        return;
    struct sentence *words = &advice_propose(proposals, FINDING_CENTRE, side, own)->finding.words;
    sentence_add(words, "%s holds the centre, with ", side_title(side));
    sentence_add_count(words, bits_count(own),
                       sentence_piece_noun(proposals->game, proposals->position));
    sentence_add(words, " there against %s.", others > 0 ? sentence_number(others) : "none");
}

static void propose_trade(struct proposals *proposals, enum side side)
{
    const struct position *position = proposals->position;
    const int lead = position_lead(position, side);
    const int at_stake = material_at_stake(proposals->game, position);
    if (lead <= 0 || lead + (position->turn == side ? at_stake : -at_stake) <= 0)
        return;
    struct proposal *proposal = advice_propose(proposals, FINDING_TRADE, side, 0);
    struct sentence *words = &proposal->finding.words;
    proposal->trial = TRIAL_AHEAD;
    sentence_add(words, "%s is ", side_title(side));
    sentence_add_count(words, lead, sentence_piece_noun(proposals->game, position));
    sentence_add(words, " ahead, and should look for even trades.");
}

static void propose_for(struct proposals *proposals, enum side side, bool calm)
{
    if (calm || side == proposals->position->turn)
        propose_blows(proposals, side);
    if (calm) {
        propose_runner(proposals, side);
        propose_centre(proposals, side);
    }
    propose_back_row(proposals, side);
    propose_trade(proposals, side);
}

static void propose(struct proposals *proposals)
{
    struct move_list captures;
    material_captures(proposals->game, proposals->position, &captures);
    if (captures.count > 0)
        propose_capture(proposals, &captures);
    propose_for(proposals, proposals->position->turn, captures.count == 0);
    propose_for(proposals, side_other(proposals->position->turn), captures.count == 0);
}

const struct game_advice checkers_advice = {
    .themes = 1U << THEME_SHOT | 1U << THEME_BLOCK | 1U << THEME_SACRIFICE | 1U << THEME_EXCHANGE |
              1U << THEME_TEMPO | 1U << THEME_CROWNING | 1U << THEME_ENDGAME,
    .endgame_pieces = 6,
    .tips = checkers_tips,
    .run_length = run_length,
    .propose = propose,
    .describe = checkers_describe,
};
