/* What the coach can say of Breakthrough: of a position, of a move, and in general. */
#include "core/advice.h"
#include "core/game.h"
#include "core/notation.h"
#include "games/breakthrough/breakthrough.h"

/* ---- Who bears on which square ---- */

/* The side's pieces that could take on these squares. */
static uint64_t covering(const struct position *position, enum side side, uint64_t squares)
{
    return position->pieces[side] & breakthrough_attacks(side_other(side), squares);
}

static uint64_t covered(const struct position *position, enum side side)
{
    return breakthrough_attacks(side, position->pieces[side]) & breakthrough_board(position);
}

static uint64_t own_half(const struct position *position, enum side side)
{
    uint64_t half = 0;
    for (int row = 0; row < position->ranks / 2; row++)
        half |= breakthrough_row(position, side, row);
    return half;
}

/* The pieces that could take on a square, as the lessons count them. */
struct count {
    int attackers;
    int defenders;
};

/* The count on a square for a piece of the side: the one that stands there, or else one that steps
 * there, and so may be a defender no longer. The defenders are -1 where none can get there. */
static struct count count_on(const struct position *position, enum side side, int square)
{
    const int behind = bits_count(covering(position, side, bit(square)));
    const bool keeps_all = (position->pieces[side] &
                            (bit(square) | breakthrough_ahead(side_other(side), bit(square)))) != 0;
    return (struct count){bits_count(covering(position, side_other(side), bit(square))),
                          keeps_all ? behind : behind - 1};
}

/* Above 0 where the side wins the piece on a square, or can step onto an empty one and lose none.
 */
static int surplus(const struct position *position, enum side side, int square)
{
    const bool taking = bits_has(position->pieces[side_other(side)], square);
    const struct count count = count_on(position, taking ? side_other(side) : side, square);
    return taking ? count.attackers - count.defenders : count.defenders + 1 - count.attackers;
}

/* Adds "two attackers against one defender", or for a piece that is to step there, the defenders
 * first. */
static void add_count(struct sentence *words, struct count count, bool stepping)
{
    sentence_add_count(words, stepping ? count.defenders : count.attackers,
                       stepping ? "defender" : "attacker");
    sentence_add(words, " against ");
    sentence_add_count(words, stepping ? count.attackers : count.defenders,
                       stepping ? "attacker" : "defender");
}

static uint64_t middle_files(const struct position *position)
{
    return file_squares((position->files - 1) / 2) | file_squares(position->files / 2);
}

/* How many files a wing has on this board, or 0 where it is too narrow for wings. */
static int wing_width(const struct position *position)
{
    const int width = position->files * 3 / BOARD_WIDTH;
    return width > 1 ? width : 0;
}

static uint64_t wing_squares(const struct position *position, int first_file)
{
    return ((bit(wing_width(position)) - 1) << first_file) * file_squares(0);
}

/* The squares in front of the side's home row on which no guard could take an intruder. */
static uint64_t unguarded(const struct position *position, enum side side)
{
    const uint64_t home = breakthrough_row(position, side, 0) & breakthrough_board(position);
    return breakthrough_ahead(side, home) &
           ~breakthrough_attacks(side, home & position->pieces[side]);
}

/* ---- What matters in a position ---- */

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
    const struct square_name name = square_name(proposals->game, square);
    const bool held = bits_has(position_occupied(position), square);
    if (held)
        sentence_add(words, "%s is contested: %s has ", name.text, side_title(side));
    else
        sentence_add(words, "%s can step to %s, where a piece would have ", side_title(side),
                     name.text);
    add_count(words, count_on(position, held ? side_other(side) : side, square), !held);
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

/* ---- What a move does, for better and for worse ---- */

static struct square_name name_first(const struct aspects *aspects, uint64_t squares)
{
    return square_name(aspects->game, bits_first(squares));
}

static uint64_t edges(const struct position *position)
{
    return file_squares(0) | file_squares(position->files - 1);
}

/* The mover's pieces that have left its first two rows, other than the one that moved. */
static uint64_t front_pieces(const struct aspects *aspects)
{
    const struct position *after = &aspects->after;
    const enum side side = aspects->before.turn;
    return after->pieces[side] & ~bit(aspects->move.to) &
           ~(breakthrough_row(after, side, 0) | breakthrough_row(after, side, 1));
}

static void describe_runners(struct aspects *aspects)
{
    const enum side other = aspects->after.turn;
    const struct position passed = position_passed(&aspects->before);
    const int before = advice_runner(aspects->game, &passed, other);
    const int after = advice_runner(aspects->game, &aspects->after, other);
    if (before >= 0 && after < 0)
        aspect_add(&aspects->merits, MOTIVE_RUNNER, "keeps %s's piece on %s from running through",
                   side_title(other), square_name(aspects->game, before).text);
}

