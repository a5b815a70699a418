/* Why an even trade is good. */
#include "coach/subject.h"
#include "core/material.h"
#include "core/notation.h"

static bool is_trade(const struct subject *subject)
{
    const struct search_line *best = &subject->reason->best;
    return bits_has(subject->themes, THEME_EXCHANGE) && best->length > 1 &&
           best->moves[1].captures > 0;
}

bool explain_trade(struct subject *subject)
{
    if (!is_trade(subject))
        return false;
    const bool takes = subject->after.move.captures > 0;
    subject->reason->themes = bit(THEME_EXCHANGE);
    sentence_add(subject_begin(subject, MOTIVE_EXCHANGE, takes ? 2 : 3), "%s a trade",
                 takes ? "makes" : "offers");
    return true;
}

/* Where the enemy piece stands that goes: the one that is taken first, or else the one that takes
 * first and is taken back. It is -1 where the line shows neither. */
static int traded_square(const struct subject *subject)
{
    const struct game *game = subject->game;
    const struct search_line *best = &subject->reason->best;
    if (best->moves[0].captures > 0)
        return bits_first(material_taken(game, &subject->before.position, best->moves[0]));
    const struct move reply = best->moves[1];
    const struct position replied = game_after(game, &subject->after.position, reply);
    return best->length > SIDES &&
                   bits_has(material_taken(game, &replied, best->moves[SIDES]), reply.to)
               ? reply.from
               : -1;
}

static bool add_prize(const struct subject *subject, struct sentence *words)
{
    const struct position *start = &subject->before.position;
    const enum side other = subject->after.position.turn;
    const int square = traded_square(subject);
    if (square < 0)
        return false;
    const int row = rows_advanced(start, other, square);
    const char *prize = subject->game->rules.has_kings ? "advanced man" : "advanced piece";
    if (bits_has(start->kings, square))
        prize = "king";
    else if (row == 0)
        prize = "guard";
    else if (row < start->ranks / 2)
        return false;
    sentence_add(words, ", to be rid of %s's %s on %s", side_title(other), prize,
                 square_name(subject->game, square).text);
    return true;
}

/* What taking back costs the other side, or does for the mover. */
static bool add_sequel(const struct subject *subject, struct sentence *words)
{
    const struct search_line *best = &subject->reason->best;
    struct deeds deeds;
    deeds_find(&deeds, subject->game, &subject->after.position, best->moves[1]);
    if (best->moves[0].captures > 0 && deeds.flaws.count > 0) {
        sentence_add(words, ", and %s's answer %s", side_title(deeds.before.turn),
                     deeds.flaws.deeds[0].words.text);
        return true;
    }
    if (best->moves[0].captures > 0 || traded_square(subject) < 0)
        return false;
    const struct position replied = deeds.after;
    deeds_find(&deeds, subject->game, &replied, best->moves[SIDES]);
    if (deeds.merits.count > 0)
        sentence_add(words, ", in which taking back %s", deeds.merits.deeds[0].words.text);
    return deeds.merits.count > 0;
}

bool explain_trade_for_more(struct subject *subject)
{
    const struct position *start = &subject->before.position;
    struct sentence more = {0};
    if (!is_trade(subject))
        return false;
    if (position_lead(start, start->turn) > 0)
        sentence_add(&more, " while ahead, which makes the lead count for more");
    else if (!add_prize(subject, &more) && !add_sequel(subject, &more))
        return false;
    (void)explain_trade(subject);
    sentence_add(&subject->reason->effect, "%s", more.text);
    return true;
}
