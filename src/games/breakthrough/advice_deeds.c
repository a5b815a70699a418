/* What a move of Breakthrough does, for better and for worse. */
#include "core/game.h"
#include "core/notation.h"
#include "games/breakthrough/advice.h"

static struct square_name name_first(const struct deeds *deeds, uint64_t squares)
{
    return square_name(deeds->game, bits_first(squares));
}

static uint64_t edges(const struct position *position)
{
    return file_squares(0) | file_squares(position->files - 1);
}

/* The mover's pieces that have left its first two rows, other than the one that moved. */
static uint64_t front_pieces(const struct deeds *deeds)
{
    const struct position *after = &deeds->after;
    const enum side side = deeds->before.turn;
    return after->pieces[side] & ~bit(deeds->move.to) &
           ~(breakthrough_row(after, side, 0) | breakthrough_row(after, side, 1));
}

static void describe_runners(struct deeds *deeds)
{
    const enum side other = deeds->after.turn;
    const struct position passed = position_passed(&deeds->before);
    const int before = advice_runner(deeds->game, &passed, other);
    const int after = advice_runner(deeds->game, &deeds->after, other);
    if (before >= 0 && after < 0)
        deed_add(&deeds->merits, MOTIVE_RUNNER, "keeps %s's piece on %s from running through",
                 side_title(other), square_name(deeds->game, before).text);
}

/* Whether the move turns the count on a square that both sides bear on. */
static void describe_count(struct deeds *deeds, int square)
{
    const struct position *before = &deeds->before;
    const struct position *after = &deeds->after;
    const enum side side = before->turn;
    const enum side other = after->turn;
    const struct square_name name = square_name(deeds->game, square);
    const int guards = bits_count(covering(after, side, bit(square)));
    const int theirs = bits_count(covering(after, other, bit(square)));
    if (!bits_has(after->pieces[other], square) && surplus(before, other, square) > 0 &&
        surplus(after, other, square) <= 0 && bits_has(own_half(after, side), square)) {
        deed_add(&deeds->merits, MOTIVE_DEFENCE,
                 "guards %s, where %s's attackers outnumbered the defenders", name.text,
                 side_title(other));
    } else if (!bits_has(after->pieces[side], square) && theirs > 0 && guards > 0 &&
               surplus(before, side, square) <= 0 && surplus(after, side, square) > 0) {
        deed_add(&deeds->merits, MOTIVE_EXCHANGE,
                 "adds an attacker on %s, to outnumber its defenders by %s to %s", name.text,
                 sentence_number(bits_count(attackers(after, side, square))),
                 sentence_number(theirs));
    }
}

static void describe_support(struct deeds *deeds)
{
    const enum side side = deeds->before.turn;
    const uint64_t before = covered(&deeds->before, side);
    const uint64_t after = covered(&deeds->after, side);
    const uint64_t helped = front_pieces(deeds) & after & ~before;
    const uint64_t left = front_pieces(deeds) & before & ~after;
    const uint64_t alone = bit(deeds->move.to) & ~after & ~own_half(&deeds->after, side);
    if (helped != 0 && left == 0)
        deed_add(&deeds->merits, MOTIVE_SUPPORT, "defends %s, which had no defender",
                 name_first(deeds, helped).text);
    if (alone != 0 && deeds->move.captures == 0)
        deed_add(&deeds->flaws, MOTIVE_SUPPORT, "goes ahead alone, with no defender behind it");
    if (left != 0)
        deed_add(&deeds->flaws, MOTIVE_SUPPORT, "leaves %s with no defender",
                 name_first(deeds, left).text);
}

