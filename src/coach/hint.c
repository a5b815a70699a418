/* A hint: the best move, its reason, and what is wrong with the move that a learner would play. */
#include "base/words.h"

#include "coach/evidence.h"
#include "core/game.h"
#include "core/notation.h"
#include "practice/theme.h"

#include <string.h>

enum {
    RIVALS = 3 /* natural moves that are tried */
};

static const double rival_share = 0.12; /* of the limits, for each */

/* The chances that a rival must give up, to be faulted for a blow and for a mere flaw. */
static const double punished_loss = 0.08;
static const double flawed_loss = 0.02;

/* The reasons that leave no doubt about the other moves. */
static const uint64_t final_motives =
    1U << MOTIVE_WIN | 1U << MOTIVE_GAIN | 1U << MOTIVE_FORCED | 1U << MOTIVE_RESISTANCE;

struct comparison {
    struct analyst *analyst;
    const struct line_step *from;
    struct reason *reason;
    int count;
    struct search_line rivals[RIVALS]; /* the most natural first */
};

static double loss_of(const struct comparison *comparison, const struct search_line *rival)
{
    const struct game *game = comparison->analyst->game;
    return score_chances(game, comparison->reason->best.score) - score_chances(game, rival->score);
}

/* Begins the contrast with the rival's name, for the caller to go on. */
static struct sentence *name_rival(struct comparison *comparison, const struct search_line *rival)
{
    struct reason *reason = comparison->reason;
    reason->motives |= motive_bit(MOTIVE_ALTERNATIVE);
    sentence_add(&reason->contrast, "The natural %s ",
                 move_name(comparison->analyst->game, rival->moves[0]).text);
    return &reason->contrast;
}

static bool contrast_blow(struct comparison *comparison, const struct search_line *rival)
{
    const struct game *game = comparison->analyst->game;
    const struct line_step after = step_after(game, comparison->from, rival->moves[0]);
    struct blow blow = {.line = search_line_rest(rival)};
    const struct move named = comparison->reason->named;
    if (loss_of(comparison, rival) < punished_loss || move_equal(rival->moves[0], named) ||
        (rival->length > 1 && move_equal(rival->moves[1], named)))
        return false;
    evidence_extend(comparison->analyst, &after.position, &blow.line);
    /* Pieces that the hint gives up too are no fault of the rival's. */
    const int given =
        -material_after_move(game, &comparison->from->position, comparison->reason->best.moves[0]);
    const int owed = after.move.captures + (given > 0 ? given : 0);
    if (!evidence_confirm_blow(comparison->analyst, &after.position, owed, &blow))
        blow.deadly = blow.line.score >= SCORE_DECIDED;
    if (blow.line.length == 0 || (!blow.deadly && blow.gain.taken - blow.gain.given <= owed))
        return false;
    struct sentence *words = name_rival(comparison, rival);
    sentence_add(words, "allows ");
    phrase_blow(words, game, &after.position, &blow);
    sentence_add(words, ".");
    return true;
}

/* A capture tempts, though it may only trade. */
static bool contrast_capture(struct comparison *comparison, const struct search_line *rival)
{
    const struct game *game = comparison->analyst->game;
    if (loss_of(comparison, rival) < flawed_loss ||
        comparison->reason->best.moves[0].captures > 0 || rival->length < SIDES ||
        rival->moves[0].captures == 0 || rival->moves[1].captures == 0 ||
        material_after_move(game, &comparison->from->position, rival->moves[0]) > 0)
        return false;
    sentence_add(name_rival(comparison, rival), "gains nothing, since %s takes back.",
                 move_name(game, rival->moves[1]).text);
    return true;
}

/* A flaw that only the rival has, or where the effect does not tell the two apart, a merit that it
 * lacks. */
static bool contrast_aspects(struct comparison *comparison, const struct search_line *rival)
{
    struct reason *reason = comparison->reason;
    const struct game *game = comparison->analyst->game;
    if (loss_of(comparison, rival) < flawed_loss)
        return false;
    const struct move move = rival->moves[0];
    const struct aspect_contrast aspects =
        aspects_contrast(game, &comparison->from->position, reason->best.moves[0], move);
    const bool alike = sentence_is_empty(&reason->effect) ||
                       (bits_has(reason->motives, MOTIVE_RECAPTURE) && move.captures > 0);
    if (!sentence_is_empty(&aspects.flaw.words)) {
        sentence_add(name_rival(comparison, rival), "%s.", aspects.flaw.words.text);
    } else if (alike && !sentence_is_empty(&aspects.merit.words)) {
        sentence_add(&reason->contrast, "Unlike %s, it %s.", move_name(game, move).text,
                     aspects.merit.words.text);
        reason->motives |= motive_bit(aspects.merit.motive);
    }
    return !sentence_is_empty(&reason->contrast);
}

