/* Why a quiet move is good: what it defends, attacks, prevents, prepares or improves. A reason is
 * given only where it tells the move from the others. */
#include "coach/phrase.h"
#include "coach/subject.h"
#include "core/material.h"
#include "core/notation.h"

#include <string.h>

enum {
    RARITY = 3,        /* a reason that fits more than one other move in so many tells nothing */
    PLAIN_PLIES = 4,   /* a punishment that takes longer makes no plain reason */
    FEW_SAFE_MOVES = 3 /* can be listed, and are soon used up */
};

/* A claim about a move, that can be tried on any other. */
struct trait {
    bool (*fits)(const struct subject *subject, struct move move, const struct trait *trait);
    struct move sequel; /* the move that is prevented or prepared */
    int count;
    const struct deed *merit;
};

static bool is_telling(const struct subject *subject, struct trait trait)
{
    if (subject->rival != NULL && trait.fits(subject, *subject->rival, &trait))
        return false;
    int fitting = 0;
    for (int i = 0; i < subject->others.count; i++)
        fitting += trait.fits(subject, subject->others.moves[i], &trait);
    return fitting * RARITY <= subject->others.count;
}

static bool is_legal(const struct game *game, const struct position *position, struct move move)
{
    struct move_list list;
    game->rules.generate(position, &list);
    return move_list_find(&list, move) >= 0;
}

/* Whether the move is legal, and loses nothing in the captures that follow. */
static bool is_safe(const struct game *game, const struct position *position, struct move move)
{
    return is_legal(game, position, move) && material_after_move(game, position, move) >= 0;
}

static struct move_list safe_moves(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    int kept = 0;
    for (int i = 0; i < list.count; i++)
        if (material_after_move(game, position, list.moves[i]) >= 0)
            list.moves[kept++] = list.moves[i];
    list.count = kept;
    return list;
}

static bool must_capture(const struct game *game, const struct position *position)
{
    struct move_list captures;
    material_captures(game, position, &captures);
    return game->rules.must_capture && captures.count > 0;
}

static struct position after_move(const struct subject *subject, struct move move)
{
    return game_after(subject->game, &subject->before.position, move);
}

static const char *opponent(const struct subject *subject)
{
    return side_title(subject->after.position.turn);
}

static bool is_plainly_punished(const struct subject *subject, const struct line_step *step,
                                struct blow *blow)
{
    return evidence_blow(subject->analyst, step, blow) &&
           (blow->deadly || blow->gain.plies <= PLAIN_PLIES);
}

/* Whether the piece that moved could take, after this reply. */
static bool takes_back(const struct subject *subject, struct move reply)
{
    const struct position position = game_after(subject->game, &subject->after.position, reply);
    struct move_list captures;
    material_captures(subject->game, &position, &captures);
    for (int i = 0; i < captures.count; i++)
        if (captures.moves[i].from == subject->after.move.to &&
            bits_has(material_taken(subject->game, &position, captures.moves[i]), reply.to))
            return true;
    return false;
}

/* How the move meets a threat, where the board shows that. */
static const char *manner_of_defence(const struct subject *subject, const struct position *passed,
                                     struct move threat)
{
    const struct move move = subject->after.move;
    if (!bits_has(subject->after.position.pieces[passed->turn], threat.from))
        return ", by taking that piece";
    if (bits_has(material_taken(subject->game, passed, threat), move.from))
        return ", by stepping away";
    if (is_legal(subject->game, &subject->after.position, threat))
        return takes_back(subject, threat) ? ", by standing ready to take that piece" : "";
    return must_capture(subject->game, &subject->after.position) ? "" : ", by blocking the way";
}

bool explain_defence(struct subject *subject)
{
    const struct game *game = subject->game;
    const struct line_step passed = step_for(&subject->before, subject->after.position.turn);
    struct blow *threat = &subject->wish;
    if (must_capture(game, &subject->before.position) ||
        !evidence_blow(subject->analyst, &passed, threat))
        return false;
    struct blow left;
    if (!threat->deadly &&
        (material_at_stake(game, &subject->after.position) > subject->after.move.captures ||
         evidence_blow(subject->analyst, &subject->after, &left)))
        return false;
    const struct move move = threat->line.moves[0];
    const char *manner = manner_of_defence(subject, &passed.position, move);
    /* A capture elsewhere only puts the threat off. */
    if (*manner == '\0' && subject->after.move.captures > 0 && !threat->deadly)
        return false;
    subject->reason->named = move;
    sentence_add(subject_begin(subject, MOTIVE_DEFENCE, 1), "meets %s's threat to win %s with %s%s",
                 opponent(subject), threat->deadly ? "the game" : "a piece",
                 move_name(game, move).text, manner);
    return true;
}