/* Whether the move turns the count on a square that both sides bear on. */
static void describe_count(struct aspects *aspects, int square)
{
    const struct position *before = &aspects->before;
    const struct position *after = &aspects->after;
    const enum side side = before->turn;
    const enum side other = after->turn;
    const struct square_name name = square_name(aspects->game, square);
    const bool attacks = bits_has(breakthrough_attacks(side, bit(aspects->move.to)), square);
    const bool own = bits_has(after->pieces[side], square);
    const bool theirs = bits_has(after->pieces[other], square);
    struct sentence count = {0};
    if (attacks && !theirs && surplus(before, other, square) > 0 &&
        surplus(after, other, square) <= 0 && bits_has(own_half(after, side), square)) {
        aspect_add(&aspects->merits, MOTIVE_DEFENCE,
                   own ? "defends %s, where %s's attackers outnumbered the defenders"
                       : "attacks %s, so that a %s piece that steps there has too few defenders",
                   name.text, side_title(other));
    } else if (!own && covering(after, other, bit(square)) != 0 && (attacks || !theirs) &&
               surplus(before, side, square) <= 0 && surplus(after, side, square) > 0) {
        add_count(&count, count_on(after, theirs ? other : side, square), !theirs);
        aspect_add(&aspects->merits, theirs ? MOTIVE_EXCHANGE : MOTIVE_PREPARATION,
                   theirs ? "attacks %s, which makes it %s"
                          : "prepares a step to %s, where a piece would now have %s",
                   name.text, count.text);
    }
}

static void describe_support(struct aspects *aspects)
{
    const enum side side = aspects->before.turn;
    const uint64_t before = covered(&aspects->before, side);
    const uint64_t after = covered(&aspects->after, side);
    const uint64_t helped = front_pieces(aspects) & after & ~before;
    const uint64_t left = front_pieces(aspects) & before & ~after;
    const uint64_t alone = bit(aspects->move.to) & ~after & ~own_half(&aspects->after, side);
    if (helped != 0 && left == 0)
        aspect_add(&aspects->merits, MOTIVE_SUPPORT, "defends %s, which had no defender",
                   name_first(aspects, helped).text);
    if (alone != 0 && aspects->move.captures == 0)
        aspect_add_flaw(aspects, MOTIVE_SUPPORT, "goes to ", aspects->move.to, " with no defender");
    if (left != 0)
        aspect_add_flaw(aspects, MOTIVE_SUPPORT, "leaves ", bits_first(left), " with no defender");
}

static void describe_wing(struct aspects *aspects, int first)
{
    const struct position *before = &aspects->before;
    const enum side side = before->turn;
    const enum side other = aspects->after.turn;
    const uint64_t wing = wing_squares(before, first);
    const int own = bits_count(wing & before->pieces[side]);
    const int theirs = bits_count(wing & before->pieces[other]);
    const int last = first + wing_width(before) - 1;
    if (!bits_has(wing, aspects->move.to))
        return;
    if (!bits_has(wing, aspects->move.from) && theirs > own)
        aspect_add(&aspects->merits, MOTIVE_WING,
                   "brings help to files %c to %c, where %s had %s against %s", 'a' + first,
                   'a' + last, side_title(other), sentence_number(theirs),
                   own > 0 ? sentence_number(own) : "none");
    const int now = bits_count(wing & aspects->after.pieces[side]);
    if (now > theirs && !bits_has(own_half(before, side), aspects->move.to))
        aspect_add(&aspects->merits, MOTIVE_WING,
                   "advances on files %c to %c, where %s has more pieces: %s against %s",
                   'a' + first, 'a' + last, side_title(side), sentence_number(now),
                   theirs > 0 ? sentence_number(theirs) : "none");
}

static void describe_advance(struct aspects *aspects)
{
    const struct position *after = &aspects->after;
    const enum side side = aspects->before.turn;
    const uint64_t to = bit(aspects->move.to);
    const uint64_t defenders = covering(after, side, to);
    const uint64_t neighbours = breakthrough_beside(to) & front_pieces(aspects);
    if (defenders != 0 && (to & own_half(after, after->turn)) != 0)
        aspect_add(&aspects->merits, MOTIVE_ADVANCE,
                   "gains ground in %s's half, with %s to defend it", side_title(after->turn),
                   name_first(aspects, defenders).text);
    if (neighbours != 0)
        aspect_add(&aspects->merits, MOTIVE_PHALANX,
                   "lines up beside %s, so that each can defend the other's step forward",
                   name_first(aspects, neighbours).text);
}

static void describe_centre(struct aspects *aspects)
{
    const bool from_edge = bits_has(edges(&aspects->before), aspects->move.from);
    const bool to_edge = bits_has(edges(&aspects->before), aspects->move.to);
    if (from_edge && !to_edge)
        aspect_add(&aspects->merits, MOTIVE_CENTRE,
                   "brings a piece in from the edge, so that it attacks two squares and not one");
    const uint64_t middle = middle_files(&aspects->before);
    if (bits_has(middle, aspects->move.to) && !bits_has(middle, aspects->move.from))
        aspect_add(&aspects->merits, MOTIVE_CENTRE,
                   "brings a piece to the middle, from where it can help on either wing");
}