static void describe_wing(struct deeds *deeds, int first)
{
    const struct position *before = &deeds->before;
    const enum side side = before->turn;
    const enum side other = deeds->after.turn;
    const uint64_t wing = wing_squares(before, first);
    const int own = bits_count(wing & before->pieces[side]);
    const int theirs = bits_count(wing & before->pieces[other]);
    const int last = first + wing_width(before) - 1;
    if (!bits_has(wing, deeds->move.to))
        return;
    if (!bits_has(wing, deeds->move.from) && theirs > own)
        deed_add(&deeds->merits, MOTIVE_WING,
                 "brings help to files %c to %c, where %s had %s against %s", 'a' + first,
                 'a' + last, side_title(other), sentence_number(theirs),
                 own > 0 ? sentence_number(own) : "none");
    const int now = bits_count(wing & deeds->after.pieces[side]);
    if (now > theirs && !bits_has(own_half(before, side), deeds->move.to))
        deed_add(&deeds->merits, MOTIVE_WING,
                 "attacks on files %c to %c, where %s has more pieces: %s against %s", 'a' + first,
                 'a' + last, side_title(side), sentence_number(now),
                 theirs > 0 ? sentence_number(theirs) : "none");
}

static void describe_advance(struct deeds *deeds)
{
    const struct position *after = &deeds->after;
    const enum side side = deeds->before.turn;
    const uint64_t to = bit(deeds->move.to);
    const uint64_t defenders = covering(after, side, to);
    const uint64_t neighbours = breakthrough_beside(to) & front_pieces(deeds);
    if (defenders != 0 && (to & own_half(after, after->turn)) != 0)
        deed_add(&deeds->merits, MOTIVE_ADVANCE, "gains ground in %s's half, with %s to defend it",
                 side_title(after->turn), name_first(deeds, defenders).text);
    if (neighbours != 0)
        deed_add(&deeds->merits, MOTIVE_PHALANX,
                 "lines up beside %s, so that each can defend the other's step forward",
                 name_first(deeds, neighbours).text);
}

static void describe_centre(struct deeds *deeds)
{
    const bool from_edge = bits_has(edges(&deeds->before), deeds->move.from);
    const bool to_edge = bits_has(edges(&deeds->before), deeds->move.to);
    if (from_edge && !to_edge)
        deed_add(&deeds->merits, MOTIVE_CENTRE,
                 "brings a piece in from the edge, so that it covers two squares and not one");
    const uint64_t middle = middle_files(&deeds->before);
    if (bits_has(middle, deeds->move.to) && !bits_has(middle, deeds->move.from))
        deed_add(&deeds->merits, MOTIVE_CENTRE,
                 "brings a piece to the middle, from where it can help on either wing");
    if (to_edge && !from_edge)
        deed_add(&deeds->flaws, MOTIVE_CENTRE, "goes to the edge, where it covers only one square");
}

static void describe_home_row(struct deeds *deeds)
{
    const struct position *before = &deeds->before;
    const enum side side = before->turn;
    const int row = rows_advanced(before, side, deeds->move.from);
    const uint64_t opened = unguarded(&deeds->after, side) & ~unguarded(before, side);
    if (opened != 0)
        deed_add(&deeds->flaws, MOTIVE_HOME_ROW,
                 "leaves no guard on the home row to take an intruder on %s",
                 name_first(deeds, opened).text);
    else if (row == 0 && bits_has(middle_files(before), deeds->move.from))
        deed_add(&deeds->flaws, MOTIVE_HOME_ROW, "takes a middle guard off the home row");
    else if (row == 0)
        deed_add(&deeds->merits, MOTIVE_DEVELOPMENT,
                 "brings up a spare guard, while the others still cover the row in front of home");
    else if (row == 1 && (breakthrough_row(before, side, 0) & before->pieces[side]) != 0)
        deed_add(&deeds->merits, MOTIVE_DEVELOPMENT,
                 "brings up a piece from the rear, and leaves the home row alone");
}

void breakthrough_describe(struct deeds *deeds)
{
    const struct position *before = &deeds->before;
    if (breakthrough_is_over(&deeds->after))
        return;
    describe_runners(deeds);
    const uint64_t to = bit(deeds->move.to);
    uint64_t ahead = breakthrough_attacks(before->turn, to) | breakthrough_ahead(before->turn, to);
    for (ahead &= breakthrough_board(before); ahead != 0;)
        describe_count(deeds, bits_pop(&ahead));
    describe_support(deeds);
    describe_wing(deeds, 0);
    describe_wing(deeds, before->files - wing_width(before));
    describe_advance(deeds);
    describe_centre(deeds);
    describe_home_row(deeds);
}
