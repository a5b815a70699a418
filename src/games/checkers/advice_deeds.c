/* What a move of checkers does, for better and for worse. */
#include "core/game.h"
#include "core/notation.h"
#include "games/checkers/advice.h"

#include <stdlib.h>

#define HEART (CHECKERS_DARK & UINT64_C(0x0000003c3c000000)) /* 14, 15, 18 and 19 */
#define EDGES UINT64_C(0x8181818181818181)
#define SINGLE_CORNERS UINT64_C(0x8000000000000001)

enum {
    FRONT_ROW = 3, /* from here on a man is out in front of its army */
    NEAR = 3       /* steps, within which a king troubles a piece */
};

static uint64_t ahead(enum side side, uint64_t squares)
{
    return CHECKERS_DARK &
           (side == SIDE_WHITE ? squares << 7 | squares << 9 : squares >> 7 | squares >> 9);
}

static const char *piece_noun(const struct position *position, int square)
{
    return bits_has(position->kings, square) ? "king" : "man";
}

/* The mover's man out in front whose jump would land on `square`, or -1. */
static int man_backed(const struct deeds *deeds, int square)
{
    const struct position *position = &deeds->after;
    const enum side side = deeds->before.turn;
    uint64_t men = ahead(side, bit(square)) & position->pieces[side] & ~position->kings & ~EDGES &
                   ~bit(deeds->move.to);
    while (men != 0) {
        const int man = bits_pop(&men);
        const uint64_t origin = bit(2 * man - square);
        const uint64_t enemies = position->pieces[side_other(side)];
        const uint64_t reach = enemies | ahead(side_other(side), enemies);
        if (rows_advanced(position, side, man) >= FRONT_ROW - 1 &&
            (origin & reach & ~position->pieces[side]) != 0)
            return man;
    }
    return -1;
}

static void describe_support(struct deeds *deeds)
{
    const int backed = man_backed(deeds, deeds->move.to);
    const int left = man_backed(deeds, deeds->move.from);
    if (backed >= 0)
        deed_add(&deeds->merits, MOTIVE_SUPPORT,
                 "backs up the man on %s, so that it cannot be jumped from %s",
                 square_name(deeds->game, backed).text,
                 square_name(deeds->game, 2 * backed - deeds->move.to).text);
    if (left >= 0)
        deed_add(&deeds->flaws, MOTIVE_SUPPORT, "leaves a gap behind the man on %s",
                 square_name(deeds->game, left).text);
}

static void describe_runs(struct deeds *deeds)
{
    const struct game *game = deeds->game;
    const enum side other = deeds->after.turn;
    const struct position passed = position_passed(&deeds->before);
    const int before = advice_runner(game, &passed, other);
    const int after = advice_runner(game, &deeds->after, other);
    if (game->advice->run_length(&deeds->after, deeds->move.to) > 0)
        deed_add(&deeds->merits, MOTIVE_RUNNER, "runs for a king, and nothing can stop that man");
    if (deeds->move.captures > 0 || checkers_jumpers(&deeds->after, other) != 0)
        return;
    if (before >= 0 && after < 0 && checkers_jumpers(&passed, other) == 0)
        deed_add(&deeds->merits, MOTIVE_RUNNER, "denies %s's man on %s a free run to a king",
                 side_title(other), square_name(game, before).text);
    if (before < 0 && after >= 0)
        deed_add(&deeds->flaws, MOTIVE_RUNNER, "gives %s's man on %s a free run to a king",
                 side_title(other), square_name(game, after).text);
}

static void describe_advance(struct deeds *deeds)
{
    const struct position *after = &deeds->after;
    const enum side side = deeds->before.turn;
    if (rows_advanced(after, side, deeds->move.to) <= FRONT_ROW)
        return;
    uint64_t reach = bit(deeds->move.to);
    for (int row = FRONT_ROW; row < BOARD_WIDTH; row++)
        reach |= ahead(side, reach) & checkers_empty(after);
    const uint64_t goals = reach & checkers_crowning_row(side) & checkers_empty(after);
    if (goals != 0)
        deed_add(&deeds->merits, MOTIVE_ADVANCE, "heads for a king: %s's back row is open on %s",
                 side_title(after->turn), square_name(deeds->game, bits_first(goals)).text);
}

