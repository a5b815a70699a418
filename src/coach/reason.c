/* Why a move is good. The first reason that is confirmed is the one that is given. */
#include "coach/reason.h"

#include "coach/phrase.h"
#include "coach/subject.h"
#include "coach/wins.h"
#include "core/material.h"
#include "core/notation.h"
#include "practice/theme.h"

#include <assert.h>

enum {
    SHOWN_WON_PLIES = 9 /* of a line that wins */
};

/* The themes that the first move shows by itself, whatever comes of it. */
static const uint64_t evident_themes = 1U << THEME_EXCHANGE | 1U << THEME_TEMPO;

static bool explain_win(struct subject *subject)
{
    struct reason *reason = subject->reason;
    const struct position *start = &subject->before.position;
    if (reason->best.score < SCORE_DECIDED)
        return false;
    struct sentence *words = subject_begin(subject, MOTIVE_WIN, SHOWN_WON_PLIES);
    reason->promise = (struct promise){PROMISE_WIN, start->turn, subject->after.position, 0};
    reason->themes = subject->themes;
    const struct gain gain = evidence_gain(subject->analyst, start, &reason->best);
    if (gain.given > 0 && bits_has(subject->themes, THEME_SHOT)) {
        phrase_gain(words, sentence_piece_noun(subject->game, start), &gain, 0);
        sentence_add(words, ", and ");
        subject->shown = gain.plies;
    }
    reason->win_plies = wins_length(subject->analyst, start, reason->best.score);
    phrase_win(words, reason->win_plies);
    return true;
}

/* Where the rival takes as much, the capture is no reason to prefer the move. */
static void tell_from_rival(struct subject *subject)
{
    const struct move move = subject->after.move;
    if (subject->rival == NULL || subject->rival->captures < move.captures)
        return;
    const struct deed merit =
        deeds_contrast(subject->game, &subject->before.position, move, *subject->rival).merit;
    if (!sentence_is_empty(&merit.words))
        sentence_add(subject_begin(subject, merit.motive, 1), " too, but %s", merit.words.text);
}

static bool explain_gain(struct subject *subject)
{
    struct reason *reason = subject->reason;
    const struct position *start = &subject->before.position;
    const int just_lost = subject->before.move.captures;
    const struct gain gain = evidence_gain(subject->analyst, start, &reason->best);
    if (gain.plies == 0)
        return false;
    reason->promise = gain.promise;
    reason->gain = gain.taken - gain.given;
    const bool ahead = reason->gain > just_lost;
    reason->themes = ahead ? subject->themes & ~(bit(THEME_RUNNER) | bit(THEME_BLOCK)) : 0;
    phrase_gain(subject_begin(subject, ahead ? MOTIVE_GAIN : MOTIVE_RECAPTURE, gain.plies),
                sentence_piece_noun(subject->game, start), &gain, just_lost);
    if (gain.plies == 1)
        tell_from_rival(subject);
    return true;
}

static bool explain_only_move(struct subject *subject)
{
    if (subject->others.count > 0)
        return false;
    sentence_add(subject_begin(subject, MOTIVE_FORCED, 1), "is the only legal move%s",
                 subject->after.move.captures > 0 && subject->game->rules.must_capture
                     ? ", since a capture must be made"
                     : "");
    return true;
}

/* What the move visibly does, where that is an idea that the tips teach. */
static bool explain_theme(struct subject *subject)
{
    struct reason *reason = subject->reason;
    const struct move move = subject->after.move;
    if (material_crowns(subject->game, &subject->before.position, move)) {
        sentence_add(&reason->effect, "crowns a man");
        reason->themes = bit(THEME_CROWNING);
        subject->shown = 1;
    } else if (bits_has(subject->themes, THEME_TEMPO)) {
        sentence_add(&reason->effect, "leaves %s no safe move",
                     side_title(subject->after.position.turn));
    } else if (bits_has(subject->themes, THEME_SACRIFICE) && reason->best.score > 0) {
        sentence_add(&reason->effect, "offers a piece");
        reason->themes = bit(THEME_SACRIFICE);
    } else {
        return false;
    }
    reason->themes |= subject->themes & evident_themes;
    return true;
}

static bool explain_recapture(struct subject *subject)
{
    if (subject->after.move.captures == 0 || subject->before.move.captures == 0)
        return false;
    sentence_add(subject_begin(subject, MOTIVE_RECAPTURE, 1), "takes back");
    tell_from_rival(subject);
    return true;
}

/* In a lost ending, whether the tables show that no move lasts longer, and that some last less. */
static void explain_resistance(struct subject *subject)
{
    struct endgames *tables = subject->analyst->tables;
    const int plies = endgames_probe(tables, &subject->after.position).plies;
    if (plies == PLIES_UNKNOWN ||
        endgames_probe(tables, &subject->before.position).plies != plies + 1)
        return;
    for (int i = 0; i < subject->others.count; i++) {
        const struct position after =
            game_after(subject->game, &subject->before.position, subject->others.moves[i]);
        const int sooner = endgames_probe(tables, &after).plies;
        if (sooner != PLIES_UNKNOWN && sooner < plies) {
            sentence_add(subject_begin(subject, MOTIVE_RESISTANCE, 1),
                         "holds out longest, as the endgame tables show");
            return;
        }
    }
}