/* In a lost game: whether the rival loses within so many moves, and the hint does not. */
static bool contrast_resistance(struct comparison *comparison, const struct search_line *rival)
{
    struct analyst *analyst = comparison->analyst;
    struct reason *reason = comparison->reason;
    const struct position *start = &comparison->from->position;
    const struct position after = game_after(analyst->game, start, reason->best.moves[0]);
    const int moves = -score_win_in(rival->score) / 2;
    if (moves <= 0 || rival->score >= reason->best.score ||
        !wins_ruled_out(analyst, &after, after.turn, moves))
        return false;
    sentence_add(&reason->effect, "holds out longer than %s, which loses ",
                 move_name(analyst->game, rival->moves[0]).text);
    sentence_add(&reason->effect, moves == 1 ? "at once" : "within ");
    if (moves > 1)
        sentence_add_count(&reason->effect, moves, "move");
    reason->motives |= motive_bit(MOTIVE_RESISTANCE);
    reason->continuation = (struct sentence){0};
    return true;
}

static bool try_rivals(struct comparison *comparison,
                       bool (*contrast)(struct comparison *, const struct search_line *))
{
    for (int i = 0; i < comparison->count; i++)
        if (contrast(comparison, &comparison->rivals[i]))
            return true;
    return false;
}

void coach_hint(struct analyst *analyst, const struct line *line, struct reason *reason)
{
    const struct line_step *from = step_last(line);
    evidence_begin(analyst);
    *reason = (struct reason){.best = evidence_search(analyst, line, NULL, 1)};
    wins_hasten(analyst, from, &reason->best);
    reason_find(analyst, from, NULL, reason);
    if (reason->motives & final_motives)
        return;
    struct move_list natural = moves_other_than(line->game, &from->position, reason->best.moves[0]);
    evidence_keep_natural(analyst, &from->position, &natural, RIVALS);
    struct comparison comparison = {analyst, from, reason, .count = natural.count};
    for (int i = 0; i < natural.count; i++) {
        const struct move_list only = moves_only(natural.moves[i]);
        comparison.rivals[i] = evidence_search(analyst, line, &only, rival_share);
    }
    if (reason->best.score <= -SCORE_DECIDED)
        (void)try_rivals(&comparison, contrast_resistance);
    else
        (void)(try_rivals(&comparison, contrast_blow) ||
               try_rivals(&comparison, contrast_capture) ||
               try_rivals(&comparison, contrast_aspects));
}

static void add_idea(struct ideas *ideas, const char *name)
{
    for (int i = 0; i < ideas->count; i++)
        if (strcmp(ideas->names[i], name) == 0)
            return;
    ideas->names[ideas->count++] = name;
}

struct ideas reason_ideas(const struct reason *reason)
{
    struct ideas ideas = {0};
    for (uint64_t rest = reason->motives; rest != 0;)
        add_idea(&ideas, motive_name((enum motive)bits_pop(&rest)));
    for (uint64_t rest = reason->themes; rest != 0;)
        add_idea(&ideas, theme_name((enum theme)bits_pop(&rest)));
    return ideas;
}

static void add_themes(struct sentence *words, uint64_t themes)
{
    const int count = bits_count(themes);
    if (count == 0)
        return;
    sentence_add(words, " Idea%s: ", count > 1 ? "s" : "");
    for (int i = 0; i < count; i++)
        sentence_add(words, "%s%s", words_joint(i, count, " and "),
                     theme_name((enum theme)bits_pop(&themes)));
    sentence_add(words, ".");
}

struct sentence reason_as_hint(const struct game *game, const struct reason *reason)
{
    const bool lost = reason->best.score <= -SCORE_DECIDED;
    const bool contrasted = !sentence_is_empty(&reason->contrast);
    struct sentence words = {0};
    sentence_add(&words, "%s%s ", lost ? "Best play beats every move here. " : "",
                 move_name(game, reason->best.moves[0]).text);
    if (!sentence_is_empty(&reason->effect)) {
        reason_add_effect(&words, reason);
    } else if (contrasted) {
        sentence_add(&words, "looks best.");
    } else {
        sentence_add(&words, lost ? "is one try" : "looks best");
        reason_add_clause(&words, reason);
    }
    if (contrasted)
        sentence_add(&words, " %s", reason->contrast.text);
    add_themes(&words, reason->themes);
    return words;
}