static int king_steps(int from, int to)
{
    const int files = abs(square_file(from) - square_file(to));
    const int ranks = abs(square_rank(from) - square_rank(to));
    return files > ranks ? files : ranks;
}

/* The enemy piece that is nearest to a square. There is one. */
static int nearest_enemy(const struct deeds *deeds, int square)
{
    uint64_t rest = deeds->after.pieces[deeds->after.turn];
    int nearest = bits_pop(&rest);
    while (rest != 0) {
        const int enemy = bits_pop(&rest);
        if (king_steps(square, enemy) < king_steps(square, nearest))
            nearest = enemy;
    }
    return nearest;
}

static void describe_king(struct deeds *deeds)
{
    const struct move move = deeds->move;
    const enum side side = deeds->before.turn;
    const int prey = nearest_enemy(deeds, move.to);
    const int steps = king_steps(move.to, prey);
    const bool hunts = position_lead(&deeds->after, side) > 0 ||
                       (!bits_has(deeds->after.kings, prey) && steps <= NEAR);
    if (hunts && steps < king_steps(move.from, nearest_enemy(deeds, move.from)))
        deed_add(&deeds->merits, MOTIVE_PURSUIT,
                 "closes in on %s's %s on %s, to take its room away", side_title(deeds->after.turn),
                 piece_noun(&deeds->after, prey), square_name(deeds->game, prey).text);
    if (bits_has(checkers_crowning_row(side), move.from))
        deed_add(&deeds->merits, MOTIVE_DEVELOPMENT, "brings the king off the far row, into play");
}

static void describe_centre(struct deeds *deeds)
{
    const uint64_t from = bit(deeds->move.from);
    const uint64_t to = bit(deeds->move.to);
    const char *noun = piece_noun(&deeds->before, deeds->move.from);
    if (((to & CHECKERS_CENTRE) && !(from & CHECKERS_CENTRE)) || ((to & HEART) && !(from & HEART)))
        deed_add(&deeds->merits, MOTIVE_CENTRE,
                 "puts a %s in the centre, from where it can reach either side", noun);
    else if ((from & EDGES & ~SINGLE_CORNERS) && !(to & EDGES))
        deed_add(&deeds->merits, MOTIVE_CENTRE,
                 "brings a %s in from the edge, where it had half the moves", noun);
    if ((to & EDGES) && !(from & EDGES) &&
        !material_crowns(deeds->game, &deeds->before, deeds->move))
        deed_add(&deeds->flaws, MOTIVE_CENTRE, "puts a %s on the edge, where it has half the moves",
                 noun);
}

/* The back row keeps men from crowning, so it matters while the other side has some. */
static void describe_back_row(struct deeds *deeds)
{
    const struct position *before = &deeds->before;
    const enum side other = deeds->after.turn;
    const uint64_t guards = checkers_crowning_row(other) & before->pieces[before->turn];
    const int from = deeds->move.from;
    if ((deeds->after.pieces[other] & ~before->kings) == 0)
        return;
    if (bits_has(guards & SINGLE_CORNERS, from) && bits_several(guards))
        deed_add(&deeds->merits, MOTIVE_DEVELOPMENT,
                 "brings out the corner man, the one that the back row needs least");
    else if (bits_has(guards, from))
        deed_add(&deeds->flaws, MOTIVE_BACK_ROW, "opens the back row on %s, where %s could crown",
                 square_name(deeds->game, from).text, side_title(other));
    else if (bits_several(guards) && rows_advanced(before, before->turn, from) == 1)
        deed_add(&deeds->merits, MOTIVE_DEVELOPMENT,
                 "brings up a spare man, so that the back row can stay at home");
}

void checkers_describe(struct deeds *deeds)
{
    if (deeds->after.pieces[deeds->after.turn] == 0)
        return;
    const bool king = bits_has(deeds->before.kings, deeds->move.from);
    describe_runs(deeds);
    describe_support(deeds);
    if (king)
        describe_king(deeds);
    else
        describe_advance(deeds);
    describe_centre(deeds);
    if (!king)
        describe_back_row(deeds);
}
