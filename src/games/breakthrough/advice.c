/* What matters in a position of Breakthrough. */
#include "games/breakthrough/advice.h"

#include "core/game.h"
#include "core/notation.h"

extern const struct tip breakthrough_tips[];

enum {
    FEW_WAITING_MOVES = 4
};

/* Floods forward over the squares that no defender could attack or block in time. */
static int run_length(const struct position *position, int square)
{
    const enum side side = position_owner(position, square);
    const enum side other = side_other(side);
    const uint64_t open = breakthrough_board(position) & ~position->pieces[side];
    const uint64_t goal = breakthrough_row(position, other, 0);
    uint64_t defenders = position->pieces[other];
    uint64_t runner = bit(square);
    for (int moves = 1; runner != 0; moves++) {
        if (moves > 1 || position->turn == other) {
            const uint64_t attacked = breakthrough_attacks(other, defenders);
            runner &= ~attacked;
            defenders |= attacked | breakthrough_ahead(other, defenders);
        }
        runner =
            (breakthrough_attacks(side, runner) | (breakthrough_ahead(side, runner) & ~defenders)) &
            open;
        if (runner & goal)
            return moves;
    }
    return 0;
}

/* Lists what the side could play onto these squares if it were its turn. */
static struct move_list moves_onto(const struct position *position, enum side side,
                                   uint64_t squares)
{
    const struct position turned = position_for(position, side);
    struct move_list list;
    breakthrough_generate_onto(&turned, squares, &list);
    return list;
}

static void propose_intruder(struct proposals *proposals, enum side side)
{
    const struct position *position = proposals->position;
    const enum side other = side_other(side);
    const uint64_t inside = position->pieces[side] & breakthrough_row(position, other, 1);
    if (inside == 0)
        return;
    struct sentence *words =
        &advice_propose(proposals, FINDING_THREAT, side, inside)->finding.words;
    sentence_add(words, "%s has %s on ", side_title(side),
                 bits_several(inside) ? "intruders" : "an intruder");
    sentence_add_squares(words, proposals->game, inside);
    sentence_add(words, ", one step from winning.");
    const struct move_list captures = moves_onto(position, other, inside);
    if (position->turn == other && captures.count > 0 && !bits_several(inside)) {
        sentence_add(words, " Only a capture stops it: ");
        sentence_add_choices(words, proposals->game, &captures);
        sentence_add(words, ".");
    }
}

static void propose_runner(struct proposals *proposals, enum side side)
{
    const int square = advice_runner(proposals->game, proposals->position, side);
    if (square < 0)
        return;
    struct proposal *proposal = advice_propose(proposals, FINDING_RUNNER, side, bit(square));
    struct sentence *words = &proposal->finding.words;
    proposal->trial = TRIAL_RACE;
    sentence_add(words, "%s has a runner on %s, which no defender can reach in time. It needs ",
                 side_title(side), square_name(proposals->game, square).text);
    sentence_add_count(words, run_length(proposals->position, square), "move");
    sentence_add(words, ".");
}

/* Has the coach try the side's capture on this square that comes out best. */
static void try_capture(const struct proposals *proposals, struct proposal *proposal,
                        enum side side, uint64_t squares)
{
    const struct position turned = position_for(proposals->position, side);
    const struct move_list captures = moves_onto(&turned, side, squares);
    int most = 0;
    for (int i = 0; i < captures.count; i++) {
        const int gain = material_after_move(proposals->game, &turned, captures.moves[i]);
        if (gain > most) {
            most = gain;
            proposal->trial = TRIAL_BONUS;
            proposal->move = captures.moves[i];
        }
    }
}

static void propose_hanging(struct proposals *proposals, enum side attacker)
{
    const struct position *position = proposals->position;
    const enum side side = side_other(attacker);
    const uint64_t hanging =
        position->pieces[side] & covered(position, attacker) & ~covered(position, side);
    if (hanging == 0)
        return;
    struct proposal *proposal = advice_propose(proposals, FINDING_HANGING, side, hanging);
    struct sentence *words = &proposal->finding.words;
    const bool several = bits_several(hanging);
    sentence_add(words, "%s's piece%s on ", side_title(side), several ? "s" : "");
    sentence_add_squares(words, proposals->game, hanging);
    sentence_add(words, " %s no defender.",
                 several ? "are attacked and have" : "is attacked and has");
    try_capture(proposals, proposal, attacker, hanging);
}

/* The contested square where the side does best: one with a defended piece on it, or else an empty
 * one in the other's half where it outnumbers the defenders. Returns -1 where there is none. */
static int contested_square(const struct position *position, enum side side)
{
    const enum side other = side_other(side);
    const uint64_t both = covered(position, side) & covered(position, other);
    const uint64_t held = both & position->pieces[other];
    uint64_t rest = held ? held : both & ~position_occupied(position) & own_half(position, other);
    int best = -1;
    /* Trades that gain nothing concern only the side that can start one now. */
    for (int most = held && position->turn == side ? -BOARD_WIDTH : 0; rest != 0;) {
        const int square = bits_pop(&rest);
        if (surplus(position, side, square) > most) {
            most = surplus(position, side, square);
            best = square;
        }
    }
    return best;
}