static void describe_home_row(struct aspects *aspects)
{
    const struct position *before = &aspects->before;
    const enum side side = before->turn;
    const int row = rows_advanced(before, side, aspects->move.from);
    const uint64_t opened = unguarded(&aspects->after, side) & ~unguarded(before, side);
    if (opened != 0)
        aspect_add_flaw(aspects, MOTIVE_HOME_ROW, "leaves no guard to take an intruder on ",
                        bits_first(opened), "");
    else if (row == 0 && !bits_has(middle_files(before), aspects->move.from))
        aspect_add(
            &aspects->merits, MOTIVE_DEVELOPMENT,
            "brings up a spare guard, while the others still cover the row in front of home");
    else if (row == 1 && (breakthrough_row(before, side, 0) & before->pieces[side]) != 0)
        aspect_add(&aspects->merits, MOTIVE_DEVELOPMENT,
                   "brings up a piece from the rear, and leaves the home row alone");
}

static void describe(struct aspects *aspects)
{
    const struct position *before = &aspects->before;
    if (breakthrough_is_over(&aspects->after))
        return;
    describe_runners(aspects);
    const uint64_t to = bit(aspects->move.to);
    uint64_t ahead = breakthrough_attacks(before->turn, to) | breakthrough_ahead(before->turn, to);
    for (ahead &= breakthrough_board(before); ahead != 0;)
        describe_count(aspects, bits_pop(&ahead));
    describe_support(aspects);
    describe_wing(aspects, 0);
    describe_wing(aspects, before->files - wing_width(before));
    describe_advance(aspects);
    describe_centre(aspects);
    describe_home_row(aspects);
}

/* ---- Tips ---- */

static const struct tip tips[] = {
    {"home row", "2pp1p2/4P3/8/8/8/8/8/2PPPP2 b", "d8 f8 e7",
     "An intruder is a piece one step from\n"
     "winning, and only a capture stops it.\n"
     "That is the job of the guards on your\n"
     "home row, the row nearest to you. Here\n"
     "d8 or f8 must take e7. Keep the guards\n"
     "back until late, the middle ones above\n"
     "all: a gap lets an intruder through."},
    {"support", "2pppp2/8/2p3p1/1P3P2/4P3/8/8/2PPPP2 b", "b5 f5 e4",
     "A piece attacks the two squares\n"
     "diagonally ahead of it. So a friend\n"
     "diagonally behind is a defender: it can\n"
     "take back. Here e4 defends f5, but b5 is\n"
     "alone, and c6xb5 wins it for nothing.\n"
     "Advance in groups."},
    {"exchange", "2pppp2/8/4p3/3p4/2P1P3/8/8/2PPPP2 w", "d5",
     "In an exchange, or trade, both sides\n"
     "take on one square. Before you start,\n"
     "count the attackers, which can take\n"
     "there, against the defenders. On\n"
     "the contested d5 White has two to one:\n"
     "c4xd5 e6xd5 e4xd5 wins a piece."},
    {"runner", "5pp1/8/8/1P6/8/8/8/4PP2 w", "b5",
     "A runner is a piece that no defender can\n"
     "reach in time, like b5 here. If both\n"
     "sides have one it is a race: count the\n"
     "moves. Look again after every trade,\n"
     "which may have opened a file, a column\n"
     "of the board."},
    {"tempo", "pppppppp/8/2p5/8/1PP5/8/7P/PPPPPPPP b", "c6 h2",
     "Tempo is time, counted in moves. When\n"
     "the fronts lock, whoever steps forward\n"
     "is taken. A safe waiting move loses\n"
     "nothing, lands out of attack and leaves\n"
     "the home row alone. White can wait with\n"
     "h2. Black cannot, and must give up c6 or\n"
     "move a guard."},
    {"wing", "4pppp/4ppp1/8/8/1PP5/8/4PPP1/3PPPP1 w", "a8 b8 c8",
     "A wing is the three files at one side of\n"
     "the board. With no defender it is an\n"
     "open road, as files a to c are here.\n"
     "Attack where the other side is thin, and\n"
     "leave someone at home on both wings."},
    {"sacrifice", "ppp5/8/P1P5/8/8/7p/8/5PPP w", "a6 c6 b8",
     "A sacrifice gives a piece up for more,\n"
     "often to pull a guard away. After a6-a7\n"
     "b8xa7, nothing can take c6-c7.\n"
     "Such tricks decide the endgame, when few\n"
     "pieces are left."},
    {0},
};

const struct game_advice breakthrough_advice = {
    .themes = 1U << THEME_SACRIFICE | 1U << THEME_EXCHANGE | 1U << THEME_TEMPO | 1U << THEME_WING |
              1U << THEME_RUNNER | 1U << THEME_ENDGAME,
    .endgame_pieces = 12,
    .tips = tips,
    .run_length = run_length,
    .propose = propose,
    .describe = describe,
};