/* A threat is the move's own where the same move would have won nothing without it. */
static bool explain_threat(struct subject *subject)
{
    const struct game *game = subject->game;
    const struct position *before = &subject->before.position;
    const struct line_step again = step_for(&subject->after, before->turn);
    struct blow threat;
    if (must_capture(game, &subject->after.position) ||
        !evidence_blow(subject->analyst, &again, &threat))
        return false;
    const struct move move = threat.line.moves[0];
    if (!threat.deadly && is_legal(game, before, move) &&
        material_after_move(game, before, move) >= material_after_move(game, &again.position, move))
        return false;
    struct sentence *words = subject_begin(subject, MOTIVE_THREAT, 1);
    sentence_add(words, "threatens ");
    phrase_blow(words, game, &again.position, &threat);
    return true;
}

static bool loses_nothing(const struct subject *subject, struct move move,
                          const struct trait *trait)
{
    (void)trait;
    return material_after_move(subject->game, &subject->before.position, move) >= 0;
}

static bool explain_safety(struct subject *subject, int most)
{
    const int count = safe_moves(subject->game, &subject->before.position).count;
    if (count > most || !loses_nothing(subject, subject->after.move, NULL) ||
        !is_telling(subject, (struct trait){.fits = loses_nothing}))
        return false;
    struct sentence *words = subject_begin(subject, MOTIVE_SAFETY, 1);
    if (count == 1)
        sentence_add(words, "is the only move that gives no piece away");
    else
        sentence_add(words, "is one of only %s moves that give no piece away",
                     sentence_number(count));
    return true;
}

static bool prevents(const struct subject *subject, struct move move, const struct trait *trait)
{
    const struct position after = after_move(subject, move);
    return !must_capture(subject->game, &after) && !is_safe(subject->game, &after, trait->sequel);
}

/* Whether a reply that would have been sound is now punished. */
static bool explain_prevention_of(struct subject *subject, struct move reply)
{
    const struct game *game = subject->game;
    const struct line_step passed = step_for(&subject->before, subject->after.position.turn);
    if (reply.captures > 0 || !is_legal(game, &subject->after.position, reply) ||
        !is_safe(game, &passed.position, reply) ||
        move_equal(reply, subject->reason->best.moves[1]) ||
        !is_telling(subject, (struct trait){.fits = prevents, .sequel = reply}))
        return false;
    const struct line_step now = step_after(game, &subject->after, reply);
    const struct line_step otherwise = step_after(game, &passed, reply);
    struct blow blow;
    struct blow anyway;
    if (!is_plainly_punished(subject, &now, &blow) ||
        evidence_blow(subject->analyst, &otherwise, &anyway))
        return false;
    struct sentence *words = subject_begin(subject, MOTIVE_PREVENTION, 1);
    sentence_add(words, "keeps %s from playing %s, for fear of ", opponent(subject),
                 move_name(game, reply).text);
    phrase_blow(words, game, &now.position, &blow);
    return true;
}

/* The replies that matter most are the one that the other side wishes for, and the natural one. */
static bool explain_prevention(struct subject *subject)
{
    const struct search_line *wish = &subject->wish.line;
    if (wish->length > 0 && explain_prevention_of(subject, wish->moves[0]))
        return true;
    struct move_list natural;
    subject->game->rules.generate(&subject->after.position, &natural);
    evidence_keep_natural(subject->analyst, &subject->after.position, &natural, 1);
    return natural.count > 0 && explain_prevention_of(subject, natural.moves[0]);
}

static bool explain_any_prevention(struct subject *subject)
{
    struct move_list replies;
    subject->game->rules.generate(&subject->after.position, &replies);
    for (int i = 0; i < replies.count; i++)
        if (material_after_move(subject->game, &subject->after.position, replies.moves[i]) < 0 &&
            explain_prevention_of(subject, replies.moves[i]))
            return true;
    return false;
}

static bool prepares(const struct subject *subject, struct move move, const struct trait *trait)
{
    const struct position after = after_move(subject, move);
    const struct position again = position_passed(&after);
    return is_safe(subject->game, &again, trait->sequel);
}