static void propose_exchange(struct proposals *proposals, enum side side)
{
    const struct position *position = proposals->position;
    const int square = contested_square(position, side);
    if (square < 0)
        return;
    struct proposal *proposal = advice_propose(proposals, FINDING_EXCHANGE, side, bit(square));
    struct sentence *words = &proposal->finding.words;
    sentence_add(words, "%s is contested: %s has ", square_name(proposals->game, square).text,
                 side_title(side));
    sentence_add_count(words, bits_count(attackers(position, side, square)), "attacker");
    sentence_add(words, " against ");
    sentence_add_count(words, bits_count(covering(position, side_other(side), bit(square))),
                       "defender");
    sentence_add(words, ".");
    try_capture(proposals, proposal, side, bit(square) & position_occupied(position));
}

/* Counts the side's moves that keep the home row, land out of attack and lose nothing, and adds
 * their pieces to `squares`. */
static int waiting_moves(const struct proposals *proposals, enum side side, uint64_t *squares)
{
    const struct position turned = position_for(proposals->position, side);
    const uint64_t calm = breakthrough_board(&turned) & ~position_occupied(&turned) &
                          ~covered(&turned, side_other(side));
    const struct move_list list = moves_onto(&turned, side, calm);
    int count = 0;
    for (int i = 0; i < list.count; i++) {
        if (!bits_has(breakthrough_row(&turned, side, 0), list.moves[i].from) &&
            material_after_move(proposals->game, &turned, list.moves[i]) >= 0) {
            *squares |= bit(list.moves[i].from);
            count++;
        }
    }
    return count;
}

/* Waiting moves matter once the fronts face each other and nothing is there to be taken. */
static void propose_tempo(struct proposals *proposals)
{
    const struct position *position = proposals->position;
    const enum side mover = position->turn;
    const struct position passed = position_passed(position);
    if ((covered(position, SIDE_WHITE) & covered(position, SIDE_BLACK)) == 0 ||
        material_at_stake(proposals->game, position) > 0 ||
        material_at_stake(proposals->game, &passed) > 0)
        return;
    uint64_t squares[SIDES] = {0};
    const int counts[SIDES] = {waiting_moves(proposals, SIDE_WHITE, &squares[SIDE_WHITE]),
                               waiting_moves(proposals, SIDE_BLACK, &squares[SIDE_BLACK])};
    const enum side side = counts[mover] <= counts[passed.turn] ? mover : passed.turn;
    if (counts[side] > FEW_WAITING_MOVES)
        return;
    struct sentence *words =
        &advice_propose(proposals, FINDING_TEMPO, side, squares[side])->finding.words;
    const int others = counts[side_other(side)];
    sentence_add(words, "Tempo counts: %s has ", side_title(side));
    sentence_add_count(words, counts[side], "safe waiting move");
    sentence_add(words, " to choose from, and %s has %s.", side_title(side_other(side)),
                 others > 0 ? sentence_number(others) : "none");
}

static void propose_wing(struct proposals *proposals, enum side side, int first)
{
    const struct position *position = proposals->position;
    const int width = wing_width(position);
    const uint64_t wing = wing_squares(position, first) & own_half(position, side);
    if (width == 0 || (wing & position->pieces[side]) != 0)
        return;
    const uint64_t road = wing & breakthrough_row(position, side, 0);
    sentence_add(&advice_propose(proposals, FINDING_WING, side, road)->finding.words,
                 "%s's wing is open: it has no piece on files %c to %c in its own half.",
                 side_title(side), 'a' + first, 'a' + first + width - 1);
}

static void propose_home_row(struct proposals *proposals, enum side side)
{
    const struct position *position = proposals->position;
    const uint64_t home = breakthrough_row(position, side, 0) & breakthrough_board(position);
    const uint64_t guards = home & position->pieces[side];
    const uint64_t open = unguarded(position, side);
    const uint64_t squares = open ? open : home & middle_files(position) & ~guards;
    if (squares == 0)
        return;
    struct sentence *words =
        &advice_propose(proposals, FINDING_HOME_ROW, side, guards ? squares : home)->finding.words;
    if (guards == 0) {
        sentence_add(words, "%s has no guard left on its home row.", side_title(side));
        return;
    }
    sentence_add(words, "%s's home row has a gap%s ", side_title(side),
                 open ? ": no guard could take an intruder on" : " in the middle, on");
    sentence_add_squares(words, proposals->game, squares);
    sentence_add(words, ".");
}

static void propose_for(struct proposals *proposals, enum side side)
{
    propose_intruder(proposals, side);
    propose_runner(proposals, side);
    propose_hanging(proposals, side);
    propose_exchange(proposals, side);
    propose_wing(proposals, side, 0);
    propose_wing(proposals, side, proposals->position->files - wing_width(proposals->position));
    propose_home_row(proposals, side);
}

static void propose(struct proposals *proposals)
{
    propose_for(proposals, proposals->position->turn);
    propose_for(proposals, side_other(proposals->position->turn));
    propose_tempo(proposals);
}

const struct game_advice breakthrough_advice = {
    .themes = 1U << THEME_SACRIFICE | 1U << THEME_EXCHANGE | 1U << THEME_TEMPO | 1U << THEME_WING |
              1U << THEME_RUNNER | 1U << THEME_ENDGAME,
    .endgame_pieces = 12,
    .tips = breakthrough_tips,
    .run_length = run_length,
    .propose = propose,
    .describe = breakthrough_describe,
};
