/* What the coach can say of checkers: of a position, of a move, and in general. */
#include "core/advice.h"
#include "core/game.h"
#include "core/notation.h"
#include "games/checkers/checkers.h"

#define CENTRE (CHECKERS_DARK & UINT64_C(0x00003c3c3c3c0000))

/* ---- What matters in a position ---- */

#define WHITE_HALF UINT64_C(0x00000000ffffffff)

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
    const int rows = BOARD_WIDTH - 1 - rows_advanced(position, side, square);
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
    const uint64_t own = proposals->position->pieces[side] & CENTRE;
    const int others = bits_count(proposals->position->pieces[side_other(side)] & CENTRE);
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

/* ---- What a move does, for better and for worse ---- */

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
static int man_backed(const struct aspects *aspects, int square)
{
    const struct position *position = &aspects->after;
    const enum side side = aspects->before.turn;
    uint64_t men = ahead(side, bit(square)) & position->pieces[side] & ~position->kings & ~EDGES &
                   ~bit(aspects->move.to);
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

static void describe_support(struct aspects *aspects)
{
    const int backed = man_backed(aspects, aspects->move.to);
    const int left = man_backed(aspects, aspects->move.from);
    if (backed >= 0)
        aspect_add(&aspects->merits, MOTIVE_SUPPORT,
                   "backs up the man on %s, so that it cannot be jumped from %s",
                   square_name(aspects->game, backed).text,
                   square_name(aspects->game, 2 * backed - aspects->move.to).text);
    if (left >= 0)
        aspect_add_flaw(aspects, MOTIVE_SUPPORT, "leaves a gap behind the man on ", left, "");
}

static void describe_runs(struct aspects *aspects)
{
    const struct game *game = aspects->game;
    const enum side other = aspects->after.turn;
    const struct position passed = position_passed(&aspects->before);
    const int before = advice_runner(game, &passed, other);
    const int after = advice_runner(game, &aspects->after, other);
    if (game->advice->run_length(&aspects->after, aspects->move.to) > 0)
        aspect_add(&aspects->merits, MOTIVE_RUNNER,
                   "runs for a king, and nothing can stop that man");
    if (aspects->move.captures > 0 || checkers_jumpers(&aspects->after, other) != 0)
        return;
    if (before >= 0 && after < 0 && checkers_jumpers(&passed, other) == 0)
        aspect_add(&aspects->merits, MOTIVE_RUNNER, "denies %s's man on %s a free run to a king",
                   side_title(other), square_name(game, before).text);
}

static void describe_advance(struct aspects *aspects)
{
    const struct position *after = &aspects->after;
    const enum side side = aspects->before.turn;
    if (rows_advanced(after, side, aspects->move.to) <= FRONT_ROW)
        return;
    uint64_t reach = bit(aspects->move.to);
    for (int row = FRONT_ROW; row < BOARD_WIDTH; row++)
        reach |= ahead(side, reach) & checkers_empty(after);
    const uint64_t goals = reach & checkers_crowning_row(side) & checkers_empty(after);
    if (goals != 0)
        aspect_add(&aspects->merits, MOTIVE_ADVANCE,
                   "heads for a king, since %s's back row is open on %s", side_title(after->turn),
                   square_name(aspects->game, bits_first(goals)).text);
}

static void describe_king(struct aspects *aspects)
{
    const struct move move = aspects->move;
    const enum side side = aspects->before.turn;
    const uint64_t enemies = aspects->after.pieces[aspects->after.turn];
    const int prey = checkers_nearest(enemies, move.to);
    const int steps = checkers_distance(move.to, prey);
    const bool hunts = position_lead(&aspects->after, side) > 0 ||
                       (!bits_has(aspects->after.kings, prey) && steps <= NEAR);
    if (hunts && steps < checkers_distance(move.from, checkers_nearest(enemies, move.from)))
        aspect_add(&aspects->merits, MOTIVE_PURSUIT,
                   "closes in on %s's %s on %s, to take its room away",
                   side_title(aspects->after.turn), piece_noun(&aspects->after, prey),
                   square_name(aspects->game, prey).text);
    if (bits_has(checkers_crowning_row(side), move.from))
        aspect_add(&aspects->merits, MOTIVE_DEVELOPMENT,
                   "brings the king off the far row, into play");
}

static void describe_centre(struct aspects *aspects)
{
    const uint64_t from = bit(aspects->move.from);
    const uint64_t to = bit(aspects->move.to);
    const char *noun = piece_noun(&aspects->before, aspects->move.from);
    if (((to & CENTRE) && !(from & CENTRE)) || ((to & HEART) && !(from & HEART)))
        aspect_add(&aspects->merits, MOTIVE_CENTRE,
                   "puts a %s in the centre, from where it can reach either side", noun);
    else if ((from & EDGES & ~SINGLE_CORNERS) && !(to & EDGES))
        aspect_add(&aspects->merits, MOTIVE_CENTRE,
                   "brings a %s in from the edge, where it had half the moves", noun);
}

/* The back row keeps men from crowning, so it matters while the other side has some. */
static void describe_back_row(struct aspects *aspects)
{
    const struct position *before = &aspects->before;
    const enum side other = aspects->after.turn;
    const uint64_t guards = checkers_crowning_row(other) & before->pieces[before->turn];
    const int from = aspects->move.from;
    if ((aspects->after.pieces[other] & ~before->kings) == 0)
        return;
    if (bits_has(guards & SINGLE_CORNERS, from) && bits_several(guards))
        aspect_add(&aspects->merits, MOTIVE_DEVELOPMENT,
                   "brings out the corner man, the one that the back row needs least");
    else if (bits_has(guards, from))
        aspect_add_flaw(aspects, MOTIVE_BACK_ROW, "opens the back row on ", from, "");
    else if (bits_several(guards) && rows_advanced(before, before->turn, from) == 1)
        aspect_add(&aspects->merits, MOTIVE_DEVELOPMENT,
                   "brings up a spare man, so that the back row can stay at home");
}

static void describe(struct aspects *aspects)
{
    if (aspects->after.pieces[aspects->after.turn] == 0)
        return;
    const bool king = bits_has(aspects->before.kings, aspects->move.from);
    describe_runs(aspects);
    describe_support(aspects);
    if (king)
        describe_king(aspects);
    else
        describe_advance(aspects);
    describe_centre(aspects);
    if (!king)
        describe_back_row(aspects);
}

/* ---- Tips ---- */

static const struct tip tips[] = {
    {"back row", "B:W29,30,31,32:B18,23", "29 30 31 32",
     "A man is crowned, and becomes a king, on\n"
     "the other side's back row. While yours\n"
     "stays filled, no enemy man can crown.\n"
     "Move the other men first."},
    {"centre", "W:W18,21:B1,4", "18 21",
     "The centre is the eight dark squares in\n"
     "the middle. A man there has two ways to\n"
     "go, like 18, and can reach either side\n"
     "of the board. One on the edge, like 21,\n"
     "has only one."},
    {"shot", "B:W19,20,29:B4,8,11,12", "11 16",
     "Capturing is compulsory, so you can\n"
     "steer the other side. In a shot you give\n"
     "a piece so that the capture walks into a\n"
     "jump of two. Here 11-16 20x11 8x15x24\n"
     "gives one man and takes two. A piece\n"
     "given for any other gain is a sacrifice."},
    {"trade", "B:W22,30:B3,10,14", "14 18",
     "A trade, or exchange, gives one for one.\n"
     "When you are ahead, trade: three against\n"
     "two is hard work, but two against one is\n"
     "nearly always a win. Here Black can\n"
     "offer 14-18 22x15 10x19. When you are\n"
     "behind, keep the pieces on."},
    {"crowning", "W:W10,31:B4,12", "10 6 1",
     "A king moves backward too, and can hunt\n"
     "men from behind. A man that nothing can\n"
     "stop has a free run to crown, like 10\n"
     "here. Crowning first often decides a\n"
     "level game."},
    {"tempo", "B:W22:B14", "14 22",
     "Tempo is time, counted in moves. You may\n"
     "not pass, so the side that runs out of\n"
     "safe moves loses a piece. Here Black is\n"
     "to move, and both 14-17 and 14-18 are\n"
     "taken."},
    {"block", "B:W32:B28", "28 32",
     "A side that cannot move has lost, even\n"
     "with pieces left: that is a block. Black\n"
     "is to move here, and cannot. It happens\n"
     "most in the endgame, when few pieces are\n"
     "left. With very few, Backrank's endgame\n"
     "tables hold the exact result."},
    {0},
};

const struct game_advice checkers_advice = {
    .themes = 1U << THEME_SHOT | 1U << THEME_BLOCK | 1U << THEME_SACRIFICE | 1U << THEME_EXCHANGE |
              1U << THEME_TEMPO | 1U << THEME_CROWNING | 1U << THEME_ENDGAME,
    .endgame_pieces = 6,
    .tips = tips,
    .run_length = run_length,
    .propose = propose,
    .describe = describe,
};