/* The other moves that the tables show to lose. */
static struct move_list losing_moves(const struct subject *subject)
{
    struct move_list losing = {0};
    for (int i = 0; i < subject->others.count; i++) {
        const struct move move = subject->others.moves[i];
        const struct position after = game_after(subject->game, &subject->before.position, move);
        if (endgames_probe(subject->analyst->tables, &after).value == VALUE_WIN)
            losing.moves[losing.count++] = move;
    }
    return losing;
}

static void word_draw(const struct subject *subject, struct sentence *words)
{
    const struct move_list losing = losing_moves(subject);
    const int drawing = subject->others.count - losing.count + 1;
    if (drawing == 1)
        sentence_add(words, "is the only move that holds the draw");
    else if (losing.count > drawing)
        sentence_add(words, "is one of only %s moves that hold the draw", sentence_number(drawing));
    else
        sentence_add(words, "holds the draw");
    sentence_add(words, ", as the endgame tables show");
    if (losing.count == 0) {
        sentence_add(words, ". So does any other move");
    } else if (drawing > 1 && losing.count <= drawing) {
        sentence_add(words, ", where ");
        sentence_add_choices(words, subject->game, &losing);
        sentence_add(words, " would lose");
        subject->reason->named = losing.moves[0];
    }
}

/* With few pieces, says how the tables value the move. Where they give a result that the search
 * does not, a draw by rule is in the way. */
static bool explain_tables(struct subject *subject)
{
    const enum value left =
        endgames_probe(subject->analyst->tables, &subject->after.position).value;
    if (left == VALUE_UNKNOWN)
        return false;
    struct sentence *words = subject_begin(subject, MOTIVE_DRAW, 1);
    if (left == VALUE_DRAW) {
        word_draw(subject, words);
        subject->reason->themes = subject->themes & (evident_themes | bit(THEME_ENDGAME));
        return true;
    }
    sentence_add(words, left == VALUE_LOSS ? "plays for a win, but the game may be drawn first, by "
                                           : "plays for a draw, by ");
    phrase_draw_rules(words, subject->game);
    return true;
}

static struct subject open_subject(struct analyst *analyst, const struct line_step *from,
                                   struct reason *reason)
{
    assert(reason->best.length > 0);
    const struct game *game = analyst->game;
    struct search_line *best = &reason->best;
    evidence_extend(analyst, &from->position, best);
    return (struct subject){
        .analyst = analyst,
        .game = game,
        .before = *from,
        .after = step_after(game, from, best->moves[0]),
        .others = moves_other_than(game, &from->position, best->moves[0]),
        .themes = themes_of_line(game, &from->position, best->moves, best->length),
        .reason = reason,
        .shown = SHOWN_PLIES,
    };
}

/* Crowning is an idea only where one of the moves that are shown crowns. */
static void close_subject(const struct subject *subject)
{
    struct reason *reason = subject->reason;
    const struct search_line *best = &reason->best;
    const int shown = subject->shown < best->length ? subject->shown : best->length;
    const uint64_t seen =
        themes_of_line(subject->game, &subject->before.position, best->moves, shown);
    reason->themes &= seen | ~bit(THEME_CROWNING);
    phrase_line(&reason->sequel, subject->game, best, 1, shown);
}

void reason_find(struct analyst *analyst, const struct line_step *from, const struct move *rival,
                 struct reason *reason)
{
    struct subject subject = open_subject(analyst, from, reason);
    subject.rival = rival;
    if (reason->best.score > -SCORE_DECIDED)
        (void)(explain_win(&subject) || explain_gain(&subject) || explain_only_move(&subject) ||
               explain_tables(&subject) || explain_defence(&subject) || explain_theme(&subject) ||
               explain_trade_for_more(&subject) || explain_recapture(&subject) ||
               explain_purpose(&subject) || explain_trade(&subject));
    else if (!explain_only_move(&subject))
        explain_resistance(&subject);
    close_subject(&subject);
}

void reason_find_blow(struct analyst *analyst, const struct line_step *from, struct reason *reason)
{
    struct subject subject = open_subject(analyst, from, reason);
    (void)(explain_win(&subject) || explain_gain(&subject));
    close_subject(&subject);
}

void reason_add_effect(struct sentence *words, const struct reason *reason)
{
    sentence_add(words, "%s%s%s.", reason->effect.text,
                 sentence_is_empty(&reason->sequel) ? "" : ": ", reason->sequel.text);
}

void reason_add_clause(struct sentence *words, const struct reason *reason)
{
    if (!sentence_is_empty(&reason->effect)) {
        sentence_add(words, ", which ");
        reason_add_effect(words, reason);
    } else if (!sentence_is_empty(&reason->sequel)) {
        sentence_add(words, ", when play may go %s.", reason->sequel.text);
    } else {
        sentence_add(words, ".");
    }
}