/* Whether the mover's next move in the line needs this one first. */
static bool explain_preparation(struct subject *subject)
{
    const struct game *game = subject->game;
    const struct search_line *best = &subject->reason->best;
    if (best->length <= SIDES)
        return false;
    const struct trait trait = {.fits = prepares, .sequel = best->moves[SIDES]};
    if (trait.sequel.captures > 0 || !is_legal(game, &subject->before.position, trait.sequel) ||
        !prepares(subject, subject->after.move, &trait) || !is_telling(subject, trait))
        return false;
    const struct line_step hasty = step_after(game, &subject->before, trait.sequel);
    struct blow blow;
    if (!is_plainly_punished(subject, &hasty, &blow))
        return false;
    struct sentence *words = subject_begin(subject, MOTIVE_PREPARATION, 1);
    const struct move_name name = move_name(game, trait.sequel);
    subject->reason->named = trait.sequel;
    sentence_add(words, "prepares %s. Played at once, %s would allow ", name.text, name.text);
    phrase_blow(words, game, &hasty.position, &blow);
    return true;
}

static bool cramps(const struct subject *subject, struct move move, const struct trait *trait)
{
    const struct position after = after_move(subject, move);
    return !must_capture(subject->game, &after) &&
           safe_moves(subject->game, &after).count <= trait->count;
}

static bool explain_cramp(struct subject *subject)
{
    const struct move_list safe = safe_moves(subject->game, &subject->after.position);
    const struct trait trait = {.fits = cramps, .count = safe.count};
    if (safe.count > FEW_SAFE_MOVES || move_list_find(&safe, subject->reason->best.moves[1]) < 0 ||
        !cramps(subject, subject->after.move, &trait) || !is_telling(subject, trait))
        return false;
    struct sentence *words = subject_begin(subject, MOTIVE_TEMPO, 1);
    sentence_add(words, "leaves %s only ", opponent(subject));
    sentence_add_count(words, safe.count, "safe move");
    sentence_add(words, ": ");
    sentence_add_choices(words, subject->game, &safe);
    return true;
}

/* Whether the move has a merit of the same kind, or with `in_words`, the very same. A move that
 * gives a piece away is no other way to the same end. */
static bool shares_merit(const struct subject *subject, struct move move, const struct deed *merit,
                         bool in_words)
{
    struct deeds deeds;
    deeds_find(&deeds, subject->game, &subject->before.position, move);
    const struct deed *own = deed_first_beyond(&deeds.merits, ~motive_bit(merit->motive));
    return own != NULL && (!in_words || strcmp(own->words.text, merit->words.text) == 0) &&
           loses_nothing(subject, move, NULL);
}

static bool shares_kind(const struct subject *subject, struct move move, const struct trait *trait)
{
    return shares_merit(subject, move, trait->merit, false);
}

static bool shares_words(const struct subject *subject, struct move move, const struct trait *trait)
{
    return shares_merit(subject, move, trait->merit, true);
}

/* The first of the game's merits that tells, unless the line takes the piece off at once. They
 * would be beside the point of a capture. */
static bool explain_merit(struct subject *subject, struct trait trait)
{
    const struct search_line *best = &subject->reason->best;
    if (subject->after.move.captures > 0 ||
        bits_has(material_taken(subject->game, &subject->after.position, best->moves[1]),
                 subject->after.move.to))
        return false;
    struct deeds deeds;
    deeds_find(&deeds, subject->game, &subject->before.position, subject->after.move);
    for (int i = 0; i < deeds.merits.count; i++) {
        trait.merit = &deeds.merits.deeds[i];
        if (is_telling(subject, trait)) {
            *subject_begin(subject, trait.merit->motive, 1) = trait.merit->words;
            return true;
        }
    }
    return false;
}

bool explain_purpose(struct subject *subject)
{
    if (subject->reason->best.length < SIDES)
        return false;
    return explain_threat(subject) || explain_safety(subject, 1) || explain_prevention(subject) ||
           explain_preparation(subject) || explain_cramp(subject) ||
           explain_merit(subject, (struct trait){.fits = shares_kind}) ||
           explain_any_prevention(subject) || explain_safety(subject, FEW_SAFE_MOVES) ||
           explain_merit(subject, (struct trait){.fits = shares_words});
}
